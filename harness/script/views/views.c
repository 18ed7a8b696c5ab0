/* The life of a scenario's views, and the game's methods that take a place in memory. */
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "script/views/internal.h"

#define VIEWS_KEY "ardujig.views"

/* ---- Opening ---- */

views_t *views_open(lua_State *lua, jig_t *jig) {
  view_define_class(lua);
  views_t *views = lua_newuserdatauv(lua, sizeof *views, 0);
  *views = (views_t){.jig = jig};
  lua_setfield(lua, LUA_REGISTRYINDEX, VIEWS_KEY);
  lua_pushliteral(lua, "");
  view_push(lua, views, &(object_t){0});
  lua_rawsetp(lua, LUA_REGISTRYINDEX, views);
  return views;
}

void views_close(lua_State *lua, views_t *views) {
  (void)lua;
  scope_close(views->scope);
  views->scope = NULL;
}

void views_push_vars(lua_State *lua, views_t *views) { lua_rawgetp(lua, LUA_REGISTRYINDEX, views); }

static bool read_pointer(void *context, probe_space_t space, uint32_t address, void *bytes,
                         size_t size) {
  views_t *views = context;
  views->has_followed = true;
  return jig_read(views->jig, space, address, bytes, size);
}

scope_t *views_scope(lua_State *lua, views_t *views) {
  if (!views->scope)
    views->scope = scope_open(scenario_symbols(lua), (memory_t){read_pointer, views});
  if (!views->scope) script_error(lua, "out of memory");
  return views->scope;
}

/* ---- Readings ---- */

void views_note_reading(views_t *views, const object_t *scalar, const char *path) {
  /* One loop over an array must leave room for the rest. */
  bool is_element = path && strchr(path, '[');
  if (views->reading_count == VIEW_MOST_READINGS || scalar->space == SPACE_FLASH ||
      (is_element && views->element_reading_count == VIEW_MOST_READINGS / 2))
    return;
  for (size_t i = 0; i < views->reading_count; i++) {
    const object_t *known = &views->readings[i].object;
    if (known->address == scalar->address && known->space == scalar->space &&
        known->bit_offset == scalar->bit_offset && known->type == scalar->type)
      return;
  }
  char *kept = views->reading_paths[views->reading_count];
  if (path)
    snprintf(kept, READING_PATH_BYTES, "%s", path);
  else
    snprintf(kept, READING_PATH_BYTES, "%s0x%04X", scalar->space == SPACE_EEPROM ? "EEPROM " : "",
             scalar->address);
  views->readings[views->reading_count++] = (view_reading_t){kept, *scalar};
  views->element_reading_count += is_element;
}

const view_reading_t *views_reading(const views_t *views, size_t index) {
  return index < views->reading_count ? &views->readings[index] : NULL;
}

/* ---- Places ---- */

static const char *const space_keys[] = {
    [SPACE_DATA] = "ram", [SPACE_EEPROM] = "eeprom", [SPACE_FLASH] = "flash"};

static uint32_t check_address(lua_State *lua, int index, probe_space_t space, uint32_t least) {
  static const char *const kinds[] = {[SPACE_DATA] = "an address",
                                      [SPACE_EEPROM] = "an EEPROM address",
                                      [SPACE_FLASH] = "a flash address"};
  return (uint32_t)script_check_integer(lua, index, kinds[space], least, space_size(space) - 1);
}

/* Pushes one end of { from, to }, which may also be spelt with those names. */
static int push_end(lua_State *lua, int range, lua_Integer position, const char *name) {
  if (lua_rawgeti(lua, range, position) == LUA_TNIL) lua_getfield(lua, range, name);
  return lua_gettop(lua);
}

/* { ram = address } or { ram = { from, to } }, and the like for the other spaces. */
static view_range_t check_table_place(lua_State *lua, int index) {
  int top = lua_gettop(lua);
  script_check_keys(lua, index, "memory", space_keys, COUNT_OF(space_keys));
  if (order_push_keys(lua, index) != 1)
    script_refuse(lua, index, "a place", "in one of ram, eeprom or flash");
  view_range_t range = {.size = 1};
  while (lua_getfield(lua, index, space_keys[range.space]) == LUA_TNIL && range.space < SPACE_FLASH)
    range.space++;
  int value = lua_gettop(lua);
  bool is_range = lua_istable(lua, value);
  range.address =
      check_address(lua, is_range ? push_end(lua, value, 1, "from") : value, range.space, 0);
  if (is_range)
    range.size += check_address(lua, push_end(lua, value, 2, "to"), range.space, range.address) -
                  range.address;
  lua_settop(lua, top);
  return range;
}

static const char *check_string(lua_State *lua, int index, const char *what, const char *wanted) {
  if (lua_type(lua, index) != LUA_TSTRING) script_refuse(lua, index, what, wanted);
  return lua_tostring(lua, index);
}

static view_range_t check_place(lua_State *lua, views_t *views, int index) {
  index = lua_absindex(lua, index);
  object_t object;
  problem_t problem;
  if (lua_type(lua, index) == LUA_TNUMBER)
    return (view_range_t){SPACE_DATA, check_address(lua, index, SPACE_DATA, 0), 1};
  if (lua_istable(lua, index)) return check_table_place(lua, index);
  if (luaL_testudata(lua, index, VIEW_CLASS)) {
    object = view_target(lua, index);
  } else {
    const char *path = check_string(
        lua, index, "a place", "a view, a variable's name, or a table such as { ram = 0x100 }");
    view_check(lua, scope_locate(views_scope(lua, views), path, &object, &problem), "", &problem);
  }
  return (view_range_t){object.space, object.address, object_size(&object)};
}

view_range_t views_check_range(lua_State *lua, views_t *views, int index) {
  /* `game.vars.lives` has already become its value, which must not pass for an address. */
  if (lua_type(lua, index) == LUA_TNUMBER || lua_isboolean(lua, index))
    script_refuse(lua, index, "the target",
                  "a variable's name in quotes, such as \"hero.lives\", a struct or array from "
                  "game.vars, or { ram = { from, to } }");
  view_range_t range = check_place(lua, views, index);
  if (range.size == 0)
    script_error(lua, "the target has no known size; give { ram = { from, to } }");
  return range;
}

/* ---- Options ---- */

void views_add_types(lua_State *lua, views_t *views, const char *path) {
  problem_t problem;
  view_check(lua, scope_add_types(views_scope(lua, views), path, &problem), "", &problem);
}

/* Takes the views, a name and its entry. */
static int declare(lua_State *lua) {
  enum { VIEWS = 1, NAME, ENTRY, AT, TYPE };
  static const char *const keys[] = {"at", "type"};
  views_t *views = lua_touserdata(lua, VIEWS);
  const char *name = lua_tostring(lua, NAME);
  if (strpbrk(name, ".[-") || !*name)
    script_error(lua, "a name cannot be empty or hold '.', '[' or '-'");
  if (!lua_istable(lua, ENTRY))
    script_refuse(lua, ENTRY, "it", "a table such as { at = 0x2F1, type = \"i16\" }");
  script_check_keys(lua, ENTRY, "key", keys, COUNT_OF(keys));
  lua_settop(lua, ENTRY);
  if (lua_getfield(lua, ENTRY, "at") == LUA_TNIL)
    script_error(lua, "it needs an address, as in { at = 0x2F1 }");
  bool has_type = lua_getfield(lua, ENTRY, "type") != LUA_TNIL;
  const char *type = has_type ? check_string(lua, TYPE, "'type'", "a name such as \"i16\"") : "u8";
  view_range_t place = check_place(lua, views, AT);
  problem_t problem;
  view_check(
      lua, scope_declare(views_scope(lua, views), name, place.space, place.address, type, &problem),
      "", &problem);
  return 0;
}

void views_declare(lua_State *lua, views_t *views, int index) {
  if (!lua_istable(lua, index))
    script_refuse(lua, index, "option 'vars'", "a table such as { x = { at = 0x2F1 } }");
  for (lua_Integer i = 1, count = order_push_keys(lua, index); i <= count; i++) {
    lua_pushcfunction(lua, declare);
    lua_pushlightuserdata(lua, views);
    lua_rawgeti(lua, -3, i);
    const char *name = check_string(lua, -1, "a key of option 'vars'", "a name");
    lua_pushvalue(lua, -1);
    lua_rawget(lua, index);
    if (lua_pcall(lua, 3, 0, 0) == LUA_OK) continue;
    place_t place = {0};
    script_error(lua, "option 'vars', '%s': %s", name,
                 place_from_message(script_of(lua), lua_tostring(lua, -1), &place));
  }
  lua_pop(lua, 1);
}

/* ---- Methods ---- */

/* The bytes at argument 2, as the type that `type_index` names. */
static object_t check_typed_place(lua_State *lua, views_t *views, int type_index) {
  view_range_t place = check_place(lua, views, 2);
  const char *name = check_string(lua, type_index, "the type", "a name such as \"i16\"");
  problem_t problem;
  object_t object = {place.space, place.address,
                     scope_find_type(views_scope(lua, views), name, &problem), 0, 0};
  view_check(lua, object.type && object_check(&object, &problem), "", &problem);
  return object;
}

static object_t check_scalar_place(lua_State *lua, views_t *views, int type_index) {
  if (lua_isnoneornil(lua, type_index)) {
    lua_settop(lua, type_index - 1);
    lua_pushliteral(lua, "u8");
  }
  object_t scalar = check_typed_place(lua, views, type_index);
  if (!type_is_scalar(scalar.type))
    script_error(lua, "%s is not a single number; use game:cast", scalar.type->name);
  return scalar;
}

int views_peek(lua_State *lua, views_t *views) {
  object_t scalar = check_scalar_place(lua, views, 3);
  uint8_t bytes[SCALAR_MOST_BYTES];
  view_read_bytes(lua, views, &scalar, bytes);
  views_note_reading(views, &scalar, NULL);
  view_push_scalar(lua, &scalar, bytes);
  return 1;
}

int views_poke(lua_State *lua, views_t *views) {
  object_t scalar = check_scalar_place(lua, views, 4);
  view_write(lua, views, &scalar, 3, "poke");
  return 0;
}

int views_cast(lua_State *lua, views_t *views) {
  object_t object = check_typed_place(lua, views, 3);
  if (lua_type(lua, 2) == LUA_TSTRING) {
    lua_pushvalue(lua, 2);
  } else if (lua_isuserdata(lua, 2)) {
    lua_pushstring(lua, view_path(lua, 2));
  } else {
    char address[sizeof "0x00000000"];
    snprintf(address, sizeof address, "0x%04X", object.address);
    lua_pushstring(lua, address);
  }
  view_push(lua, views, &object);
  view_to_value(lua);
  return 1;
}

int views_address(lua_State *lua, views_t *views) {
  view_range_t range = views_check_range(lua, views, 2);
  lua_pushinteger(lua, range.address);
  lua_pushinteger(lua, range.size);
  lua_pushstring(lua, space_keys[range.space]);
  return 3;
}

int views_copy(lua_State *lua, views_t *views) {
  object_t object;
  problem_t problem;
  if (luaL_testudata(lua, 2, VIEW_CLASS)) {
    object = view_target(lua, 2);
  } else {
    const char *path = check_string(lua, 2, "what is copied",
                                    "a struct or array from game.vars, or a variable's name");
    view_check(lua, scope_find(views_scope(lua, views), path, &object, &problem), "", &problem);
  }
  view_push_copy(lua, views, &object);
  return 1;
}
