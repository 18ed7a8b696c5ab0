#include "script/views/readings.h"

#include <stdio.h>
#include <string.h>

readings_t *readings_of(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(readings_t));
}

static size_t bit_place(const object_t *object) {
  return object->address + (object->space == SPACE_EEPROM ? RAM_END : 0U);
}

bool readings_is_left_out(const readings_t *readings, const object_t *object) {
  return bit_place(object) < sizeof readings->left_out_bits &&
         readings->left_out_bits[bit_place(object)] >> object->bit_offset & 1;
}

static void leave_out(readings_t *readings, const object_t *object) {
  if (bit_place(object) >= sizeof readings->left_out_bits || readings_is_left_out(readings, object))
    return;
  readings->left_out_bits[bit_place(object)] |= (uint8_t)(1U << object->bit_offset);
  readings->left_out++;
}

static reading_t reading_of(const object_t *object, const char *path) {
  reading_t reading = {.object = *object};
  if (path)
    strncpy(reading.path, path, sizeof reading.path - 1);
  else
    snprintf(reading.path, sizeof reading.path, "%s0x%04X",
             object->space == SPACE_EEPROM ? "EEPROM " : "", object->address);
  return reading;
}

/* The index of the object in the list, or else its size. */
static size_t index_in(const reading_t *list, size_t size, const object_t *object) {
  size_t at = 0;
  while (at < size &&
         !(objects_start_alike(&list[at].object, object) && list[at].object.type == object->type))
    at++;
  return at;
}

/* Returns what fell off the end of the list, which has no type if nothing did. */
static object_t move_to_front(reading_t *list, size_t size, const object_t *object,
                              const char *path) {
  size_t at = index_in(list, size, object);
  object_t fallen = at == size ? list[--at].object : (object_t){0};
  memmove(list + 1, list, at * sizeof *list);
  list[0] = reading_of(object, path);
  return fallen;
}

static bool needs_no_note(const readings_t *readings, const object_t *scalar) {
  return scalar->space == SPACE_FLASH ||
         index_in(readings->items, readings->count, scalar) < readings->count;
}

static void note_as_late(readings_t *readings, const object_t *scalar, const char *path) {
  leave_out(readings, scalar);
  move_to_front(readings->late, MOST_LATE_READINGS, scalar, path);
}

bool readings_note(lua_State *lua, const object_t *scalar, const char *path) {
  /* One loop over an array must leave room for the rest. */
  enum { MOST_ELEMENTS = MOST_READINGS * 3 / 4 };
  readings_t *readings = readings_of(lua);
  if (needs_no_note(readings, scalar)) return true;
  bool is_element = path && strchr(path, '[');
  if (readings->count == MOST_READINGS ||
      (is_element && readings->element_count == MOST_ELEMENTS)) {
    note_as_late(readings, scalar, path);
    return false;
  }
  readings->items[readings->count++] = reading_of(scalar, path);
  readings->element_count += is_element;
  return true;
}

void readings_note_briefly(lua_State *lua, const object_t *scalar, const char *path) {
  readings_t *readings = readings_of(lua);
  if (!needs_no_note(readings, scalar)) note_as_late(readings, scalar, path);
}

void readings_note_copy(lua_State *lua, const object_t *whole, const char *path) {
  readings_t *readings = readings_of(lua);
  if (whole->space == SPACE_FLASH) return;
  object_t fallen = move_to_front(readings->copies, MOST_COPIES, whole, path);
  if (fallen.type) leave_out(readings, &fallen);
}

const reading_t *readings_find(const readings_t *readings, const object_t *scalar) {
  size_t at = index_in(readings->items, readings->count, scalar);
  if (at < readings->count) return &readings->items[at];
  at = index_in(readings->late, MOST_LATE_READINGS, scalar);
  return at < MOST_LATE_READINGS ? &readings->late[at] : NULL;
}

void readings_describe(lua_State *lua, buffer_t *text) {
  enum { MOST_SHOWN = 8 };
  const scenario_t *scenario = scenario_of(lua);
  const readings_t *readings = readings_of(lua);
  size_t count = readings->count;
  for (size_t first = count > MOST_SHOWN ? count - MOST_SHOWN : 0, i = first; i < count; i++) {
    const reading_t *reading = &readings->items[i];
    const object_t *object = &reading->object;
    uint8_t bytes[SCALAR_MOST_BYTES] = {0};
    jig_read(scenario->jig, object->space, object->address, bytes, object_size(object));
    buffer_printf(text, "%s%s = ", i == first ? "\nwith " : ", ", reading->path);
    object_format(object, bytes, text);
  }
}
