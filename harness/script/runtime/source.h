/* The script's own text, as tokens.
 *
 * Lua tells a function its arguments, but not how the call was written or what becomes of its
 * result. That is read from the line that is running, to tell a mistake from an idiom. */
#pragma once

#include "formats/lua_tokens.h"
#include "script/runtime/runtime.h"

/* The first token of the line. The array holds the line before it, and the rest of any statement
 * that begins on it, with at least SOURCE_MARGIN of TOKEN_END on each side. It lasts until the next
 * call. A line that cannot be found has only TOKEN_END. */
enum { SOURCE_MARGIN = 8 };
const token_t *source_line(lua_State *lua, place_t place);
/* The same, but it goes on to the end of the block that holds the line. */
const token_t *source_block(lua_State *lua, place_t place);

/* The next call of that name from `from` on, as the token of the name; or NULL. */
const token_t *source_find_call(const token_t *from, const char *name);
/* The first token of the expression that ends with `last`, such as `game` in `game.vars.a[1].x`. */
const token_t *source_expression_start(const token_t *last);
/* Whether the call of that name throws its results away. */
bool source_is_statement(const token_t *name);
