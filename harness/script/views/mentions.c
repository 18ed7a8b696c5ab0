#include "script/views/mentions.h"

#include <string.h>

/* Operators that take their operands before a comparison does. */
#define TIGHT_OPERATORS "+ - * / // % ^ .. & | ~ << >> #"
#define COMPARISONS "== ~= < > <= >="

/* The last token of the mention that has this one as its name; or NULL. */
static const token_t *match(const token_t *token, const char *path) {
  if (token->kind == TOKEN_STRING)
    return token_is(token - 1, "[") && token_is(token + 1, "]") &&
                   token->size == strlen(path) + 2 &&
                   memcmp(token->start + 1, path, token->size - 2) == 0
               ? token + 1
               : NULL;
  const char *name = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
  if (token->kind != TOKEN_NAME || !token_is(token - 1, ". :") ||
      token->size != strcspn(name, "[") || memcmp(name, token->start, token->size) != 0)
    return NULL;
  if (token_is(token - 1, ":")) return token_is(token + 1, "(") ? token_partner(token + 1) : NULL;
  for (const char *index = name; (index = strchr(index + 1, '[')); token = token_partner(token + 1))
    if (!token_is(token + 1, "[")) return NULL;
  return token;
}

mention_t mention_find(const token_t *from, int line, const char *path) {
  for (; *path && from->kind != TOKEN_END && from->line == line; from++) {
    const token_t *last = match(from, path);
    if (last && last->kind != TOKEN_END && !token_is(last + 1, "="))
      return (mention_t){source_expression_start(last), from, last};
  }
  return (mention_t){0};
}

static bool is_named(const token_t *name, const char *text) {
  return strlen(text) == name->size && memcmp(text, name->start, name->size) == 0;
}

/* The caller's local, upvalue or global; nil if it has none. The last local of a name hides others.
 */
static void push_variable(lua_State *lua, const token_t *name) {
  lua_Debug caller;
  lua_pushglobaltable(lua);
  lua_pushlstring(lua, name->start, name->size);
  lua_rawget(lua, -2);
  int value = lua_gettop(lua);
  if (!lua_getstack(lua, 1, &caller) || !lua_getinfo(lua, "f", &caller)) return;
  const char *found;
  for (int i = 1; (found = lua_getupvalue(lua, value + 1, i)); i++, lua_pop(lua, 1))
    if (is_named(name, found)) lua_copy(lua, -1, value);
  for (int i = 1; (found = lua_getlocal(lua, &caller, i)); i++, lua_pop(lua, 1))
    if (is_named(name, found)) lua_copy(lua, -1, value);
  lua_settop(lua, value);
}

static bool is_bare_name(const token_t *token) {
  return token->kind == TOKEN_NAME && !token_is(token - 1, ". : not " TIGHT_OPERATORS) &&
         !token_is(token + 1, ". [ ( : { " TIGHT_OPERATORS) && token[1].kind != TOKEN_STRING;
}

/* A name in capitals is taken for a constant. */
static bool push_named_constant(lua_State *lua, const token_t *name) {
  if (!is_bare_name(name) || name->size < 2 ||
      strspn(name->start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") < name->size)
    return false;
  push_variable(lua, name);
  return lua_isstring(lua, -1) || lua_isboolean(lua, -1);
}

/* From the tokens `first` to `last`. A string with an escape in it is left alone. */
static bool push_constant(lua_State *lua, const token_t *first, const token_t *last) {
  if (token_is(first - 1, TIGHT_OPERATORS " not") || token_is(last + 1, TIGHT_OPERATORS))
    return false;
  if (token_is(last, "true false")) {
    lua_pushboolean(lua, token_is(last, "true"));
    return true;
  }
  if (last->kind == TOKEN_STRING && *last->start != '[' && !memchr(last->start, '\\', last->size))
    return lua_pushlstring(lua, last->start + 1, last->size - 2);
  if (last->kind != TOKEN_NUMBER) return push_named_constant(lua, last);
  size_t size = (size_t)(last->start - first->start) + last->size;
  return lua_stringtonumber(lua, lua_pushlstring(lua, first->start, size));
}

bool mention_push_compared(lua_State *lua, mention_t mention) {
  const token_t *before = mention.first - 1, *after = mention.last + 1;
  if (token_is(before, TIGHT_OPERATORS " not") || token_is(after, TIGHT_OPERATORS " . [ ( :"))
    return false;
  if (token_is(after, "== ~="))
    return !token_is(before, COMPARISONS) &&
           push_constant(lua, after + 1, after + 1 + token_is(after + 1, "-"));
  return token_is(before, "== ~=") && !token_is(before - 2, COMPARISONS) &&
         !token_is(after, "< > <= >=") && push_constant(lua, before - 1, before - 1);
}

bool mention_push_compared_variable(lua_State *lua, mention_t mention) {
  const token_t *other =
      token_is(mention.last + 1, "== ~=") ? mention.last + 2
      : token_is(mention.first - 1, "== ~=") && !token_is(mention.last + 1, ". [ :")
          ? mention.first - 2
          : NULL;
  if (!other || !is_bare_name(other)) return false;
  push_variable(lua, other);
  return true;
}

bool mention_push_compared_name(lua_State *lua, mention_t mention) {
  const token_t *name = token_is(mention.first - 1, "== ~=") ? mention.first - 2 : NULL;
  if (token_is(mention.last + 1, "== ~="))
    for (name = mention.last + 2; name->kind == TOKEN_NAME && token_is(name + 1, ".");) name += 2;
  return name && name->kind == TOKEN_NAME && token_is(name - 1, ".") &&
         token_is(name - 2, "vars") && lua_pushlstring(lua, name->start, name->size);
}

bool mention_is_condition(mention_t mention) {
  const token_t *before = mention.first - 1, *after = mention.last + 1;
  if (token_is(before, "not")) return !token_is(after, ". [ ( :");
  if (token_is(before, "if elseif while")) return token_is(after, "then do and or");
  if (token_is(before, "and or")) return token_is(after, "then");
  return mention_is_argument(mention, "assert");
}

bool mention_is_checked_for_sign(mention_t mention) {
  const token_t *after = mention.last + 1;
  if (token_is(after, ">= <"))
    return token_is(after + 1, "0") && !token_is(after + 2, TIGHT_OPERATORS) &&
           !token_is(mention.first - 1, TIGHT_OPERATORS);
  if (!mention_is_argument(mention, "expect")) return false;
  const token_t *matcher = token_partner(mention.first - 1) + 2;
  return token_is(matcher, "at_least") && token_is(matcher + 2, "0") &&
         token_is(matcher + 3, ")") && !token_is(matcher + 4, ":");
}

bool mention_is_argument(mention_t mention, const char *calls) {
  return token_is(mention.first - 1, "(") && token_is(mention.first - 2, calls) &&
         token_is(mention.last + 1, ") ,");
}
