/* The checkpoints that rollouts can start from, in bounded memory. Each is in one of a few queues,
 * by why it was kept.
 *
 * A pick first chooses a queue, so that a long queue cannot crowd out the others, and then a
 * checkpoint by weight. The weight is higher for one that was found late, that has seldom been
 * tried, and whose cell has seldom been passed through. When memory is short, the lowest weights
 * are dropped.
 *
 * A cell also has a rank, which tells how far the game has got there. Where ranks differ, most
 * picks of a cell are from one of the highest few. */
#pragma once

#include "base/random.h"
#include "game/explore/walker.h"
#include "game/explore/whereabouts.h"

typedef enum {
  QUEUE_CELLS,
  QUEUE_NOVELTY,
  QUEUE_MAXIMA,
  QUEUE_TARGETS,
  QUEUE_RARITIES,
  QUEUE_COUNT
} queue_t;

typedef struct archive archive_t;

/* `shares` are the queues' relative chances of being picked. NULL when memory runs out. */
archive_t *archive_open(walker_t *walker, const unsigned shares[QUEUE_COUNT], size_t memory);
void archive_close(archive_t *archive);

/* Notes that the walker has come into a cell, and saves a checkpoint if it is the first there or a
 * better one. Returns true if the cell is new. */
bool archive_enter_cell(archive_t *archive, uint64_t cell, uint64_t rank);
/* Corrects the rank of the checkpoint that was picked last, before any other is kept. */
void archive_rerank(archive_t *archive, uint64_t rank);

/* For when cells have come to mean something else. Of the checkpoints that now share one, the
 * quickest is kept. It moves the walker. */
void archive_guess_again(archive_t *archive, whereabouts_t *whereabouts);

/* Saves the walker's state, in place of any checkpoint with that key in the queue. Its weight is
 * divided by `penalty`, which is at least 1. */
void archive_keep(archive_t *archive, queue_t queue, uint64_t key, uint32_t penalty);

/* Saves it if this rarity is new in these surroundings, and returns whether it is. */
bool archive_meet_rarity(archive_t *archive, uint32_t rarity, guess_t guess);

/* The path to a checkpoint, or NULL past the last. A routine one was kept with a penalty. */
const turns_t *archive_path(const archive_t *archive, size_t index, bool *is_routine);

/* Restores the walker to a checkpoint, or to the start if there is none. */
void archive_pick(archive_t *archive, random_t *random);
bool archive_picked_rarity(const archive_t *archive);
/* The same for the cell of the highest rank that is the most cells away; with no cells, for the
 * latest novelty. */
void archive_pick_furthest(archive_t *archive);
