/* The part of the runner that lives in a worker process, and the messages that it takes and gives.
 */
#pragma once

#include "suite/runner/runner.h"

typedef enum {
  REPLY_INPUT,    /* A path that a script named. */
  REPLY_NAMES,    /* A message with the line and the name of each scenario. */
  REPLY_PROBLEM,  /* Why the script does not load. */
  REPLY_COVERAGE, /* One scenario's, as LCOV. */
  REPLY_RESULT,   /* A record. */
} reply_t;

/* A worker's setup is the options and then each task. A task whose number is 0 lists its file. */
void worker_pack_options(buffer_t *setup, const runner_options_t *options, const suite_t *suite);
void worker_pack_task(buffer_t *setup, uint64_t number, plan_entry_t entry);

extern const pool_role_t worker_role;

/* The body of that role, for another that wants to see each game as it failed. To stay there for
 * long, `on_failure` must keep up the heartbeat. */
typedef void worker_on_failure_t(void *context, const result_t *scenario, const script_run_t *run,
                                 heartbeat_t heartbeat);
void worker_serve(pool_link_t *link, message_t *setup, worker_on_failure_t *on_failure,
                  void *context);
