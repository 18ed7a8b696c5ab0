/* What the files of `game:body` share. */
#pragma once

#include "game/physics/body.h"
#include "script/calls/explore.h"

#define BODY_CLASS "body"

typedef enum { PART_X, PART_Y, PART_GROUNDED, PART_ROOM, PART_ALIVE, PART_COUNT } body_part_t;

/* A body for the length of one call. Do not move it once it is open. */
typedef struct {
  body_t body;
  script_search_t search; /* Tells whether one of the body's functions raised. */
  jig_t *jig;
  int options; /* Where the body's options stand on the stack. */
  double x_units, y_units;
  /* A part with no type here is absent, or is read through Lua. */
  object_t variables[PART_COUNT];
  bool needs_lua;
} script_body_t;

/* Raises unless the first argument is a body. */
void script_body_check_self(lua_State *lua);
/* For a method of the body that runs the game. It pushes one value, which must stay. */
void script_body_open(lua_State *lua, script_body_t *body);
/* Raises what one of its functions raised, or that memory ran out, unless `has_finished`. */
void script_body_check(script_body_t *body, bool has_finished);
