/* Random presses that a player could make, held from a twentieth of a second to two seconds. Each
 * series keeps to one manner, since a mixture would seldom get through a menu or a long way. */
#pragma once

#include "base/random.h"

typedef enum {
  MANNER_ROAMING, /* Mostly a direction, with or without A and B, changed a little at a time. */
  MANNER_PUSHING, /* The direction that was held stays held, while A and B come and go. */
  MANNER_TAPPING, /* One button at a time, briefly. */
} manner_t;

typedef struct {
  manner_t manner;
  uint8_t allowed;
  uint8_t buttons;
  uint32_t turns_left;
} presses_t;

/* Begins with a hold that may carry on with the buttons that are `held`. */
presses_t presses_begin(random_t *random, uint8_t allowed, uint8_t held);

/* The buttons for one more turn. */
uint8_t presses_next(presses_t *presses, random_t *random);
