/* Takes the game through turns, says what each led to, and goes back to earlier moments. It is all
 * that the search and the shrinker know of the jig and of the caller's hooks. */
#pragma once

#include "game/explore/turns.h"

/* A game's start-up is over by this frame. */
enum { START_UP_FRAMES = 120 };

/* Where a path has led. */
typedef struct {
  uint32_t frames;  /* From the start of the search. */
  uint32_t silence; /* Turns since the last picture. */
  bool was_steered; /* The buttons have changed since then. */
  bool is_paced;    /* The game has begun to wait for its frames. */
} position_t;

/* Start from zeros. */
typedef struct {
  jig_snapshot_t *machine;
  buffer_t memo;
  turns_t path;
  position_t position;
} moment_t;

typedef struct {
  finding_kind_t kind; /* None, a failure or the goal. */
  uint64_t signature;
  bool is_dead_end; /* The game has left on purpose, or the search has been ended. */
  uint64_t cell;
  uint64_t score; /* Of the frame that ended, by the plan's measure; otherwise 0. */
} event_t;

typedef struct {
  jig_t *jig;
  const explore_plan_t *plan;
  explore_tally_t *tally;
  problem_t *problem;

  moment_t start;
  turns_t path;
  position_t position;

  bool is_watching_start_up;
  uint64_t start_up_delay; /* The longest that was seen meanwhile, in cycles. */

  bool is_searching; /* Otherwise its frames count as shrinking. */
  bool has_ended;    /* By a hook or for lack of memory. Every call then does nothing. */
  uint64_t unreported_frames;
} walker_t;

/* Fill in the first four fields. `walker_close` goes back to the start. */
void walker_open(walker_t *walker);
void walker_close(walker_t *walker);

event_t walker_turn(walker_t *walker, uint8_t buttons);
/* What the caller sees here, with no turn taken. */
event_t walker_look(walker_t *walker);
/* Plays the path as a keys file would, from the start. False unless it ends, at the same cycle as
 * the walk that led here, in the same event. The walker is left where it was. */
bool walker_confirm(walker_t *walker, event_t event);

/* Replaces what the moment held. */
void walker_save(walker_t *walker, moment_t *moment);
void walker_restore(walker_t *walker, const moment_t *moment);
void moment_free(moment_t *moment);
size_t moment_size(const moment_t *moment);

/* Both end the search unless their argument is true, and return it. */
bool walker_check_memory(walker_t *walker, bool was_enough);
bool walker_check_hook(walker_t *walker, bool goes_on);

/* The cycles or bytes in a score. */
uint64_t score_value(uint64_t score);
