/* Searches a game with several seeds at once, each in a worker process, and reports what they find.
 * This is what `ardujig explore` does. */
#pragma once

#include "game/explore/explore.h"
#include "os/pool.h"

/* A finding, and the seed of the search that made it. */
typedef struct {
  finding_t finding;
  uint64_t seed;
} seeded_finding_t;

enum { PARALLEL_MOST_FAILURES = 4 * EXPLORE_MOST_FINDINGS };

/* Set the fields above the blank line, leave zeros in the rest, and free it whatever happens. */
typedef struct parallel_search {
  const char *game;
  game_options_t options; /* The seeds count up from this one. */
  const char *keys_path;  /* A recording to play first, or NULL. */
  explore_plan_t plan;    /* With no seed and no hooks. */
  size_t jobs;
  double stall_seconds;
  void (*on_progress)(void *context, const struct parallel_search *search);
  void *context;

  keys_t first_keys;
  explore_tally_t *tallies; /* One for each job. */
  seeded_finding_t failures[PARALLEL_MOST_FAILURES], maximum;
  size_t failure_count; /* With the warnings, which come last. */
} parallel_search_t;

extern const pool_role_t parallel_search_role;

/* Keeps what was found, also after an interrupt or a failure. */
bool parallel_search_run(parallel_search_t *search, problem_t *problem);
void parallel_search_free(parallel_search_t *search);

/* Whether it found more than warnings. */
bool parallel_search_has_failed(const parallel_search_t *search);
/* The sum of the frames, and the greatest of each other figure. */
explore_tally_t parallel_search_tally(const parallel_search_t *search);
/* The game, where the search with those options begins. NULL if it cannot get there. */
jig_t *parallel_search_open_game(const parallel_search_t *search, const game_options_t *options,
                                 problem_t *problem);

/* Replays each finding, writes its files in `reports`/explore, and describes it for a terminal. */
bool parallel_search_report(const parallel_search_t *search, const char *reports, buffer_t *text,
                            problem_t *problem);
