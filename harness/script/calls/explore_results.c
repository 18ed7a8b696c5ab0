/* What a search leaves behind: its figures, and for a finding its files and the failure. */
#include <inttypes.h>

#include "os/file.h"
#include "script/calls/explore.h"

#define LAST_SEARCH_KEY "ardujig.last_search"

static void release_memory(void *contents) {
  search_memory_t *memory = contents;
  explore_outcome_free(&memory->outcome);
  soft_lock_outcome_free(&memory->locks);
  cell_map_free(&memory->map);
  keys_free(&memory->before);
  keys_free(&memory->whole);
  buffer_free(&memory->text);
}

search_memory_t *explore_push_memory(lua_State *lua) {
  static const resource_kind_t kind = {"search", sizeof(search_memory_t), release_memory};
  bool is_first = lua_getfield(lua, LUA_REGISTRYINDEX, LAST_SEARCH_KEY) == LUA_TNIL;
  lua_pop(lua, 1);
  search_memory_t *memory = resource_push(lua, &kind);
  memory->is_first = is_first;
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  return memory;
}

/* ---- Figures ---- */

int explore_push_last_search(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, LAST_SEARCH_KEY);
  return 1;
}

static void warn_of_unconfirmed(result_run_t *record, uint64_t count) {
  buffer_t *warning = count ? texts_add(&record->warnings, "") : NULL;
  if (warning)
    buffer_printf(warning,
                  "explore dropped %" PRIu64 " finding%s that a plain replay did not repeat; "
                  "a rule or goal must keep its state in game.memo",
                  count, PLURAL(count));
}

void explore_keep_figures(lua_State *lua, const explore_tally_t *tally) {
  lua_newtable(lua);
  script_set_integer(lua, "frames", tally->frames);
  script_set_integer(lua, "deepest", tally->deepest);
  script_set_integer(lua, "cells", tally->cells);
  script_set_integer(lua, "branches", tally->branches);
  script_set_integer(lua, "values", tally->values);
  script_set_integer(lua, "maximum", tally->maximum);
  lua_pushboolean(lua, false);
  lua_setfield(lua, -2, "furthest");
  lua_pushboolean(lua, false);
  lua_setfield(lua, -2, "score");
  script_seal_record(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, LAST_SEARCH_KEY);
  warn_of_unconfirmed(scenario_of(lua)->record, tally->unconfirmed);
}

/* ---- A finding ---- */

const char *explore_write_keys(lua_State *lua, search_memory_t *memory, const keys_t *found,
                               const char *suffix) {
  memory->before.count = memory->whole.count = 0;
  memory->is_exact = true;
  bool has_memory = jig_inputs(scenario_of(lua)->jig, &memory->before, &memory->is_exact) &&
                    keys_extend(&memory->whole, &memory->before) &&
                    keys_extend(&memory->whole, found);
  if (!has_memory) script_error(lua, "out of memory");
  problem_t problem;
  const char *path = scenario_push_report_path(lua, suffix);
  scenario_check_saved(lua, keys_save(&memory->whole, path, &problem), path, &problem);
  return path;
}

static void write_scenario(lua_State *lua, search_memory_t *memory, const keys_t *found,
                           paste_t paste) {
  problem_t problem;
  memory->text.size = 0;
  explore_format_scenario(lua, memory, found, paste);
  const char *path = scenario_push_report_path(lua, "finding.lua");
  scenario_check_saved(lua, file_write_buffer(path, &memory->text, &problem), path, &problem);
}

/* The finding is played for real, so it fails the scenario in the usual words and leaves a trace.
 */
void explore_fail(lua_State *lua, search_memory_t *memory, paste_t paste, lua_CFunction play) {
  finding_t *finding = &memory->outcome.findings[0];
  buffer_t *message = &scenario_of(lua)->record->message;
  int top = lua_gettop(lua);
  explore_write_keys(lua, memory, &finding->keys, "finding.keys");
  write_scenario(lua, memory, &finding->keys, paste);
  lua_settop(lua, top);

  luaL_checkstack(lua, top + LUA_MINSTACK, NULL);
  lua_pushcfunction(lua, play);
  for (int i = 1; i <= top; i++) lua_pushvalue(lua, i);
  lua_pushlightuserdata(lua, memory);
  if (lua_pcall(lua, top + 1, 0, 0) == LUA_OK)
    script_error(lua, "what the search found did not happen again; a rule must keep its state in "
                      "game.memo");
  if (scenario_has_failed(lua)) {
    buffer_printf(message, "\n%s found it after %" PRIu64 " frame%s; it takes ",
                  paste == PASTE_CHECK ? "the search" : "explore", finding->found_after,
                  PLURAL(finding->found_after));
    explore_describe_size(finding, message);
    if (finding->frames < finding->frames_as_found)
      buffer_printf(message, ", shrunk from %" PRIu64 " frames", finding->frames_as_found);
    if (!memory->is_exact)
      buffer_printf(message, "\nthe .keys file lacks what the script did besides press buttons");
  }
  lua_error(lua);
  __builtin_unreachable();
}
