#include "program/layout/extent.h"

bool type_has_array(const type_t *type) {
  return type->kind == TYPE_ARRAY || type_has_member_array(type);
}

bool type_has_member_array(const type_t *type) {
  while (type->kind == TYPE_ARRAY) type = type->target;
  for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
    if (type_has_array(type->members[i].type)) return true;
  return false;
}

/* NULL if no member holds the byte, or if several do, as in a union. */
static const member_t *member_at(const type_t *type, unsigned offset) {
  const member_t *found = NULL;
  for (const member_t *member = type->members; member < type->members + type->count; member++) {
    if (offset - member->offset >= (member->bit_size ? 1 : member->type->size)) continue;
    if (found && !member->bit_size) return NULL;
    if (!found) found = member;
  }
  return found;
}

/* The outermost array around a byte of the struct that starts at `start`. */
static member_array_t array_at(const type_t *type, unsigned start, unsigned offset) {
  while (type->kind == TYPE_STRUCT) {
    const member_t *member = member_at(type, offset);
    if (!member) break;
    start += member->offset;
    offset -= member->offset;
    if (member->type->kind == TYPE_ARRAY && member->type->count > 1)
      return (member_array_t){member->type, (uint16_t)start, member->offset == 0,
                              member->offset + member->type->size == type->size,
                              offset < member->type->target->size};
    type = member->type;
  }
  return (member_array_t){0};
}

/* An access that is far before its element's array is more likely just past the previous one's. */
static void move_to_nearest(member_array_t *array, unsigned stride, const extent_t *extent,
                            unsigned to) {
  if (!array->type || to >= array->start || array->start < extent->start + stride) return;
  unsigned previous_end = array->start - stride + array->type->size;
  if (to >= previous_end && to - previous_end <= array->start - to)
    array->start -= (uint16_t)stride;
}

bool extent_changes_member(const extent_t *extent, unsigned from, unsigned to,
                           member_array_t *left) {
  const type_t *type = extent->type;
  unsigned start = extent->start, stride = 0; /* Of the part that `to` is in. */
  for (from -= start; type && type_has_parts(type) && type->size > 0;) {
    if (type->kind == TYPE_ARRAY) {
      type = type->target;
      stride = type->size;
      if (stride == 0) return false;
      start += (to - start) / stride * stride;
      from %= stride;
      continue;
    }
    const member_t *member = member_at(type, from);
    if (!member) return false;
    if (to - start - member->offset >= member->type->size) {
      *left = array_at(type, start, from);
      if (stride) move_to_nearest(left, stride, extent, to);
      return true;
    }
    type = member->type;
    start += member->offset;
    from -= member->offset;
  }
  return false;
}

void extent_format_path(const extent_t *extent, unsigned address, const type_t *last,
                        buffer_t *text) {
  buffer_printf(text, "%s", extent->name);
  unsigned offset = address - extent->start;
  for (const type_t *type = extent->type; type && type != last && type_has_parts(type);) {
    if (type->kind == TYPE_ARRAY) {
      type = type->target;
      if (type->size == 0) return;
      buffer_printf(text, "[%u]", offset / type->size);
      offset %= type->size;
      continue;
    }
    const member_t *member = member_at(type, offset);
    if (!member) return;
    buffer_printf(text, ".%s", member->name);
    type = member->type;
    offset -= member->offset;
  }
}
