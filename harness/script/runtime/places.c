/* Which line of which file a script has reached. Nothing here allocates Lua memory or raises, so it
 * also works on a coroutine that has run out of memory. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "script/runtime/internal.h"

enum { DEEPEST_LEVEL = 200, MOST_CALLERS = 4 };

/* Gives the next caller that is a line of a file, from `*level` outwards. */
static bool next_place(lua_State *lua, int *level, place_t *place) {
  lua_Debug frame;
  while (*level < DEEPEST_LEVEL && lua_getstack(lua, (*level)++, &frame)) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline <= 0 || frame.source[0] != '@') continue;
    *place = (place_t){frame.source + 1, frame.currentline};
    return true;
  }
  return false;
}

place_t place_innermost(lua_State *lua) {
  place_t place = {0};
  next_place(lua, &(int){0}, &place);
  return place;
}

place_t place_of_scenario(lua_State *lua) {
  const runtime_t *runtime = runtime_of(lua);
  return (place_t){runtime->setup.path, runtime->scenario ? runtime->scenario->line : 0};
}

int place_script_line(lua_State *lua) {
  place_t place;
  for (int level = 0; next_place(lua, &level, &place);)
    if (strcmp(place.file, runtime_of(lua)->setup.path) == 0) return place.line;
  return 0;
}

/* The length of the start of `message` that stands for `path`, or 0. Lua cuts a long path down to
 * "..." and its end. */
static size_t match_path(const char *message, const char *path) {
  enum { KEPT = LUA_IDSIZE - sizeof "..." };
  size_t length = strlen(path);
  if (strncmp(message, path, length) == 0) return length;
  bool is_cut = length > KEPT && strncmp(message, "...", 3) == 0 &&
                strncmp(message + 3, path + length - KEPT, KEPT) == 0;
  return is_cut ? 3 + KEPT : 0;
}

const char *place_from_message(lua_State *lua, const char *message, place_t *place) {
  const runtime_t *runtime = runtime_of(lua);
  for (size_t i = 0; i < runtime->source_count; i++) {
    const char *path = runtime->sources[i].path;
    const char *colon = message + match_path(message, path);
    if (colon == message || *colon != ':' || !isdigit((unsigned char)colon[1])) continue;
    char *rest;
    long line = strtol(colon + 1, &rest, 10);
    if (strncmp(rest, ": ", 2) != 0) continue;
    *place = (place_t){path, (int)line};
    /* An error gains a place for each coroutine that it leaves; the first comes last. */
    return place_from_message(lua, rest + 2, place);
  }
  return message;
}

static bool is_same(place_t a, place_t b) {
  return a.line == b.line && strcmp(a.file, b.file) == 0;
}

static bool is_running(lua_State *lua, place_t place) {
  place_t caller;
  for (int level = 0; next_place(lua, &level, &caller);)
    if (is_same(caller, place)) return true;
  return false;
}

void place_describe_callers(lua_State *lua, place_t place, buffer_t *text) {
  bool is_inside = is_running(lua, place);
  place_t caller, last = place;
  for (int level = 0, shown = 0; shown < MOST_CALLERS && next_place(lua, &level, &caller);) {
    if (is_same(caller, place)) is_inside = false;
    if (is_same(caller, place) || is_same(caller, last)) continue;
    buffer_printf(text, "\n%s %s:%d", is_inside ? "in" : "called from", caller.file, caller.line);
    last = caller;
    shown++;
  }
}
