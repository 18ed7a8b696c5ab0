#include "script/views/readings.h"

#include <stdio.h>
#include <string.h>

readings_t *readings_of(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(readings_t));
}

void readings_note(lua_State *lua, const object_t *scalar, const char *path) {
  readings_t *readings = readings_of(lua);
  /* One loop over an array must leave room for the rest. */
  bool is_element = path && strchr(path, '[');
  if (readings->count == MOST_READINGS || scalar->space == SPACE_FLASH ||
      (is_element && readings->element_count == MOST_READINGS / 2))
    return;
  for (size_t i = 0; i < readings->count; i++) {
    const object_t *known = &readings->items[i].object;
    if (known->address == scalar->address && known->space == scalar->space &&
        known->bit_offset == scalar->bit_offset && known->type == scalar->type)
      return;
  }
  reading_t *added = &readings->items[readings->count++];
  added->object = *scalar;
  readings->element_count += is_element;
  if (path)
    snprintf(added->path, sizeof added->path, "%s", path);
  else
    snprintf(added->path, sizeof added->path, "%s0x%04X",
             scalar->space == SPACE_EEPROM ? "EEPROM " : "", scalar->address);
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
