/* Waits for a file to change. It looks a few times a second, which works however an editor saves,
 * and on shared folders that send no notices. */
#pragma once

#include "suite/runner/runner.h"

typedef struct {
  char *const *roots; /* Every script in these is watched, new ones too. */
  size_t root_count;
  const texts_t *inputs;
  const text_set_t *outputs; /* Left out, or a run that writes one would start the next. */
  uint64_t since_ns;         /* By clock_wall_ns. A change during the last run counts. */
} watch_t;

/* Returns once something has changed and then been left alone a moment. False if interrupted. */
bool watch_wait(const watch_t *watch);
