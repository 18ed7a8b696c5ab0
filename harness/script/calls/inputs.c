/* Recorded inputs: `game:play`, and the object that holds them. */
#include <string.h>

#include "script/calls/shared.h"

static void release_keys(void *keys) { keys_free(keys); }

static const resource_kind_t INPUTS = {"recording", sizeof(keys_t), release_keys};

keys_t *inputs_push(lua_State *lua) { return resource_push(lua, &INPUTS); }

void inputs_charge(lua_State *lua, keys_t *keys) {
  resource_charge(lua, keys, keys->capacity * sizeof *keys->steps);
}

static const keys_t *check_inputs(lua_State *lua) {
  const keys_t *keys = resource_test(lua, 1, &INPUTS);
  if (!keys) luaL_typeerror(lua, 1, INPUTS.name);
  return keys;
}

const keys_t *inputs_push_argument(lua_State *lua, int index) {
  keys_t *keys = resource_test(lua, index, &INPUTS);
  if (keys) return keys;
  const char *text =
      script_check_string(lua, index, "what is played", "a .keys file or a recording");
  keys = inputs_push(lua);
  problem_t problem;
  bool is_read = strchr(text, '\n')
                     ? keys_parse(keys, "keys", text, lua_rawlen(lua, index), &problem)
                     : keys_load(keys, script_push_path(lua, index), &problem);
  script_check(lua, is_read, &problem);
  if (keys->count == 0) script_warn(lua, "the keys have no steps, so nothing is played");
  inputs_charge(lua, keys);
  return keys;
}

static int play(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  const keys_t *keys = inputs_push_argument(lua, 2);
  scenario_begin_running(lua, keys_frames(keys));
  stopping_end_timed_run(lua, !jig_play(jig, keys));
  return 0;
}

static int push_inputs_so_far(lua_State *lua) {
  keys_t *keys = inputs_push(lua);
  if (!jig_inputs(scenario_of(lua)->jig, keys, &(bool){true})) script_error(lua, "out of memory");
  inputs_charge(lua, keys);
  return 1;
}

static int save(lua_State *lua) {
  const keys_t *keys = check_inputs(lua);
  const char *path = script_push_path(lua, 2);
  problem_t problem;
  if (scenario_of(lua)->is_bug_build) return 0;
  return scenario_check_saved(lua, keys_save(keys, path, &problem), path, &problem);
}

static int push_frames(lua_State *lua) {
  lua_pushinteger(lua, (lua_Integer)keys_frames(check_inputs(lua)));
  return 1;
}

/* Not in script_text, which may hold a message that this is a part of. */
static int to_string(lua_State *lua) {
  const keys_t *keys = check_inputs(lua);
  buffer_t *text = resource_push_buffer(lua);
  keys_format(keys, text);
  lua_pushstring(lua, buffer_text(text));
  buffer_free(text);
  return 1;
}

static int equal(lua_State *lua) {
  const keys_t *a = resource_test(lua, 1, &INPUTS), *b = resource_test(lua, 2, &INPUTS);
  lua_pushboolean(lua, a && b && keys_are_equal(a, b));
  return 1;
}

static void define_class(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__eq", equal}, {"__tostring", to_string}, {NULL, NULL}};
  static const luaL_Reg own_methods[] = {{"save(path)", save}, {NULL, NULL}};
  static const luaL_Reg own_fields[] = {{"frames", push_frames}, {NULL, NULL}};
  class_define(lua, INPUTS.name, metamethods, own_methods, own_fields);
}

static const luaL_Reg methods[] = {{"play(keys)", play}, {NULL, NULL}};
static const luaL_Reg fields[] = {{"inputs", push_inputs_so_far}, {NULL, NULL}};

const script_module_t inputs_module = {.methods = methods, .fields = fields, .open = define_class};
