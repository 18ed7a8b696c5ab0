/* The report of `ardujig diff`: its files, its text for a terminal, and its part in a GitHub job.
 */
#pragma once

#include "game/compare/verdict.h"

typedef struct {
  const comparison_t *comparison;
  uint64_t seed;
  verdict_t *verdict;
  const char *keys_path; /* The recording that it began from, or NULL. */
  bool is_too_slow;
} comparison_report_t;

static inline bool comparison_report_has_failed(const comparison_report_t *report) {
  return verdict_has_parted(report->verdict) || report->is_too_slow;
}

/* Writes the files in `reports`/diff, in place of an earlier run's, and appends the text. */
bool comparison_report_write(const comparison_report_t *report, const char *reports, buffer_t *text,
                             problem_t *problem);

/* "DIFFERENT", "SAME" and so on. */
const char *comparison_report_word(const comparison_report_t *report);

/* Markdown for the job's summary; and a workflow command, if there is anything to flag. */
void comparison_report_summary(const comparison_report_t *report, buffer_t *out);
void comparison_report_annotation(const comparison_report_t *report, buffer_t *out);
