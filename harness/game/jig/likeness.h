/* What it takes to compare two running games, quickly enough for every frame of a search. */
#pragma once

#include "game/jig/jig.h"
#include "machine/board/steady_clock.h"

/* It is all zeros unless the game has the `steady_clock` option. */
const steady_clock_t *jig_steady_clock(const jig_t *jig);

/* Whether their screens and contrast are the same. */
bool jig_shows_same(const jig_t *jig, const jig_t *other);
/* The first address at which the FX flash differs, in the sectors that either game has written to;
 * FX_BYTES if there is none. */
uint32_t jig_first_fx_difference(const jig_t *jig, const jig_t *other);
