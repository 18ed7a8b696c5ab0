/* Finds the variables that came to differ on the way to a parting, and the lines that wrote them.
 */
#pragma once

#include "game/compare/pair.h"

enum { DIVERGENCE_MOST_VARIABLES = 24 };

typedef struct {
  twin_variable_t scalars[DIVERGENCE_MOST_VARIABLES]; /* The earliest, in order. */
  size_t count;
} divergence_t;

/* Plays the keys from power-on, and leaves the pair at their end. Each line that it appends starts
 * with a line feed. False when memory runs out. */
bool divergence_find(pair_t *pair, const keys_t *keys, heartbeat_t heartbeat,
                     divergence_t *divergence, buffer_t *text);

/* Appends a line for each build, with the scalar's value and what last changed it. Returns when a
 * change in the last frame came, in cycles from now; or 0. */
int64_t divergence_describe_writers(jig_t *const jigs[SIDES], const twin_variable_t *scalar,
                                    heartbeat_t heartbeat, buffer_t *text);
