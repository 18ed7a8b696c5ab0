/* The reports folder: results.json, junit.xml, index.html, coverage, and the files that results
 * name. */
#pragma once

#include "game/measure/coverage.h"
#include "suite/result/suite.h"

/* Makes it, checks that it can be written, and removes the last run's traces. */
bool reports_prepare(const char *folder, problem_t *problem);

/* Writes each report whole or not at all. */
bool reports_write(const char *folder, const suite_t *suite, const coverage_t *coverage,
                   problem_t *problem);

/* Whether a path stays below the folder that it starts from. */
bool reports_can_hold(const char *name);
/* Reads a file that a result names. One outside the folder is refused. */
bool reports_read(const char *folder, const char *name, buffer_t *contents, problem_t *problem);
/* Frees the contents. */
bool reports_save(const char *folder, const char *name, buffer_t *contents, problem_t *problem);
