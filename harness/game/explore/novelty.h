/* Notices when the game does something that it has not done before, with no symbols: a branch goes
 * a new way, a comparison sees a new value, or a word of RAM passes its highest or lowest value.
 *
 * Comparisons and words are *sites*. A timer's site has news all the time, and a lock's only when
 * a right key is pressed, so of one turn's news that of the quietest site is reported. */
#pragma once

#include "game/jig/jig.h"

typedef struct novelty novelty_t;

typedef struct {
  uint32_t site;  /* A comparison's word, or FLASH_WORDS more than an offset in RAM. */
  uint32_t count; /* Of the site's news so far; 0 if there is none now. */
} news_t;

/* Attaches the probe until it is closed. NULL when memory runs out. */
novelty_t *novelty_open(jig_t *jig);
void novelty_close(novelty_t *novelty);

const probe_novelty_t *novelty_probe(const novelty_t *novelty);

/* Each tells what is new since it was last called. */
bool novelty_take_branch(novelty_t *novelty);
news_t novelty_take_value(novelty_t *novelty);
news_t novelty_take_record(novelty_t *novelty);
