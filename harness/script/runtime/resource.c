/* Userdata that hold memory from malloc. A run keeps a list of them, because the heap is rewound
 * without calling finalizers. */
#include <string.h>

#include "script/runtime/internal.h"

struct resource {
  resource_t *next, **link;
  const resource_kind_t *kind; /* NULL once released. */
  size_t charged;
};

static void release(running_t *running, resource_t *resource) {
  if (!resource->kind) return;
  resource->kind->release(resource + 1);
  resource->kind = NULL;
  running->resource_bytes -= resource->charged;
  *resource->link = resource->next;
  if (resource->next) resource->next->link = resource->link;
}

static int collect(lua_State *lua) {
  release(running_of(lua), lua_touserdata(lua, 1));
  return 0;
}

void resources_release(running_t *running) {
  while (running->resources) release(running, running->resources);
}

void *resource_push(lua_State *lua, const resource_kind_t *kind) {
  running_t *running = running_of(lua);
  resource_t *resource = lua_newuserdatauv(lua, sizeof *resource + kind->size, 1);
  memset(resource, 0, sizeof *resource + kind->size);
  class_define(lua, kind->name, NULL, NULL, NULL);
  luaL_getmetatable(lua, kind->name);
  lua_pushcfunction(lua, collect);
  lua_setfield(lua, -2, "__gc");
  lua_setmetatable(lua, -2);

  *resource = (resource_t){.next = running->resources, .link = &running->resources, .kind = kind};
  if (resource->next) resource->next->link = &resource->next;
  running->resources = resource;
  return resource + 1;
}

static void release_buffer(void *buffer) { buffer_free(buffer); }

buffer_t *resource_push_buffer(lua_State *lua) {
  static const resource_kind_t kind = {"buffer", sizeof(buffer_t), release_buffer};
  return resource_push(lua, &kind);
}

void *resource_test(lua_State *lua, int index, const resource_kind_t *kind) {
  resource_t *resource = luaL_testudata(lua, index, kind->name);
  return resource && resource->kind == kind ? resource + 1 : NULL;
}

void resource_charge(lua_State *lua, void *contents, size_t bytes) {
  const size_t limit = (size_t)HEAP_MIB << 20;
  running_t *running = running_of(lua);
  ((resource_t *)contents - 1)->charged += bytes;
  running->resource_bytes += bytes;
  lua_gc(lua, LUA_GCSTEP, (int)(bytes / 1024 + 1));
  if (running->resource_bytes > limit) lua_gc(lua, LUA_GCCOLLECT);
  if (running->resource_bytes > limit)
    script_error(lua, "out of memory: a script may keep %d MiB of snapshots and the like",
                 HEAP_MIB);
}
