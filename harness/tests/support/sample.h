/* Results made by hand, for the tests of what stores and reports them. */
#pragma once

#include "suite/result/suite.h"

/* Text that would be markup or a command in some report, if it were not escaped. */
#define SAMPLE_HOSTILE_TEXT "</script><b>&\"']]>\x1B[31m\xFF|%0A\n::error::x ##[error]"

/* Has every field that the status allows. Free it. */
result_t sample_result(uint64_t number, result_status_t status);

/* Adds the result, and frees it. */
void sample_add(suite_t *suite, result_t result);

/* One result of each status, in their order. */
suite_t sample_suite(void);
