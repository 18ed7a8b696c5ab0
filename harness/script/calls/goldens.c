/* Screens against PNG files: `:matches`, `screen:find` and `screen:save`. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "formats/golden.h"
#include "os/file.h"
#include "script/calls/expect.h"
#include "script/calls/shared.h"

/* Files already decoded, since a wait or a rule asks for the same one on every frame. */
#define GOLDENS_KEY "ardujig.goldens"

enum { REPORT_SCALE = 4, STEPS_PER_SEARCH = 2000 };

static void forget_goldens(lua_State *lua) {
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, GOLDENS_KEY);
}

/* Leaves the golden on the stack. NULL if it cannot be read. */
static const golden_t *push_golden(lua_State *lua, const char *path, int width, int height,
                                   problem_t *problem) {
  script_spend(lua, STEPS_PER_SEARCH);
  script_push_weak_table(lua, GOLDENS_KEY, "v");
  const char *key = lua_pushfstring(lua, "%d %d %s", width, height, path);
  if (lua_getfield(lua, -2, key) != LUA_TNIL) return lua_touserdata(lua, -1);
  golden_t *golden = lua_newuserdatauv(lua, sizeof *golden, 0);
  if (!golden_load(golden, path, width, height, problem)) return NULL;
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -5, key);
  return golden;
}

static golden_t *push_exact_golden(lua_State *lua, const picture_t *picture) {
  golden_t *golden = lua_newuserdatauv(lua, sizeof *golden, 0);
  *golden = (golden_t){.picture = *picture};
  return golden;
}

static int find(lua_State *lua) {
  const picture_t *picture = screen_check(lua), *part = luaL_testudata(lua, 2, SCREEN_CLASS);
  problem_t problem;
  const golden_t *pattern = part ? push_exact_golden(lua, part)
                                 : push_golden(lua, script_push_path(lua, 2), 0, 0, &problem);
  script_check(lua, pattern, &problem);
  if (pattern->picture.width > picture->width || pattern->picture.height > picture->height)
    script_warn(lua, "a %dx%d pattern can never be found in a %dx%d screen", pattern->picture.width,
                pattern->picture.height, picture->width, picture->height);
  int x, y;
  if (!golden_find(pattern, picture, &x, &y)) {
    lua_pushnil(lua);
    return 1;
  }
  lua_pushinteger(lua, x);
  lua_pushinteger(lua, y);
  return 2;
}

/* Stands for a file at this moment of the game. */
static uint64_t stamp(lua_State *lua, const char *path) {
  return random_hash(scenario_of(lua)->moves, path, strlen(path));
}

static uint64_t *just_saved(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(uint64_t));
}

static int save(lua_State *lua) {
  const picture_t *picture = screen_check(lua);
  int scale = 1;
  if (!lua_isnoneornil(lua, 3))
    scale = (int)script_check_integer(lua, 3, "the scale", 1, SCREENSHOT_MOST_SCALE);
  const char *path = script_push_path(lua, 2);
  if (scenario_of(lua)->is_bug_build) return 0;
  forget_goldens(lua);
  *just_saved(lua) = stamp(lua, path);
  problem_t problem;
  return scenario_check_saved(lua, screenshot_save(picture, scale, path, &problem), path, &problem);
}

/* ---- Mismatches ---- */

static void record_pictures(lua_State *lua, const char *path, const golden_t *golden,
                            const picture_t *actual) {
  result_golden_t *pictures = calloc(1, sizeof *pictures);
  scenario_of(lua)->record->golden = pictures;
  if (!pictures) return;
  buffer_printf(&pictures->path, "%s", path);
  pictures->actual = *actual;
  pictures->exists = golden != NULL;
  if (golden) pictures->expected = *golden;
}

/* A report that cannot be written must not hide the failure that it is about. */
static void note_image(lua_State *lua, bool is_saved, const char *path, const problem_t *problem,
                       buffer_t *text) {
  if (is_saved)
    scenario_note_written(lua, path);
  else
    buffer_printf(text, "\n%s", problem->message);
}

/* Keeps the pictures for the reports. `golden` is NULL if it is missing. */
static void report(lua_State *lua, const char *path, const golden_t *golden,
                   const picture_t *actual, buffer_t *text) {
  const scenario_t *scenario = scenario_of(lua);
  if (scenario->reports && !scenario->is_bug_build) {
    problem_t problem;
    const char *image = scenario_push_report_path(lua, "actual.png");
    note_image(lua, screenshot_save(actual, 1, image, &problem), image, &problem, text);
    if (golden) {
      image = scenario_push_report_path(lua, "diff.png");
      bool is_saved = golden_save_diff(golden, actual, REPORT_SCALE, image, &problem);
      note_image(lua, is_saved, image, &problem, text);
    }
  }
  record_pictures(lua, path, golden, actual);
}

static _Noreturn void fail_mismatch(lua_State *lua, const char *path, const golden_t *golden,
                                    const picture_t *actual) {
  buffer_t *text = script_text(lua);
  golden_describe_difference(golden, actual, text);
  report(lua, path, golden, actual, text);
  expect_fail(lua, "expected %s%s, got another: %s", *path ? "the picture in " : "the same picture",
              path, buffer_text(text));
}

void goldens_fail_unequal(lua_State *lua, const picture_t *expected, const picture_t *actual) {
  fail_mismatch(lua, "", push_exact_golden(lua, expected), actual);
}

static update_outcome_t settle(const update_t *update, bool may_write, problem_t *problem) {
  const picture_t *actual = update->wanted;
  golden_t golden;
  if (golden_load(&golden, update->path, actual->width, actual->height, problem) &&
      golden_matches(&golden, actual))
    return UPDATE_KEPT;
  if (!may_write) return UPDATE_DISAGREES;
  return golden_update(actual, update->path, problem) ? UPDATE_WROTE : UPDATE_REFUSED;
}

static int matches(lua_State *lua) {
  expect_push_value(lua);
  picture_t *actual = luaL_testudata(lua, -1, SCREEN_CLASS);
  if (!actual) script_refuse(lua, -1, "what matches a picture", "a screen, such as game.screen");
  const picture_t *older = screen_older_form(lua, -1);
  const char *path = script_push_path(lua, 2);
  if (*just_saved(lua) == stamp(lua, path))
    script_warn(lua, "this check cannot fail, since screen:save has just written %s", path);
  if (scenario_of(lua)->may_update) {
    forget_goldens(lua);
    updating_apply(lua, &(update_t){path, actual, settle});
    return expect_met(lua);
  }

  problem_t problem;
  const golden_t *golden = push_golden(lua, path, actual->width, actual->height, &problem);
  if (golden && (golden_matches(golden, actual) || (older && golden_matches(golden, older))))
    return expect_met(lua);
  if (golden) fail_mismatch(lua, path, golden, actual);
  if (file_exists(path)) script_error(lua, "%s", problem.message);
  buffer_t *text = script_text(lua);
  report(lua, path, NULL, actual, text);
  scenario_fail_uncaught(lua, "the golden %s is missing; %s%s", path, updating_advice(lua),
                         buffer_text(text));
}

static void add_to_screens(lua_State *lua) {
  static const luaL_Reg methods[] = {
      {"find(pattern)", find}, {"save(png, scale)", save}, {NULL, NULL}};
  class_define(lua, SCREEN_CLASS, NULL, methods, NULL);
}

static const luaL_Reg matchers[] = {{"matches(png)", matches}, {NULL, NULL}};

const script_module_t goldens_module = {.matchers = matchers, .open = add_to_screens};
