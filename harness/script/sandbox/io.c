/* The part of `io` that reads. An open file is a string and a position in the Lua heap, so one
 * opened at the top level is rewound for each scenario like everything else. */
#include <string.h>

#include "os/file.h"
#include "script/sandbox/internal.h"

#define FILE_CLASS "file"

/* Its user value keeps the bytes alive. */
typedef struct {
  const char *bytes; /* NULL once closed. */
  size_t size, position;
} open_file_t;

/* Pushes the contents or the problem. Not by text_read: scripts open binary files as text too. */
static bool push_contents(lua_State *lua, const char *path, bool is_text) {
  buffer_t *contents = script_text(lua);
  problem_t problem;
  if (!file_read(path, SCRIPT_LARGEST_FILE, contents, &problem)) {
    lua_pushstring(lua, problem.message);
    return false;
  }
  if (contents->size == 0) script_warn(lua, "%s is empty", path);
  const char *bytes = buffer_text(contents);
  size_t skipped = is_text && strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  lua_pushlstring(lua, bytes + skipped, contents->size - skipped);
  buffer_free(contents);
  if (is_text && strlen(lua_tostring(lua, -1)) == lua_rawlen(lua, -1)) {
    luaL_gsub(lua, lua_tostring(lua, -1), "\r\n", "\n");
    lua_remove(lua, -2);
  }
  return true;
}

static open_file_t *check_file(lua_State *lua) {
  open_file_t *file = luaL_checkudata(lua, 1, FILE_CLASS);
  if (!file->bytes) script_error(lua, "attempt to use a closed file");
  return file;
}

/* Pushes `size` bytes, and moves on by `taken`. */
static void take(lua_State *lua, open_file_t *file, size_t size, size_t taken) {
  lua_pushlstring(lua, file->bytes + file->position, size);
  file->position += taken;
}

static bool take_number(lua_State *lua, open_file_t *file) {
  file->position += strspn(file->bytes + file->position, " \t\r\n");
  size_t size = strspn(file->bytes + file->position, "+-.0123456789abcdefABCDEFxXpP");
  take(lua, file, size, size);
  if (!lua_stringtonumber(lua, lua_tostring(lua, -1))) return false;
  lua_remove(lua, -2);
  return true;
}

/* Pushes one value, which is of no use if it returns false. */
static bool take_format(lua_State *lua, open_file_t *file, int index) {
  const char *rest = file->bytes + file->position;
  size_t left = file->size - file->position;
  if (lua_type(lua, index) == LUA_TNUMBER) {
    size_t size = (size_t)script_check_integer(lua, index, "a count of bytes", 0, LUA_MAXINTEGER);
    take(lua, file, size < left ? size : left, size < left ? size : left);
    return left > 0;
  }
  const char *format = luaL_checkstring(lua, index), *newline = memchr(rest, '\n', left);
  size_t line = newline ? (size_t)(newline - rest) : left, whole_line = newline ? line + 1 : left;
  switch (format[format[0] == '*']) {
  case 'n': return take_number(lua, file);
  case 'a': take(lua, file, left, left); return true;
  case 'l': take(lua, file, line, whole_line); return left > 0;
  case 'L': take(lua, file, whole_line, whole_line); return left > 0;
  default: return luaL_argerror(lua, index, "invalid format");
  }
}

static int read_formats(lua_State *lua) {
  open_file_t *file = check_file(lua);
  if (lua_gettop(lua) == 1) lua_pushliteral(lua, "l");
  int top = lua_gettop(lua);
  luaL_checkstack(lua, top + LUA_MINSTACK, "too many arguments");
  for (int i = 2; i <= top; i++) {
    if (take_format(lua, file, i)) continue;
    lua_pop(lua, 1);
    lua_pushnil(lua);
    break;
  }
  return lua_gettop(lua) - top;
}

/* Its upvalues are the arguments for read_formats. */
static int read_next(lua_State *lua) {
  lua_settop(lua, 0);
  for (int i = 1; !lua_isnone(lua, lua_upvalueindex(i)); i++)
    lua_pushvalue(lua, lua_upvalueindex(i));
  return read_formats(lua);
}

static int lines(lua_State *lua) {
  check_file(lua);
  luaL_argcheck(lua, lua_gettop(lua) < LUA_MINSTACK, LUA_MINSTACK, "too many arguments");
  lua_pushcclosure(lua, read_next, lua_gettop(lua));
  return 1;
}

static int seek(lua_State *lua) {
  static const char *const origins[] = {"set", "cur", "end", NULL};
  open_file_t *file = check_file(lua);
  const size_t starts[] = {0, file->position, file->size};
  lua_Integer start = (lua_Integer)starts[luaL_checkoption(lua, 2, "cur", origins)];
  if (!lua_isnoneornil(lua, 3))
    start += script_check_integer(lua, 3, "the offset", -start, (lua_Integer)file->size - start);
  file->position = (size_t)start;
  lua_pushinteger(lua, start);
  return 1;
}

static int close_file(lua_State *lua) {
  ((open_file_t *)luaL_checkudata(lua, 1, FILE_CLASS))->bytes = NULL;
  lua_pushboolean(lua, true);
  return 1;
}

static int refuse_writing(lua_State *lua) {
  script_error(lua, "scripts cannot write through io; print's output is kept in the results");
}

static bool push_open_file(lua_State *lua, bool is_text) {
  if (!push_contents(lua, script_push_path(lua, 1), is_text)) return false;
  open_file_t *file = lua_newuserdatauv(lua, sizeof *file, 1);
  *file = (open_file_t){.bytes = lua_tostring(lua, -2), .size = lua_rawlen(lua, -2)};
  lua_insert(lua, -2);
  lua_setiuservalue(lua, -2, 1);
  luaL_setmetatable(lua, FILE_CLASS);
  return true;
}

static int open_file(lua_State *lua) {
  const char *mode = luaL_optstring(lua, 2, "r");
  if (strcmp(mode, "r") != 0 && strcmp(mode, "rb") != 0) refuse_writing(lua);
  if (push_open_file(lua, mode[1] != 'b')) return 1;
  lua_pushnil(lua);
  lua_insert(lua, -2);
  return 2;
}

static int open_lines(lua_State *lua) {
  int top = lua_gettop(lua);
  if (!push_open_file(lua, true)) script_error(lua, "%s", lua_tostring(lua, -1));
  lua_replace(lua, 1);
  lua_settop(lua, top);
  return lines(lua);
}

static int open_library(lua_State *lua) {
  static const luaL_Reg functions[] = {
      {"open", open_file}, {"lines", open_lines}, {"write", refuse_writing}, {NULL, NULL}};
  luaL_newlib(lua, functions);
  return 1;
}

void io_open(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__close", close_file}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"read", read_formats}, {"lines", lines},          {"seek", seek},
      {"close", close_file},  {"write", refuse_writing}, {NULL, NULL}};
  class_define(lua, FILE_CLASS, metamethods, methods, NULL);
  luaL_requiref(lua, "io", open_library, true);
  lua_pop(lua, 1);
}
