#include "script/views/uses.h"

#include <string.h>

#include "base/random.h"
#include "script/runtime/source.h"

/* Operators that take their operands before a comparison does. */
#define TIGHT_OPERATORS "+ - * / // % ^ .. & | ~ << >> #"

/* In the registry. */
static const char last_view_key, last_value_key, looked_at_key;

enum { LOOKED_AT_SLOTS = 64 };

/* Whether the token is the last name in the path, as `x` is in `hero.x`. */
static bool is_mention(const token_t *token, const char *path) {
  size_t size = strlen(path);
  if (token->kind != TOKEN_NAME || !token_is(token - 1, ".") || token->size > size) return false;
  const char *name = path + size - token->size;
  return memcmp(name, token->start, token->size) == 0 && (name == path || name[-1] == '.');
}

static const token_t *next_mention(const token_t *from, int line, const char *path) {
  for (; from->kind != TOKEN_END && from->line == line; from++)
    if (is_mention(from, path) && !token_is(from + 1, "=")) return from;
  return NULL;
}

/* Pushes a number, a boolean or a string with no escapes, from tokens `first` to `last`. */
static bool push_constant(lua_State *lua, const token_t *first, const token_t *last) {
  if (token_is(first - 1, TIGHT_OPERATORS " not") || token_is(last + 1, TIGHT_OPERATORS))
    return false;
  if (token_is(last, "true false")) {
    lua_pushboolean(lua, token_is(last, "true"));
    return true;
  }
  if (last->kind == TOKEN_STRING && *last->start != '[' && !memchr(last->start, '\\', last->size))
    return lua_pushlstring(lua, last->start + 1, last->size - 2);
  size_t size = (size_t)(last->start - first->start) + last->size;
  return last->kind == TOKEN_NUMBER &&
         lua_stringtonumber(lua, lua_pushlstring(lua, first->start, size));
}

/* Pushes the constant that the expression from `first` to `last` is compared with. */
static bool push_other_side(lua_State *lua, const token_t *first, const token_t *last) {
  if (token_is(first - 1, TIGHT_OPERATORS " not") || token_is(last + 1, TIGHT_OPERATORS " . [ ( :"))
    return false;
  if (token_is(last + 1, "== ~="))
    return !token_is(first - 1, "== ~= < > <= >=") &&
           push_constant(lua, last + 2, last + 2 + token_is(last + 2, "-"));
  return token_is(first - 1, "== ~=") && !token_is(first - 3, "== ~= < > <= >=") &&
         push_constant(lua, first - 2, first - 2);
}

static bool is_condition(const token_t *first, const token_t *last) {
  if (token_is(first - 1, "not")) return true;
  if (token_is(first - 1, "if elseif while")) return token_is(last + 1, "then do and or");
  if (token_is(first - 1, "and or")) return token_is(last + 1, "then");
  return token_is(first - 1, "(") && token_is(first - 2, "assert") && token_is(last + 1, ") ,");
}

static bool is_checked_for_sign(const token_t *first, const token_t *last) {
  if (token_is(first - 1, TIGHT_OPERATORS)) return false;
  if (token_is(last + 1, ">= <"))
    return token_is(last + 2, "0") && !token_is(last + 3, TIGHT_OPERATORS);
  if (!token_is(first - 2, "expect") || !token_is(last + 1, ") ,")) return false;
  const token_t *matcher = token_partner(first - 1) + 2;
  return token_is(matcher, "at_least") && token_is(matcher + 2, "0") &&
         token_is(matcher + 3, ")") && !token_is(matcher + 4, ":");
}

/* For the only mention on its line. */
static void check_numeric_use(lua_State *lua, const type_t *type, const char *path,
                              const token_t *last) {
  const token_t *first = source_expression_start(last);
  if (type->kind != TYPE_BOOL && is_condition(first, last))
    script_warn(lua, "%s is not a bool, so it always counts as true, even when 0; compare it",
                path);
  else if (type->kind == TYPE_INTEGER && !type->is_signed && is_checked_for_sign(first, last))
    script_warn(
        lua, "%s is unsigned, so it is never below 0; to see it wrap, check its upper bound", path);
}

/* A line that mentions the name twice may mean another table by one of them, or try both forms, as
 * in `x == 1 or x == true`. So it is a mistake only if every mention is. */
static void look_at_line(lua_State *lua, const object_t *scalar, const char *path) {
  place_t place = place_innermost(lua);
  const token_t *first = next_mention(source_line(lua, place), place.line, path);
  fit_t least = FIT_NEVER, most = FIT_POSSIBLE;
  bool is_one_variable = true;
  problem_t why, worst;
  int top = lua_gettop(lua), count = 0;
  for (const token_t *at = first; at; at = next_mention(at + 1, place.line, path), count++) {
    bool is_compared = push_other_side(lua, source_expression_start(at), at);
    fit_t fit = is_compared ? view_fit(lua, scalar, -1, &why) : FIT_POSSIBLE;
    if (fit > most) {
      buffer_t *text = script_text(lua);
      script_describe(lua, -1, text);
      problem_set(&worst, "%s can never equal %s: it %s", path, buffer_text(text), why.message);
      most = fit;
    }
    if (fit < least) least = fit;
    is_one_variable &= at[-2].size == first[-2].size && at[-2].kind == TOKEN_NAME &&
                       memcmp(at[-2].start, first[-2].start, at[-2].size) == 0;
    lua_settop(lua, top);
  }
  if (count == 1) check_numeric_use(lua, scalar->type, path, first);
  if (most == FIT_POSSIBLE) return;
  if (least == FIT_NEVER) script_mistake(lua, "%s", worst.message);
  if (count == 1 || (is_one_variable && scalar->type->kind == TYPE_ENUM))
    script_warn(lua, "%s", worst.message);
}

/* Whether this is the first reading of the object at the present line, as far as is remembered. */
static bool is_new_reading(lua_State *lua, const object_t *scalar) {
  lua_Debug caller;
  if (!lua_getstack(lua, 1, &caller) || !lua_getinfo(lua, "l", &caller)) return false;
  uint64_t *looked_at = scenario_state(lua, &looked_at_key, LOOKED_AT_SLOTS * sizeof *looked_at);
  uint64_t reading = (uint64_t)caller.currentline << 32 | scalar->address << 3 | scalar->bit_offset;
  uint64_t *slot = &looked_at[random_mix(reading) % LOOKED_AT_SLOTS];
  bool is_new = *slot != reading;
  *slot = reading;
  return is_new;
}

void uses_note_reading(lua_State *lua) {
  const view_t *view = lua_touserdata(lua, -2);
  if (scenario_of(lua)->is_bug_build) return;
  if (is_new_reading(lua, &view->object)) look_at_line(lua, &view->object, view_path(lua, -2));
  lua_pushvalue(lua, -2);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_view_key);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_value_key);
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
  const token_t *at = source_line(lua, place);
  const char *path = view_path(lua, view);
  bool is_element = path[strlen(path) - 1] == ']';
  for (; (at = source_find_call(at, calls)); at++) {
    const token_t *end = at + 2;
    while (end->kind != TOKEN_END && !token_is(end, ") ,")) end = token_partner(end) + 1;
    if (source_expression_start(end - 1) == at + 2 &&
        (is_element ? token_is(end - 1, "]") : is_mention(end - 1, path)))
      return true;
  }
  return false;
}

void uses_check_called(lua_State *lua, const char *method) {
  if (!is_new_reading(lua, &(object_t){0})) return;
  place_t place = place_innermost(lua);
  for (const token_t *at = source_line(lua, place); (at = next_mention(at, place.line, method));
       at++) {
    const token_t *first = source_expression_start(at);
    if (token_is(at - 2, "screen") && (push_other_side(lua, first, at) || is_condition(first, at)))
      script_mistake(lua, "%s is a method, and was not called; write :%s()", method, method);
  }
}
