#include "program/values/object.h"

#include <string.h>

#include "base/suggest.h"

uint32_t object_size(const object_t *object) {
  return object->bit_size ? (object->bit_offset + object->bit_size + 7U) / 8 : object->type->size;
}

uint32_t space_size(space_t space) {
  return space == SPACE_DATA ? RAM_END : space == SPACE_EEPROM ? EEPROM_BYTES : FLASH_BYTES;
}

const char *space_name(space_t space) {
  return space == SPACE_DATA ? "RAM" : space == SPACE_EEPROM ? "EEPROM" : "flash";
}

bool object_check(const object_t *object, problem_t *problem) {
  uint32_t end = space_size(object->space);
  if (object->address < end && object_size(object) <= end - object->address) return true;
  return problem_set(problem, "%s at 0x%04X does not fit in %s, which ends at 0x%04X",
                     object->type->name, object->address, space_name(object->space), end - 1);
}

object_t object_part_at(const object_t *whole, uint32_t index) {
  const type_t *element = whole->type->target;
  if (whole->type->kind == TYPE_ARRAY)
    return (object_t){whole->space, whole->address + index * element->size, element, 0, 0};
  const member_t *member = &whole->type->members[index];
  return (object_t){whole->space, whole->address + member->offset, member->type, member->bit_offset,
                    member->bit_size};
}

static bool explain_no_member(const type_t *type, const char *name, problem_t *problem) {
  problem_set(problem, "%s has no member '%s'", type->name, name);
  if (type->kind == TYPE_OPAQUE && type->tag_count)
    return problem_append(problem, ": the debug information only declares it; " TYPES_CURE);
  if (type->kind != TYPE_STRUCT) return false;
  uint32_t lost = type_lost_bytes(type);
  if (lost)
    problem_append(problem,
                   ". Its debug information leaves out %u of its bytes, as when link-time "
                   "optimisation drops a base class: use game:cast, or " TYPES_CURE,
                   lost);
  suggest_t suggest = {name, .before_list = lost ? NULL : "; it has "};
  for (uint32_t i = 0; i < type->count; i++) suggest_offer(&suggest, type->members[i].name);
  return suggest_explain(&suggest, problem);
}

bool object_member(const object_t *whole, const char *name, object_t *part, problem_t *problem) {
  const type_t *type = whole->type;
  /* From the last, so that a class's own member hides that of its base. */
  bool has_members = type->kind == TYPE_STRUCT || type->kind == TYPE_FIXED;
  for (uint32_t i = has_members ? type->count : 0; i-- > 0;) {
    if (strcmp(type->members[i].name, name) != 0) continue;
    *part = object_part_at(whole, i);
    return true;
  }
  return explain_no_member(type, name, problem);
}

bool object_element(const object_t *whole, int64_t index, object_t *part, problem_t *problem) {
  const type_t *type = whole->type;
  if (type->kind != TYPE_ARRAY) return problem_set(problem, "%s is not an array", type->name);
  /* An array of unknown length, such as a flexible member, reaches to the end of its space. */
  bool is_open = type->count == 0;
  int64_t last = is_open ? FLASH_BYTES - 1 : type->count - 1;
  if (index < 0 || index > last)
    return problem_set(problem, "index %lld is outside %s, whose indexes are 0 to %lld",
                       (long long)index, type->name, (long long)last);
  *part = object_part_at(whole, (uint32_t)index);
  return !is_open || object_check(part, problem);
}
