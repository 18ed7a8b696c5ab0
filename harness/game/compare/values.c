#include "game/compare/values.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  jig_t *const *jigs;
  values_visit_t *visit;
  void *context;
} walk_t;

/* The same bytes may still mean different things, if members have changed places. */
static bool is_same_layout(const type_t *old, const type_t *new) {
  if (old->kind != new->kind || old->size != new->size || old->count != new->count ||
      old->kind == TYPE_ENUM)
    return false;
  return old->kind == TYPE_ARRAY ? is_same_layout(old->target, new->target)
                                 : old->kind != TYPE_STRUCT;
}

static bool is_same_bytes(const walk_t *walk, const object_t objects[SIDES]) {
  uint8_t bytes[SIDES][RAM_END];
  uint32_t size = object_size(&objects[NEW]);
  return size <= RAM_END && is_same_layout(objects[OLD].type, objects[NEW].type) &&
         jig_read(walk->jigs[OLD], objects[OLD].space, objects[OLD].address, bytes[OLD], size) &&
         jig_read(walk->jigs[NEW], objects[NEW].space, objects[NEW].address, bytes[NEW], size) &&
         memcmp(bytes[OLD], bytes[NEW], size) == 0;
}

/* Enumerators go by name, since a new one renumbers those after it. */
static bool scalars_differ(const walk_t *walk, const object_t objects[SIDES]) {
  int64_t bits[SIDES];
  double numbers[SIDES];
  const char *names[SIDES];
  for (side_t side = OLD; side < SIDES; side++) {
    const object_t *object = &objects[side];
    uint8_t bytes[SCALAR_MOST_BYTES];
    if (!type_is_scalar(object->type) || object->type->kind >= TYPE_POINTER ||
        !jig_read(walk->jigs[side], object->space, object->address, bytes, object_size(object)))
      return false;
    bits[side] = object_get_integer(object, bytes);
    numbers[side] = object_get_number(object, bytes);
    names[side] = object->type->kind == TYPE_ENUM ? type_enum_name(object->type, bits[side]) : NULL;
  }
  int64_t renumbered;
  if (names[OLD] && names[NEW] &&
      type_enum_value(objects[NEW].type, names[OLD], &renumbered, &(problem_t){""}))
    return renumbered != bits[NEW];
  bool is_same_form = objects[OLD].type->kind == objects[NEW].type->kind &&
                      objects[OLD].type->fraction_bits == objects[NEW].type->fraction_bits;
  return is_same_form ? bits[OLD] != bits[NEW] : numbers[OLD] != numbers[NEW];
}

static bool compare(const walk_t *walk, const twin_variable_t *variable, bool is_in_array);

static void extend_name(twin_variable_t *part, const char *format, ...) PRINTF_LIKE(2);
static void extend_name(twin_variable_t *part, const char *format, ...) {
  char ending[sizeof part->name];
  FORMAT_INTO(ending, format);
  size_t used = strlen(part->name);
  snprintf(part->name + used, sizeof part->name - used, "%s", ending);
}

/* What has no type is taken as an array of bytes. */
static object_t element_of(const object_t *whole, uint32_t index) {
  if (whole->type->kind == TYPE_ARRAY) return object_part_at(whole, index);
  return (object_t){whole->space, whole->address + index,
                    .type = type_builtin("u8", &(problem_t){""})};
}

static bool compare_elements(const walk_t *walk, const twin_variable_t *whole, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    twin_variable_t part = *whole;
    extend_name(&part, "[%" PRIu32 "]", i);
    for (side_t side = OLD; side < SIDES; side++)
      part.objects[side] = element_of(&whole->objects[side], i);
    if (compare(walk, &part, true)) return true;
  }
  return false;
}

static bool compare_members(const walk_t *walk, const twin_variable_t *whole, bool is_in_array) {
  const type_t *old = whole->objects[OLD].type, *new = whole->objects[NEW].type;
  bool differs = false;
  for (uint32_t i = 0; i < new->count && !(differs && is_in_array); i++) {
    uint32_t twin =
        i < old->count && strcmp(old->members[i].name, new->members[i].name) == 0 ? i : 0;
    while (twin < old->count && strcmp(old->members[twin].name, new->members[i].name) != 0) twin++;
    if (twin == old->count) continue;
    twin_variable_t part = *whole;
    extend_name(&part, ".%s", new->members[i].name);
    part.objects[OLD] = object_part_at(&whole->objects[OLD], twin);
    part.objects[NEW] = object_part_at(&whole->objects[NEW], i);
    differs |= compare(walk, &part, is_in_array);
  }
  return differs;
}

static bool compare(const walk_t *walk, const twin_variable_t *variable, bool is_in_array) {
  const type_t *old = variable->objects[OLD].type, *new = variable->objects[NEW].type;
  if (type_is_scalar(new)) {
    if (!scalars_differ(walk, variable->objects)) return false;
    if (walk->visit) walk->visit(walk->context, variable);
    return true;
  }
  if (old->kind != new->kind || is_same_bytes(walk, variable->objects)) return false;
  if (new->kind == TYPE_STRUCT) return compare_members(walk, variable, is_in_array);
  if (new->kind == TYPE_ARRAY)
    return compare_elements(walk, variable, old->count < new->count ? old->count : new->count);
  return old->size == new->size &&compare_elements(walk, variable, new->size);
}

void values_compare(jig_t *const jigs[SIDES], const twin_variable_t *variable,
                    values_visit_t *visit, void *context) {
  compare(&(walk_t){jigs, visit, context}, variable, false);
}

bool values_differ(jig_t *const jigs[SIDES], const twin_variable_t *variable) {
  return compare(&(walk_t){.jigs = jigs}, variable, true);
}

bool values_can_be_compared(const twin_variable_t *variable) {
  const type_t *old = variable->objects[OLD].type, *new = variable->objects[NEW].type;
  return old->kind == new->kind || (type_is_scalar(old) && type_is_scalar(new));
}

void values_format(jig_t *jig, const object_t *scalar, buffer_t *text) {
  uint8_t bytes[SCALAR_MOST_BYTES] = {0};
  jig_read(jig, scalar->space, scalar->address, bytes, object_size(scalar));
  object_format(scalar, bytes, text);
}
