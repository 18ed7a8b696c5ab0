/* What the files of `game:explore` share. */
#pragma once

#include "game/explore/explore.h"
#include "script/calls/shared.h"

/* Where the call's arguments stand on the stack, and the functions taken from its options. */
enum { SEARCH_GAME = 1, SEARCH_OPTIONS, SEARCH_CELL, SEARCH_GOAL };

/* One call of game:explore. */
typedef struct {
  lua_State *lua;
  bool has_raised; /* A hook did, and the error is on top of the stack. */
} script_search_t;

/* Hooks that call the script's cell and goal, and carry game.memo along. */
explore_hooks_t explore_hooks_for(script_search_t *search);

/* Appends a scenario that does what the running one has done so far, and then plays `found`.
 * `before` is the inputs that led here. `is_first` tells that no search came before this one. */
void explore_format_scenario(lua_State *lua, const keys_t *before, const keys_t *found,
                             bool is_first, buffer_t *text);
