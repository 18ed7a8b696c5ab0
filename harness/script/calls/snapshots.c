/* `game:save` and `game:restore`. */
#include "script/calls/shared.h"

enum { STEPS_PER_COPY = 200 };

typedef struct {
  jig_snapshot_t *machine;
  buffer_t memo;
} snapshot_t;

static void release_snapshot(void *contents) {
  snapshot_t *snapshot = contents;
  if (snapshot->machine) jig_snapshot_free(snapshot->machine);
  buffer_free(&snapshot->memo);
}

static const resource_kind_t SNAPSHOT = {"snapshot", sizeof(snapshot_t), release_snapshot};

static int save(lua_State *lua) {
  jig_t *jig = scenario_check_driver(lua)->jig;
  snapshot_t *snapshot = resource_push(lua, &SNAPSHOT);
  memo_save(lua, &snapshot->memo);
  snapshot->machine = jig_save(jig);
  if (!snapshot->machine) script_error(lua, "out of memory");
  resource_charge(lua, snapshot, jig_snapshot_size(snapshot->machine) + snapshot->memo.capacity);
  script_spend(lua, STEPS_PER_COPY);
  return 1;
}

static int restore(lua_State *lua) {
  jig_t *jig = scenario_check_driver(lua)->jig;
  const snapshot_t *snapshot = resource_test(lua, 2, &SNAPSHOT);
  stopping_check(lua, false);
  if (!snapshot || !jig_restore(jig, snapshot->machine))
    script_refuse(lua, 2, "what is restored", "a snapshot from game:save()");
  memo_restore(lua, snapshot->memo.data, snapshot->memo.size);
  scenario_of(lua)->moves++;
  script_spend(lua, STEPS_PER_COPY);
  return 0;
}

static const luaL_Reg methods[] = {{"save()", save}, {"restore(snapshot)", restore}, {NULL, NULL}};

const script_module_t snapshots_module = {.methods = methods};
