/* The members of a struct, class or union, including those of its bases and unnamed parts. */
#include <string.h>

#include "program/dwarf/reader.h"

enum { MOST_TAGS = 32 };

typedef struct {
  type_t *type;
  member_t *members;
  size_t capacity;
  const char *tags[MOST_TAGS];
} struct_builder_t;

/* False for a virtual base, whose place depends on the object. */
static bool member_offset(Dwarf_Die *die, uint64_t *offset) {
  Dwarf_Attribute attribute;
  Dwarf_Op *operations;
  size_t count;
  *offset = 0;
  if (!dwarf_attr(die, DW_AT_data_member_location, &attribute)) return true;
  Dwarf_Block block;
  if (dwarf_formblock(&attribute, &block) != 0) return dwarf_formudata(&attribute, offset) == 0;
  if (dwarf_getlocation(&attribute, &operations, &count) != 0 || count != 1 ||
      operations->atom != DW_OP_plus_uconst)
    return false;
  *offset = operations->number;
  return true;
}

/* DW_AT_bit_offset counts from the top of a storage unit, and can be negative. */
static uint64_t first_bit(Dwarf_Die *die, uint64_t offset, const type_t *type, uint64_t bit_size) {
  Dwarf_Attribute attribute;
  Dwarf_Sword from_top;
  if (dwarf_formsdata(dwarf_attr(die, DW_AT_bit_offset, &attribute), &from_top) != 0)
    return 8 * offset + die_number(die, DW_AT_data_bit_offset, 0);
  return 8 * (offset + die_number(die, DW_AT_byte_size, type->size)) - (uint64_t)from_top -
         bit_size;
}

static void add_member(struct_builder_t *builder, member_t member) {
  type_t *type = builder->type;
  object_t place = {
      .type = member.type, .bit_offset = member.bit_offset, .bit_size = member.bit_size};
  if (type->count == builder->capacity || member.offset + object_size(&place) > type->size) return;
  builder->members[type->count++] = member;
  if (member.type->nesting >= type->nesting) type->nesting = member.type->nesting + 1;
}

static void add_members_of(struct_builder_t *builder, const type_t *part, uint32_t offset,
                           bool is_base) {
  for (uint32_t i = 0; is_base && i < part->tag_count && builder->type->tag_count < MOST_TAGS; i++)
    builder->tags[builder->type->tag_count++] = part->tags[i];
  for (uint32_t i = 0; part->kind == TYPE_STRUCT && i < part->count; i++) {
    member_t member = part->members[i];
    member.offset += offset;
    add_member(builder, member);
  }
}

static bool is_part(Dwarf_Die *die) {
  return (dwarf_tag(die) == DW_TAG_member && !die_is_declaration(die)) ||
         dwarf_tag(die) == DW_TAG_inheritance;
}

static void add_part(reader_t *reader, struct_builder_t *builder, Dwarf_Die *die,
                     const type_t *type) {
  uint64_t offset, bit_size = die_number(die, DW_AT_bit_size, 0);
  if (!member_offset(die, &offset) || offset > TYPE_MOST_BYTES) return;
  const char *name = die_text(die, DW_AT_name);
  if (!name) {
    add_members_of(builder, type, (uint32_t)offset, dwarf_tag(die) == DW_TAG_inheritance);
    return;
  }
  uint64_t bit = bit_size ? first_bit(die, offset, type, bit_size) : 8 * offset;
  bool can_be_bits = type->kind >= TYPE_INTEGER && type->kind <= TYPE_ENUM && bit_size <= 64;
  if (bit / 8 > TYPE_MOST_BYTES || (bit_size && !can_be_bits)) return;
  /* The table of virtual functions is "_vptr.Class", which no path could spell. */
  name = arena_printf(reader->arena, "%.*s", (int)strcspn(name, "."), name);
  add_member(builder, (member_t){name, type, (uint32_t)(bit / 8), bit % 8, (uint8_t)bit_size});
}

void reader_fill_struct(reader_t *reader, Dwarf_Die *die, type_t *type, int depth) {
  size_t most_members = 0;
  FOR_EACH_CHILD(child, die) {
    if (!is_part(&child)) continue;
    const type_t *part = reader_part_type(reader, &child, depth);
    most_members += die_text(&child, DW_AT_name) ? 1 : part->count;
  }
  if (most_members > TYPE_MOST_MEMBERS) most_members = TYPE_MOST_MEMBERS;
  struct_builder_t builder = {type,
                              arena_allocate(reader->arena, most_members, sizeof(member_t)),
                              most_members,
                              {type->name}};
  if (!builder.members) return;
  type->tag_count = dwarf_hasattr_integrate(die, DW_AT_name) ? 1 : 0;
  if (!die_is_declaration(die)) {
    type->kind = TYPE_STRUCT;
    type->members = builder.members;
    FOR_EACH_CHILD(child, die) {
      if (is_part(&child))
        add_part(reader, &builder, &child, reader_part_type(reader, &child, depth));
    }
    reader_recognise_fixed(reader, die, type);
  }
  type->tags = arena_copy(reader->arena, builder.tags, type->tag_count * sizeof *builder.tags);
  if (!type->tags) type->tag_count = 0;
}
