/* The walker runs the game a turn at a time, records the path taken, and saves and restores
 * checkpoints. The search and the shrinker drive the jig and call the caller's hooks through it. */
#pragma once

#include "game/explore/turns.h"

/* A game's start-up is over by this frame. */
enum { START_UP_FRAMES = 120 };

/* Where a path has led. */
typedef struct {
  uint32_t frames;      /* From the start of the search. */
  uint32_t silence;     /* Turns since the last picture. */
  bool buttons_changed; /* The buttons have changed since then. */
  bool is_paced;        /* The game has begun to wait for its frames. */
} position_t;

/* All that is needed to go on from a point in a path. Start from zeros. */
typedef struct {
  jig_snapshot_t *machine, *twin;
  buffer_t caller_state;
  turns_t path;
  position_t position;
} checkpoint_t;

typedef struct {
  finding_kind_t kind; /* None, a failure or the goal. */
  uint64_t signature;
  bool is_dead_end; /* The game has quit on purpose, or the search has been ended. */
  uint64_t cell, near_miss;
  uint64_t score; /* Of the frame that ended, by the plan's measure; otherwise 0. */
} turn_result_t;

typedef struct {
  jig_t *jig;
  const explore_plan_t *plan;
  explore_tally_t *tally;
  problem_t *problem;

  checkpoint_t start;
  turns_t path;
  position_t position;

  bool is_watching_start_up; /* During the first rollout, which presses nothing. */
  uint64_t start_up_delay;   /* The longest that was seen meanwhile, in cycles. */

  bool is_searching; /* Otherwise its frames count as shrinking. */
  bool is_checking;  /* See walker_set_checking. */
  bool has_ended;    /* By a hook or for lack of memory. Every call then does nothing. */
  uint64_t unreported_frames;
} walker_t;

/* Fill in the first four fields. `walker_close` goes back to the start. */
void walker_open(walker_t *walker);
void walker_close(walker_t *walker);

/* Under a plan with `checking`, turns the checker off or on. Restore the start before going on. */
void walker_set_checking(walker_t *walker, bool is_checking);
/* The buttons, less any that would only put the game into its flashlight mode. */
uint8_t walker_safe_buttons(const walker_t *walker, uint8_t buttons);

turn_result_t walker_turn(walker_t *walker, uint8_t buttons);
/* What the caller sees here, with no turn taken. */
turn_result_t walker_look(walker_t *walker);
/* Walks a whole path from the start, and gives the result of its last turn. */
turn_result_t walker_walk(walker_t *walker, const turns_t *path);
/* Plays the path as a keys file would, from the start. False unless it ends, at the same cycle as
 * the walk that led here, with the same result. The walker is left where it was. */
bool walker_confirm(walker_t *walker, turn_result_t result);

/* Replaces what the checkpoint held. */
void walker_save(walker_t *walker, checkpoint_t *checkpoint);
void walker_restore(walker_t *walker, const checkpoint_t *checkpoint);
void checkpoint_free(checkpoint_t *checkpoint);
size_t checkpoint_size(const checkpoint_t *checkpoint);

/* If the flag is false, these end the search with a problem. They return the flag. */
bool walker_check_memory(walker_t *walker, bool was_enough);
bool walker_check_hook(walker_t *walker, bool goes_on);

/* A score has a rank in its top bits. This gives the rest: the cycles or bytes. */
uint64_t score_value(uint64_t score);
