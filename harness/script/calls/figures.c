/* expect(v):matches_baseline(path, percent), which pins a table of figures. */
#include "formats/figures.h"

#include <math.h>
#include <string.h>

#include "os/file.h"
#include "script/calls/expect.h"

enum { DEEPEST_TABLE = 8 };

typedef struct {
  figures_t expected, actual;
  buffer_t text;
} comparison_t;

static void release(void *contents) {
  comparison_t *comparison = contents;
  figures_free(&comparison->expected);
  figures_free(&comparison->actual);
  buffer_free(&comparison->text);
}

static bool is_word(lua_State *lua, int index) {
  size_t size;
  const char *text = lua_tolstring(lua, index, &size);
  for (size_t i = 0; i < size; i++)
    if (text[i] <= ' ' || text[i] > '~' || text[i] == '#') return false;
  return size > 0;
}

/* Of the value on top of the stack. */
static void append_word(lua_State *lua, const char *name, buffer_t *text) {
  int type = lua_type(lua, -1);
  if (text->size) buffer_printf(text, " ");
  if (lua_isinteger(lua, -1))
    buffer_printf(text, "%lld", lua_tointeger(lua, -1));
  else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
    buffer_printf(text, "%.10g", lua_tonumber(lua, -1));
  else if (type == LUA_TBOOLEAN)
    buffer_printf(text, "%s", lua_toboolean(lua, -1) ? "true" : "false");
  else if (type == LUA_TSTRING && is_word(lua, -1))
    buffer_printf(text, "%s", lua_tostring(lua, -1));
  else
    script_refuse(lua, -2, lua_pushfstring(lua, "the figure '%s'", name),
                  "a number, a boolean, one word, or a list of those");
}

/* Adds the value on top of the stack. A list is one figure, and any other table holds several. */
static void add_value(lua_State *lua, const char *name, int depth, comparison_t *comparison) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  int value = lua_gettop(lua);
  lua_Integer keys = lua_istable(lua, value) ? script_push_keys(lua, value) : 0;
  if (keys > 0 && (lua_Unsigned)keys != lua_rawlen(lua, value)) {
    if (depth == DEEPEST_TABLE)
      script_error(lua, "the figures hold themselves, or tables more than %d deep", DEEPEST_TABLE);
    for (lua_Integer i = 1; i <= keys; i++, lua_settop(lua, value + 1)) {
      if (lua_rawgeti(lua, value + 1, i) != LUA_TSTRING || !is_word(lua, -1))
        script_refuse(lua, -1, "a figure's name", "one word");
      const char *part =
          lua_pushfstring(lua, "%s%s%s", name, depth ? "." : "", lua_tostring(lua, -1));
      lua_insert(lua, -2);
      lua_rawget(lua, value);
      add_value(lua, part, depth + 1, comparison);
    }
    return;
  }
  if (depth == 0) script_refuse(lua, value, "what is pinned", "a table of named figures");

  buffer_t *text = &comparison->text;
  buffer_free(text);
  if (!lua_istable(lua, value)) append_word(lua, name, text);
  for (lua_Integer i = 1; i <= keys; i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, value, i);
    append_word(lua, name, text);
  }
  problem_t problem;
  const char *words = text->size ? buffer_text(text) : "empty";
  script_check(lua, figures_add(&comparison->actual, name, words, &problem), &problem);
}

static int matches_baseline(lua_State *lua) {
  static const resource_kind_t kind = {"comparison", sizeof(comparison_t), release};
  expect_push_value(lua);
  int value = lua_gettop(lua);
  double percent = lua_isnil(lua, 3) ? 0 : lua_tonumber(lua, 3);
  if ((!lua_isnil(lua, 3) && lua_type(lua, 3) != LUA_TNUMBER) || !(percent >= 0))
    script_refuse(lua, 3, "the percent", "a number from 0 up");
  const char *path = script_push_path(lua, 2);
  comparison_t *comparison = resource_push(lua, &kind);
  lua_pushvalue(lua, value);
  add_value(lua, "", 0, comparison);

  problem_t problem;
  bool is_loaded = figures_load(&comparison->expected, path, &problem);
  buffer_free(&comparison->text);
  size_t moved =
      figures_compare(&comparison->expected, &comparison->actual, percent, &comparison->text);
  if (is_loaded && moved == 0) return expect_met(lua);
  if (scenario_of(lua)->may_update)
    scenario_check_saved(lua, figures_save(&comparison->actual, path, &problem), path, &problem);
  else if (!is_loaded && !file_exists(path))
    scenario_fail_uncaught(lua, "the baseline %s is missing; --update writes it", path);
  else if (!is_loaded)
    script_error(lua, "%s", problem.message);
  else
    expect_fail(lua, "%zu figure%s moved from %s:%.3000s\nto accept it, run with --update", moved,
                PLURAL(moved), path, buffer_text(&comparison->text));
  return expect_met(lua);
}

static const luaL_Reg matchers[] = {{"matches_baseline(path, percent)", matches_baseline},
                                    {NULL, NULL}};

const script_module_t figures_module = {.matchers = matchers};
