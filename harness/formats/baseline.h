/* A baseline: the accepted frame times of a measurement, and the text file that stores them. */
#pragma once

#include "base/buffer.h"

/* Over all the frames together. */
typedef struct {
  char *name;
  uint64_t calls, work; /* Cycles, with its callees. */
} baseline_function_t;

/* Start from `baseline_t baseline = {0}`. */
typedef struct {
  uint64_t frames;
  uint64_t mean, max; /* Cycles a frame. */
  baseline_function_t *functions;
  size_t count, capacity;
} baseline_t;

/* Copies the name. False when memory runs out. */
bool baseline_add(baseline_t *baseline, const char *name, uint64_t calls, uint64_t work);
void baseline_free(baseline_t *baseline);

/* On failure the baseline is left empty. */
bool baseline_load(baseline_t *baseline, const char *path, problem_t *problem);
/* Sorts the functions by name first, so that two versions of the file differ little. It
 * replaces a damaged baseline, but not a newer version or a file of another kind. */
bool baseline_save(baseline_t *baseline, const char *path, problem_t *problem);
