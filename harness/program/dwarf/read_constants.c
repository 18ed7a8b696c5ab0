/* Enumerators, and the constants that have a value in DWARF in place of an address. */
#include <string.h>

#include "program/dwarf/reader.h"
#include "program/symbols/constant.h"

enum { LARGEST_CONSTANT = 256 };

/* Each unit repeats those of its headers. */
static void add_constant(reader_t *reader, map_t *seen, constant_t constant) {
  char key[NAME_MOST_BYTES + LARGEST_CONSTANT];
  size_t length = strlen(constant.name) + 1, size = constant.type->size;
  if (length == 1 || length > NAME_MOST_BYTES) return;
  memcpy(key, constant.name, length);
  memcpy(key + length, constant.bytes, size);
  if (map_get(seen, key, length + size)) return;
  map_put(&reader->scratch, seen, key, length + size, reader);
  constant.name = arena_printf(reader->arena, "%s", constant.name);
  constant.bytes = arena_copy(reader->arena, constant.bytes, size);
  if (constant.bytes)
    list_add(reader->arena, &reader->symbols->constants,
             arena_copy(reader->arena, &constant, sizeof constant));
}

static const char *inside(reader_t *reader, Dwarf_Die *scope, const char *name) {
  const char *outer = scope ? die_full_name(reader, scope) : "";
  return arena_printf(&reader->scratch, "%s%s%s", outer, *outer ? "::" : "", name);
}

/* One of a plain enum goes by both "PLAYING" and "Mode::PLAYING". */
static void read_enumerators(reader_t *reader, map_t *seen, indexed_die_t *entry) {
  static const type_t integer = {"int", TYPE_INTEGER, sizeof(int64_t), .is_signed = true};
  constant_t constant = {.declared =
                             die_line(reader, &entry->die, DW_AT_decl_file, DW_AT_decl_line),
                         .type = &integer};
  FOR_EACH_CHILD(child, &entry->die) {
    const char *name = die_text(&child, DW_AT_name);
    if (dwarf_tag(&child) != DW_TAG_enumerator || !name) continue;
    uint8_t bytes[sizeof(int64_t)] = {0};
    object_set_integer(&(object_t){.type = &integer}, bytes, die_constant(&child), &(problem_t){0});
    constant.bytes = bytes;
    constant.name = inside(reader, entry->parent, name);
    if (!dwarf_hasattr(&entry->die, DW_AT_enum_class)) add_constant(reader, seen, constant);
    constant.name = inside(reader, &entry->die, name);
    if (dwarf_hasattr(&entry->die, DW_AT_name)) add_constant(reader, seen, constant);
  }
}

/* An array in memory is indexed from 0 and a copy from 1, and which it is would be the optimiser's
 * choice. */
static bool can_be_copied(const type_t *type, int *parts_left) {
  for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
    if (--*parts_left < 0 || !can_be_copied(type->members[i].type, parts_left)) return false;
  return type_is_scalar(type) || (type->kind == TYPE_STRUCT && !type->lost_fraction);
}

static bool read_value(Dwarf_Die *die, uint8_t *bytes, size_t size) {
  Dwarf_Attribute attribute;
  Dwarf_Block block;
  if (dwarf_formblock(dwarf_attr(die, DW_AT_const_value, &attribute), &block) == 0)
    return block.length == size && memcpy(bytes, block.data, size);
  uint64_t value = (uint64_t)die_constant(die);
  for (size_t i = 0; i < size && i < sizeof value; i++) bytes[i] = (uint8_t)(value >> 8 * i);
  return size <= sizeof value && dwarf_formudata(&attribute, &(Dwarf_Word){0}) == 0;
}

static void read_constant(reader_t *reader, map_t *seen, Dwarf_Die *die) {
  if (!dwarf_hasattr(die, DW_AT_const_value)) return;
  uint8_t bytes[LARGEST_CONSTANT];
  const type_t *type = reader_type_of(reader, die);
  if (type->is_const && type->size > 0 && type->size <= sizeof bytes &&
      can_be_copied(type, &(int){TYPE_MOST_MEMBERS}) && read_value(die, bytes, type->size))
    add_constant(reader, seen,
                 (constant_t){die_full_name(reader, die),
                              die_line(reader, die, DW_AT_decl_file, DW_AT_decl_line), type,
                              bytes});
}

/* A local may be a constant in only one inlined copy of its function. */
static bool is_local(const indexed_die_t *entry) {
  int tag = entry->parent ? dwarf_tag(entry->parent) : 0;
  return tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
}

void read_constants(reader_t *reader) {
  map_t seen = {0};
  indexed_die_t *entry;
  for (size_t i = 0; (entry = list_at(&reader->variables, i)); i++)
    if (!is_local(entry)) read_constant(reader, &seen, &entry->die);
  for (size_t i = 0; (entry = list_at(&reader->types, i)); i++) {
    if (dwarf_tag(&entry->die) == DW_TAG_enumeration_type) read_enumerators(reader, &seen, entry);
    if (!die_is_struct(&entry->die)) continue;
    FOR_EACH_CHILD(child, &entry->die) {
      if (dwarf_tag(&child) == DW_TAG_member) read_constant(reader, &seen, &child);
    }
  }
}
