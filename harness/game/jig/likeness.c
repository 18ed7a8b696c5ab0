#include "game/jig/likeness.h"

#include "game/jig/internal.h"

const steady_clock_t *jig_steady_clock(const jig_t *jig) { return board_steady_clock(jig->board); }

bool jig_shows_same(const jig_t *jig, const jig_t *other) {
  return board_shows_same(jig->board, other->board);
}

uint32_t jig_first_fx_difference(const jig_t *jig, const jig_t *other) {
  return board_first_fx_difference(jig->board, other->board);
}
