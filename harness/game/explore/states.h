/* Goes through every state that the buttons can lead to, breadth first. A state is all of the RAM,
 * the registers, the EEPROM and the caller's own. Only a game with no clock has few enough. */
#pragma once

#include "game/explore/walker.h"

typedef enum {
  STATES_TOO_MANY,
  STATES_REACH_GOAL,
  STATES_RAN_OUT, /* None of them is the goal. */
} states_verdict_t;

/* Starts where the walker is, and leaves it there. It gives up once it has spent `effort`. */
states_verdict_t states_exhaust(walker_t *walker, uint64_t effort, uint64_t *count);
