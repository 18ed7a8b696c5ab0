/* Guesses a search's cells from RAM alone: where the player is, and in what surroundings.
 *
 * A coordinate is the byte that best follows the buttons of one axis. The surroundings are the
 * bytes that seldom change, and never while the player stands still: the room, a key in hand, a
 * switch. Clocks, enemies and animations move by themselves, and so are soon ruled out. */
#pragma once

#include "game/jig/jig.h"

typedef struct whereabouts whereabouts_t;

/* NULL when memory runs out. Close it with free. */
whereabouts_t *whereabouts_open(jig_t *jig);

/* Call it when the game has been restored. */
void whereabouts_restart(whereabouts_t *whereabouts);
/* Call it after each turn. */
void whereabouts_learn(whereabouts_t *whereabouts);
/* Whether it has learnt that its cells are wrong, and so needs a review. */
bool whereabouts_are_stale(const whereabouts_t *whereabouts);
/* Then, and also every so often, makes use of what it has learnt. Returns whether any cell may have
 * changed. */
bool whereabouts_review(whereabouts_t *whereabouts);

typedef struct {
  uint64_t surroundings, cell; /* Hashes. The cell is 0 while no coordinate is known. */
  uint32_t progress;           /* The events that have left their mark on the surroundings. */
} guess_t;

guess_t whereabouts_read(const whereabouts_t *whereabouts);
