/* Random presses that a player could make, held from a twentieth of a second to two seconds. Each
 * rollout keeps to one style, since a mixture would seldom get through a menu or travel far. */
#pragma once

#include "base/random.h"

typedef enum {
  PRESS_STYLE_WANDER, /* Mostly a direction, with or without A and B, changed a little at a time. */
  PRESS_STYLE_STEADY, /* The direction that was held stays held, while A and B come and go. */
  PRESS_STYLE_TAP,    /* One button at a time, briefly. */
  PRESS_STYLE_DIAGONAL, /* Long holds of two directions. Only if the caller asks for it. */
  PRESS_STYLE_STRAIGHT, /* Long holds of one, often one that was held. Only if asked for. */
} press_style_t;

typedef struct {
  press_style_t style;
  uint8_t allowed;
  uint8_t buttons;
  uint32_t turns_left;
} presses_t;

/* Begins with a hold that may carry on with the buttons that are `held`. */
presses_t presses_begin(random_t *random, uint8_t allowed, uint8_t held);

/* The buttons for one more turn. */
uint8_t presses_next(presses_t *presses, random_t *random);
/* The buttons seem to be doing something, so their hold may go on for longer. */
void presses_persist(presses_t *presses, random_t *random);
