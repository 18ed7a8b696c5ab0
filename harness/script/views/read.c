/* The game's bytes as Lua values. */
#include <string.h>

#include "script/views/readings.h"
#include "script/views/suspects.h"
#include "script/views/uses.h"

enum { LONGEST_POINTED_TEXT = 1024 };

void view_read_bytes(lua_State *lua, const object_t *object, uint8_t *bytes) {
  problem_t problem;
  if (!jig_read(scenario_of(lua)->jig, object->space, object->address, bytes, object_size(object)))
    script_check(lua, object_check(object, &problem), &problem);
}

void view_push_scalar(lua_State *lua, const object_t *scalar, const uint8_t *bytes) {
  type_kind_t kind = scalar->type->kind;
  int64_t stored = object_get_integer(scalar, bytes);
  const char *name = kind == TYPE_ENUM ? type_enum_name(scalar->type, stored) : NULL;
  if (name)
    lua_pushstring(lua, name);
  else if (kind == TYPE_BOOL)
    lua_pushboolean(lua, stored != 0);
  else if (kind == TYPE_FLOAT || kind == TYPE_FIXED)
    lua_pushnumber(lua, object_get_number(scalar, bytes));
  else
    lua_pushinteger(lua, stored);
}

/* A pointer to a function reads as the function's name, and a null pointer as nil. */
static void push_pointer(lua_State *lua, const view_t *view, uint32_t address) {
  if (address == 0) {
    lua_pushnil(lua);
  } else if (view->object.type->target->kind == TYPE_FUNCTION) {
    const function_copy_t *copy =
        copy_outermost(symbols_copy_at(scenario_symbols(lua), 2 * address));
    if (copy && copy->entry == 2 * address)
      lua_pushstring(lua, copy->function->name);
    else
      lua_pushinteger(lua, address);
  } else {
    lua_getiuservalue(lua, -1, VIEW_PATH);
    view_push(lua, &view->object)->held = address;
  }
}

void view_to_value(lua_State *lua) {
  view_t *view = lua_touserdata(lua, -1);
  const object_t *object = &view->object;
  if (!type_is_scalar(object->type)) {
    if (view->is_named) uses_note_view(lua);
    return;
  }
  uint8_t bytes[SCALAR_MOST_BYTES];
  view_read_bytes(lua, object, bytes);
  if (!view->is_noted) view->is_noted = readings_note(lua, object, view_path(lua, -1));
  suspects_note_reading(lua, object);
  if (object->type->kind == TYPE_POINTER)
    push_pointer(lua, view, (uint32_t)object_get_integer(object, bytes));
  else
    view_push_scalar(lua, object, bytes);
  if (view->is_named) uses_note_reading(lua);
  lua_replace(lua, -2);
}

/* ---- Copies ---- */

void view_decode(lua_State *lua, const object_t *object, const uint8_t *bytes) {
  const type_t *type = object->type;
  luaL_checkstack(lua, 2, NULL);
  script_spend(lua, 1);
  if (type_is_scalar(type)) {
    view_push_scalar(lua, object, bytes);
    return;
  }
  if (type_is_text(type)) {
    lua_pushlstring(lua, (const char *)bytes, strnlen((const char *)bytes, type->size));
    return;
  }
  lua_newtable(lua);
  for (uint32_t i = 0; type_has_parts(type) && i < type->count; i++) {
    object_t part = object_part_at(object, i);
    view_decode(lua, &part, bytes + (part.address - object->address));
    if (type->kind == TYPE_ARRAY)
      lua_rawseti(lua, -2, i + 1);
    else
      lua_setfield(lua, -2, type->members[i].name);
  }
}

void view_push_copy(lua_State *lua, const object_t *object, const char *path) {
  if (!type_is_scalar(object->type) && !type_has_parts(object->type))
    script_error(lua, "the parts of %s are not known; use game:cast", object->type->name);
  uint8_t bytes[FLASH_BYTES];
  view_read_bytes(lua, object, bytes);
  readings_note_copy(lua, object, path);
  view_decode(lua, object, bytes);
}

/* Pushes the text of a char array or a pointer to char. False for any other view. */
static bool push_text(lua_State *lua, int index) {
  const view_t *view = view_check_current(lua, index);
  const type_t *type = view->object.type;
  if (!type || !type->target || !type->target->is_char) return false;
  object_t start = view_target(lua, index);
  uint32_t size = type->kind == TYPE_ARRAY && type->size ? type->size : LONGEST_POINTED_TEXT;
  if (size > space_size(start.space) - start.address)
    size = space_size(start.space) - start.address;
  char text[FLASH_BYTES];
  bool is_read = jig_read(scenario_of(lua)->jig, start.space, start.address, text, size);
  lua_pushlstring(lua, text, is_read ? strnlen(text, size) : 0);
  return true;
}

void view_flatten(lua_State *lua, int index) {
  const view_t *view = luaL_testudata(lua, index, VIEW_CLASS);
  if (!view || !view->object.type) return;
  index = lua_absindex(lua, index);
  if (!push_text(lua, index)) {
    if (view->object.type->kind == TYPE_POINTER)
      lua_pushinteger(lua, view->held);
    else
      view_push_copy(lua, &view->object, view_path(lua, index));
  }
  lua_replace(lua, index);
}

int view_to_string(lua_State *lua) {
  const view_t *view = lua_touserdata(lua, 1);
  if (push_text(lua, 1)) return 1;
  buffer_t text = {0};
  uint8_t bytes[FLASH_BYTES];
  if (!view->object.type) {
    buffer_printf(&text, "game.vars");
  } else if (view->object.type->kind == TYPE_POINTER) {
    buffer_printf(&text, "0x%04X", view->held);
  } else {
    view_read_bytes(lua, &view->object, bytes);
    object_format(&view->object, bytes, &text);
  }
  problem_t kept; /* The script's own buffer may be in use, and pushing may raise. */
  problem_set(&kept, "%s", buffer_text(&text));
  buffer_free(&text);
  lua_pushstring(lua, kept.message);
  return 1;
}
