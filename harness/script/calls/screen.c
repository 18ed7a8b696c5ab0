/* Pictures of the display: `game.screen`, `game:greyscale` and the object that they give. */
#include <stdlib.h>
#include <string.h>

#include "game/jig/planes.h"
#include "script/calls/shared.h"
#include "script/views/uses.h"

/* The last screen read, which serves until the game moves. */
#define SCREEN_KEY "ardujig.screen"

enum { DEFAULT_PLANES = 3, MOST_PLANES = 255, STEPS_PER_PICTURE = 200 };

static picture_t *push_picture(lua_State *lua) {
  script_spend(lua, STEPS_PER_PICTURE);
  picture_t *picture = lua_newuserdatauv(lua, sizeof *picture, 1);
  luaL_setmetatable(lua, SCREEN_CLASS);
  return picture;
}

/* For the screen on top of the stack. */
static picture_t *add_older_form(lua_State *lua) {
  picture_t *older = push_picture(lua);
  lua_setiuservalue(lua, -2, 1);
  return older;
}

const picture_t *screen_older_form(lua_State *lua, int index) {
  lua_getiuservalue(lua, index, 1);
  const picture_t *older = lua_touserdata(lua, -1);
  lua_pop(lua, 1);
  return older;
}

const picture_t *screen_check(lua_State *lua) {
  const picture_t *picture = luaL_testudata(lua, 1, SCREEN_CLASS);
  if (!picture) script_mistake(lua, "call it with a colon, as in game.screen:lit()");
  return picture;
}

static int push_screen(lua_State *lua) {
  const scenario_t *scenario = scenario_of(lua);
  uses_check_result(lua, "screen", GIVES_SCREEN);
  static const char key;
  uint64_t *read_at = scenario_state(lua, &key, sizeof *read_at);
  if (lua_getfield(lua, LUA_REGISTRYINDEX, SCREEN_KEY) != LUA_TNIL && *read_at == scenario->moves)
    return 1;
  jig_screen(scenario->jig, push_picture(lua));
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, SCREEN_KEY);
  *read_at = scenario->moves;
  return 1;
}

static int greyscale(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  unsigned count = DEFAULT_PLANES;
  if (!lua_isnone(lua, 2))
    count = (unsigned)script_check_integer(lua, 2, "the count of planes", 1, MOST_PLANES);
  picture_t *picture = push_picture(lua), *older = add_older_form(lua);
  scenario_begin_running(lua, count);
  planes_t *planes = planes_open(count);
  if (!planes) script_error(lua, "out of memory");
  for (; count > 0 && jig_run_frame(jig) != JIG_FAILED; count--) planes_add(planes, jig);
  planes_blend(planes, jig, picture);
  planes_blend_by_contrast_alone(planes, jig, older);
  free(planes);
  scenario_end_running(lua, count > 0);
  return 1;
}

/* ---- The object ---- */

static uint8_t check_shade(lua_State *lua) {
  const picture_t *picture = screen_check(lua);
  lua_Integer x = script_check_integer(lua, 2, "x", 0, picture->width - 1);
  lua_Integer y = script_check_integer(lua, 3, "y", 0, picture->height - 1);
  return picture->shade[y][x];
}

static int pixel(lua_State *lua) {
  uses_check_result(lua, "pixel", GIVES_BOOLEAN);
  lua_pushboolean(lua, shade_is_lit(check_shade(lua)));
  return 1;
}

static int shade(lua_State *lua) {
  uses_check_result(lua, "shade", GIVES_NUMBER);
  lua_pushinteger(lua, check_shade(lua));
  return 1;
}

static int lit(lua_State *lua) {
  uses_check_result(lua, "lit", GIVES_NUMBER);
  script_spend(lua, STEPS_PER_PICTURE);
  lua_pushinteger(lua, picture_count_lit(screen_check(lua)));
  return 1;
}

/* Pixels outside a region are dark, so whole rows can be counted and compared. */
static void cut_out(const picture_t *whole, int x, int y, int width, int height, picture_t *part) {
  *part = (picture_t){.width = width, .height = height};
  for (int row = 0; row < height; row++)
    memcpy(part->shade[row], &whole->shade[y + row][x], (size_t)width);
}

static int region(lua_State *lua) {
  const picture_t *whole = screen_check(lua);
  int x = (int)script_check_integer(lua, 2, "x", 0, whole->width - 1);
  int y = (int)script_check_integer(lua, 3, "y", 0, whole->height - 1);
  int width = (int)script_check_integer(lua, 4, "the width", 1, whole->width - x);
  int height = (int)script_check_integer(lua, 5, "the height", 1, whole->height - y);
  const picture_t *older = screen_older_form(lua, 1);
  cut_out(whole, x, y, width, height, push_picture(lua));
  if (older) cut_out(older, x, y, width, height, add_older_form(lua));
  return 1;
}

static int push_width(lua_State *lua) {
  lua_pushinteger(lua, screen_check(lua)->width);
  return 1;
}

static int push_height(lua_State *lua) {
  lua_pushinteger(lua, screen_check(lua)->height);
  return 1;
}

static int equal(lua_State *lua) {
  const picture_t *a = luaL_testudata(lua, 1, SCREEN_CLASS);
  const picture_t *b = luaL_testudata(lua, 2, SCREEN_CLASS);
  lua_pushboolean(lua, a && b && picture_sizes_match(a, b) &&
                           memcmp(a->shade, b->shade, sizeof a->shade) == 0);
  return 1;
}

static int to_string(lua_State *lua) {
  const picture_t *picture = screen_check(lua);
  lua_pushfstring(lua, "a %dx%d screen with %d lit", picture->width, picture->height,
                  picture_count_lit(picture));
  return 1;
}

static int find_member(lua_State *lua) {
  if (lua_type(lua, 2) == LUA_TSTRING && strcmp(lua_tostring(lua, 2), "lit") == 0)
    uses_check_called(lua, "lit");
  return class_index(lua);
}

static void define_class(lua_State *lua) {
  static const luaL_Reg metamethods[] = {
      {"__index", find_member}, {"__eq", equal}, {"__tostring", to_string}, {NULL, NULL}};
  static const luaL_Reg own_methods[] = {{"pixel(x, y)", pixel},
                                         {"shade(x, y)", shade},
                                         {"lit()", lit},
                                         {"region(x, y, width, height)", region},
                                         {NULL, NULL}};
  static const luaL_Reg own_fields[] = {
      {"width", push_width}, {"height", push_height}, {NULL, NULL}};
  class_define(lua, SCREEN_CLASS, metamethods, own_methods, own_fields);
}

static const luaL_Reg methods[] = {{"greyscale(planes)", greyscale}, {NULL, NULL}};
static const luaL_Reg fields[] = {{"screen", push_screen}, {NULL, NULL}};

const script_module_t screen_module = {.methods = methods, .fields = fields, .open = define_class};
