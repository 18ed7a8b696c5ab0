/* What the files of `ardujig explore` share. */
#pragma once

#include <signal.h>

#include "game/explore/explore.h"
#include "game/run/run.h"

typedef struct {
  uint64_t effort, depth, shrink, jobs;
  const char *buttons;
  int maximize;
  bool no_hangs;
  run_settings_t game; /* The EEPROM, the FX flash and the first keys. */
} explore_settings_t;

/* A finding, and the seed of the search that made it. */
typedef struct {
  finding_t finding;
  uint64_t seed;
} seeded_finding_t;

enum { SURVEY_MOST_FAILURES = 4 * EXPLORE_MOST_FINDINGS };

/* All the searches of one command. */
typedef struct {
  const arguments_t *arguments;
  const explore_settings_t *settings;
  explore_plan_t plan;
  keys_t first_keys;

  size_t search_count;
  explore_tally_t *tallies;
  seeded_finding_t failures[SURVEY_MOST_FAILURES], maximum;
  size_t failure_count;
  uint64_t shown; /* The progress that was last shown. */
} survey_t;

/* The game, where the search of that seed begins. NULL, with a problem, if it cannot get there. */
jig_t *survey_open_game(const survey_t *survey, uint64_t seed, problem_t *problem);

/* Runs the searches in workers, until they end or `*interrupted` is set. */
bool survey_search(survey_t *survey, const volatile sig_atomic_t *interrupted, problem_t *problem);
/* The sum of the frames, and the greatest of each other figure. */
explore_tally_t survey_tally(const survey_t *survey);

/* Replays, writes and prints each finding. */
bool survey_report(const survey_t *survey, bool was_interrupted, problem_t *problem);
