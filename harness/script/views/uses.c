#include "script/views/uses.h"

#include <string.h>

#include "base/random.h"
#include "script/views/mentions.h"

/* In the registry. */
static const char last_view_key, last_value_key, looked_at_key;

enum { LOOKED_AT_SLOTS = 64 };

/* Whether the present line is reading this for the first time, as far as is remembered. */
static bool is_new_reading(lua_State *lua, uint32_t what) {
  lua_Debug caller;
  if (!lua_getstack(lua, 1, &caller) || !lua_getinfo(lua, "l", &caller)) return false;
  uint64_t *looked_at = scenario_state(lua, &looked_at_key, LOOKED_AT_SLOTS * sizeof *looked_at);
  uint64_t reading = (uint64_t)caller.currentline << 32 | what;
  uint64_t *slot = &looked_at[random_mix(reading) % LOOKED_AT_SLOTS];
  bool is_new = *slot != reading;
  *slot = reading;
  return is_new;
}

/* ---- Variables ---- */

/* Whether the scalar could equal the constant that it is compared with there. */
static fit_t judge_mention(lua_State *lua, const object_t *scalar, const char *path,
                           mention_t mention, problem_t *message) {
  int top = lua_gettop(lua);
  problem_t why = {"is a pointer, which reads as nil when it is null"};
  fit_t fit = FIT_POSSIBLE;
  if (mention_push_compared(lua, mention)) {
    bool is_null = lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == 0;
    fit =
        scalar->type->kind == TYPE_POINTER && is_null ? FIT_NEVER : view_fit(lua, scalar, -1, &why);
  }
  if (fit != FIT_POSSIBLE) {
    buffer_t *text = script_text(lua);
    script_describe(lua, -1, text);
    problem_set(message, "%s can never equal %s: it %s", path, buffer_text(text), why.message);
  }
  if (scalar->type->kind == TYPE_ENUM && mention_push_compared_name(lua, mention) &&
      type_enum_value(scalar->type, lua_tostring(lua, -1), &(int64_t){0}, &why)) {
    const char *name = lua_tostring(lua, -1);
    problem_set(message,
                "%s can never equal the number game.vars.%s: it reads as a name, so write \"%s\"",
                path, name, name);
    fit = FIT_NEVER;
  }
  lua_settop(lua, top);
  return fit;
}

static void check_only_mention(lua_State *lua, const type_t *type, const char *path,
                               mention_t mention) {
  if (type->kind != TYPE_BOOL && type->kind != TYPE_POINTER && mention_is_condition(mention))
    script_warn(lua, "%s is not a bool, so it always counts as true, even when 0; compare it",
                path);
  else if (type->kind == TYPE_INTEGER && !type->is_signed && mention_is_checked_for_sign(mention))
    script_warn(
        lua, "%s is unsigned, so it is never below 0; to see it wrap, check its upper bound", path);
}

/* After `local mode = game.vars.mode`, the comparisons of `mode` up to where it may be set again.
 */
static void follow_local(lua_State *lua, const object_t *scalar, const char *path, place_t place) {
  mention_t mention = mention_find(source_block(lua, place), place.line, path);
  if (!mention.name || !token_is(mention.first - 1, "=") || !token_is(mention.first - 3, "local") ||
      mention.last[1].kind == TOKEN_SYMBOL || token_is(mention.last + 1, "and or"))
    return;
  for (const token_t *at = mention.last + 1; at->kind != TOKEN_END; at++) {
    if (!tokens_are_one_name(at, mention.first - 2) || token_is(at - 1, ". :")) continue;
    if (token_is(at + 1, "= , ) in") && !token_is(at - 1, "== ~=") && !token_is(at - 2, "expect"))
      return;
    problem_t message;
    if (judge_mention(lua, scalar, path, (mention_t){at, at, at}, &message) == FIT_NEVER)
      script_warn_at(lua, (place_t){place.file, at->line}, message.message, "%s", message.message);
  }
}

/* A line that mentions the name twice may mean another table by one of them, or try both forms, as
 * in `x == 1 or x == true`. So it is a mistake only if every mention is. */
static void look_at_line(lua_State *lua, const object_t *scalar, const char *path) {
  place_t place = place_innermost(lua);
  const token_t *line = source_line(lua, place);
  /* Lua counts a reading as part of the line that has the operator after it. */
  mention_t first =
      token_is(line, "== ~=") ? mention_find(line - 1, line[-1].line, path) : (mention_t){0};
  if (!first.name) first = mention_find(line, place.line, path);
  fit_t least = FIT_NEVER, most = FIT_POSSIBLE;
  bool is_one_variable = true;
  problem_t message;
  int count = 0;
  for (mention_t it = first; it.name; it = mention_find(it.name + 1, place.line, path), count++) {
    fit_t fit = judge_mention(lua, scalar, path, it, &message);
    if (fit > most) most = fit;
    if (fit < least) least = fit;
    is_one_variable &= tokens_are_one_name(it.name - 2, first.name - 2);
  }
  bool is_enum = scalar->type->kind == TYPE_ENUM;
  if (count > 0 && least == FIT_NEVER) script_mistake(lua, "%s", message.message);
  if (most != FIT_POSSIBLE && (count == 1 || (is_one_variable && is_enum)))
    script_warn(lua, "%s", message.message);
  if (count != 1) return;
  check_only_mention(lua, scalar->type, path, first);
  if ((is_enum || scalar->type->kind == TYPE_BOOL) && token_is(first.first - 3, "local"))
    follow_local(lua, scalar, path, place);
}

void uses_note_reading(lua_State *lua) {
  const object_t *scalar = &((view_t *)lua_touserdata(lua, -2))->object;
  if (scenario_of(lua)->is_bug_build) return;
  if (is_new_reading(lua, scalar->address << 3 | scalar->bit_offset))
    look_at_line(lua, scalar, view_path(lua, -2));
  lua_pushvalue(lua, -2);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_view_key);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_value_key);
}

/* A loop that looks for a view among several meets it too, and another before or after. */
void uses_note_view(lua_State *lua) {
  int top = lua_gettop(lua);
  view_t *view = lua_touserdata(lua, top);
  const char *path = view_path(lua, top);
  if (strchr(path, '[') || !(is_new_reading(lua, ~view->object.address) || view->is_doubted))
    return;
  place_t place = place_innermost(lua);
  mention_t mention = mention_find(source_line(lua, place), place.line, path);
  while (mention.name && !mention_push_compared_variable(lua, mention))
    mention = mention_find(mention.name + 1, place.line, path);
  if (mention.name && lua_isnil(lua, -1)) {
    view->is_doubted = true; /* The line may be about to set that variable. */
  } else if (mention.name) {
    view->is_doubted = lua_rawequal(lua, -1, top);
    const char *key = lua_pushfstring(lua, "== %d %s", place.line, path);
    if (view->is_doubted)
      script_warn_at(lua, place, key,
                     "both sides are the live %s, so they are always equal; keep what it held "
                     "earlier with game:copy, and compare with expect",
                     path);
    else
      script_withdraw_warning(lua, key, true);
  }
  lua_settop(lua, top);
}

void uses_push_source(lua_State *lua, int index) {
  index = lua_absindex(lua, index);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &last_value_key);
  bool is_last = lua_rawequal(lua, -1, index);
  lua_pop(lua, 1);
  if (is_last)
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &last_view_key);
  else
    lua_pushnil(lua);
}

bool uses_is_argument(lua_State *lua, int view, place_t place, const char *calls) {
  const char *path = view_path(lua, view);
  mention_t it = mention_find(source_line(lua, place), place.line, path);
  while (it.name && !mention_is_argument(it, calls))
    it = mention_find(it.name + 1, place.line, path);
  return it.name;
}

/* ---- The API's own fields and methods ---- */

/* The line's only mention of the name, unless the line has been looked at for it already. */
static mention_t find_only_mention(lua_State *lua, const char *name, bool is_result) {
  if (!is_new_reading(lua, (uint32_t)random_hash(is_result, name, strlen(name))))
    return (mention_t){0};
  place_t place = place_innermost(lua);
  mention_t first = mention_find(source_line(lua, place), place.line, name);
  return first.name && !mention_find(first.name + 1, place.line, name).name ? first
                                                                            : (mention_t){0};
}

void uses_check_result(lua_State *lua, const char *name, result_kind_t kind) {
  static const char *const kinds[] = {[GIVES_BOOLEAN] = "true or false",
                                      [GIVES_NUMBER] = "a number",
                                      [GIVES_NUMBER_OR_NIL] = "a number above 0, or nil",
                                      [GIVES_SCREEN] = "a screen; see :matches(png)"};
  int top = lua_gettop(lua);
  mention_t mention = find_only_mention(lua, name, true);
  if (mention.name && mention_push_compared(lua, mention)) {
    bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
    if (!(kind == GIVES_BOOLEAN         ? lua_isboolean(lua, -1)
          : kind == GIVES_NUMBER_OR_NIL ? is_number && lua_tonumber(lua, -1) > 0
                                        : is_number && kind == GIVES_NUMBER)) {
      buffer_t *text = script_text(lua);
      script_describe(lua, -1, text);
      script_mistake(lua, "%s can never equal %s: it is %s", name, buffer_text(text), kinds[kind]);
    }
  }
  if (mention.name && kind == GIVES_NUMBER && mention_is_condition(mention))
    script_warn(lua, "%s is a number, so it always counts as true, even when 0; compare it", name);
  lua_settop(lua, top);
}

void uses_check_called(lua_State *lua, const char *method) {
  int top = lua_gettop(lua);
  mention_t mention = find_only_mention(lua, method, false);
  if (mention.name && mention.last == mention.name &&
      (mention_push_compared(lua, mention) || mention_is_condition(mention)))
    script_mistake(lua, "%s is a method, and was not called; write :%s()", method, method);
  lua_settop(lua, top);
}
