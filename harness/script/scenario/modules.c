/* The list of every group of calls. */
#include "script/calls/expect.h"
#include "script/scenario/internal.h"

#define MODULES(X)                                                                                 \
  X(baseline)                                                                                      \
  X(board)                                                                                         \
  X(expect)                                                                                        \
  X(explore)                                                                                       \
  X(goldens)                                                                                       \
  X(inputs)                                                                                        \
  X(matchers)                                                                                      \
  X(measure)                                                                                       \
  X(memo)                                                                                          \
  X(memory)                                                                                        \
  X(rules)                                                                                         \
  X(running)                                                                                       \
  X(screen)                                                                                        \
  X(snapshots)                                                                                     \
  X(watching)

#define DECLARE(name) extern const script_module_t name##_module;
#define LIST(name) &name##_module,

MODULES(DECLARE)

static const script_module_t *const modules[] = {MODULES(LIST) NULL};

void modules_open(lua_State *lua) {
  for (const script_module_t *const *module = modules; *module; module++) {
    runtime_add_module(lua, *module);
    class_add(lua, EXPECTATION_CLASS, (*module)->matchers, NULL);
  }
}

void modules_finish(lua_State *lua) {
  for (const script_module_t *const *module = modules; *module; module++)
    if ((*module)->finish) (*module)->finish(lua);
}
