/* Records a game while it runs, for a screenshot, a GIF and a WAV file. */
#pragma once

#include "formats/gif.h"
#include "game/jig/planes.h"

typedef struct {
  const char *screenshot, *gif, *wav; /* The files to write; any may be NULL. */
  uint64_t scale;
  uint64_t planes; /* As for planes_open. */
} capture_plan_t;

typedef struct {
  jig_t *jig;
  capture_plan_t plan;
  jig_observer_t observer;
  planes_t *planes;
  uint64_t last_frame_cycle;
  gif_t *gif;
  buffer_t wav;
} capture_t;

/* Attaches to the game. Close it even if this fails, which it does when memory runs out. */
bool capture_open(capture_t *capture, jig_t *jig, const capture_plan_t *plan);
bool capture_save(capture_t *capture, problem_t *problem);
void capture_close(capture_t *capture);
