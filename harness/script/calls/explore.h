/* What the calls that search share: `game:explore` and `body:check`. */
#pragma once

#include "game/explore/cell_map.h"
#include "game/explore/soft_lock.h"
#include "script/calls/shared.h"

/* Where the call's arguments stand on the stack, and the functions taken from its options. */
enum { SEARCH_GAME = 1, SEARCH_OPTIONS, SEARCH_CELL, SEARCH_GOAL, SEARCH_SCORE };

/* One call that searches. */
typedef struct {
  lua_State *lua;
  bool has_raised;     /* A hook did, and the error is on top of the stack. */
  cell_numbers_t cell; /* The latest. */
  cell_map_t *map;     /* If it is set, each cell is added. */
} script_search_t;

/* ---- explore_options.c ---- */

/* Pushes that option, which must be a function or nil. */
bool explore_push_function(lua_State *lua, int options, const char *name);
bool explore_read_flag(lua_State *lua, int options, const char *name);
/* Reads `buttons`, `depth`, `effort`, `shrink`, `seed` and `blind` into a plan of defaults. */
void explore_read_limits(lua_State *lua, explore_plan_t *plan);

/* ---- explore_hooks.c ---- */

/* Hooks that call the script's cell, goal and score, and carry game.memo along. */
explore_hooks_t explore_hooks_for(script_search_t *search);

/* Calls `function` under lua_pcall, with `data` and then the `count` values on top of the stack. It
 * may look at the game but not run it. */
bool explore_call_protected(script_search_t *search, lua_CFunction function, const void *data,
                            int count);
/* One number for the values from `first` to the top, which that function returned. */
uint64_t explore_hash_results(lua_State *lua, int first, const char *function);

/* ---- explore_results.c ---- */

/* What a search holds from malloc. */
typedef struct {
  explore_outcome_t outcome;
  soft_lock_outcome_t locks; /* Its outcome is moved to the one above. */
  cell_map_t map;
  keys_t before, whole;
  buffer_t text;
  bool is_first; /* No search came before this one. */
  bool is_exact; /* The script has done nothing but press buttons. */
} search_memory_t;

search_memory_t *explore_push_memory(lua_State *lua);
/* Sets game.last_search, and warns of findings that were dropped. */
void explore_keep_figures(lua_State *lua, const explore_tally_t *tally);
int explore_push_last_search(lua_State *lua);

/* Writes the inputs from power-on, through the present state, to the end of `found`. Returns the
 * file's path, which it pushes. */
const char *explore_write_keys(lua_State *lua, search_memory_t *memory, const keys_t *found,
                               const char *suffix);

/* What the scenario that is written for a finding does with its inputs. */
typedef enum { PASTE_PLAY, PASTE_CHECK, PASTE_SEARCH_AGAIN } paste_t;

/* Writes the finding's keys and scenario, and calls `play` with every value of the stack and then
 * `memory`. That must fail the scenario. Adds to its message how the finding was made. */
_Noreturn void explore_fail(lua_State *lua, search_memory_t *memory, paste_t paste,
                            lua_CFunction play);

/* ---- explore_furthest.c ---- */

/* Writes the keys and the screen at their end, sets `game.last_search.furthest`, and appends the
 * map of cells. */
void explore_leave_furthest(script_search_t *search, search_memory_t *memory, const keys_t *keys,
                            buffer_t *text);

/* ---- explore_paste.c ---- */

/* Appends a scenario that does what the running one has done so far, and then plays `found`. */
void explore_format_scenario(lua_State *lua, search_memory_t *memory, const keys_t *found,
                             paste_t paste);
