/* Turns what a user calls x and y into variables, and variables that were found into names. */
#include <string.h>

#include "game/physics/study.h"

static coordinate_t *coordinate_on(study_t *study, axis_t axis) {
  return axis == AXIS_X ? &study->location.x : &study->location.y;
}

static bool read_address(scope_t *scope, const char *text, object_t *variable, problem_t *problem) {
  char digits[32];
  size_t size = strcspn(text, ":");
  uint64_t address;
  snprintf(digits, sizeof digits, "%.*s", (int)size, text);
  if (!option_is_number(digits, &address) || address >= RAM_END)
    return problem_set(problem,
                       "expected an address in RAM, such as 0x27B or 0x27B:i16, got '%.40s'", text);
  *variable =
      (object_t){SPACE_DATA, (uint32_t)address,
                 .type = scope_find_type(scope, text[size] ? text + size + 1 : "u8", problem)};
  return variable->type;
}

static bool read_place(study_t *study, axis_t axis, const char *text, problem_t *problem) {
  scope_t *scope = jig_scope(study->jig);
  if (!scope) return problem_out_of_memory(problem);
  object_t variable = {0};
  bool is_address = *text >= '0' && *text <= '9';
  if (!(is_address ? read_address : scope_find)(scope, text, &variable, problem) || !variable.type)
    return false;
  if (!type_is_scalar(variable.type))
    return problem_set(problem, "'%.80s' is a %s, not one number", text, variable.type->name);
  if (variable.space != SPACE_DATA || variable.address < RAM_START ||
      variable.address + object_size(&variable) > RAM_END)
    return problem_set(problem, "'%.80s' is not in RAM", text);
  coordinate_on(study, axis)->variable = variable;
  if (!is_address) buffer_printf(&study->names[axis], "%s", text);
  return true;
}

bool study_read_places(study_t *study, problem_t *problem) {
  const study_plan_t *plan = study->plan;
  study->location.x.units = study->location.y.units = plan->units;
  if (plan->x && !read_place(study, AXIS_X, plan->x, problem))
    return problem_prefix(problem, "--x: ");
  if (plan->y && !read_place(study, AXIS_Y, plan->y, problem))
    return problem_prefix(problem, "--y: ");
  return true;
}

/* Appends the members and indexes that lead down to the scalar at that address. */
static bool descend(object_t *object, uint32_t address, buffer_t *path) {
  while (type_has_parts(object->type)) {
    uint32_t index = 0, count = object->type->count;
    object_t part;
    for (; index < count; index++)
      if (part = object_part_at(object, index), object_holds(&part, address)) break;
    if (index == count) return false;
    if (object->type->kind == TYPE_ARRAY)
      buffer_printf(path, "[%u]", index);
    else
      buffer_printf(path, ".%s", object->type->members[index].name);
    *object = part;
  }
  return type_is_scalar(object->type);
}

/* The name is used only if a scenario would find the same bytes by it. */
static void name_place(study_t *study, coordinate_t *coordinate, buffer_t *name) {
  const symbols_t *symbols = jig_symbols(study->jig);
  scope_t *scope = jig_scope(study->jig);
  object_t *found = &coordinate->variable;
  const variable_t *variable =
      symbols && scope ? symbols_variable_at(symbols, SPACE_DATA, found->address) : NULL;
  if (!variable) return;
  object_t object = variable->object;
  buffer_printf(name, "%s", variable->name);
  if (!descend(&object, found->address, name) ||
      !scope_find(scope, buffer_text(name), &object, &(problem_t){""}) ||
      object.address != found->address || object_size(&object) != object_size(found) ||
      (object.type->kind == TYPE_FLOAT) != (found->type->kind == TYPE_FLOAT)) {
    buffer_free(name);
    return;
  }
  if (object.type->kind == TYPE_FIXED)
    coordinate->units /= (double)(1ULL << object.type->fraction_bits);
  *found = object;
}

void study_name_places(study_t *study) {
  const char *const given[AXIS_COUNT] = {study->plan->x, study->plan->y};
  for (axis_t axis = 0; axis < AXIS_COUNT; axis++)
    if (!given[axis] && coordinate_on(study, axis)->variable.type)
      name_place(study, coordinate_on(study, axis), &study->names[axis]);
}

const char *study_type_name(const object_t *variable) {
  static const char *const names[2][3] = {{"u8", "u16", "u32"}, {"i8", "i16", "i32"}};
  const type_t *type = variable->type;
  if (type->kind == TYPE_FLOAT) return "f32";
  return type->kind == TYPE_FIXED || type->size > 4 ? type->name
                                                    : names[type->is_signed][type->size / 2];
}
