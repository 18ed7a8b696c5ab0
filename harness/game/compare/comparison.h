/* Searches for inputs on which two builds of a game part, and measures what each costs.
 *
 *   changed code ──▶ explore, with the old build as its twin ──▶ outcome ──▶ verdict.h
 *
 * As with any search, one comparison gives one outcome. */
#pragma once

#include "game/compare/pair.h"

typedef struct {
  const char *games[SIDES];
  game_options_t options;
  keys_t first_keys; /* Played first. They are compared too. */
  uint32_t ignored;  /* A set of part_t. */
  const twin_variable_t *variables;
  size_t variable_count;
  /* Only its buttons, depth, effort, shrinking, blindness and `on_progress` count. */
  explore_plan_t plan;
} comparison_t;

/* Each starts at power-on. */
typedef enum { ROUTE_PARTING, ROUTE_FURTHEST, ROUTE_SLOWEST, ROUTE_COUNT } route_t;

/* Start from zeros. */
typedef struct {
  uint64_t seed;
  bool has_parted;
  finding_t size; /* Of the part of ROUTE_PARTING after the first keys. It has no keys itself. */
  explore_tally_t tally;
  pair_usage_t usage;
  uint64_t shared_faults; /* Sequences that ended with a fault in both. */
  bool has_run[SIDES][FLASH_WORDS];
  keys_t routes[ROUTE_COUNT]; /* They must stay last, for parallel.c. */
} comparison_outcome_t;

/* Opens the two games with that seed. */
bool comparison_open(const comparison_t *comparison, uint64_t seed, pair_t *pair,
                     problem_t *problem);

/* Free the outcome whatever happens. */
bool comparison_search(const comparison_t *comparison, uint64_t seed, comparison_outcome_t *outcome,
                       problem_t *problem);
void comparison_outcome_free(comparison_outcome_t *outcome);

/* Adds the outcome of another seed, and frees it. The order makes no difference. */
void comparison_outcome_merge(comparison_outcome_t *outcome, comparison_outcome_t *more);
