/* What a script has read of the game's memory. A failure shows the values, and its trace plots
 * them.
 */
#pragma once

#include "script/runtime/runtime.h"

enum { MOST_READINGS = 128, MOST_LATE_READINGS = 3, MOST_COPIES = 8 };

typedef struct {
  char path[80]; /* "hero.x", or "0x02F1" for a peek. */
  object_t object;
} reading_t;

typedef struct {
  reading_t items[MOST_READINGS]; /* Scalars, in order of first reading. */
  size_t count, element_count;
  /* These two have the newest first, and no type where they end. */
  reading_t late[MOST_LATE_READINGS]; /* Scalars that are not among the items. */
  reading_t copies[MOST_COPIES];      /* Structs and arrays that were taken whole. */
  /* All that there was no room for: how many, and a bit for where each starts. */
  size_t left_out;
  uint8_t left_out_bits[RAM_END + EEPROM_BYTES];
} readings_t;

/* They last until the run ends. */
readings_t *readings_of(lua_State *lua);
/* With no path, it is named by its address. Returns whether it will stay among the items. */
bool readings_note(lua_State *lua, const object_t *scalar, const char *path);
/* For one of a sweep by `pairs`, which must not crowd out what the script asked for by name. */
void readings_note_briefly(lua_State *lua, const object_t *scalar, const char *path);
void readings_note_copy(lua_State *lua, const object_t *whole, const char *path);
/* Among the items and the late ones; or NULL. */
const reading_t *readings_find(const readings_t *readings, const object_t *scalar);
bool readings_is_left_out(const readings_t *readings, const object_t *object);
/* Appends a line with the present values of the last few. */
void readings_describe(lua_State *lua, buffer_t *text);

static inline bool objects_start_alike(const object_t *a, const object_t *b) {
  return a->address == b->address && a->space == b->space && a->bit_offset == b->bit_offset;
}
