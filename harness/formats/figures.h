/* Named figures, and the text file that pins them. A figure's value is one or more words, which are
 * usually numbers. */
#pragma once

#include "base/buffer.h"

enum { FIGURES_MOST = 1000 };

/* Start from zeros. The two lists run side by side. */
typedef struct {
  texts_t names, values;
} figures_t;

/* Refuses a name that it has already. Words must hold no space and no '#'. */
bool figures_add(figures_t *figures, const char *name, const char *value, problem_t *problem);
void figures_free(figures_t *figures);

/* On failure the figures are left empty. */
bool figures_load(figures_t *figures, const char *path, problem_t *problem);
/* Replaces only a file that is empty, or that is of this kind and version. */
bool figures_save(const figures_t *figures, const char *path, problem_t *problem);

/* Appends a line for each figure that differs, or that only one side has, and returns their count.
 * A number may be off by `percent` of the expected one. */
size_t figures_compare(const figures_t *expected, const figures_t *actual, double percent,
                       buffer_t *text);
