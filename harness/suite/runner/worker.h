/* The part of the runner that lives in a worker process. */
#pragma once

#include "os/pool.h"
#include "suite/runner/runner.h"

typedef enum {
  REPLY_INPUT,    /* A path that a script named. */
  REPLY_NAMES,    /* For each scenario, its line as an int and then its name with a zero byte. */
  REPLY_PROBLEM,  /* Why the script does not load. */
  REPLY_COVERAGE, /* One scenario's, as LCOV. */
  REPLY_RESULT,   /* A record. */
} reply_t;

/* The parent sets the first three fields and leaves zeros in the rest. */
typedef struct {
  const plan_t *plan;
  const runner_options_t *options;
  bool wants_coverage;

  pool_link_t *link;
  script_session_t *session;
  script_t *script; /* Kept open for as long as tasks come from the same file. */
  size_t file;
  paths_t inputs_sent;
  probe_coverage_t *counts;

  const result_t *scenario; /* The one that is running. */
  size_t bug_builds_run;
} worker_t;

void worker_list(worker_t *worker, size_t file, pool_link_t *link);
void worker_run(worker_t *worker, uint64_t number, pool_link_t *link);
void worker_close(worker_t *worker);
