/* Records a game while it runs, for a screenshot, a GIF and a WAV file. */
#pragma once

#include "game/jig/jig.h"

typedef struct {
  const char *screenshot, *gif, *wav; /* The files to write; any may be NULL. */
  uint64_t scale;
  uint64_t planes; /* As for planes_open. */
} capture_plan_t;

typedef struct capture capture_t;

/* Attaches to the game until it is closed. NULL when memory runs out. */
capture_t *capture_open(jig_t *jig, const capture_plan_t *plan);
bool capture_save(capture_t *capture, problem_t *problem);
void capture_close(capture_t *capture);
