/* Converts DWARF types to type_t. A pointer's target is converted only after the type that holds
 * the pointer. So a type can be reached during its own conversion only in a damaged file, and is
 * then opaque. */
#include <string.h>

#include "program/dwarf/reader.h"
#include "program/values/derive.h"

typedef struct {
  type_t *pointer;
  Dwarf_Die target;
} pending_pointer_t;

static const type_t void_type = {.name = "void"};
static const type_t too_deep = {.name = "(nested too deeply)"};

static const type_t *convert(reader_t *reader, Dwarf_Die *die, int depth);

const type_t *reader_part_type(reader_t *reader, Dwarf_Die *die, int depth) {
  Dwarf_Die type;
  return die_type(die, &type) ? convert(reader, &type, depth + 1) : &void_type;
}

static bool is_alias(Dwarf_Die *die) {
  int tag = dwarf_tag(die);
  return tag == DW_TAG_typedef || tag == DW_TAG_const_type || tag == DW_TAG_volatile_type ||
         tag == DW_TAG_restrict_type || tag == DW_TAG_atomic_type;
}

/* ---- Spelling ---- */

static uint64_t subrange_length(Dwarf_Die *subrange) {
  uint64_t length = die_number(subrange, DW_AT_upper_bound, UINT64_MAX) + 1;
  length = die_number(subrange, DW_AT_count, length);
  return length < TYPE_MOST_BYTES ? length : 0; /* The bound of `[0]` is 65535. */
}

static const char *spell(reader_t *reader, Dwarf_Die *die, int depth) {
  int tag = dwarf_tag(die);
  if (tag == DW_TAG_subroutine_type) return "function";
  if (dwarf_hasattr_integrate(die, DW_AT_name)) {
    const char *name = die_full_name(reader, die);
    return strcmp(name, "_Bool") == 0 ? "bool" : name;
  }
  if (die_is_struct(die)) return tag == DW_TAG_union_type ? "union" : "struct";
  if (tag == DW_TAG_enumeration_type) return "enum";

  Dwarf_Die next;
  bool has_next = die_type(die, &next) && depth < TYPE_MOST_NESTING;
  const char *inner = has_next ? spell(reader, &next, depth + 1) : "void";
  bool has_star = *inner && inner[strlen(inner) - 1] == '*';
  switch (tag) {
  case DW_TAG_const_type:
    if (has_star) return arena_printf(&reader->scratch, "%sconst", inner);
    if (strchr(inner, '&')) return inner; /* GCC calls the reference itself constant. */
    return strncmp(inner, "const ", 6) ? arena_printf(&reader->scratch, "const %s", inner) : inner;
  case DW_TAG_pointer_type: return arena_printf(&reader->scratch, has_star ? "%s*" : "%s *", inner);
  case DW_TAG_reference_type:
  case DW_TAG_rvalue_reference_type: return arena_printf(&reader->scratch, "%s &", inner);
  case DW_TAG_array_type: return arena_printf(&reader->scratch, "%s[]", inner);
  default: return inner;
  }
}

/* ---- Each kind of type ---- */

static void convert_base(Dwarf_Die *die, type_t *type) {
  uint64_t encoding = die_number(die, DW_AT_encoding, 0);
  if (type->size == 0 || type->size > sizeof(int64_t)) return;
  type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
  type->is_char = type->size == 1 && strcmp(type->name, "char") == 0;
  if (type->is_signed || encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char ||
      encoding == DW_ATE_UTF)
    type->kind = TYPE_INTEGER;
  if (encoding == DW_ATE_boolean) type->kind = TYPE_BOOL;
  if (encoding == DW_ATE_float && (type->size == sizeof(float) || type->size == sizeof(double)))
    type->kind = TYPE_FLOAT;
}

static void convert_enum(reader_t *reader, Dwarf_Die *die, type_t *type, int depth) {
  const type_t *underlying = reader_part_type(reader, die, depth);
  if (type->size == 0 || type->size > sizeof(int64_t)) return;
  size_t count = 0;
  FOR_EACH_CHILD(child, die) count++;
  enumerator_t *enumerators = arena_allocate(reader->arena, count, sizeof *enumerators);
  if (!enumerators) return;
  type->kind = TYPE_ENUM;
  type->is_signed = underlying->is_signed;
  type->enumerators = enumerators;
  FOR_EACH_CHILD(child, die) {
    const char *name = die_text(&child, DW_AT_name);
    if (dwarf_tag(&child) != DW_TAG_enumerator || !name) continue;
    int64_t value = die_constant(&child);
    enumerators[type->count++] = (enumerator_t){arena_printf(reader->arena, "%s", name), value};
    type->is_signed |= value < 0;
  }
}

/* One DIE gives all of an array's dimensions, outermost first. */
static const type_t *convert_dimensions(reader_t *reader, Dwarf_Die *array, Dwarf_Die subrange,
                                        int depth) {
  if (depth > DIE_MOST_DEPTH) return &too_deep;
  if (!die_next_child(array, &subrange)) return reader_part_type(reader, array, depth);
  const type_t *element = convert_dimensions(reader, array, subrange, depth + 1);
  const type_t *type = type_array_of(reader->arena, element, (uint32_t)subrange_length(&subrange));
  return type ? type : &too_deep;
}

static Dwarf_Die *find_definition(const reader_t *reader, const char *name) {
  indexed_die_t *entry = map_get(&reader->definitions, name, strlen(name));
  return entry && entry->die.addr ? &entry->die : NULL;
}

static type_t convert_plain(reader_t *reader, Dwarf_Die *die, int depth) {
  if (dwarf_tag(die) == DW_TAG_array_type)
    return *convert_dimensions(reader, die, (Dwarf_Die){0}, depth);
  uint64_t size = die_number(die, DW_AT_byte_size, 0);
  type_t type = {.name = arena_printf(reader->arena, "%s", spell(reader, die, 0)),
                 .size = size <= TYPE_MOST_BYTES ? (uint32_t)size : 0};
  if (dwarf_tag(die) == DW_TAG_base_type) convert_base(die, &type);
  if (dwarf_tag(die) == DW_TAG_subroutine_type) type.kind = TYPE_FUNCTION;
  if (dwarf_tag(die) == DW_TAG_enumeration_type) convert_enum(reader, die, &type, depth);
  if (!die_is_struct(die)) return type;

  Dwarf_Die *found = die_is_declaration(die) ? find_definition(reader, type.name) : NULL;
  if (found) return *convert(reader, found, depth + 1);
  reader_fill_struct(reader, die, &type, depth);
  return type.nesting > TYPE_MOST_NESTING ? too_deep : type;
}

static void begin_pointer(reader_t *reader, Dwarf_Die *die, type_t *type) {
  uint64_t size = die_number(die, DW_AT_byte_size, 2);
  type->kind = dwarf_tag(die) == DW_TAG_pointer_type ? TYPE_POINTER : TYPE_REFERENCE;
  type->size = size == 3 ? 3 : 2;
  type->target = &void_type;
  pending_pointer_t pending = {.pointer = type};
  if (die_type(die, &pending.target))
    list_add(&reader->scratch, &reader->pending_pointers,
             arena_copy(&reader->scratch, &pending, sizeof pending));
}

typedef struct {
  Dwarf_Die die; /* The type beneath; all zeros for void. */
  bool is_const, names_format;
  fixed_format_t format;
} unaliased_t;

static unaliased_t strip_aliases(Dwarf_Die die) {
  unaliased_t plain = {0};
  for (int i = 0; is_alias(&die); i++, die = plain.die) {
    const char *name = die_text(&die, DW_AT_name);
    plain.is_const |= dwarf_tag(&die) == DW_TAG_const_type;
    plain.names_format |= name && fixed_parse_name(name, &plain.format);
    if (i == TYPE_MOST_NESTING || !die_type(&die, &plain.die)) return (unaliased_t){0};
  }
  plain.die = die;
  return plain;
}

static bool is_pointer(Dwarf_Die *die) {
  int tag = dwarf_tag(die);
  return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
         tag == DW_TAG_rvalue_reference_type;
}

static void convert_alias(reader_t *reader, Dwarf_Die *die, type_t *type, int depth) {
  unaliased_t plain = strip_aliases(*die);
  if (plain.die.addr && is_pointer(&plain.die))
    begin_pointer(reader, &plain.die, type);
  else if (plain.die.addr)
    *type = *convert(reader, &plain.die, depth + 1);
  if (plain.names_format && (type->lost_fraction || type->kind == TYPE_FIXED))
    fixed_apply(type, plain.format);
  type->is_const |= plain.is_const;
  bool keeps_name = type->kind == TYPE_ARRAY && dwarf_tag(die) != DW_TAG_typedef;
  if (keeps_name && type->is_const && strncmp(type->name, "const ", 6) != 0)
    type->name = arena_printf(reader->arena, "const %s", type->name);
  if (!keeps_name && type->name != too_deep.name)
    type->name = arena_printf(reader->arena, "%s", spell(reader, die, 0));
}

static const type_t *convert(reader_t *reader, Dwarf_Die *die, int depth) {
  type_t *type = die_map_get(&reader->converted_types, die);
  if (type) return type->name ? type : &too_deep;
  type = depth > DIE_MOST_DEPTH ? NULL : arena_allocate(reader->arena, 1, sizeof *type);
  if (!type) return &too_deep;
  die_map_put(reader, &reader->converted_types, die, type);
  if (is_alias(die) || is_pointer(die))
    convert_alias(reader, die, type, depth);
  else
    *type = convert_plain(reader, die, depth);
  return type;
}

static void finish_pointers(reader_t *reader) {
  while (reader->pending_pointers.count > 0) {
    pending_pointer_t *pending = reader->pending_pointers.items[--reader->pending_pointers.count];
    pending->pointer->target = convert(reader, &pending->target, 0);
  }
}

const type_t *reader_type_of(reader_t *reader, Dwarf_Die *die) {
  const type_t *type = reader_part_type(reader, die, 0);
  finish_pointers(reader);
  return type;
}

/* Two sizes under one name are two types, so a mere declaration cannot be matched to either. */
static void note_definition(reader_t *reader, indexed_die_t *entry) {
  const char *name = die_full_name(reader, &entry->die);
  indexed_die_t *known = map_get(&reader->definitions, name, strlen(name));
  if (!known)
    map_put(&reader->scratch, &reader->definitions, name, strlen(name),
            arena_copy(&reader->scratch, entry, sizeof *entry));
  else if (known->die.addr && dwarf_bytesize(&known->die) != dwarf_bytesize(&entry->die))
    known->die.addr = NULL;
}

void read_types(reader_t *reader) {
  indexed_die_t *entry;
  for (size_t i = 0; (entry = list_at(&reader->types, i)); i++)
    if (die_is_struct(&entry->die) && !die_is_declaration(&entry->die))
      note_definition(reader, entry);
  for (size_t i = 0; (entry = list_at(&reader->types, i)); i++) {
    if (!dwarf_hasattr_integrate(&entry->die, DW_AT_name)) continue;
    const type_t *type = convert(reader, &entry->die, 0);
    if (type->kind != TYPE_OPAQUE)
      list_add(reader->arena, &reader->symbols->named_types, (void *)type);
  }
  finish_pointers(reader);
}
