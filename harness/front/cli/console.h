/* Prints the results of `test` and `merge` as they come in, then writes the reports and a summary.
 */
#pragma once

#include "suite/report/terminal.h"

typedef struct {
  const suite_t *suite;
  terminal_t terminal;
  bool annotates;
  uint64_t progress_drawn_us; /* 0 while no progress line is on the screen. */
} console_t;

void console_open(console_t *console, const suite_t *suite, const char *folder);

/* `context` is a console_t: these fit a runner_listener_t. */
void console_result(void *context, const result_t *result);
void console_progress(void *context, uint64_t done, uint64_t all);

/* Each returns the exit code. The first writes the reports and prints the closing lines. */
int console_finish(console_t *console, const coverage_t *coverage);
int console_abandon(console_t *console, const problem_t *problem);

bool console_is_in_github(void);
/* Does nothing outside GitHub Actions. */
bool console_add_job_summary(const buffer_t *text, problem_t *problem);
