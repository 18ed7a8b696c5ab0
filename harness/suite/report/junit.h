/* junit.xml, as Jenkins and GitLab read it: a test suite for each script. */
#pragma once

#include "suite/result/suite.h"

/* The script whose results are being gathered, since its counts must come before them. */
typedef struct {
  const suite_t *suite;
  buffer_t file, cases;
  uint64_t counts[RESULT_STATUS_COUNT], wall_us;
} junit_t;

/* Each appends the next part of the file. Results come in order of number. */
void junit_begin(junit_t *junit, const suite_t *suite, buffer_t *xml);
void junit_add(junit_t *junit, const result_t *result, buffer_t *xml);
void junit_end(junit_t *junit, buffer_t *xml);
