/* `require`, `dofile`, `loadfile` and `load`: source text only, found beside the script. */
#include <string.h>

#include "os/file.h"
#include "script/sandbox/internal.h"

/* Pushes the function, or returns false and pushes the problem. */
static bool push_chunk(lua_State *lua, const char *path) {
  if (!script_push_source(lua, path)) return false;
  size_t size;
  const char *text = lua_tolstring(lua, -1, &size);
  size_t skipped = text[0] == '#' ? strcspn(text, "\r\n") : 0; /* As in "#!/usr/bin/lua". */
  int status = LUA_ERRSYNTAX;
  const char *name = lua_pushfstring(lua, "@%s", path);
  if (text[0] == LUA_SIGNATURE[0])
    lua_pushfstring(lua, "%s:1: the file is compiled Lua; only source can be loaded", path);
  else
    status = luaL_loadbufferx(lua, text + skipped, size - skipped, name, "t");
  lua_replace(lua, -3);
  lua_pop(lua, 1);
  return status == LUA_OK;
}

void sandbox_push_file(lua_State *lua, const char *path) {
  if (!push_chunk(lua, path)) lua_error(lua);
}

static int load_file(lua_State *lua) {
  enum { ENVIRONMENT = 3 };
  bool has_environment = !lua_isnone(lua, ENVIRONMENT);
  if (!push_chunk(lua, script_push_path(lua, 1))) {
    lua_pushnil(lua);
    lua_insert(lua, -2);
    return 2;
  }
  if (has_environment) {
    lua_pushvalue(lua, ENVIRONMENT);
    lua_setupvalue(lua, -2, 1);
  }
  return 1;
}

static int do_file(lua_State *lua) {
  lua_settop(lua, 1);
  sandbox_push_file(lua, script_push_path(lua, 1));
  lua_call(lua, 0, LUA_MULTRET);
  return lua_gettop(lua) - 2;
}

static int load_text(lua_State *lua) {
  enum { MODE = 3 };
  if (lua_gettop(lua) < MODE) lua_settop(lua, MODE);
  lua_pushliteral(lua, "t");
  lua_replace(lua, MODE);
  return sandbox_call_original(lua);
}

/* Pushes the path of the first file that package.path gives for the name. */
static const char *push_module_path(lua_State *lua, const char *name) {
  /* Dots part folders, unless the name is written as a path: "../_common". */
  const char *stem = strchr(name, '/') ? name : luaL_gsub(lua, name, ".", "/");
  lua_getfield(lua, lua_upvalueindex(1), "path");
  const char *patterns = lua_tostring(lua, -1);
  if (!patterns) script_error(lua, "package.path must be a string");

  buffer_t *tried = script_text(lua);
  for (size_t size; *patterns; patterns += size + (patterns[size] == ';')) {
    size = strcspn(patterns, ";");
    if (size == 0) continue;
    luaL_gsub(lua, lua_pushlstring(lua, patterns, size), "?", stem);
    const char *path = script_push_path(lua, -1);
    if (file_exists(path)) return path;
    buffer_printf(tried, "%s%s", tried->size ? " or " : "", path);
    lua_pop(lua, 3);
  }
  script_error(lua, "module '%s' not found: there is no %s", name, buffer_text(tried));
}

static int require(lua_State *lua) {
  enum { NAME = 1, LOADED };
  const char *name = luaL_checkstring(lua, NAME);
  lua_settop(lua, NAME);
  lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_getfield(lua, LOADED, name);
  if (lua_toboolean(lua, -1)) return 1;

  const char *path = push_module_path(lua, name);
  sandbox_push_file(lua, path);
  lua_pushvalue(lua, NAME);
  lua_pushstring(lua, path);
  lua_call(lua, 2, 1);
  if (lua_isnil(lua, -1) && lua_getfield(lua, LOADED, name) == LUA_TNIL) lua_pushboolean(lua, true);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LOADED, name);
  return 1;
}

void loading_open(lua_State *lua) {
  lua_register(lua, "loadfile", load_file);
  lua_register(lua, "dofile", do_file);
  sandbox_replace(lua, "_G", "load", load_text);

  lua_newtable(lua);
  lua_pushliteral(lua, "?.lua;?/init.lua");
  lua_setfield(lua, -2, "path");
  lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_setfield(lua, -2, "loaded");
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, "package");
  lua_pushcclosure(lua, require, 1);
  lua_setglobal(lua, "require");
}
