/* Searches a game's inputs for a failure, a goal or a worst frame, and shrinks what it finds.
 *
 *   archive ──▶ restore a checkpoint ──▶ hold random buttons ──▶ anything new? ──▶ archive
 *                                               │
 *                                            finding ──▶ plain replay ──▶ shrink
 *
 * It starts from the jig's present state, under the jig's own budget and observers, and leaves the
 * game there. Nothing depends on a clock or on the engine: one plan gives one result. */
#pragma once

#include "game/jig/jig.h"

enum {
  EXPLORE_USUAL_EFFORT = 200000,
  EXPLORE_USUAL_SHRINKING = 100000,
  EXPLORE_MOST_DEPTH = 1000000,
  EXPLORE_MOST_FAILURES = 16,
  EXPLORE_MOST_WARNINGS = 16,
  EXPLORE_MOST_FINDINGS = EXPLORE_MOST_FAILURES + EXPLORE_MOST_WARNINGS,
  EXPLORE_MS_PER_FRAME = 16, /* Time with no picture counts as frames at this rate. */
};

typedef enum { EXPLORE_NOTHING, EXPLORE_WORK, EXPLORE_STACK, EXPLORE_SCORE } explore_measure_t;

typedef enum {
  FINDING_NONE,
  FINDING_FAILURE, /* A fault, a broken budget, or an observer's refusal. */
  FINDING_HANG,
  FINDING_GOAL,
  FINDING_MAXIMUM,
  FINDING_SOFT_LOCK, /* Only from soft_lock.h. */
} finding_kind_t;

typedef struct {
  finding_kind_t kind;
  uint64_t signature;   /* Equal for failures or hangs of one cause. */
  uint64_t score;       /* Of a maximum. Greater is better. */
  uint64_t found_after; /* The effort that had been spent. */
  uint64_t frames, presses, frames_as_found;
  uint64_t cost;    /* Of its time and presses together. Shrinking makes it less. */
  uint64_t warning; /* Its fault_signature, if this is a warning that was made to fail. */
  bool needs_checker;
  keys_t keys; /* From where the search began. It must stay last, for parallel.c. */
} finding_t;

typedef struct {
  uint64_t frames, shrinking_frames, checked_frames;
  uint64_t cells, branches, values; /* Different ones seen. */
  uint64_t last_cell_at;            /* The effort that had been spent at the latest new cell. */
  uint64_t deepest;                 /* Frames in the longest sequence. */
  uint64_t maximum;                 /* Cycles or bytes. */
  uint64_t unconfirmed;             /* Findings that a plain replay did not repeat. */
} explore_tally_t;

/* What the caller sees after a frame. A cell is its coarse summary of the state, such as the room
 * and position: the search tries to reach every different one. */
typedef struct {
  uint64_t cell;
  bool is_goal;
  double score;          /* For EXPLORE_SCORE. Never NaN. */
  uint64_t failure;      /* Not 0 if a check of the caller's own has failed: its signature. */
  uint64_t near_miss;    /* Not 0 if one might at a lower speed: a number for the place. */
  uint64_t extra_frames; /* That the check ran, and undid. They count as effort. */
} explore_observation_t;

/* Any may be NULL. Each must return normally; false ends the search at once, where it stands. */
typedef struct {
  void *context;
  /* `wants_cell` is false while a finding is confirmed or shrunk. */
  bool (*look)(void *context, bool wants_cell, explore_observation_t *observation);
  /* The caller's state, to keep with each checkpoint. `save` replaces what `bytes` holds. */
  bool (*save)(void *context, buffer_t *bytes);
  bool (*restore)(void *context, const buffer_t *bytes);
  /* After JIG_OBSERVER: a number that tells this refusal from others. */
  bool (*identify)(void *context, uint64_t *signature);
  /* Every few hundred frames. */
  bool (*on_progress)(void *context, const explore_tally_t *tally);
  /* When a finding is made, and again when it has been shrunk or a maximum beaten. */
  bool (*on_finding)(void *context, const finding_t *finding);
} explore_hooks_t;

/* A second game that takes every turn after the first, and is kept in each checkpoint. It alone
 * judges the turns: that the two have parted is a failure, and a fault by itself is none. */
typedef enum { TWIN_AGREES, TWIN_DIFFERS, TWIN_ENDED } twin_verdict_t;
typedef struct {
  jig_t *jig;
  /* `stop` is how the first game's turn ended. */
  twin_verdict_t (*follow)(void *context, jig_stop_t stop);
  void *context;
} explore_twin_t;

typedef struct {
  uint64_t seed;
  uint8_t buttons;
  uint8_t later;   /* Of those, some to leave alone while the others still find new cells. */
  uint32_t depth;  /* Frames in one sequence. */
  uint64_t effort; /* Frames in all. */
  /* Further frames for shrinking each failure or hang, and for shrinking the goal or maximum. */
  uint64_t failure_shrinking, result_shrinking;
  explore_measure_t maximize;
  bool has_cells, has_goal;
  /* Goes on after a failure, unless there is a twin, and keeps out of the flashlight mode that a
   * button held at power-on selects. */
  bool finds_all;
  bool reports_hangs, reports_warnings;
  /* If not 0, a game that has a checker is searched without it, at full speed, and then up to this
   * many frames of the inputs that were kept are played again with it. */
  uint64_t checking;
  bool pushes_diagonally; /* In many of its sequences, and for long. */
  bool is_blind;          /* Keeps no archive, so that every sequence is random from the start. */
  bool guesses_cells;     /* With none from the caller; see whereabouts.h. */
  bool wants_furthest;    /* In the outcome, even with no goal. */
  /* A flag for each word of code, or NULL. What is novel there gets a share of the effort. */
  const bool *targets;
  explore_twin_t twin;
  explore_hooks_t hooks;
} explore_plan_t;

typedef struct {
  explore_tally_t tally;
  finding_t findings[EXPLORE_MOST_FINDINGS]; /* Failures and hangs, in the order found. */
  size_t finding_count;
  finding_t result; /* The goal or the maximum. */
  keys_t furthest;  /* If a goal was not reached, and there is no score to say what came nearest. */
} explore_outcome_t;

/* The caller's score, of a maximum under EXPLORE_SCORE. */
double finding_score(const finding_t *finding);

/* False if a hook ended the search or memory ran out. The outcome must be freed either way. */
bool explore(jig_t *jig, const explore_plan_t *plan, explore_outcome_t *outcome,
             problem_t *problem);
void explore_outcome_free(explore_outcome_t *outcome);

/* "200000 frames tried, up to 600 deep: 412 cells, 230 branch directions, 1904 compared values" */
void explore_describe_tally(const explore_tally_t *tally, buffer_t *text);
/* "31 frames and 2 presses" */
void explore_describe_size(const finding_t *finding, buffer_t *text);
/* The keys as a string of Lua, and a statement of a scenario that plays them. */
void explore_format_keys(const keys_t *keys, buffer_t *text);
void explore_format_play(const keys_t *keys, buffer_t *text);
