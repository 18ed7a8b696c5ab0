/* Notices when the game does something that it has not done before, with no symbols: a branch goes
 * a new way, a comparison sees a new value, or a word of RAM passes its highest or lowest value.
 *
 * Each comparison or word is a site. A timer's site is novel all the time, but that of a secret
 * code only when a right button is pressed. So when several sites are novel in one turn, the one
 * that has been novel least often is reported. */
#pragma once

#include "game/jig/jig.h"

typedef struct novelty_tracker novelty_tracker_t;

typedef struct {
  uint32_t site;  /* A comparison's word, or FLASH_WORDS more than an offset in RAM. */
  uint32_t count; /* Times the site has been novel; 0 if nothing is novel now. */
} novelty_t;

/* Attaches the probe until it is closed. `targets` is as in a plan. NULL when memory runs out. */
novelty_tracker_t *novelty_open(jig_t *jig, const bool *targets);
void novelty_close(novelty_tracker_t *tracker);

probe_novelty_t *novelty_probe(novelty_tracker_t *tracker);

/* Each tells what is new since it was last called. */
bool novelty_take_branch(novelty_tracker_t *tracker);
novelty_t novelty_take_value(novelty_tracker_t *tracker);
novelty_t novelty_take_extreme(novelty_tracker_t *tracker);
/* The best at a target, of the branches and values that were just taken. */
novelty_t novelty_take_target(novelty_tracker_t *tracker);
