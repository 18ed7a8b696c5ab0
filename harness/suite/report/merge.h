/* Joins the reports folders of shards into what one unsharded run would have given. */
#pragma once

#include "game/measure/coverage.h"
#include "suite/result/suite.h"

/* Fills a zeroed suite and coverage, and copies the files that results name into `target`, whose
 * reports are left for reports_write. Shards that are missing, repeated or from different suites
 * are refused before `target` is touched. */
bool merge_shards(char *const *folders, size_t count, const char *target, suite_t *suite,
                  coverage_t *coverage, problem_t *problem);
