/* A corridor with two tasks. A script sets the variations.
 *
 * The exit needs a key, which lies the other way. A trapdoor on the way to it shuts for good once
 * it has been open for a while, unless it `reopens`. With `has_tripwire`, the far end shuts it.
 *
 * The lamps light one at a time, at each end of the first room in turn. */
#include "tests/program.h"

enum { KEY = 2, START = 10, TRAPDOOR = 5, FAR_END = 18, EXIT = 24, OPEN_FRAMES = 100, LAMPS = 24 };

volatile bool reopens, has_clock, has_lamps, has_tripwire, faults_when_shut;
uint8_t x = START, opened_for, lamps_lit;
bool is_shut, has_key, has_won, lamps[LAMPS];
uint32_t clock;

static void walk(void) {
  uint8_t to = x + right_held() - left_held();
  if (to >= KEY && to <= EXIT && (to != TRAPDOOR || to > x || !is_shut)) x = to;
  has_key |= x == KEY;
  has_won |= x == EXIT && has_key;
  is_shut |= has_tripwire && x == FAR_END;
  if (!has_tripwire && (x == TRAPDOOR + 2 || opened_for)) opened_for++;
  if (opened_for == OPEN_FRAMES) {
    is_shut = !reopens;
    opened_for = 0;
  }
  if (is_shut && faults_when_shut) *(volatile uint8_t *)(RAMEND + 1) = 0;
}

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    clock += has_clock;
    walk();
    if (has_lamps && lamps_lit < LAMPS && x == (lamps_lit % 2 ? START - 2 : FAR_END))
      lamps[lamps_lit++] = true;
    send_canvas();
  }
}
