/* What a search for a goal leaves when it does not get there. */
#include "formats/golden.h"
#include "game/jig/what_if.h"
#include "script/calls/explore.h"

/* Plays the keys, looks, and comes back. */
static void visit(script_search_t *search, search_memory_t *memory, const keys_t *keys,
                  picture_t *screen) {
  lua_State *lua = search->lua;
  jig_t *jig = scenario_of(lua)->jig;
  explore_hooks_t hooks = explore_hooks_for(search);
  memo_save(lua, &memory->text);
  what_if_t *what_if = what_if_begin(jig);
  if (!what_if) script_error(lua, "out of memory");
  jig_play(jig, keys);
  jig_screen(jig, screen);
  hooks.look(hooks.context, true, &(explore_observation_t){0});
  what_if_end(what_if);
  if (search->has_raised) lua_error(lua);
  memo_restore(lua, memory->text.data, memory->text.size);
  scenario_game_moved(lua);
}

void explore_leave_furthest(script_search_t *search, search_memory_t *memory, const keys_t *keys,
                            buffer_t *text) {
  enum { SCALE = 4 };
  lua_State *lua = search->lua;
  picture_t screen;
  visit(search, memory, keys, &screen);
  cell_map_draw(&memory->map, &search->cell, text);
  if (lua_isnil(lua, SEARCH_CELL))
    buffer_printf(text,
                  "with a 'cell', such as the hero's place, it goes further and draws a map\n");

  explore_write_keys(lua, memory, keys, "furthest.keys");
  problem_t problem;
  const char *path = scenario_push_report_path(lua, "furthest.png");
  scenario_check_saved(lua, screenshot_save(&screen, SCALE, path, &problem), path, &problem);

  explore_push_last_search(lua);
  keys_t *copy = inputs_push(lua);
  if (!keys_extend(copy, keys)) script_error(lua, "out of memory");
  inputs_charge(lua, copy);
  lua_setfield(lua, -2, "furthest");
}
