/* Cobertura XML, with a class for each file. */
#include <inttypes.h>
#include <string.h>

#include "formats/escape.h"
#include "game/measure/coverage.h"

/* In whole numbers, since a program that uses the library may have set a locale. */
static void format_rate(const char *name, coverage_share_t share, buffer_t *text) {
  uint64_t parts = share.all ? share.covered * 10000 / share.all : 10000;
  buffer_printf(text, " %s-rate=\"%" PRIu64 ".%04" PRIu64 "\"", name, parts / 10000, parts % 10000);
}

static void end_with_rates(const coverage_t *coverage, buffer_t *text) {
  format_rate("line", coverage_share(coverage, COVERAGE_LINE), text);
  format_rate("branch", coverage_share(coverage, COVERAGE_BRANCH), text);
  buffer_printf(text, " complexity=\"0\">\n");
}

static void format_line(const coverage_item_t *line, const coverage_item_t *end, buffer_t *text) {
  unsigned all = 0, taken = 0;
  for (const coverage_item_t *way = line + 1; way < end && way->kind == COVERAGE_BRANCH; way++) {
    all++;
    taken += way->count > 0;
  }
  buffer_printf(text, "<line number=\"%u\" hits=\"%" PRIu64 "\"", line->line, line->count);
  if (all)
    buffer_printf(text, " branch=\"true\" condition-coverage=\"%u%% (%u/%u)\"", taken * 100 / all,
                  taken, all);
  buffer_printf(text, "/>\n");
}

static void format_file(const coverage_t *file, buffer_t *text) {
  scoped_buffer_t name = {0};
  escape_bytes(&name, ESCAPE_XML, file->items->file, strlen(file->items->file));
  text->failed |= name.failed;
  buffer_printf(text, "<class name=\"%s\" filename=\"%s\"", buffer_text(&name), buffer_text(&name));
  end_with_rates(file, text);
  buffer_printf(text, "<methods/><lines>\n");
  for (const coverage_item_t *item = file->items, *end = item + file->count; item < end; item++)
    if (item->kind == COVERAGE_LINE) format_line(item, end, text);
  buffer_printf(text, "</lines></class>\n");
}

void coverage_format_cobertura(const coverage_t *coverage, const char *root, buffer_t *text) {
  coverage_share_t lines = coverage_share(coverage, COVERAGE_LINE),
                   branches = coverage_share(coverage, COVERAGE_BRANCH);
  buffer_printf(text,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<coverage version=\"ardujig\" timestamp=\"0\" lines-covered=\"%" PRIu64
                "\" lines-valid=\"%" PRIu64 "\" branches-covered=\"%" PRIu64
                "\" branches-valid=\"%" PRIu64 "\"",
                lines.covered, lines.all, branches.covered, branches.all);
  end_with_rates(coverage, text);
  buffer_printf(text, "<sources><source>");
  escape_bytes(text, ESCAPE_XML, root, strlen(root));
  buffer_printf(text, "</source></sources>\n<packages><package name=\"game\"");
  end_with_rates(coverage, text);
  buffer_printf(text, "<classes>\n");
  for (size_t first = 0; first < coverage->count;) {
    const coverage_t file = coverage_of_file(coverage, first);
    format_file(&file, text);
    first += file.count;
  }
  buffer_printf(text, "</classes></package></packages>\n</coverage>\n");
  text->failed |= coverage->failed;
}
