/* What a game keeps between runs: its save in the FX flash, and handing that and the EEPROM on to
 * another version of the game. */
#pragma once

#include "game/jig/jig.h"

/* Whole sectors. A game with no place for a save, and that has written nothing, has a size of 0. */
typedef struct {
  uint32_t address, size;
} fx_save_t;

fx_save_t jig_find_fx_save(const jig_t *jig);
/* By its address in the FX flash. */
uint8_t jig_read_fx(const jig_t *jig, uint32_t address);
/* Writes a file for the `flash_save` option. */
bool jig_save_flash(const jig_t *jig, const char *path, problem_t *problem);

/* As jig_start, but with the saves that `before` has now. It also takes over that one's buttons,
 * budget and observers. The FX save replaces the package's own until the jig is closed. */
bool jig_start_after(jig_t *jig, jig_t *before, const game_options_t *options, problem_t *problem);
