#include "formats/baseline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "formats/lines.h"
#include "os/file.h"

/* Far above any game, and low enough that looking each one up stays quick. */
enum { MOST_FUNCTIONS = 20000 };

#define ABSENT UINT64_MAX

bool baseline_add(baseline_t *baseline, const char *name, uint64_t calls, uint64_t work) {
  baseline_function_t function = {strdup(name), calls, work};
  bool is_added = function.name && array_add(&baseline->functions, &baseline->count,
                                             &baseline->capacity, &function, sizeof function);
  if (!is_added) free(function.name);
  return is_added;
}

void baseline_free(baseline_t *baseline) {
  for (size_t i = 0; i < baseline->count; i++) free(baseline->functions[i].name);
  free(baseline->functions);
  *baseline = (baseline_t){0};
}

static bool take_function(baseline_t *baseline, char *rest, problem_t *problem) {
  uint64_t calls, work;
  if (!lines_take_number(&rest, INT64_MAX, &work) || !lines_take_number(&rest, INT64_MAX, &calls) ||
      !*rest)
    return problem_set(problem, "expected 'function CYCLES CALLS NAME'");
  if (baseline->count == MOST_FUNCTIONS)
    return problem_set(problem, "too many functions: the limit is %d", MOST_FUNCTIONS);
  return baseline_add(baseline, rest, calls, work) || problem_out_of_memory(problem);
}

static bool take_figure(uint64_t *figure, const char *name, char *rest, problem_t *problem) {
  if (*figure != ABSENT) return problem_set(problem, "'%s' is given twice", name);
  const char *value = rest;
  return (lines_take_number(&rest, INT64_MAX, figure) && !*rest) ||
         problem_set(problem, "expected a whole number after '%s', got '%.40s'", name, value);
}

static bool take_line(void *context, char *line, problem_t *problem) {
  baseline_t *baseline = context;
  if (lines_take_word(&line, "function")) return take_function(baseline, line, problem);
  if (lines_take_word(&line, "frames"))
    return take_figure(&baseline->frames, "frames", line, problem);
  if (lines_take_word(&line, "mean")) return take_figure(&baseline->mean, "mean", line, problem);
  if (lines_take_word(&line, "max")) return take_figure(&baseline->max, "max", line, problem);
  return problem_set(problem, "expected 'frames', 'mean', 'max' or 'function', got '%.40s'", line);
}

static const lines_format_t FORMAT = {"baseline", 1, take_line};

bool baseline_load(baseline_t *baseline, const char *path, problem_t *problem) {
  *baseline = (baseline_t){.frames = ABSENT, .mean = ABSENT, .max = ABSENT};
  bool good = lines_load(&FORMAT, baseline, path, problem);
  if (good && (baseline->frames == ABSENT || baseline->frames == 0 || baseline->mean == ABSENT ||
               baseline->max == ABSENT))
    good = problem_set(problem, "%s: a baseline needs 'frames' (from 1), 'mean' and 'max'", path);
  if (!good) baseline_free(baseline);
  return good;
}

static int compare_names(const void *left, const void *right) {
  const baseline_function_t *a = left, *b = right;
  return strcmp(a->name, b->name);
}

typedef struct {
  size_t own, foreign;
} line_counts_t;

/* The marks of a merge conflict are the usual damage. */
static bool count_line(void *context, char *line, problem_t *problem) {
  (void)problem;
  line_counts_t *counts = context;
  bool is_own = strspn(line, "<=>|") >= strlen("<<<<<<<");
  for (const char *const *word = (const char *const[]){"frames", "mean", "max", "function", NULL};
       *word; word++)
    is_own = is_own ||
             (lines_take_word(&line, *word) && lines_take_number(&line, INT64_MAX, &(uint64_t){0}));
  ++*(is_own ? &counts->own : &counts->foreign);
  return true;
}

static bool may_replace(const char *path, problem_t *problem) {
  line_counts_t counts = {0};
  char start[64];
  if (file_status(path).size == 0) return true;
  return (lines_load(&(lines_format_t){FORMAT.kind, FORMAT.version, count_line}, &counts, path,
                     problem) &&
          ((counts.own && !counts.foreign) ||
           (file_read_start(path, start, sizeof start) && strstr(start, "# ardujig baseline")) ||
           problem_set(problem, "%s: is not a baseline", path))) ||
         problem_append(
             problem,
             "\n--update leaves it alone; delete the file if it should become a new baseline");
}

bool baseline_save(baseline_t *baseline, const char *path, problem_t *problem) {
  if (!may_replace(path, problem)) return false;

  buffer_t text = {0};
  lines_format_version(&FORMAT, &text);
  buffer_printf(&text,
                "# `ardujig test --update` rewrites this file. Times are cycles a frame.\n"
                "frames %" PRIu64 "\nmean   %" PRIu64 "\nmax    %" PRIu64 "\n",
                baseline->frames, baseline->mean, baseline->max);
  if (baseline->count > 0) {
    qsort(baseline->functions, baseline->count, sizeof *baseline->functions, compare_names);
    buffer_printf(&text, "\n# Over all the frames: cycles of work with callees, and calls.\n");
  }
  for (size_t i = 0; i < baseline->count; i++) {
    const baseline_function_t *function = &baseline->functions[i];
    buffer_printf(&text, "function %11" PRIu64 " %8" PRIu64 "  ", function->work, function->calls);
    for (const char *at = function->name; *at; at++)
      buffer_append(&text, (unsigned char)*at < ' ' ? "?" : at, 1);
    buffer_append(&text, "\n", 1);
  }
  return file_write_buffer(path, &text, problem);
}
