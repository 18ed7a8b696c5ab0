/* Joins the reports folders of shards into what one unsharded run would have given. */
#pragma once

#include "suite/report/folder.h"

/* Fills a zeroed suite and coverage, opens `target` as `reports`, and copies there the files that
 * results name. The reports themselves are left for reports_write. Shards that are missing,
 * repeated, unfinished or of another run are refused before `target` is touched. */
bool merge_shards(char *const *folders, size_t count, const char *target, reports_t *reports,
                  suite_t *suite, coverage_t *coverage, problem_t *problem);
