/* The reports folder: results.json, junit.xml, index.html, coverage, and the files that results
 * name. */
#pragma once

#include "game/measure/coverage.h"
#include "suite/report/ownership.h"
#include "suite/result/suite.h"

/* Once the folder is open, fails if a file of the user's is in the way of the reports. */
bool reports_check_room(const char *folder, bool has_coverage, problem_t *problem);

/* Writes each report whole or not at all, and results.json last. */
bool reports_write(const char *folder, const suite_t *suite, const coverage_t *coverage,
                   problem_t *problem);

/* Reads a file that a result names. One outside the folder is refused. */
bool reports_read(const char *folder, const char *name, buffer_t *contents, problem_t *problem);
/* Replaces nothing, and frees the contents. */
bool reports_save(const char *folder, const char *name, buffer_t *contents, problem_t *problem);
