/* index.html: the viewer in report/page/, followed by everything that it shows, as inert JSON. */
#pragma once

#include "game/measure/coverage.h"
#include "suite/result/suite.h"

typedef struct {
  const suite_t *suite;
  const char *folder;
  size_t failure_trace_bytes, other_trace_bytes;
} page_t;

/* Each appends the next part of the file. `line` is the result's record. */
void page_begin(page_t *page, const suite_t *suite, const char *folder, buffer_t *html);
void page_add(page_t *page, const result_t *result, const buffer_t *line, buffer_t *html);
void page_end(const page_t *page, const coverage_t *coverage, buffer_t *html);

/* Appends a whole page that shows a comparison and the traces of its two builds. */
void page_of_comparison(const buffer_t *comparison, const buffer_t *old_trace,
                        const buffer_t *new_trace, buffer_t *html);
