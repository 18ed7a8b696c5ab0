/* The game's memory as Lua sees it: `game.vars` and its live, typed views, `peek`, `poke` and
 * `cast`, and the `vars` and `types` options.
 *
 * One views_t serves one run of one scenario. Any function that takes a lua_State may raise,
 * except views_close, which frees whatever the others took from malloc. */
#pragma once

#include <lua.h>

#include "game/jig/jig.h"
#include "program/scope/scope.h"

typedef struct views views_t;

/* Reads no symbols until a name is used. Leaves the stack as it was. */
views_t *views_open(lua_State *lua, jig_t *jig);
/* No view may be used after this. */
void views_close(lua_State *lua, views_t *views);

/* The options, to be applied in this order before anything is looked up. `path` is one entry of
 * `types`; `index` is where the `vars` table is on the stack. */
void views_add_types(lua_State *lua, views_t *views, const char *path);
void views_declare(lua_State *lua, views_t *views, int index);

/* Pushes `game.vars`. */
void views_push_vars(lua_State *lua, views_t *views);

/* Bodies of the game's methods. Arguments start at index 2; each returns its count of results. */
int views_peek(lua_State *lua, views_t *views);    /* game:peek(address, type) */
int views_poke(lua_State *lua, views_t *views);    /* game:poke(address, value, type) */
int views_cast(lua_State *lua, views_t *views);    /* game:cast(place, type) */
int views_address(lua_State *lua, views_t *views); /* game:address(place): address, size, space */
int views_copy(lua_State *lua, views_t *views);    /* game:copy(view or path): plain Lua values */

typedef struct {
  probe_space_t space;
  uint32_t address, size;
} view_range_t;

/* The bytes that the argument stands for: a view, a variable's name or path, { ram = { from, to } }
 * or { eeprom = { from, to } }, with both ends included. For `game:writes` and `work_while`. */
view_range_t views_check_range(lua_State *lua, views_t *views, int index);

/* If the value at `index` is a view, replaces it with a plain copy of what it holds now: a table
 * (an array's is a sequence from 1, like a table written by hand), or a string for text.
 * For `expect`. */
void view_flatten(lua_State *lua, int index);

/* The scalars that the script has read so far, in order of first reading, for plotting; NULL past
 * the last. They and their types last until views_close. Decode with object_get_number. */
typedef struct {
  const char *path; /* "hero.x", or "0x02F1" for a peek. */
  object_t object;
} view_reading_t;

enum { VIEW_MOST_READINGS = 64 };

const view_reading_t *views_reading(const views_t *views, size_t index);
