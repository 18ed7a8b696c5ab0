/* The list of every group of calls. */
#include "script/calls/expect.h"
#include "script/scenario/internal.h"

extern const script_module_t baseline_module, board_module, body_module, body_check_module,
    body_feel_module, calling_module, flash_save_module, reset_module, text_module, figures_module,
    diff_module, expect_module, explore_module, goldens_module, inputs_module, matchers_module,
    measure_module, memo_module, memory_module, rules_module, running_module, screen_module,
    snapshots_module, watching_module;

static const script_module_t *const modules[] = {
    &baseline_module, &board_module,      &body_module,      &body_check_module, &body_feel_module,
    &calling_module,  &flash_save_module, &reset_module,     &text_module,       &figures_module,
    &diff_module,     &expect_module,     &explore_module,   &goldens_module,    &inputs_module,
    &matchers_module, &measure_module,    &memo_module,      &memory_module,     &rules_module,
    &running_module,  &screen_module,     &snapshots_module, &watching_module,   NULL};

void modules_open(lua_State *lua) {
  for (const script_module_t *const *module = modules; *module; module++) {
    runtime_add_module(lua, *module);
    class_define(lua, EXPECTATION_CLASS, NULL, (*module)->matchers, NULL);
  }
}

void modules_finish(lua_State *lua) {
  for (const script_module_t *const *module = modules; *module; module++)
    if ((*module)->finish) (*module)->finish(lua);
}
