/* What GitHub Actions shows: annotations on failing lines, and the job's summary. */
#pragma once

#include "suite/result/suite.h"

/* Appends the workflow command for a failure, and nothing for any other result. GitHub wants paths
 * from the top of the checkout, `workspace`, which may be NULL. */
void github_annotation(buffer_t *out, const result_t *result, const char *workspace);

/* Appends Markdown: the verdict, the failures, and frame times against their baselines. */
bool github_summary(buffer_t *out, const suite_t *suite, problem_t *problem);
