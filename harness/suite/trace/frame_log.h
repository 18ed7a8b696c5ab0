/* The last minutes of a run, as replay gives them: a shot for each frame. */
#pragma once

#include "suite/trace/trace.h"

enum { FILM_MOST_FRAMES = 3 * 60 * 60, FILM_PICTURE_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT / 8 };

typedef struct {
  uint64_t cycle; /* At its end. */
  uint64_t work, period, stack, buttons, line;
} film_shot_t;

typedef struct {
  uint64_t first_frame;
  size_t count;
  bool ends_mid_frame; /* Then the last shot is where the run stopped, and has no times. */
  unsigned planes;     /* Frames that the eye blends into one picture. */
  jig_budget_t budget;
  uint64_t budget_from; /* The first frame that it can have applied to. */
  film_shot_t *shots;
  /* Laid out like the display's memory: a byte is a column of 8 pixels, with bit 0 on top. */
  uint8_t (*pictures)[FILM_PICTURE_BYTES];
  size_t reading_count;
  double *readings; /* [shot][reading], for the variables that the script read. */
} film_t;

/* False when memory runs out. Free the film whatever happens. */
bool film_record(film_t *film, const trace_request_t *request);
void film_free(film_t *film);

/* Its last few seconds. */
bool film_save_gif(const film_t *film, const char *path, problem_t *problem);
