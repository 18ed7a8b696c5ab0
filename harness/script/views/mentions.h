/* Where a line of the script names a variable of the game, and what it does with the value there.
 */
#pragma once

#include "script/runtime/source.h"

/* The tokens of `game.vars.rooms[i]`, for the path "rooms[2]". `name` is `rooms`. */
typedef struct {
  const token_t *first, *name, *last;
} mention_t;

/* The next place, from `from` to the end of the line, that reads the path or calls it as a method.
 * Only its last name is compared, since the rest may be in a local. `name` is NULL if there is
 * none. */
mention_t mention_find(const token_t *from, int line, const char *path);

/* Pushes the number, boolean or string that it is compared with by `==` or `~=`, if there is one.
 */
bool mention_push_compared(lua_State *lua, mention_t mention);
/* The same for the value of a variable of the script that it is compared with. */
bool mention_push_compared_variable(lua_State *lua, mention_t mention);
/* Pushes `NAME` if it is compared with `game.vars.NAME`, and nothing more. */
bool mention_push_compared_name(lua_State *lua, mention_t mention);
/* Whether it stands alone as a condition, or is asserted. */
bool mention_is_condition(mention_t mention);
/* Whether all that is asked is if it is below 0. */
bool mention_is_checked_for_sign(mention_t mention);
/* Whether it is the whole first argument of one of the calls, whose names are parted by spaces. */
bool mention_is_argument(mention_t mention, const char *calls);
