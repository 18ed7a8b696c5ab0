/* The calls that a search makes back into the script. None may raise through the search, so each
 * runs under lua_pcall. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "script/calls/explore.h"

bool explore_call_protected(script_search_t *search, lua_CFunction function, const void *data,
                            int count) {
  lua_State *lua = search->lua;
  lua_pushcfunction(lua, function);
  lua_pushlightuserdata(lua, (void *)data);
  lua_rotate(lua, -count - 2, 2);
  search->has_raised = !scenario_call_looking(lua, count + 1);
  return !search->has_raised;
}

/* ---- Cell, goal and score ---- */

/* As with a table's keys, 3.0 is 3. */
static uint64_t hash_value(lua_State *lua, int index, const char *function) {
  int type = lua_type(lua, index), is_whole;
  if (type == LUA_TSTRING) return random_hash(0, lua_tostring(lua, index), lua_rawlen(lua, index));
  if (type == LUA_TBOOLEAN || type == LUA_TNIL)
    return random_mix(type == LUA_TNIL ? 1 : lua_toboolean(lua, index) ? 2 : 3);
  if (type != LUA_TNUMBER)
    script_refuse(lua, index, lua_pushfstring(lua, "each value that '%s' returns", function),
                  "a number, string or boolean");
  lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
  if (is_whole) return (uint64_t)whole;
  return random_hash(0, &(lua_Number){lua_tonumber(lua, index)}, sizeof(lua_Number));
}

uint64_t explore_hash_results(lua_State *lua, int first, const char *function) {
  if (first > lua_gettop(lua)) script_error(lua, "'%s' returned nothing", function);
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  uint64_t hash = 0;
  for (int i = first; i <= lua_gettop(lua); i++)
    hash = random_mix(hash + 1) ^ hash_value(lua, i, function);
  return hash;
}

/* Returns the index of the first result. */
static int call_with_game(lua_State *lua, int function, int results) {
  enum { GAME = 2 };
  int first = lua_gettop(lua) + 1;
  lua_pushvalue(lua, function);
  lua_pushvalue(lua, GAME);
  lua_call(lua, 1, results);
  return first;
}

typedef struct {
  script_search_t *search;
  explore_observation_t *observation;
} looking_t;

static void note_cell(lua_State *lua, int first, script_search_t *search, uint64_t hash) {
  cell_numbers_t *cell = &search->cell;
  cell->count = 0;
  for (int i = first; i <= lua_gettop(lua) && cell->count < CELL_MOST_NUMBERS; i++)
    cell->numbers[cell->count++] = lua_type(lua, i) == LUA_TNUMBER ? lua_tonumber(lua, i) : NAN;
  if (search->map) cell_map_add(search->map, hash, cell);
}

static int call_functions(lua_State *lua) {
  enum { LOOKING = 1, CELL = 3, GOAL, SCORE };
  const looking_t *looking = lua_touserdata(lua, LOOKING);
  explore_observation_t *observation = looking->observation;
  scenario_game_moved(lua);
  if (!lua_isnil(lua, GOAL)) {
    if (!lua_isboolean(lua, call_with_game(lua, GOAL, 1)))
      script_refuse(lua, -1, "what 'goal' returns", "a boolean (0 is true in Lua)");
    observation->is_goal = lua_toboolean(lua, -1);
  }
  if (!lua_isnil(lua, SCORE)) {
    observation->score = lua_tonumber(lua, call_with_game(lua, SCORE, 1));
    if (lua_type(lua, -1) != LUA_TNUMBER || isnan(observation->score))
      script_refuse(lua, -1, "what 'score' returns", "a number");
  }
  if (lua_isnil(lua, CELL)) return 0;
  int first = call_with_game(lua, CELL, LUA_MULTRET);
  observation->cell = explore_hash_results(lua, first, "cell");
  note_cell(lua, first, looking->search, observation->cell);
  return 0;
}

/* Like a rule, they may look at the game but not run it. */
static bool look(void *context, bool wants_cell, explore_observation_t *observation) {
  script_search_t *search = context;
  lua_State *lua = search->lua;
  lua_pushvalue(lua, SEARCH_GAME);
  if (wants_cell)
    lua_pushvalue(lua, SEARCH_CELL);
  else
    lua_pushnil(lua);
  lua_pushvalue(lua, SEARCH_GOAL);
  lua_pushvalue(lua, SEARCH_SCORE);
  return explore_call_protected(search, call_functions, &(looking_t){search, observation}, 4);
}

/* ---- The memo ---- */

static int save_memo(lua_State *lua) {
  memo_save(lua, lua_touserdata(lua, 1));
  return 0;
}

static int restore_memo(lua_State *lua) {
  const buffer_t *bytes = lua_touserdata(lua, 1);
  memo_restore(lua, bytes->data, bytes->size);
  scenario_game_moved(lua);
  return 0;
}

static bool save(void *search, buffer_t *bytes) {
  return explore_call_protected(search, save_memo, bytes, 0);
}

static bool restore(void *search, const buffer_t *bytes) {
  return explore_call_protected(search, restore_memo, bytes, 0);
}

/* ---- Broken rules ---- */

static int take_broken_rule(lua_State *lua) {
  uint64_t *mark = lua_touserdata(lua, 1);
  scenario_forget_failure(lua);
  const char *name = rules_last_broken(lua);
  *mark = random_hash(0, name, strlen(name));
  return 0;
}

/* The rule has left its error on the stack. */
static bool identify(void *search, uint64_t *mark) {
  return explore_call_protected(search, take_broken_rule, mark, 1);
}

explore_hooks_t explore_hooks_for(script_search_t *search) {
  return (explore_hooks_t){search, .look = look, .save = save, .restore = restore,
                           .identify = identify};
}
