/* A game's past, to move about in. Running it again repeats the buttons, pokes and resets.
 *
 *   0 ├────┼────┼────┼────┼──┤ the present      a snapshot is kept at each mark that is passed
 *
 * While a tape is open the game has no observers or probes of its owner's, and must be run by the
 * tape alone. Closing it brings back the present, exactly as it was. */
#pragma once

#include "game/jig/jig.h"

typedef struct tape tape_t;

/* Leaves the game at power-on. NULL when memory runs out. */
tape_t *tape_open(jig_t *jig);
void tape_close(tape_t *tape);

/* The cycle of the present. */
uint64_t tape_end(const tape_t *tape);

/* As jig_run_frame_or_cycle, but it may return JIG_TIME early, and goes no further than the end. */
jig_stop_t tape_run(tape_t *tape, uint64_t cycle);

/* Moves towards the first instruction boundary at or past `cycle`, and returns whether it is there.
 * Each call is short, so call it until it is. */
bool tape_seek(tape_t *tape, uint64_t cycle);

/* A cycle, below one that is above 0, that is quick to seek. */
uint64_t tape_mark_before(const tape_t *tape, uint64_t cycle);
