/* Every part of the Lua API. */
#include "script/runtime/internal.h"

#define MODULES(X)                                                                                 \
  X(baseline)                                                                                      \
  X(board)                                                                                         \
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

void modules_open(lua_State *lua) {
  static const script_module_t *const modules[] = {MODULES(LIST) NULL};
  game_open(lua);
  expect_open(lua);
  for (const script_module_t *const *module = modules; *module; module++) {
    class_add(lua, GAME_CLASS, (*module)->methods, (*module)->fields);
    class_add(lua, EXPECTATION_CLASS, (*module)->matchers, NULL);
    if ((*module)->open) (*module)->open(lua);
  }
}
