#include <ctype.h>
#include <string.h>

#include "program/dwarf/reader.h"

enum { MOST_LINKS = 16 };

bool die_next_child(Dwarf_Die *parent, Dwarf_Die *child) {
  if (!child->addr) return dwarf_child(parent, child) == 0;
  const char *before = child->addr;
  return dwarf_siblingof(child, child) == 0 && (const char *)child->addr > before;
}

const char *die_text(Dwarf_Die *die, unsigned attribute) {
  Dwarf_Attribute found;
  return dwarf_formstring(dwarf_attr_integrate(die, attribute, &found));
}

uint64_t die_number(Dwarf_Die *die, unsigned attribute, uint64_t fallback) {
  Dwarf_Attribute found;
  Dwarf_Word value;
  return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &value) == 0 ? value
                                                                                    : fallback;
}

int64_t die_constant(Dwarf_Die *die) {
  Dwarf_Attribute attribute;
  Dwarf_Sword value = 0;
  if (dwarf_attr(die, DW_AT_const_value, &attribute) &&
      (dwarf_whatform(&attribute) == DW_FORM_sdata ||
       dwarf_whatform(&attribute) == DW_FORM_implicit_const))
    return dwarf_formsdata(&attribute, &value) == 0 ? value : 0;
  return (int64_t)die_number(die, DW_AT_const_value, 0);
}

bool die_type(Dwarf_Die *die, Dwarf_Die *type) {
  Dwarf_Attribute found;
  if (!dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &found), type)) return false;
  dwarf_formref_die(dwarf_attr(type, DW_AT_signature, &found), type);
  return true;
}

const char *die_linkage_name(Dwarf_Die *die) {
  const char *name = die_text(die, DW_AT_linkage_name);
  return name ? name : die_text(die, DW_AT_MIPS_linkage_name);
}

/* The linker moves the code that it discards to address 0. */
size_t die_ranges(Dwarf_Die *die, code_range_t ranges[DIE_MOST_RANGES]) {
  size_t count = 0;
  Dwarf_Addr base, start, end;
  ptrdiff_t next = 0;
  for (int i = 0; i < DIE_MOST_RANGES && (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;
       i++)
    if (start > 0 && start < end && end <= FLASH_BYTES && (start | end) % 2 == 0)
      ranges[count++] = (code_range_t){(uint16_t)start, (uint16_t)end};
  return count;
}

bool die_is_struct(Dwarf_Die *die) {
  int tag = dwarf_tag(die);
  return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool die_is_declaration(Dwarf_Die *die) { return dwarf_hasattr(die, DW_AT_declaration); }

Dwarf_Die die_origin(Dwarf_Die *die) {
  Dwarf_Die origin = *die, next;
  Dwarf_Attribute link;
  for (int i = 0; i < MOST_LINKS; i++, origin = next)
    if (!dwarf_formref_die(dwarf_attr(&origin, DW_AT_abstract_origin, &link), &next) &&
        !dwarf_formref_die(dwarf_attr(&origin, DW_AT_specification, &link), &next))
      break;
  return origin;
}

/* ---- The index ---- */

static list_t *list_for(reader_t *reader, Dwarf_Die *die) {
  switch (dwarf_tag(die)) {
  case DW_TAG_variable: return &reader->variables;
  case DW_TAG_inlined_subroutine:
  case DW_TAG_subprogram: return &reader->subprograms;
  case DW_TAG_typedef:
  case DW_TAG_base_type:
  case DW_TAG_enumeration_type: return &reader->types;
  default: return die_is_struct(die) ? &reader->types : NULL;
  }
}

static void index_children(reader_t *reader, Dwarf_Die *die, Dwarf_Die *scope, int depth) {
  if (depth > DIE_MOST_DEPTH) return;
  FOR_EACH_CHILD(child, die) {
    /* Damaged sibling links can lead to one DIE by many ways. */
    if (die_map_get(&reader->entries, &child)) return;
    int tag = dwarf_tag(&child);
    if (tag == DW_TAG_formal_parameter) continue;
    indexed_die_t *entry =
        arena_copy(&reader->scratch, &(indexed_die_t){child, scope, die}, sizeof *entry);
    if (!entry) return;
    die_map_put(reader, &reader->entries, &child, entry);
    list_t *list = list_for(reader, &child);
    if (list) list_add(&reader->scratch, list, entry);
    bool is_scope = list || tag == DW_TAG_namespace;
    index_children(reader, &entry->die, is_scope ? &entry->die : scope, depth + 1);
  }
}

/* libdw takes any address that is not 4 bytes long to be 8, and clang's for the AVR are 2. */
static bool has_readable_addresses(Dwarf_CU *unit) {
  uint8_t size;
  return dwarf_cu_info(unit, NULL, NULL, NULL, NULL, NULL, &size, NULL) == 0 && size == 4;
}

void die_list_units(reader_t *reader) {
  Dwarf_CU *unit = NULL;
  indexed_die_t entry = {0};
  while (dwarf_get_units(reader->dwarf, unit, &unit, NULL, NULL, &entry.die, NULL) == 0) {
    if (!entry.die.addr) continue;
    if (!has_readable_addresses(unit)) {
      reader->has_narrow_unit = true;
      continue;
    }
    list_add(&reader->scratch, &reader->units, arena_copy(&reader->scratch, &entry, sizeof entry));
  }
}

void die_index(reader_t *reader) {
  die_list_units(reader);
  indexed_die_t *unit;
  for (size_t i = 0; (unit = list_at(&reader->units, i)); i++)
    index_children(reader, &unit->die, NULL, 0);
}

Dwarf_Die *die_scope(const reader_t *reader, Dwarf_Die *die) {
  Dwarf_Die origin = die_origin(die);
  const indexed_die_t *entry = die_map_get(&reader->entries, &origin);
  return entry ? entry->parent : NULL;
}

/* ---- Names ---- */

/* Link-time optimisation leaves the compiler's own names on these. */
static const char *own_name(reader_t *reader, const char *name, const char *scope) {
  if (strstr(name, "_ctor ")) return name_last_part(scope);
  if (strstr(name, "_dtor ")) return arena_printf(&reader->scratch, "~%s", name_last_part(scope));
  bool is_conversion = strncmp(name, "operator ", 9) == 0 && isdigit((unsigned char)name[9]);
  return is_conversion ? "operator (conversion)" : name;
}

static const char *full_name(reader_t *reader, Dwarf_Die *die, int depth) {
  Dwarf_Die origin = die_origin(die);
  const char *name = die_text(&origin, DW_AT_name), *linkage = die_linkage_name(&origin);
  bool is_function = dwarf_tag(&origin) == DW_TAG_subprogram;
  if (is_function && name && name_is_mangled(name)) linkage = name;
  if ((is_function || dwarf_tag(&origin) == DW_TAG_variable) && linkage && name_is_mangled(linkage))
    return (is_function ? name_of_function : name_from_symbol)(&reader->scratch, linkage);

  Dwarf_Die *parent = depth < MOST_LINKS ? die_scope(reader, die) : NULL;
  const char *scope = parent ? full_name(reader, parent, depth + 1) : "";
  if (!name) return depth ? scope : "";
  name = arena_printf(&reader->scratch, "%s%s%s", scope, *scope ? "::" : "",
                      own_name(reader, name, scope));
  return is_function ? name_of_function(&reader->scratch, name) : name;
}

const char *die_full_name(reader_t *reader, Dwarf_Die *die) { return full_name(reader, die, 0); }
