/* The inside of views, for the files that make them up. */
#pragma once

#include "script/runtime/internal.h"

#define VIEW_CLASS "variable"

enum { READING_PATH_BYTES = 80 };

struct views {
  jig_t *jig;
  scope_t *scope;    /* NULL until a name is used. */
  bool has_followed; /* Set whenever the scope reads a pointer. */
  size_t reading_count, element_reading_count;
  view_reading_t readings[VIEW_MOST_READINGS];
  char reading_paths[VIEW_MOST_READINGS][READING_PATH_BYTES];
};

/* A userdata. Scripts hold those of structs, arrays and pointers; a scalar's stays in its parent's
 * table of parts, so that reading it again looks nothing up. */
typedef struct {
  views_t *views;
  object_t object; /* No type for `game.vars` itself. */
  uint32_t held;   /* A pointer's view keeps the address that it was read with, as a copy would. */
  bool is_noted;   /* As a reading. */
} view_t;

/* Its user values. */
enum { VIEW_PATH = 1, VIEW_PARTS };

scope_t *views_scope(lua_State *lua, views_t *views);
void views_note_reading(views_t *views, const object_t *scalar, const char *path);

/* ---- view_parts.c ---- */

void view_define_class(lua_State *lua);
/* Replaces the path on top of the stack with a view. */
view_t *view_push(lua_State *lua, views_t *views, const object_t *object);
/* Lasts as long as the view. */
const char *view_path(lua_State *lua, int index);
/* What the view at `index` shows: its object or, for a pointer, the target. */
object_t view_target(lua_State *lua, int index);
/* Raises the problem with the path in front, unless `is_fine`. */
void view_check(lua_State *lua, bool is_fine, const char *path, const problem_t *problem);

/* ---- view_read.c ---- */

/* Fills `bytes` with the object's, or raises. */
void view_read_bytes(lua_State *lua, const views_t *views, const object_t *object, uint8_t *bytes);
/* Pushes a scalar's value; a pointer's is its address. */
void view_push_scalar(lua_State *lua, const object_t *scalar, const uint8_t *bytes);
/* Replaces the view on top of the stack with what a script gets for it. */
void view_to_value(lua_State *lua);
void view_push_copy(lua_State *lua, const views_t *views, const object_t *object);
int view_to_string(lua_State *lua);

/* ---- view_write.c ---- */

/* Stores the value at `index` in the object, wholly or not at all. */
void view_write(lua_State *lua, views_t *views, const object_t *object, int index,
                const char *path);
