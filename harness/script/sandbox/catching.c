/* `pcall`, `xpcall` and `coroutine.resume`, which may catch an error but not hide a mistake; and
 * `error` and `assert`, whose errors are the script's own. */
#include "script/runtime/source.h"
#include "script/sandbox/internal.h"

/* As in `local ok, why = pcall(...)`, where the rest of the block names neither. */
static bool has_unused_results(lua_State *lua, place_t place, const char *catcher) {
  const token_t *call = source_find_call(source_block(lua, place), catcher);
  const token_t *equals = call ? source_expression_start(call) - 1 : NULL, *first = equals;
  if (!call || !token_is(equals, "=")) return false;
  while (token_is(first, "= ,") && first[-1].kind == TOKEN_NAME) first -= 2;
  if (!token_is(first, "local")) return false;
  for (const token_t *at = token_partner(call + 1); at->kind != TOKEN_END; at++)
    for (const token_t *name = first + 1; name < equals; name += 2)
      if (tokens_are_one_name(at, name)) return false;
  return true;
}

static bool holds_a_check(const token_t *open) {
  for (const token_t *at = open, *close = token_partner(open); at < close; at++)
    if (token_is(at, "expect assert always budget run_until")) return true;
  return false;
}

/* The error is on top of the stack. `expect` withdraws the warning if it is given the message. */
static void judge_caught(lua_State *lua, const char *catcher) {
  raised_t raised = script_take_raised(lua);
  if (script_has_ended(lua) || raised == RAISED_BY_ERROR) return;
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  place_t place = place_innermost(lua);
  const token_t *call = source_find_call(source_line(lua, place), catcher);
  const token_t *other = call ? source_find_call(call + 1, catcher) : NULL;
  bool is_ignored = call && source_is_statement(call) && (!other || source_is_statement(other));
  bool hides_a_check = call && raised != RAISED_BY_ASSERT && holds_a_check(call + 1);
  is_ignored = is_ignored || (!other && has_unused_results(lua, place, catcher));
  if (!is_ignored && !hides_a_check && raised != RAISED_FOR_MISTAKE) return;

  /* A handler may have turned it into anything. */
  const char *error = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "(no message)";
  const char *message = place_from_message(lua, error, &place);
  if (is_ignored && raised == RAISED_FOR_MISTAKE)
    script_end(
        lua, RESULT_ERROR, place,
        lua_pushfstring(lua, "%s\n%s cannot hide a mistake in the script", message, catcher));
  script_warn_at(lua, place, error, "%s hid an error, so what came after it did not run: %s",
                 catcher, message);
}

/* The stack holds any handler, then true, and then the results or the error. */
static int finish_call(lua_State *lua, int status, lua_KContext handlers) {
  if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - (int)handlers;
  judge_caught(lua, handlers ? "xpcall" : "pcall");
  lua_pushboolean(lua, false);
  lua_insert(lua, -2);
  return 2;
}

static int call_catching(lua_State *lua, int handlers) {
  lua_pushboolean(lua, true);
  lua_insert(lua, handlers + 1);
  int arguments = lua_gettop(lua) - handlers - 2;
  return finish_call(lua, lua_pcallk(lua, arguments, LUA_MULTRET, handlers, handlers, finish_call),
                     handlers);
}

static int call_protected(lua_State *lua) {
  luaL_checkany(lua, 1);
  return call_catching(lua, 0);
}

/* Lua would run a handler without counting its instructions. */
static int handle_unless_ended(lua_State *lua) {
  if (script_has_ended(lua)) return 1;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  return 1;
}

static int call_with_handler(lua_State *lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_pushcclosure(lua, handle_unless_ended, 1);
  lua_remove(lua, 2);
  lua_insert(lua, 1);
  return call_catching(lua, 1);
}

static int resume(lua_State *lua) {
  int count = sandbox_call_original(lua);
  if (!lua_toboolean(lua, -count)) judge_caught(lua, "resume");
  return count;
}

static int raise_own(lua_State *lua) {
  script_set_raised(lua, RAISED_BY_ERROR);
  return sandbox_call_original(lua);
}

static int counted_assert(lua_State *lua) {
  if (scenario_is_running(lua)) scenario_count_assertion(lua);
  if (!lua_toboolean(lua, 1)) script_set_raised(lua, RAISED_BY_ASSERT);
  return sandbox_call_original(lua);
}

void catching_open(lua_State *lua) {
  lua_register(lua, "pcall", call_protected);
  lua_register(lua, "xpcall", call_with_handler);
  sandbox_replace(lua, "coroutine", "resume", resume);
  sandbox_replace(lua, "_G", "error", raise_own);
  sandbox_replace(lua, "_G", "assert", counted_assert);
}
