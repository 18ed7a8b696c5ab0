/* --gdb PORT, for `run` and for `test`. */
#pragma once

#include "front/cli/command.h"
#include "front/gdb/gdb.h"
#include "script/scenario/script.h"

/* Leaves `*gdb` NULL, and succeeds, if the option was not given. */
bool debug_listen(gdb_t **gdb, const arguments_t *arguments, problem_t *problem);

/* Says how to attach, and waits until a debugger has. */
bool debug_await(gdb_t *gdb, jig_t *jig, gdb_pulse_t pulse, problem_t *problem);

/* A runner's on_failure, whose context is the address of a gdb_t pointer. */
void debug_failure(void *context, const result_t *scenario, const script_run_t *run,
                   void (*beat)(void *), void *beat_context);
