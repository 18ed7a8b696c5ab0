/* Lua values as the game's bytes. A value is checked into a copy of the bytes, which is written
 * only once all of it fits. */
#include <string.h>

#include "script/views/views.h"

static const char *wanted_for(const type_t *type) {
  switch (type->kind) {
  case TYPE_BOOL: return "true or false";
  case TYPE_ENUM: return "one of its enum's names, or a number";
  case TYPE_POINTER: return "a view, an address or nil";
  case TYPE_ARRAY: return type_is_text(type) ? "a string or a table" : "a table";
  case TYPE_STRUCT: return "a table";
  case TYPE_OPAQUE: return "cast to a known type first";
  default: return "a number";
  }
}

/* False if a value of this Lua type cannot stand for an integer of that type. */
static bool to_integer(lua_State *lua, const type_t *type, int index, const char *path,
                       int64_t *value) {
  int given = lua_type(lua, index);
  problem_t problem;
  *value = 0;
  if (lua_isinteger(lua, index)) {
    *value = lua_tointeger(lua, index);
  } else if (given == LUA_TBOOLEAN && type->kind == TYPE_BOOL) {
    *value = lua_toboolean(lua, index);
  } else if (given == LUA_TSTRING && type->kind == TYPE_ENUM) {
    view_check(lua, type_enum_value(type, lua_tostring(lua, index), value, &problem), path,
               &problem);
  } else if (given == LUA_TSTRING && type->is_char && lua_rawlen(lua, index) == 1) {
    *value = (uint8_t)*lua_tostring(lua, index);
  } else if (type->kind == TYPE_POINTER && luaL_testudata(lua, index, VIEW_CLASS)) {
    const view_t *view = lua_touserdata(lua, index);
    *value = view->held ? view->held : view_target(lua, index).address;
  } else if (given == LUA_TSTRING && type->kind == TYPE_POINTER &&
             type->target->kind == TYPE_FUNCTION) {
    uint16_t address;
    view_check(lua,
               symbols_function_address(scenario_symbols(lua), lua_tostring(lua, index), &address,
                                        &problem),
               path, &problem);
    *value = address / 2;
  } else {
    return given == LUA_TNIL && type->kind == TYPE_POINTER;
  }
  return true;
}

static void encode_scalar(lua_State *lua, const object_t *scalar, uint8_t *bytes, int index,
                          const char *path) {
  problem_t problem;
  int64_t integer;
  if (to_integer(lua, scalar->type, index, path, &integer))
    view_check(lua, object_set_integer(scalar, bytes, integer, &problem), path, &problem);
  else if (lua_type(lua, index) == LUA_TNUMBER)
    view_check(lua, object_set_number(scalar, bytes, lua_tonumber(lua, index), &problem), path,
               &problem);
  else
    script_refuse(lua, index, path, wanted_for(scalar->type));
}

/* As in C, text that fills the array exactly goes without its zero. */
static void encode_text(lua_State *lua, const type_t *type, uint8_t *bytes, int index,
                        const char *path) {
  size_t size;
  const char *text = lua_tolstring(lua, index, &size);
  if (size > type->size)
    script_error(lua, "%s: %zu characters do not fit in %s", path, size, type->name);
  memset(bytes, 0, type->size);
  memcpy(bytes, text, size);
}

/* Parts that the table leaves out keep their values. A list counts from 1 unless it has a [0]. */
static void encode_table(lua_State *lua, const object_t *whole, uint8_t *bytes, int table,
                         const char *path) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  int top = lua_gettop(lua), keys = top + 2, key = top + 3, value = top + 4;
  lua_Integer first = lua_rawgeti(lua, table, 0) == LUA_TNIL;
  for (lua_Integer i = 1, count = script_push_keys(lua, table); i <= count; i++) {
    script_spend(lua, 1);
    lua_rawgeti(lua, keys, i);
    lua_pushvalue(lua, key);
    lua_rawget(lua, table);
    object_t part;
    problem_t problem;
    if (lua_type(lua, key) == LUA_TSTRING) {
      view_check(lua, object_member(whole, lua_tostring(lua, key), &part, &problem), path,
                 &problem);
      lua_pushfstring(lua, "%s.%s", path, lua_tostring(lua, key));
    } else {
      lua_Integer index = script_check_integer(lua, key, "an index", 0, TYPE_MOST_BYTES) - first;
      view_check(lua, object_element(whole, index, &part, &problem), path, &problem);
      if (whole->type->count == 0)
        script_error(lua, "%s: %s has no known length", path, whole->type->name);
      lua_pushfstring(lua, "%s[%I]", path, index);
    }
    view_encode(lua, &part, bytes + (part.address - whole->address), value, lua_tostring(lua, -1));
    lua_settop(lua, keys);
  }
  lua_settop(lua, top);
}

static void encode_view(lua_State *lua, const type_t *type, uint8_t *bytes, int index,
                        const char *path) {
  object_t source = view_target(lua, index);
  if (!type_is_like(source.type, type) || source.type->size != type->size)
    script_error(lua, "%s: %s cannot be assigned to %s", path, source.type->name, type->name);
  view_read_bytes(lua, &source, bytes);
}

void view_encode(lua_State *lua, const object_t *object, uint8_t *bytes, int index,
                 const char *path) {
  const type_t *type = object->type;
  if (type_is_scalar(type))
    encode_scalar(lua, object, bytes, index, path);
  else if (type_is_text(type) && lua_type(lua, index) == LUA_TSTRING)
    encode_text(lua, type, bytes, index, path);
  else if (type_has_parts(type) && lua_istable(lua, index))
    encode_table(lua, object, bytes, index, path);
  else if (luaL_testudata(lua, index, VIEW_CLASS))
    encode_view(lua, type, bytes, index, path);
  else
    script_refuse(lua, index, path, wanted_for(type));
}

void view_write(lua_State *lua, const object_t *object, int index, const char *path) {
  scenario_check_may_drive(lua);
  if (object->space == SPACE_FLASH)
    script_error(lua, "%s: is in flash, which cannot be written", path);
  uint8_t bytes[RAM_END];
  view_read_bytes(lua, object, bytes);
  view_encode(lua, object, bytes, index, path);
  if (!jig_write(scenario_of(lua)->jig, object->space, object->address, bytes, object_size(object)))
    script_error(lua, "out of memory");
}
