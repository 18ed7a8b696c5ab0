/* Finds scenarios and runs them. Scripts, even their top level, only ever run in workers.
 *
 *   paths ──▶ plan_make ──▶ runner_run ──▶ suite, coverage
 *
 * A scenario's number and result do not depend on the number of jobs or shards. */
#pragma once

#include "base/text_set.h"
#include "game/measure/coverage.h"
#include "os/pool.h"
#include "script/scenario/script.h"
#include "suite/result/suite.h"

typedef struct {
  char *const *paths;
  size_t path_count;
  const char *filter;      /* Part of a scenario's name, or NULL. */
  script_options_t script; /* Without its hooks. `reports` must be set. */
  bool trace_all;          /* Passing scenarios too. */
  size_t jobs;
  double stall_seconds;
  /* Unless NULL, this runs the scenarios in place of worker_role, and first gets `role_setup`. */
  const pool_role_t *role;
  buffer_t role_setup;
} runner_options_t;

/* A scenario; or, with no name, a file that could not be listed. */
typedef struct {
  const char *file, *name;
  const char *problem; /* Why the file does not load, if that is known. */
  size_t index;        /* In its file. */
  int line;
} plan_entry_t;

/* A worker's answer about one script. */
typedef struct {
  enum { LISTING_AWAITED, LISTING_NAMES, LISTING_PROBLEM } kind;
  buffer_t text;
} plan_listing_t;

/* Start from `plan_t plan = {0}`, and free it whatever happens. */
typedef struct {
  texts_t scripts;
  plan_listing_t *listings; /* One for each script. */
  plan_entry_t *entries;    /* Those that pass the filter; an entry's number is its index and 1. */
  size_t count, capacity;
  text_set_t inputs; /* Every file that a script has named so far. */
  texts_t warnings;  /* Of scripts and folders with no scenario. */
} plan_t;

/* Finds the named files, and the .lua files in and below the named folders in order of name,
 * leaving out those whose names start with '_' or '.'. A file reached twice counts once. */
bool paths_find_scripts(char *const *named, size_t count, texts_t *scripts, problem_t *problem);

/* Fails if there is nothing to run. A script that does not load is an entry, not a failure. */
bool plan_make(plan_t *plan, const runner_options_t *options, problem_t *problem);
void plan_free(plan_t *plan);
/* Its last step: fails or warns where a script or a named folder has no scenario. */
bool plan_check_paths(plan_t *plan, const runner_options_t *options, problem_t *problem);

/* Fills a zeroed result with what is known before running: which scenario it is, and for a script
 * that did not load, why. */
void plan_describe(const plan_entry_t *entry, uint64_t number, result_t *result);

/* Sets the suite's total and fingerprint. Its options must be set already. */
void plan_label_suite(const plan_t *plan, suite_t *suite);

typedef struct {
  void *context;
  /* Called in order of number, whatever the order of finishing. */
  void (*on_result)(void *context, const result_t *result);
  void (*on_progress)(void *context, uint64_t done, uint64_t all);
} runner_listener_t;

/* Gives every scenario of the suite's shard a result, also after an interruption. `coverage` is
 * added to if the suite has coverage. */
bool runner_run(plan_t *plan, const runner_options_t *options, const runner_listener_t *listener,
                suite_t *suite, coverage_t *coverage, problem_t *problem);
