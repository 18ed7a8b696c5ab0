/* --gdb PORT, for `run` and for `test`. */
#pragma once

#include "front/cli/command.h"
#include "front/gdb/gdb.h"
#include "os/pool.h"

/* Leaves `*gdb` NULL, and succeeds, if the option was not given. */
bool debug_listen(gdb_t **gdb, const arguments_t *arguments, problem_t *problem);
/* Says how to attach, and waits until a debugger has. */
bool debug_await(gdb_t *gdb, jig_t *jig, heartbeat_t heartbeat, problem_t *problem);

/* A worker that pauses at each failure for a debugger. Its setup starts with a uint16_t port. */
extern const pool_role_t debug_role;
