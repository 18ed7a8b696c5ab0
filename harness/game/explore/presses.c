#include "game/explore/presses.h"

#include <stdbool.h>

#include "base/arduboy.h"
#include "base/array.h"

enum {
  VERTICAL = 1 << BUTTON_UP | 1 << BUTTON_DOWN,
  HORIZONTAL = 1 << BUTTON_LEFT | 1 << BUTTON_RIGHT,
  ACTIONS = 1 << BUTTON_A | 1 << BUTTON_B,
  SHORTEST_HOLD = 3,
};

/* In turns: between one of these multiples of the shortest hold and twice that. */
static uint32_t choose_length(random_t *random) {
  static const uint8_t multiples[] = {1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 4, 4, 4, 8, 8, 20};
  uint32_t least = SHORTEST_HOLD * multiples[random_below(random, COUNT_OF(multiples))];
  return least + random_below(random, least + 1);
}

static unsigned choose_one(random_t *random, unsigned buttons) {
  if (!buttons) return 0;
  for (uint32_t skip = random_below(random, (uint32_t)__builtin_popcount(buttons)); skip; skip--)
    buttons &= buttons - 1;
  return buttons & -buttons;
}

/* A direction that goes down lets go of its opposite. */
static unsigned toggle(unsigned held, unsigned button) {
  unsigned axis = button & VERTICAL ? VERTICAL : button & HORIZONTAL ? HORIZONTAL : 0;
  return (held & ~(axis & ~button)) ^ button;
}

static unsigned choose_new_buttons(random_t *random, unsigned allowed) {
  unsigned buttons = allowed & ACTIONS & random_below(random, ALL_BUTTONS + 1);
  if (random_below(random, 4) > 0) buttons |= choose_one(random, allowed & HORIZONTAL);
  if (random_below(random, 2) > 0) buttons |= choose_one(random, allowed & VERTICAL);
  return buttons;
}

static unsigned choose_buttons(random_t *random, unsigned allowed, unsigned held) {
  uint32_t way = random_below(random, 32);
  if (way < 7 && allowed & ACTIONS) return held ^ choose_one(random, allowed & ACTIONS);
  if (way < 13) return toggle(held, choose_one(random, allowed));
  if (way < 21) return choose_one(random, allowed);
  if (way < 28) return choose_new_buttons(random, allowed);
  if (way < 31) return 0;
  return allowed & random_below(random, ALL_BUTTONS + 1); /* Opposites too, now and then. */
}

presses_t presses_begin(random_t *random, uint8_t allowed, uint8_t held) {
  held &= allowed;
  uint32_t way = random_below(random, 8);
  if (way < 2) return (presses_t){PRESS_STYLE_TAP, allowed, held, 0};
  press_style_t style = way < 4 && held & ~ACTIONS ? PRESS_STYLE_STEADY : PRESS_STYLE_WANDER;
  bool carries_on = random_below(random, 2);
  return (presses_t){style, allowed, held, carries_on ? choose_length(random) - 2 : 0};
}

static void begin_hold(presses_t *presses, random_t *random) {
  unsigned held = presses->buttons, allowed = presses->allowed;
  if (presses->style == PRESS_STYLE_TAP) {
    presses->buttons = held ? 0 : (uint8_t)choose_one(random, allowed);
    presses->turns_left = SHORTEST_HOLD + random_below(random, 2);
    return;
  }
  if (presses->style == PRESS_STYLE_DIAGONAL) {
    unsigned across = choose_one(random, allowed & HORIZONTAL);
    presses->buttons = (uint8_t)(across | choose_one(random, allowed & VERTICAL));
    presses->turns_left = 4 * choose_length(random);
    return;
  }
  if (presses->style == PRESS_STYLE_STRAIGHT) {
    enum { LEAST_TURNS = 24 };
    bool goes_on = held & ~(unsigned)ACTIONS && random_below(random, 2);
    presses->buttons = (uint8_t)choose_one(random, (goes_on ? held : allowed) & ~(unsigned)ACTIONS);
    presses->turns_left = LEAST_TURNS + random_below(random, LEAST_TURNS);
    return;
  }
  unsigned buttons = choose_buttons(random, allowed, held);
  if (presses->style == PRESS_STYLE_STEADY)
    buttons = (held & ~(unsigned)ACTIONS) | (buttons & ACTIONS);
  presses->buttons = (uint8_t)buttons;
  presses->turns_left = choose_length(random);
}

uint8_t presses_next(presses_t *presses, random_t *random) {
  if (presses->turns_left == 0) begin_hold(presses, random);
  presses->turns_left--;
  return presses->buttons;
}

void presses_persist(presses_t *presses, random_t *random) {
  enum { TURNS = 24 };
  if (presses->turns_left < TURNS && random_below(random, 2)) presses->turns_left = TURNS;
}
