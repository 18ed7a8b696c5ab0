/* Runs of a game that will be undone. Its observers, budget and probes do not see them, and at the
 * end it is back in the present, with the warnings that it had. */
#pragma once

#include "game/jig/jig.h"

typedef struct what_if what_if_t;

/* NULL when memory runs out, and ending that does nothing. */
what_if_t *what_if_begin(jig_t *jig);
void what_if_end(what_if_t *what_if);
