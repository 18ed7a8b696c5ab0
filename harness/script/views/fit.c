/* Whether a variable of some type could ever read as a given Lua value. */
#include <string.h>

#include "script/views/uses.h"

static fit_t never(problem_t *why, const char *reason) {
  problem_set(why, "%s", reason);
  return FIT_NEVER;
}

static fit_t fit_number(const object_t *scalar, double number, problem_t *why) {
  uint8_t bytes[SCALAR_MOST_BYTES] = {0};
  if (scalar->type->size > sizeof(uint32_t)) return FIT_POSSIBLE;
  if (!object_set_number(scalar, bytes, number, why))
    problem_prefix(why, "cannot hold it: ");
  else if (object_get_number(scalar, bytes) != number)
    problem_set(why, "cannot hold it exactly; the nearest is %.17g",
                object_get_number(scalar, bytes));
  else
    return FIT_POSSIBLE;
  return FIT_OUT_OF_RANGE;
}

/* Of two names for one value, the first is the one that is read. */
static fit_t fit_enum(lua_State *lua, const object_t *scalar, int index, problem_t *why) {
  const char *given = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
  int64_t value = given ? 0 : lua_tointeger(lua, index);
  if (given && !type_enum_value(scalar->type, given, &value, why)) {
    problem_prefix(why, "is an enum, and ");
    return FIT_NEVER;
  }
  if (!given && lua_type(lua, index) != LUA_TNUMBER)
    return never(why, "is an enum, which reads as a name");
  const char *name = type_enum_name(scalar->type, value);
  if (!name) return fit_number(scalar, lua_tonumber(lua, index), why);
  if (given && strcmp(name, given) == 0) return FIT_POSSIBLE;
  problem_set(why, "is an enum, in which that value reads as \"%s\"", name);
  return FIT_NEVER;
}

static bool has_only_known_keys(lua_State *lua, const object_t *whole, int table, problem_t *why) {
  for (lua_Integer i = 1, count = script_push_keys(lua, table); i <= count; i++, lua_pop(lua, 1)) {
    bool is_name = lua_rawgeti(lua, -1, i) == LUA_TSTRING;
    if (whole->type->kind == TYPE_ARRAY) {
      if (lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == i && count == whole->type->count)
        continue;
      return problem_set(why, "compares as a list of %u, counted from 1", whole->type->count);
    }
    if (!is_name) return problem_set(why, "compares as a table of its members, by name");
    if (!object_member(whole, lua_tostring(lua, -1), &(object_t){0}, why))
      return problem_prefix(why, "lacks a key of the table: ");
  }
  return true;
}

static fit_t fit_parts(lua_State *lua, const object_t *whole, int table, problem_t *why) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  int top = lua_gettop(lua);
  fit_t worst = has_only_known_keys(lua, whole, table, why) ? FIT_POSSIBLE : FIT_NEVER;
  for (uint32_t i = 0; i < whole->type->count && worst != FIT_NEVER; i++) {
    lua_settop(lua, top);
    bool is_array = whole->type->kind == TYPE_ARRAY;
    const char *name = is_array ? lua_pushfstring(lua, "[%d]", (int)i)
                                : lua_pushstring(lua, whole->type->members[i].name);
    object_t part = object_part_at(whole, i);
    problem_t reason;
    int type = is_array ? lua_rawgeti(lua, table, i + 1) : lua_getfield(lua, table, name);
    fit_t fit = type == LUA_TNIL ? never(&reason, "the table lacks; compare parts one by one")
                                 : view_fit(lua, &part, -1, &reason);
    if (fit <= worst) continue;
    worst = fit;
    problem_set(why, "has a part %s, which %s", name, reason.message);
  }
  lua_settop(lua, top);
  return worst;
}

fit_t view_fit(lua_State *lua, const object_t *object, int index, problem_t *why) {
  index = lua_absindex(lua, index);
  int given = lua_type(lua, index);
  if (given == LUA_TNIL || given == LUA_TUSERDATA) return FIT_POSSIBLE;
  switch (object->type->kind) {
  case TYPE_BOOL:
    return given == LUA_TBOOLEAN ? FIT_POSSIBLE
                                 : never(why, "is a bool, which reads as true or false");
  case TYPE_ENUM: return fit_enum(lua, object, index, why);
  case TYPE_INTEGER:
  case TYPE_FLOAT:
  case TYPE_FIXED:
    if (given == LUA_TNUMBER) return fit_number(object, lua_tonumber(lua, index), why);
    return never(why, object->type->is_char && given == LUA_TSTRING
                          ? "is a char, which reads as a number; use string.byte"
                          : "reads as a number");
  case TYPE_ARRAY:
  case TYPE_STRUCT:
    if (type_is_text(object->type))
      return given == LUA_TSTRING ? FIT_POSSIBLE : never(why, "compares as a string");
    return given == LUA_TTABLE ? fit_parts(lua, object, index, why)
                               : never(why, "compares as a table");
  default: return FIT_POSSIBLE;
  }
}
