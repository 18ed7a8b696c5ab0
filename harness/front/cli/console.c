#include "front/cli/console.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "front/cli/command.h"
#include "front/cli/print.h"
#include "os/system.h"
#include "suite/report/folder.h"
#include "suite/report/github.h"
#include "suite/report/wording.h"

enum { BAR_WIDTH = 20, REDRAW_US = 50000 };

bool console_is_in_github(void) {
  const char *actions = getenv("GITHUB_ACTIONS");
  return actions && strcmp(actions, "true") == 0;
}

void console_open(console_t *console, const suite_t *suite, const char *folder) {
  *console = (console_t){
      .suite = suite,
      .terminal = {print_has_colour(stdout), terminal_columns(stdout), folder},
      .annotates = console_is_in_github(),
  };
}

static void erase_progress(console_t *console) {
  if (console->progress_drawn_us) fputs("\r\x1B[K", stdout);
  console->progress_drawn_us = 0;
}

static void print_text(console_t *console, const buffer_t *text) {
  erase_progress(console);
  fputs(buffer_text(text), stdout);
  fflush(stdout);
}

void console_result(void *context, const result_t *result) {
  console_t *console = context;
  scoped_buffer_t text = {0};
  terminal_result(&text, &console->terminal, console->suite, result);
  if (console->annotates) github_annotation(&text, result, getenv("GITHUB_WORKSPACE"));
  if (text.size) print_text(console, &text);
}

void console_progress(void *context, uint64_t done, uint64_t all) {
  console_t *console = context;
  if (!console->terminal.columns || all == 0 ||
      clock_steady_us() - console->progress_drawn_us < REDRAW_US)
    return;
  scoped_buffer_t line = {0};
  buffer_printf(&line, "[");
  for (uint64_t i = 0; i < BAR_WIDTH; i++)
    buffer_append(&line, i < done * BAR_WIDTH / all ? "=" : " ", 1);
  buffer_printf(&line, "] %" PRIu64 "/%" PRIu64 "  ", done, all);
  describe_verdict(&line, console->suite);
  printf("\r%.*s\x1B[K", console->terminal.columns - 1, buffer_text(&line));
  fflush(stdout);
  console->progress_drawn_us = clock_steady_us();
}

/* Appends, because the step's other commands write to the same file. */
bool console_add_job_summary(const buffer_t *text, problem_t *problem) {
  const char *path = getenv("GITHUB_STEP_SUMMARY");
  if (!path || !*path) return true;
  FILE *file = fopen(path, "a");
  bool is_written = file && fputs(buffer_text(text), file) >= 0;
  return (file && fclose(file) == 0 && is_written) ||
         problem_set(problem, "%s: cannot write the job summary: %s", path, strerror(errno));
}

static bool add_job_summary(const suite_t *suite, problem_t *problem) {
  scoped_buffer_t text = {0};
  return !getenv("GITHUB_STEP_SUMMARY") ||
         (github_summary(&text, suite, problem) && console_add_job_summary(&text, problem));
}

int console_abandon(console_t *console, const problem_t *problem) {
  erase_progress(console);
  return print_problem(problem);
}

int console_finish(console_t *console, const coverage_t *coverage) {
  const suite_t *suite = console->suite;
  int code = suite->counts[RESULT_CANNOT_RUN]                          ? EXIT_CANNOT_RUN
             : suite_failed(suite) || suite->counts[RESULT_UNFINISHED] ? EXIT_FAILED
                                                                       : EXIT_PASSED;
  problem_t problem;
  if (!reports_write(console->terminal.folder, suite, coverage, &problem)) {
    code = console_abandon(console, &problem);
    console->terminal.folder = NULL;
  }
  /* The verdict does not hang on a summary. */
  if (!add_job_summary(suite, &problem)) console_abandon(console, &problem);

  scoped_buffer_t text = {0};
  terminal_summary(&text, &console->terminal, suite, coverage);
  print_text(console, &text);
  return code;
}
