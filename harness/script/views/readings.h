/* The scalars that a script has read, in order of first reading. A failure shows their values, and
 * its trace plots them. */
#pragma once

#include "script/runtime/runtime.h"

enum { MOST_READINGS = 64 };

typedef struct {
  char path[80]; /* "hero.x", or "0x02F1" for a peek. */
  object_t object;
} reading_t;

typedef struct {
  reading_t items[MOST_READINGS];
  size_t count, element_count;
} readings_t;

/* They last until the run ends. */
readings_t *readings_of(lua_State *lua);
/* With no path, it is named by its address. */
void readings_note(lua_State *lua, const object_t *scalar, const char *path);
/* Appends a line with the present values of the last few. */
void readings_describe(lua_State *lua, buffer_t *text);
