/* The moments that a search may go on from, each kept for one reason, in bounded memory.
 *
 * A pick first chooses a shelf, so that a flood on one cannot drown the others. On it the odds
 * favour moments that were long in coming, that have seldom been tried, and whose cells have seldom
 * been passed through. When memory is short, the moments with the worst odds go. */
#pragma once

#include "base/random.h"
#include "game/explore/walker.h"

typedef enum { SHELF_CELLS, SHELF_NEWS, SHELF_MAXIMA, SHELF_COUNT } shelf_t;

typedef struct archive archive_t;

/* `shares` are the shelves' odds. NULL when memory runs out. */
archive_t *archive_open(walker_t *walker, const unsigned shares[SHELF_COUNT], size_t memory);
void archive_close(archive_t *archive);

/* Notes that the walker has come into a cell, and keeps the moment if it is the first there or a
 * better one. Returns true if the cell is new. */
bool archive_enter_cell(archive_t *archive, uint64_t cell);

/* Keeps the walker's moment, in place of any with that key on the shelf. A greater `commonness`,
 * from 1, makes its odds worse. */
void archive_keep(archive_t *archive, shelf_t shelf, uint64_t key, uint32_t commonness);

/* Takes the walker to a moment; to the start if there is none. */
void archive_pick(archive_t *archive, random_t *random);
