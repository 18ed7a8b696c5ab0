/* `game.vars` itself, which alone outlasts a change of firmware. */
#include "script/views/suspects.h"
#include "script/views/views.h"

#define ROOT_KEY "ardujig.vars"

void view_push_root(lua_State *lua) {
  if (lua_getfield(lua, LUA_REGISTRYINDEX, ROOT_KEY) != LUA_TNIL) return;
  lua_pushliteral(lua, "");
  view_push(lua, &(object_t){0});
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, ROOT_KEY);
}

view_t *view_check_current(lua_State *lua, int index) {
  view_t *view = lua_touserdata(lua, index);
  if (view->object.type && view->jig != scenario_of(lua)->jig)
    script_error(lua, "%s is of the firmware before game:reset; take it from game.vars again",
                 view_path(lua, index));
  return view;
}

void views_forget_game(lua_State *lua) {
  int top = lua_gettop(lua);
  view_push_root(lua);
  lua_pushnil(lua);
  lua_setiuservalue(lua, -2, VIEW_PARTS);
  lua_settop(lua, top);
  *readings_of(lua) = (readings_t){0};
  *suspects_of(lua) = (suspects_t){0};
}
