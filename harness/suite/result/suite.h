/* The results of a whole run of `ardujig test`.
 *
 * They arrive in any order and wait in a temporary file, so memory does not grow with them.
 * Reports read them back one at a time, in order of number. */
#pragma once

#include <stdio.h>

#include "script/runtime/result.h"

/* Where one result lies in the temporary file. */
typedef struct {
  uint64_t offset, size;
} suite_place_t;

/* Start from `suite_t suite = {0}`. */
typedef struct {
  uint64_t total;         /* Scenarios in all shards together. */
  uint64_t shard, shards; /* From 1; both are 0 for a whole suite. */
  buffer_t fingerprint;   /* Of the scenarios' names and the options: equal among shards. */
  buffer_t options;       /* What else it takes to repeat a scenario, as " --seed 3". */
  texts_t inputs;         /* Of a shard; see runner/inputs.h. */
  bool has_coverage;
  bool covers_libraries; /* Stored only as a part of the fingerprint. */
  uint64_t wall_us;

  uint64_t counts[RESULT_STATUS_COUNT];
  uint64_t caught; /* Bug builds. */
  uint64_t warned; /* Scenarios that did not fail, but have warnings. */

  FILE *spool;
  uint64_t spool_size;
  suite_place_t *places; /* By number less one. */
} suite_t;

/* Whether the scenario of that number belongs to this shard. */
static inline bool suite_owns(const suite_t *suite, uint64_t number) {
  return suite->shards == 0 || (number - 1) % suite->shards == suite->shard - 1;
}

/* Set `total` first. A number may be added only once. `line` is the result as record_write gave it,
 * if that is at hand, or NULL. */
bool suite_add(suite_t *suite, const result_t *result, const buffer_t *line, problem_t *problem);
bool suite_has(const suite_t *suite, uint64_t number);

/* Calls `visit` with each result that has been added, until it returns false. */
typedef bool suite_visit_t(void *context, const result_t *result, const buffer_t *line,
                           problem_t *problem);
bool suite_each(const suite_t *suite, suite_visit_t *visit, void *context, problem_t *problem);
/* The same for one. */
bool suite_visit(const suite_t *suite, uint64_t number, suite_visit_t *visit, void *context,
                 problem_t *problem);

/* The M of "N passed, M failed". A known bug that failed as it should is neither. */
uint64_t suite_failed(const suite_t *suite);

void suite_free(suite_t *suite);
