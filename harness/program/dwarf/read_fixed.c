/* Finds the formats of FixedPoints numbers. Link-time optimisation names every one of their structs
 * just SFixed or UFixed, so the format has to come from whatever still mentions it. */
#include <string.h>

#include "program/dwarf/reader.h"
#include "program/values/derive.h"

/* What the whole file says about the structs of one sign and size. */
typedef struct {
  fixed_format_t format;
  bool is_mentioned, is_ambiguous;
  const Dwarf_CU *last_unit;
} family_t;

static bool is_fixed_struct(Dwarf_Die *die) {
  const char *name = die_is_struct(die) ? die_text(die, DW_AT_name) : NULL;
  return name && (*name == 'S' || *name == 'U') && strncmp(name + 1, "Fixed", 5) == 0 &&
         (name[6] == '\0' || name[6] == '<') && !die_is_declaration(die);
}

static family_t *family_of(reader_t *reader, bool is_signed, uint32_t size) {
  uint32_t key = 2 * size + is_signed;
  family_t *family = map_get(&reader->fixed_families, &key, sizeof key);
  if (family) return family;
  family = arena_allocate(&reader->scratch, 1, sizeof *family);
  map_put(&reader->scratch, &reader->fixed_families, &key, sizeof key, family);
  return family;
}

static family_t *family_of_struct(reader_t *reader, Dwarf_Die *die) {
  return family_of(reader, *die_text(die, DW_AT_name) == 'S', (uint32_t)dwarf_bytesize(die));
}

static void mention(reader_t *reader, fixed_format_t format) {
  family_t *family = family_of(reader, format.is_signed, fixed_size(format));
  if (!family) return;
  family->is_ambiguous |=
      family->is_mentioned && family->format.fraction_bits != format.fraction_bits;
  family->format = format;
  family->is_mentioned = true;
}

static void mention_mangled(reader_t *reader, const char *symbol) {
  fixed_format_t format;
  for (const char *at = symbol; at && (at = strchr(at, '6')); at++)
    if (fixed_parse_mangled(at, &format)) mention(reader, format);
}

static void set_format(reader_t *reader, Dwarf_Die *die, fixed_format_t format) {
  mention(reader, format);
  die_map_put(reader, &reader->fixed_formats, die,
              arena_copy(&reader->scratch, &format, sizeof format));
}

/* The class is the first name in a method's symbol, as in "_ZNK6SFixedILj7ELj8EE3absEv". */
static bool is_method_symbol(const char *symbol, fixed_format_t *format) {
  return symbol && fixed_parse_mangled(symbol + strspn(symbol, "_ZNKV"), format);
}

static void examine_struct(reader_t *reader, Dwarf_Die *die) {
  family_t *family = family_of_struct(reader, die);
  if (!family) return;
  family->is_ambiguous |= family->last_unit == die->cu;
  family->last_unit = die->cu;

  fixed_format_t format;
  bool found = fixed_parse_name(die_text(die, DW_AT_name), &format) ||
               is_method_symbol(die_linkage_name(die), &format);
  FOR_EACH_CHILD(child, die) found = found || is_method_symbol(die_linkage_name(&child), &format);
  if (found) set_format(reader, die, format);
}

static void examine_typedef(reader_t *reader, Dwarf_Die *die) {
  const char *name = die_text(die, DW_AT_name);
  fixed_format_t format;
  Dwarf_Die plain;
  if (name && fixed_parse_name(name, &format) && dwarf_peel_type(die, &plain) == 0 &&
      is_fixed_struct(&plain))
    set_format(reader, &plain, format);
}

/* A method with code of its own has a symbol, even where its DIE has no linkage name. */
static void examine_method(reader_t *reader, Dwarf_Die *die, const map_t *symbols_by_address) {
  Dwarf_Addr address;
  if (dwarf_tag(die) != DW_TAG_subprogram || dwarf_lowpc(die, &address) != 0) return;
  const fixed_format_t *format = map_get(symbols_by_address, &address, sizeof address);
  Dwarf_Die *owner = format ? die_scope(reader, die) : NULL;
  if (owner && is_fixed_struct(owner) && !die_map_get(&reader->fixed_formats, owner))
    set_format(reader, owner, *format);
}

void read_fixed_formats(reader_t *reader) {
  map_t methods = {0};
  for (size_t i = 0; reader->is_linked && i < reader->table.count; i++) {
    const char *symbol = elf_symbol_name(&reader->table, i);
    Dwarf_Addr address = reader->table.entries[i].st_value;
    fixed_format_t format;
    mention_mangled(reader, symbol);
    if (is_method_symbol(symbol, &format))
      map_put(&reader->scratch, &methods, &address, sizeof address,
              arena_copy(&reader->scratch, &format, sizeof format));
  }
  indexed_die_t *entry;
  for (size_t i = 0; (entry = list_at(&reader->types, i)); i++) {
    if (is_fixed_struct(&entry->die)) examine_struct(reader, &entry->die);
    if (dwarf_tag(&entry->die) == DW_TAG_typedef) examine_typedef(reader, &entry->die);
  }
  for (size_t i = 0; (entry = list_at(&reader->subprograms, i)); i++) {
    mention_mangled(reader, die_linkage_name(&entry->die));
    examine_method(reader, &entry->die, &methods);
  }
}

/* A struct with no clue of its own takes its family's format, if there is only one candidate. */
void reader_recognise_fixed(reader_t *reader, Dwarf_Die *die, type_t *type) {
  if (!is_fixed_struct(die) || type->count > 1) return;
  const fixed_format_t *format = die_map_get(&reader->fixed_formats, die);
  const family_t *family = family_of_struct(reader, die);
  if (!format && family && family->is_mentioned && !family->is_ambiguous) format = &family->format;
  type->lost_fraction = !format || !fixed_apply(type, *format);
  if (format && !type->lost_fraction)
    type->name = arena_printf(reader->arena, "%cFixed<%u, %u>", format->is_signed ? 'S' : 'U',
                              format->whole_bits, format->fraction_bits);
}
