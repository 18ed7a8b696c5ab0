/* The game's memory as Lua sees it. A view is a live, typed window on a variable or a part of one;
 * `game.vars` is the view that holds them all. */
#pragma once

#include "script/runtime/runtime.h"

#define VIEW_CLASS "variable"

/* A userdata. Scripts hold those of structs, arrays and pointers; a scalar's stays in its parent's
 * table of parts, so that reading it again looks nothing up. */
typedef struct {
  object_t object;  /* No type for `game.vars` itself. */
  const jig_t *jig; /* The game whose memory it shows. */
  uint32_t held;    /* A pointer's view keeps the address that it was read with, as a copy would. */
  bool is_noted;    /* As a reading. */
  bool is_named;    /* By a line of the script, and not reached by `pairs` or a cast. */
  bool is_doubted;  /* A line may be comparing it with itself. */
} view_t;

/* Its user values. */
enum { VIEW_PATH = 1, VIEW_PARTS };

void view_define_class(lua_State *lua);
/* Replaces the path on top of the stack with a view. */
view_t *view_push(lua_State *lua, const object_t *object);
void view_push_root(lua_State *lua);
/* The view at `index`. Raises if the firmware has been changed since it was made. */
view_t *view_check_current(lua_State *lua, int index);
/* Call it when the firmware changes. */
void views_forget_game(lua_State *lua);
/* Lasts as long as the view. */
const char *view_path(lua_State *lua, int index);
/* What the view at `index` shows: its object or, for a pointer, the target. */
object_t view_target(lua_State *lua, int index);
/* Raises the problem with the path in front, unless `is_fine`. */
void view_check(lua_State *lua, bool is_fine, const char *path, const problem_t *problem);

/* ---- Places ---- */

typedef struct {
  space_t space;
  uint32_t address, size;
  const type_t *type; /* With the next two as in object_t, or NULL for bare bytes. */
  uint8_t bit_offset, bit_size;
} view_range_t;

/* By space: "ram", "eeprom" and "flash". */
extern const char *const view_space_keys[3];

/* The bytes that the argument stands for: an address, a view, a variable's name or path, or
 * { ram = { from, to } } and the like, with both ends included. */
view_range_t view_check_place(lua_State *lua, int index);
/* The same, but it refuses a bare address and an unknown size. */
view_range_t view_check_range(lua_State *lua, int index);

/* ---- Reading and writing ---- */

/* Fills `bytes` with the object's, or raises. */
void view_read_bytes(lua_State *lua, const object_t *object, uint8_t *bytes);
/* Pushes a scalar's value; a pointer's is its address. */
void view_push_scalar(lua_State *lua, const object_t *scalar, const uint8_t *bytes);
/* Replaces the view on top of the stack with what a script gets for it. */
void view_to_value(lua_State *lua);
/* Pushes what the object holds now, as plain Lua values. An array's table counts from 1. */
void view_push_copy(lua_State *lua, const object_t *object, const char *path);
/* The same for a copy of its bytes. */
void view_decode(lua_State *lua, const object_t *object, const uint8_t *bytes);
/* If the value at `index` is a view, replaces it with such a copy, or a string for text. */
void view_flatten(lua_State *lua, int index);
int view_to_string(lua_State *lua);

/* Stores the value at `index` in the object, wholly or not at all. */
void view_write(lua_State *lua, const object_t *object, int index, const char *path);
/* The same in a copy of its bytes, which may be left half changed if it raises. */
void view_encode(lua_State *lua, const object_t *object, uint8_t *bytes, int index,
                 const char *path);
