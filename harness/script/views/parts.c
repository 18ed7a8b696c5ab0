/* A view as a Lua object: its parts by name, by index and in turn. */
#include "program/symbols/constant.h"
#include "script/views/readings.h"
#include "script/views/views.h"

enum { VIEW = 1, KEY, VALUE };

view_t *view_push(lua_State *lua, const object_t *object) {
  view_t *view = lua_newuserdatauv(lua, sizeof *view, VIEW_PARTS);
  *view = (view_t){.object = *object, .jig = scenario_of(lua)->jig};
  luaL_setmetatable(lua, VIEW_CLASS);
  lua_insert(lua, -2);
  lua_setiuservalue(lua, -2, VIEW_PATH);
  return view;
}

const char *view_path(lua_State *lua, int index) {
  lua_getiuservalue(lua, index, VIEW_PATH);
  const char *path = lua_tostring(lua, -1);
  lua_pop(lua, 1);
  return path;
}

void view_check(lua_State *lua, bool is_fine, const char *path, const problem_t *problem) {
  if (!is_fine) script_error(lua, "%s: %s", path, problem->message);
}

static bool is_pointer(const view_t *view) {
  return view->object.type && view->object.type->kind == TYPE_POINTER;
}

object_t view_target(lua_State *lua, int index) {
  const view_t *view = view_check_current(lua, index);
  if (!view->object.type) script_error(lua, "game.vars is not a variable: name one in it");
  object_t target = view->object;
  problem_t problem;
  if (is_pointer(view))
    view_check(lua,
               scope_follow(scenario_scope(lua), view->object.type, view->held, &target, &problem),
               view_path(lua, index), &problem);
  return target;
}

/* ---- By name or index ---- */

/* These three push the part's path. */
static object_t find_variable(lua_State *lua) {
  const char *name =
      script_check_string(lua, KEY, "a key of game.vars", "a name; game:peek takes an address");
  object_t object;
  problem_t problem;
  script_check(lua, scope_find(scenario_scope(lua), name, &object, &problem), &problem);
  lua_pushvalue(lua, KEY);
  return object;
}

static object_t find_member(lua_State *lua) {
  const char *path = view_path(lua, VIEW), *name = lua_tostring(lua, KEY);
  object_t whole = view_target(lua, VIEW), part;
  problem_t problem;
  view_check(lua, scope_member(scenario_scope(lua), &whole, name, &part, &problem), path, &problem);
  lua_pushfstring(lua, "%s.%s", path, name);
  return part;
}

static object_t find_element(lua_State *lua, const view_t *view) {
  const char *path = view_path(lua, VIEW);
  int is_whole;
  lua_Integer index = lua_tointegerx(lua, KEY, &is_whole);
  if (!is_whole)
    script_refuse(lua, KEY, lua_pushfstring(lua, "an index of %s", path), "a whole number");
  scope_t *scope = scenario_scope(lua);
  object_t part;
  problem_t problem;
  bool found = is_pointer(view) ? scope_follow_index(scope, view->object.type, view->held, index,
                                                     &part, &problem)
                                : scope_element(scope, &view->object, index, &part, &problem);
  if (!found && view->object.type->kind == TYPE_ARRAY && index == view->object.type->count)
    problem_append(&problem, ", as in C; go through them with pairs, not ipairs");
  view_check(lua, found, path, &problem);
  lua_pushfstring(lua, "%s[%I]", path, index);
  return part;
}

/* Pushes the view of the part that KEY names. One that lies behind no pointer is remembered. */
static view_t *push_part(lua_State *lua) {
  const view_t *view = view_check_current(lua, VIEW);
  if (lua_getiuservalue(lua, VIEW, VIEW_PARTS) == LUA_TTABLE) {
    lua_pushvalue(lua, KEY);
    if (lua_rawget(lua, -2) != LUA_TNIL) return lua_touserdata(lua, -1);
  }
  uint64_t pointers_read = scope_pointers_read(scenario_scope(lua));
  object_t object = !view->object.type                  ? find_variable(lua)
                    : lua_type(lua, KEY) == LUA_TSTRING ? find_member(lua)
                                                        : find_element(lua, view);
  view_t *part = view_push(lua, &object);
  if (is_pointer(view) || scope_pointers_read(scenario_scope(lua)) != pointers_read) return part;
  if (lua_getiuservalue(lua, VIEW, VIEW_PARTS) != LUA_TTABLE) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, VIEW, VIEW_PARTS);
  }
  lua_pushvalue(lua, KEY);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
  return part;
}

static view_t *push_usable_part(lua_State *lua) {
  view_t *part = push_part(lua);
  if (part->object.type->lost_fraction)
    script_error(lua,
                 "%s: link-time optimisation lost the format of this fixed-point number: give it, "
                 "as in game:cast(\"%s\", \"SQ7x8\"), or " TYPES_CURE,
                 view_path(lua, -1), view_path(lua, -1));
  return part;
}

/* A variable that has been found before is not looked for among the constants. */
static bool push_constant(lua_State *lua) {
  const view_t *view = lua_touserdata(lua, VIEW);
  if (view->object.type || lua_type(lua, KEY) != LUA_TSTRING) return false;
  bool has_parts = lua_getiuservalue(lua, VIEW, VIEW_PARTS) == LUA_TTABLE;
  lua_pushvalue(lua, KEY);
  if (has_parts && lua_rawget(lua, -2) != LUA_TNIL) return false;
  const constant_t *constant = scope_find_constant(scenario_scope(lua), lua_tostring(lua, KEY));
  if (constant) view_decode(lua, &(object_t){.type = constant->type}, constant->bytes);
  if (constant && lua_istable(lua, -1)) script_seal_record(lua);
  return constant;
}

static int get(lua_State *lua) {
  if (push_constant(lua)) return 1;
  push_usable_part(lua)->is_named = true;
  view_to_value(lua);
  return 1;
}

static int set(lua_State *lua) {
  const view_t *part = push_usable_part(lua);
  view_write(lua, &part->object, VALUE, view_path(lua, -1));
  return 0;
}

static int length(lua_State *lua) {
  object_t object = view_target(lua, VIEW);
  if (object.type->kind != TYPE_ARRAY || object.type->count == 0) {
    const view_t *view = lua_touserdata(lua, VIEW);
    script_error(lua, "%s: %s has no known length", view_path(lua, VIEW), view->object.type->name);
  }
  lua_pushinteger(lua, object.type->count);
  return 1;
}

/* ---- In turn ---- */

/* These two push the key and the part's view; or return false past the last. */
static bool push_next_variable(lua_State *lua, lua_Integer *position) {
  scope_t *scope = scenario_scope(lua);
  const variable_t *variable;
  object_t object;
  do {
    variable = scope_variable(scope, (size_t)(*position)++);
    if (!variable) return false;
  } while (!scope_resolve(scope, variable, &object, &(problem_t){0}));
  lua_pushstring(lua, variable->name);
  lua_pushvalue(lua, -1);
  view_push(lua, &object);
  return true;
}

static bool push_next_part(lua_State *lua, const view_t *view, lua_Integer *position) {
  object_t whole = view_target(lua, VIEW);
  if (!type_has_parts(whole.type))
    script_error(lua, "%s: %s has no known length", view_path(lua, VIEW), view->object.type->name);
  if (*position >= whole.type->count) return false;
  uint32_t index = (uint32_t)(*position)++;
  object_t part = object_part_at(&whole, index), resolved;
  scope_t *scope = scenario_scope(lua);
  problem_t problem;
  bool is_resolved;
  if (whole.type->kind == TYPE_ARRAY) {
    is_resolved = scope_element(scope, &whole, index, &resolved, &problem);
    lua_pushinteger(lua, index);
    lua_pushfstring(lua, "%s[%d]", view_path(lua, VIEW), (int)index);
  } else {
    const char *name = lua_pushstring(lua, whole.type->members[index].name);
    is_resolved = scope_member(scope, &whole, name, &resolved, &problem);
    lua_pushfstring(lua, "%s.%s", view_path(lua, VIEW), name);
  }
  view_push(lua, is_resolved ? &resolved : &part);
  return true;
}

/* Its upvalues are the view and the position. */
static int next_part(lua_State *lua) {
  lua_settop(lua, 0);
  lua_pushvalue(lua, lua_upvalueindex(1));
  const view_t *view = lua_touserdata(lua, VIEW);
  lua_Integer position = lua_tointeger(lua, lua_upvalueindex(2));
  if (!(view->object.type ? push_next_part(lua, view, &position)
                          : push_next_variable(lua, &position)))
    return 0;
  view_t *part = lua_touserdata(lua, -1);
  if (type_is_scalar(part->object.type))
    readings_note_briefly(lua, &part->object, view_path(lua, -1));
  part->is_noted = true;
  view_to_value(lua);
  lua_pushinteger(lua, position);
  lua_replace(lua, lua_upvalueindex(2));
  return 2;
}

static int pairs(lua_State *lua) {
  lua_settop(lua, VIEW);
  const view_t *view = view_check_current(lua, VIEW);
  if (view->object.type) readings_note_copy(lua, &view->object, view_path(lua, VIEW));
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_part, 2);
  return 1;
}

/* ---- Comparing ---- */

/* Views are equal if they show the same place, so a pointer equals what it points to. */
static int equals(lua_State *lua) {
  const view_t *a = luaL_testudata(lua, 1, VIEW_CLASS), *b = luaL_testudata(lua, 2, VIEW_CLASS);
  bool is_same = a && b && a->object.type && b->object.type;
  if (is_same && (is_pointer(a) || is_pointer(b)))
    is_same = (is_pointer(a) ? a->held : a->object.address) ==
              (is_pointer(b) ? b->held : b->object.address);
  else if (is_same)
    is_same = a->object.space == b->object.space && a->object.address == b->object.address &&
              a->object.type->size == b->object.type->size;
  lua_pushboolean(lua, is_same);
  return 1;
}

void view_define_class(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__index", get},  {"__newindex", set},
                                         {"__len", length}, {"__pairs", pairs},
                                         {"__eq", equals},  {"__tostring", view_to_string},
                                         {NULL, NULL}};
  class_define(lua, VIEW_CLASS, metamethods, NULL, NULL);
}
