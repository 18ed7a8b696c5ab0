/* `game:body`: reads a body's options, and its state after each frame. */
#include "script/calls/body.h"

#include <math.h>

#include "base/array.h"
#include "base/random.h"
#include "script/views/readings.h"
#include "script/views/views.h"

static const char *const part_names[PART_COUNT] = {"x", "y", "grounded", "room", "alive"};

/* ---- Variables ---- */

static object_t check_address(lua_State *lua, int index) {
  static const char *const keys[] = {"at", "type"};
  script_check_keys(lua, index, "key", keys, COUNT_OF(keys));
  if (lua_getfield(lua, index, "at") == LUA_TNIL)
    script_error(lua, "a place needs an address, as in { at = 0x2F1, type = \"i16\" }");
  view_range_t place = view_check_place(lua, -1);
  bool has_type = lua_getfield(lua, index, "type") != LUA_TNIL;
  const char *name =
      has_type ? script_check_string(lua, -1, "'type'", "a name such as \"i16\"") : "u8";
  problem_t problem;
  object_t object = {place.space, place.address,
                     .type = scope_find_type(scenario_scope(lua), name, &problem)};
  script_check(lua, object.type && object_check(&object, &problem), &problem);
  lua_pop(lua, 2);
  return object;
}

/* The part's option is on top of the stack. */
static object_t check_variable(lua_State *lua, body_part_t part) {
  int index = lua_gettop(lua);
  object_t object;
  problem_t problem;
  if (lua_istable(lua, index)) {
    object = check_address(lua, index);
  } else {
    if (lua_type(lua, index) != LUA_TSTRING)
      script_refuse(lua, index, lua_pushfstring(lua, "'%s'", part_names[part]),
                    "a path in quotes such as \"hero.x\", a function, or { at =, type = }");
    if (!scope_find(scenario_scope(lua), lua_tostring(lua, index), &object, &problem))
      script_error(lua, "the body's '%s': %s", part_names[part], problem.message);
  }
  if (!type_is_scalar(object.type))
    script_error(lua, "the body's '%s' must be one number, not a %s", part_names[part],
                 object.type->name);
  return object;
}

/* ---- Reading the state ---- */

static void set_part(const script_body_t *body, body_part_t part, double value,
                     body_state_t *state) {
  switch (part) {
  case PART_X: state->x = value / body->x_units; break;
  case PART_Y: state->y = value / body->y_units; break;
  case PART_GROUNDED: state->is_grounded = value != 0; break;
  case PART_ROOM: state->room = random_hash(0, &value, sizeof value); break;
  default: state->is_alive = value != 0; break;
  }
}

/* The function is on top of the stack. */
static void call_part(lua_State *lua, const script_body_t *body, body_part_t part,
                      body_state_t *state) {
  int first = lua_gettop(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, GAME_KEY);
  lua_call(lua, 1, part == PART_ROOM ? LUA_MULTRET : 1);
  if (part == PART_ROOM) {
    state->room = explore_hash_results(lua, first, "room");
    return;
  }
  bool is_position = part == PART_X || part == PART_Y;
  if (lua_type(lua, first) != (is_position ? LUA_TNUMBER : LUA_TBOOLEAN))
    script_refuse(lua, first, lua_pushfstring(lua, "what '%s' returns", part_names[part]),
                  is_position ? "a number" : "a boolean (0 is true in Lua)");
  set_part(body, part, is_position ? lua_tonumber(lua, first) : lua_toboolean(lua, first), state);
}

typedef struct {
  const script_body_t *body;
  body_state_t *state;
} lua_read_t;

static int read_through_lua(lua_State *lua) {
  enum { READING = 1, OPTIONS };
  const lua_read_t *reading = lua_touserdata(lua, READING);
  const script_body_t *body = reading->body;
  for (body_part_t part = 0; part < PART_COUNT; part++, lua_settop(lua, OPTIONS)) {
    if (body->variables[part].type || lua_getfield(lua, OPTIONS, part_names[part]) == LUA_TNIL)
      continue;
    if (lua_isfunction(lua, -1)) {
      call_part(lua, body, part, reading->state);
    } else {
      object_t variable = check_variable(lua, part);
      set_part(body, part, body_read_number(body->jig, &variable), reading->state);
    }
  }
  return 0;
}

static bool read_state(void *context, body_state_t *state) {
  script_body_t *body = context;
  scenario_game_moved(body->search.lua);
  for (body_part_t part = 0; part < PART_COUNT; part++)
    if (body->variables[part].type)
      set_part(body, part, body_read_number(body->jig, &body->variables[part]), state);
  if (!body->needs_lua) return true;
  lua_pushvalue(body->search.lua, body->options);
  return explore_call_protected(&body->search, read_through_lua, &(lua_read_t){body, state}, 1);
}

static int call_solid(lua_State *lua) {
  enum { VERDICT = 1, OPTIONS, X, Y };
  bool *is_solid = lua_touserdata(lua, VERDICT);
  lua_getfield(lua, OPTIONS, "solid");
  lua_insert(lua, X);
  lua_call(lua, 2, 1);
  if (!lua_isboolean(lua, -1))
    script_refuse(lua, -1, "what 'solid' returns", "a boolean (0 is true in Lua)");
  *is_solid = lua_toboolean(lua, -1);
  return 0;
}

static bool test_solid(void *context, int x, int y, bool *is_solid) {
  script_body_t *body = context;
  lua_State *lua = body->search.lua;
  lua_pushvalue(lua, body->options);
  lua_pushinteger(lua, x);
  lua_pushinteger(lua, y);
  return explore_call_protected(&body->search, call_solid, is_solid, 3);
}

/* ---- Options ---- */

/* A path through a pointer may lead elsewhere in each frame, so it is not kept. */
static bool read_part(lua_State *lua, script_body_t *body, body_part_t part) {
  int type = lua_getfield(lua, body->options, part_names[part]);
  if (type == LUA_TFUNCTION) {
    body->needs_lua = true;
  } else if (type != LUA_TNIL) {
    uint64_t pointers = scope_pointers_read(scenario_scope(lua));
    object_t variable = check_variable(lua, part);
    if (scope_pointers_read(scenario_scope(lua)) == pointers)
      body->variables[part] = variable;
    else
      body->needs_lua = true;
  }
  return type != LUA_TNIL;
}

static double read_length(lua_State *lua, int options, const char *name, double absent) {
  int type = lua_getfield(lua, options, name);
  if (type == LUA_TNIL) return absent;
  double value = lua_tonumber(lua, -1);
  bool may_be_zero = absent < 0;
  if (type != LUA_TNUMBER || !isfinite(value) || value < 0 || (value == 0 && !may_be_zero))
    script_refuse(lua, -2, lua_pushfstring(lua, "'%s'", name),
                  may_be_zero ? "a number from 0 up" : "a number above 0");
  return value;
}

static uint8_t read_jump(lua_State *lua, int options) {
  if (lua_getfield(lua, options, "jump") == LUA_TNIL) return 0;
  return script_check_buttons(lua, lua_gettop(lua));
}

static void read_options(lua_State *lua, int options, script_body_t *body) {
  int top = lua_gettop(lua);
  luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
  *body = (script_body_t){
      {read_state, .context = body}, {.lua = lua}, scenario_of(lua)->jig, .options = options};
  if (!read_part(lua, body, PART_X))
    script_error(lua, "a body needs at least 'x', as in game:body { x = \"hero.x\" }");
  body->body.has_y = read_part(lua, body, PART_Y);
  body->body.knows_ground = read_part(lua, body, PART_GROUNDED);
  read_part(lua, body, PART_ROOM);
  read_part(lua, body, PART_ALIVE);
  if (explore_push_function(lua, options, "solid")) body->body.test_solid = test_solid;

  body->x_units = read_length(lua, options, "units", 1);
  body->y_units = read_length(lua, options, "y_units", body->x_units);
  if (explore_read_flag(lua, options, "x_left")) body->x_units *= -1;
  body->body.is_y_up = explore_read_flag(lua, options, "y_up");
  body->body.width = (int)script_integer_field(lua, options, "width", 0, 1, BODY_LARGEST);
  body->body.height = (int)script_integer_field(lua, options, "height", 0, 1, BODY_LARGEST);
  body->body.is_centred = explore_read_flag(lua, options, "centred");
  body->body.step = read_length(lua, options, "step", -1);
  body->body.jump = read_jump(lua, options);
  lua_settop(lua, top);
}

void script_body_check_self(lua_State *lua) {
  if (!luaL_testudata(lua, 1, BODY_CLASS))
    script_error(lua, "call it with a colon, as in body:measure_run()");
}

void script_body_open(lua_State *lua, script_body_t *body) {
  script_body_check_self(lua);
  scenario_begin_running(lua, 0);
  lua_getiuservalue(lua, 1, 1);
  read_options(lua, lua_gettop(lua), body);
  /* So that a failure's trace plots where it was. */
  for (body_part_t part = PART_X; part <= PART_Y; part++, lua_pop(lua, 1))
    if (lua_getfield(lua, body->options, part_names[part]) != LUA_TNIL &&
        body->variables[part].type)
      readings_note(lua, &body->variables[part], lua_tostring(lua, -1));
}

void script_body_check(script_body_t *body, bool has_finished) {
  if (body->search.has_raised) lua_error(body->search.lua);
  if (!has_finished) script_error(body->search.lua, "out of memory");
}

/* The body keeps a copy of its options, and reads them again for each call. */
static int make_body(lua_State *lua) {
  enum { GIVEN = 2, COPY };
  static const char *const names[] = {"x",    "y",     "units",  "y_units", "x_left",
                                      "y_up", "width", "height", "centred", "grounded",
                                      "room", "alive", "solid",  "jump",    "step"};
  scenario_check_game(lua);
  lua_settop(lua, GIVEN);
  script_check_keys(lua, GIVEN, "option", names, COUNT_OF(names));
  lua_newtable(lua);
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    lua_getfield(lua, GIVEN, names[i]);
    lua_setfield(lua, COPY, names[i]);
  }
  read_options(lua, COPY, &(script_body_t){0});
  lua_newuserdatauv(lua, 0, 1);
  luaL_setmetatable(lua, BODY_CLASS);
  lua_pushvalue(lua, COPY);
  lua_setiuservalue(lua, -2, 1);
  return 1;
}

static const luaL_Reg methods[] = {{"body(options)", make_body}, {NULL, NULL}};

const script_module_t body_module = {.methods = methods};
