/* Compares two builds with several seeds at once, each in a worker process. */
#pragma once

#include "game/compare/comparison.h"
#include "os/pool.h"

/* Set the fields above the blank line, leave zeros in the rest, and free the outcome whatever
 * happens. */
typedef struct {
  comparison_t comparison; /* With no variables and no hooks. The seeds count up from its own. */
  size_t jobs;
  double stall_seconds;
  void (*on_progress)(void *context, uint64_t frames);
  void *context;

  comparison_outcome_t outcome;
  size_t jobs_done;
  uint64_t frames;
} parallel_comparison_t;

extern const pool_role_t parallel_comparison_role;

/* After an interrupt, the outcome is that of the jobs that were done. */
bool parallel_comparison_run(parallel_comparison_t *parallel, problem_t *problem);
