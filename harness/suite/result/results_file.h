/* results.json: a suite's own fields, then its scenarios, one to a line. */
#pragma once

#include "suite/result/suite.h"

/* The file is this, the records with commas between them, and RESULTS_FILE_END. */
void results_file_begin(const suite_t *suite, buffer_t *text);
#define RESULTS_FILE_END "\n]}\n"

/* Fills a zeroed suite, one record at a time. The file may have been laid out anew, as by jq.
 * Free the suite whatever happens. */
bool results_file_load(suite_t *suite, const char *path, problem_t *problem);
