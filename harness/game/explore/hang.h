/* The check of jig/silence.h as a part of a search, which records its presses and remembers where
 * the program has hung. */
#pragma once

#include "game/explore/walker.h"

/* The check begins after this many silent turns, whatever buttons were held. */
enum { HANG_SUSPECT_TURNS = 2000 / TURN_MS };

enum { HANG_BLOCK_BYTES = 32, HANG_BLOCKS = FLASH_BYTES / HANG_BLOCK_BYTES };

/* Where the program has been seen during hangs. Start from zeros. */
typedef struct {
  bool is_hung[HANG_BLOCKS];
} hangs_t;

/* One check. Start from zeros. */
typedef struct {
  uint32_t turns;
  uint16_t samples[HANG_BLOCKS]; /* Turns that ended in each block of code. */
} hang_check_t;

/* Gives the buttons for the next silent turn; false once everything has been tried. */
bool hang_check_next(hang_check_t *check, const walker_t *walker, uint8_t *buttons);

/* Adds the hang that the check has shown, and gives its signature. False if it was known. */
bool hangs_add(hangs_t *hangs, const hang_check_t *check, uint64_t *signature);
/* Whether the program is now in the code of a known hang. */
bool hangs_include(const hangs_t *hangs, const walker_t *walker);

/* Whether the game has stopped on purpose, as Arduboy2 does to be a flashlight, or is in a
 * delay that will end by itself. */
bool hang_is_intended(jig_t *jig);

/* Whether no picture comes during a whole check. It moves the walker on. */
bool hang_passes_full_check(walker_t *walker);
/* A brief check, for shrinking: whether the game, left alone, is in a known hang, and a tap of each
 * button brings no picture. It moves the walker on. */
bool hang_passes_brief_check(const hangs_t *hangs, walker_t *walker);
