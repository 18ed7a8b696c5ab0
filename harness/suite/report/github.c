#include "suite/report/github.h"

#include <inttypes.h>
#include <string.h>

#include "formats/escape.h"
#include "os/path.h"
#include "suite/report/wording.h"

/* GitHub drops a summary of more than 1 MiB. */
enum { MOST_ROWS = 100, MOST_CELL_BYTES = 200 };

void github_annotation(buffer_t *out, const result_t *result, const char *workspace) {
  bool is_failure = result_is_failure(result->status);
  const texts_t *warnings = &result->run.warnings;
  if (!is_failure && warnings->count == 0) return;
  cause_t cause = describe_cause(result);
  path_t real = path_resolve(buffer_text(cause.file));
  const char *file = workspace ? path_below(path_resolve(workspace).text, real.text) : NULL;
  if (!file) file = buffer_text(cause.file);
  buffer_printf(out, "::%s file=", is_failure ? "error" : "warning");
  escape_bytes(out, ESCAPE_ANNOTATION_PROPERTY, file, strlen(file));
  if (cause.line) buffer_printf(out, ",line=%" PRIu64, cause.line);
  buffer_printf(out, ",title=");
  escape_buffer(out, ESCAPE_ANNOTATION_PROPERTY, &result->name);
  buffer_printf(out, "::");

  scoped_buffer_t text = {0};
  if (is_failure) describe_outcome(&text, result);
  for (size_t i = 0; !is_failure && i < warnings->count; i++)
    buffer_printf(&text, "%s\n", buffer_text(&warnings->items[i]));
  escape_bytes(out, ESCAPE_ANNOTATION, text.data, text.size ? text.size - 1 : 0);
  buffer_printf(out, "\n");
}

typedef struct {
  buffer_t rows;
  size_t count;
} table_t;

typedef struct {
  table_t failures, baselines, times;
} tables_t;

static void add_cell(buffer_t *row, const buffer_t *text) {
  size_t size = strcspn(buffer_text(text), "\n");
  if (size > MOST_CELL_BYTES)
    for (size = MOST_CELL_BYTES; size > 0 && (text->data[size] & 0xC0) == 0x80;) size--;
  buffer_printf(row, "| ");
  escape_bytes(row, ESCAPE_MARKDOWN, text->data, size);
  buffer_printf(row, "%s", size + 1 < text->size ? "… " : " ");
}

/* NULL once the table is full. */
static buffer_t *begin_row(table_t *table, const result_t *result) {
  if (++table->count > MOST_ROWS) return NULL;
  add_cell(&table->rows, &result->name);
  return &table->rows;
}

static void add_failure(buffer_t *row, const result_t *result) {
  cause_t cause = describe_cause(result);
  scoped_buffer_t place = {0};
  describe_place(&place, cause.file, cause.line);
  add_cell(row, &place);
  add_cell(row, cause.message);
  buffer_printf(row, "|\n");
}

static void add_comparison(buffer_t *row, uint64_t expected, uint64_t actual) {
  buffer_printf(row, "| %" PRIu64 " | %" PRIu64 " ", expected, actual);
  if (expected) buffer_printf(row, "(%+.1f%%) ", 100 * ((double)actual / (double)expected - 1));
}

static void add_baseline(buffer_t *row, const result_baseline_t *baseline) {
  add_cell(row, &baseline->path);
  add_comparison(row, baseline->expected_mean, baseline->mean);
  add_comparison(row, baseline->expected_max, baseline->max);
  buffer_printf(row, "|\n");
}

static bool add_rows(void *context, const result_t *result, const buffer_t *line,
                     problem_t *problem) {
  (void)line, (void)problem;
  tables_t *tables = context;
  const result_run_t *run = &result->run;
  buffer_t *row;
  if (result_is_failure(result->status) && (row = begin_row(&tables->failures, result)))
    add_failure(row, result);
  for (size_t i = 0; i < run->baseline_count; i++)
    if ((row = begin_row(&tables->baselines, result))) add_baseline(row, &run->baselines[i]);
  if (run->work_max && (row = begin_row(&tables->times, result)))
    buffer_printf(row, "| %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %.2f | %" PRIu64 " |\n",
                  run->frames, run->work_mean, run->work_max, (double)run->work_max / CYCLES_PER_MS,
                  run->stack_max);
  return true;
}

static void add_table(buffer_t *out, table_t *table, const char *head, const char *foot) {
  if (table->count) buffer_printf(out, "%s%s\n", head, buffer_text(&table->rows));
  if (table->count > MOST_ROWS)
    buffer_printf(out, "The report has %zu more.\n\n", table->count - MOST_ROWS);
  if (table->count) buffer_printf(out, "%s", foot);
  buffer_free(&table->rows);
}

bool github_summary(buffer_t *out, const suite_t *suite, problem_t *problem) {
  buffer_printf(out, "## ardujig");
  if (suite->shards)
    buffer_printf(out, ", shard %" PRIu64 "/%" PRIu64, suite->shard, suite->shards);
  buffer_printf(out, ": ");
  describe_verdict(out, suite);
  buffer_printf(out, "\n\n");
  describe_remainder(out, suite);
  buffer_printf(out, "\n\n");

  tables_t tables = {0};
  bool done = suite_each(suite, add_rows, &tables, problem);
  add_table(out, &tables.failures, "### Failures\n\n| Scenario | Where | Why |\n|---|---|---|\n",
            "");
  add_table(out, &tables.baselines,
            "### Work against baselines, in cycles a frame\n\n"
            "| Scenario | Baseline | Mean then | Mean now | Worst then | Worst now |\n"
            "|---|---|--:|--:|--:|--:|\n",
            "");
  add_table(out, &tables.times,
            "<details><summary>Frame times</summary>\n\n"
            "| Scenario | Frames | Mean cycles | Worst cycles | Worst ms | Stack bytes |\n"
            "|---|--:|--:|--:|--:|--:|\n",
            "</details>\n\n");
  return done;
}
