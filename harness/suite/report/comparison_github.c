/* What GitHub Actions shows of a comparison. */
#include <inttypes.h>
#include <string.h>

#include "formats/escape.h"
#include "suite/report/comparison.h"

static void add_markdown(buffer_t *out, const char *text) {
  escape_bytes(out, ESCAPE_MARKDOWN, text, strlen(text));
}

static void add_table(buffer_t *out, void (*describe)(const cost_t *, buffer_t *),
                      const cost_t *cost, const cost_row_t *rows, size_t count) {
  describe(cost, out);
  buffer_printf(out, count ? ":\n\n| | Old | New | Change |\n|---|--:|--:|--:|\n" : ".\n");
  for (const cost_row_t *row = rows; row < rows + count; row++) {
    buffer_printf(out, "| ");
    add_markdown(out, row->name);
    buffer_printf(out, " | %" PRIu64 " | %" PRIu64 " | %s |\n", row->figures[OLD],
                  row->figures[NEW], cost_change(row).text);
  }
  buffer_printf(out, "\n");
}

void comparison_report_summary(const comparison_report_t *report, buffer_t *out) {
  const cost_t *cost = &report->verdict->cost;
  buffer_printf(out, "## ardujig diff: %s\n\nFrom ", comparison_report_word(report));
  add_markdown(out, report->comparison->games[OLD]);
  buffer_printf(out, " to ");
  add_markdown(out, report->comparison->games[NEW]);
  buffer_printf(out, ":\n\n<pre>");
  escape_buffer(out, ESCAPE_XML, &report->verdict->text);
  buffer_printf(out, "</pre>\n\n");
  add_table(out, cost_describe_totals, cost, cost->totals, COST_TOTALS);
  add_table(out, cost_describe_functions, cost, cost->functions, cost->function_count);
}

void comparison_report_annotation(const comparison_report_t *report, buffer_t *out) {
  const verdict_t *verdict = report->verdict;
  bool has_failed = comparison_report_has_failed(report);
  if (!has_failed && verdict->kind == VERDICT_SAME) return;
  buffer_printf(out, "::%s title=ardujig diff%%3A %s::", has_failed ? "error" : "warning",
                comparison_report_word(report));
  escape_buffer(out, ESCAPE_ANNOTATION, &verdict->text);
  buffer_printf(out, "\n");
}
