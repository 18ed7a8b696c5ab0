/* The variables in stack frames, from DWARF. */
#include "program/dwarf/reader.h"
#include "program/isa/instruction.h"

static bool frame_offset(Dwarf_Die *die, uint16_t *offset) {
  Dwarf_Attribute attribute;
  Dwarf_Op *operation;
  size_t count;
  if (!dwarf_attr(die, DW_AT_location, &attribute) ||
      dwarf_getlocation(&attribute, &operation, &count) != 0 || count != 1)
    return false;
  *offset = (uint16_t)operation->number;
  return operation->atom == DW_OP_breg0 + REGISTER_Y && operation->number < RAM_BYTES;
}

void read_locals(reader_t *reader) {
  indexed_die_t *entry;
  for (size_t i = 0; (entry = list_at(&reader->variables, i)); i++) {
    local_t local = {.name = die_text(&entry->die, DW_AT_name)};
    if (!local.name || !frame_offset(&entry->die, &local.offset)) continue;
    code_range_t scope[DIE_MOST_RANGES];
    local.scope_count = die_ranges(entry->block, scope);
    local.type = reader_type_of(reader, &entry->die);
    if (local.scope_count == 0 || local.type->size == 0 || local.type->size > RAM_BYTES) continue;
    local.name = arena_printf(reader->arena, "%s", local.name);
    local.scope = arena_copy(reader->arena, scope, local.scope_count * sizeof *scope);
    if (local.scope)
      list_add(reader->arena, &reader->symbols->locals,
               arena_copy(reader->arena, &local, sizeof local));
  }
}
