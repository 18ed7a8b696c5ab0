/* Userdata that hold memory from malloc. A run keeps a list of them, because the heap is rewound
 * without calling finalizers. */
#include <string.h>

#include "script/runtime/internal.h"

struct owner {
  owner_t *next, **link;
  const owner_kind_t *kind; /* NULL once released. */
  size_t charged;
};

static void release(run_t *run, owner_t *owner) {
  if (!owner->kind) return;
  owner->kind->release(owner + 1);
  owner->kind = NULL;
  run->owned_bytes -= owner->charged;
  *owner->link = owner->next;
  if (owner->next) owner->next->link = owner->link;
}

static int collect(lua_State *lua) {
  release(script_of(lua)->run, lua_touserdata(lua, 1));
  return 0;
}

void owners_release(run_t *run) {
  while (run->owners) release(run, run->owners);
}

void *owner_push(lua_State *lua, const owner_kind_t *kind) {
  run_t *run = run_of(lua);
  owner_t *owner = lua_newuserdatauv(lua, sizeof *owner + kind->size, 1);
  memset(owner, 0, sizeof *owner + kind->size);
  if (luaL_getmetatable(lua, kind->name) == LUA_TNIL) {
    lua_pop(lua, 1);
    class_define(lua, kind->name, NULL);
    luaL_getmetatable(lua, kind->name);
  }
  lua_pushcfunction(lua, collect);
  lua_setfield(lua, -2, "__gc");
  lua_setmetatable(lua, -2);

  *owner = (owner_t){.next = run->owners, .link = &run->owners, .kind = kind};
  if (owner->next) owner->next->link = &owner->next;
  run->owners = owner;
  return owner + 1;
}

void *owner_test(lua_State *lua, int index, const owner_kind_t *kind) {
  owner_t *owner = luaL_testudata(lua, index, kind->name);
  return owner && owner->kind == kind ? owner + 1 : NULL;
}

void owner_charge(lua_State *lua, void *contents, size_t bytes) {
  const size_t limit = (size_t)HEAP_MIB << 20;
  run_t *run = run_of(lua);
  ((owner_t *)contents - 1)->charged += bytes;
  run->owned_bytes += bytes;
  lua_gc(lua, LUA_GCSTEP, (int)(bytes / 1024 + 1));
  if (run->owned_bytes > limit) lua_gc(lua, LUA_GCCOLLECT);
  if (run->owned_bytes > limit)
    script_error(lua, "out of memory: a script may keep %d MiB of snapshots and the like",
                 HEAP_MIB);
}
