/* Results as a terminal or a CI log shows them. Each function appends whole lines, safe to print.
 */
#pragma once

#include "game/measure/coverage.h"
#include "suite/result/suite.h"

typedef struct {
  bool colour;
  int columns;        /* 0 for a log, in which no screen is drawn. */
  const char *folder; /* Of the reports. A summary takes NULL if there are none. */
} terminal_t;

void terminal_result(buffer_t *out, const terminal_t *terminal, const suite_t *suite,
                     const result_t *result);

/* Ends with the line "N passed, M failed". */
void terminal_summary(buffer_t *out, const terminal_t *terminal, const suite_t *suite,
                      const coverage_t *coverage);
