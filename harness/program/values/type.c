#include "program/values/type.h"

#include <string.h>

#include "base/array.h"
#include "base/suggest.h"
#include "program/values/object.h"

const type_t *type_builtin(const char *name, problem_t *problem) {
  static const type_t builtins[] = {
      {.kind = TYPE_INTEGER, .name = "u8", .size = 1},
      {.kind = TYPE_INTEGER, .name = "i8", .size = 1, .is_signed = true},
      {.kind = TYPE_INTEGER, .name = "u16", .size = 2},
      {.kind = TYPE_INTEGER, .name = "i16", .size = 2, .is_signed = true},
      {.kind = TYPE_INTEGER, .name = "u24", .size = 3},
      {.kind = TYPE_INTEGER, .name = "i24", .size = 3, .is_signed = true},
      {.kind = TYPE_INTEGER, .name = "u32", .size = 4},
      {.kind = TYPE_INTEGER, .name = "i32", .size = 4, .is_signed = true},
      {.kind = TYPE_FLOAT, .name = "f32", .size = 4},
      {.kind = TYPE_BOOL, .name = "bool", .size = 1},
      {.kind = TYPE_INTEGER, .name = "char", .size = 1, .is_signed = true, .is_char = true},
  };
  const char *names[COUNT_OF(builtins)];
  for (size_t i = 0; i < COUNT_OF(builtins); i++) names[i] = builtins[i].name;
  int index = suggest_choose("type", name, names, COUNT_OF(names), problem);
  return index < 0 ? NULL : &builtins[index];
}

bool type_is_like(const type_t *found, const type_t *wanted) {
  if (wanted->kind == TYPE_OPAQUE && wanted->tag_count == 0) return true;
  for (uint32_t i = 0; wanted->tag_count && i < found->tag_count; i++)
    if (strcmp(found->tags[i], wanted->tags[0]) == 0) return true;
  return found->kind == wanted->kind && found->size == wanted->size &&
         found->is_char == wanted->is_char && !(found->tag_count && wanted->tag_count);
}

uint32_t type_lost_bytes(const type_t *type) {
  if (type->kind != TYPE_STRUCT || (type->count == 0 && type->size == 1)) return 0;
  uint32_t lost = 0, covered = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    object_t member = object_part_at(&(object_t){.type = type}, i);
    if (member.address > covered) lost += member.address - covered;
    if (member.address + object_size(&member) > covered)
      covered = member.address + object_size(&member);
  }
  return lost + type->size - covered;
}

const char *type_enum_name(const type_t *type, int64_t value) {
  for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++)
    if (type->enumerators[i].value == value) return type->enumerators[i].name;
  return NULL;
}

bool type_enum_value(const type_t *type, const char *name, int64_t *value, problem_t *problem) {
  suggest_t suggest = {name, .before_list = "; choose from "};
  for (uint32_t i = 0; i < type->count; i++) {
    *value = type->enumerators[i].value;
    if (strcmp(type->enumerators[i].name, name) == 0) return true;
  }
  for (uint32_t i = 0; i < type->count; i++) suggest_offer(&suggest, type->enumerators[i].name);
  problem_set(problem, "%s has no value '%s'", type->name, name);
  return suggest_explain(&suggest, problem);
}
