/* Chooses the variables that a trace plots, and their order. */
#pragma once

#include "script/scenario/script.h"

enum { MOST_LANES = MOST_READINGS + 8 };

typedef struct {
  reading_t items[MOST_LANES]; /* Scalars, from the top of the page down. */
  size_t count;
  size_t failing;  /* The first so many are what the failure was about. */
  size_t left_out; /* Others that the script read. */
} lanes_t;

void lanes_choose(const script_run_t *run, lanes_t *lanes);
/* The same variables in another build, as far as it has them. Pointers are not compared. */
void lanes_in_build(const lanes_t *lanes, jig_t *own, jig_t *other, lanes_t *twins);

/* NAN if it cannot be read. */
double lane_value(jig_t *jig, const reading_t *lane);
