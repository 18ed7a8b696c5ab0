/* LCOV tracefiles, as genhtml, editors and coverage services read them. */
#include <inttypes.h>
#include <string.h>

#include "formats/lines.h"
#include "formats/text.h"
#include "game/measure/coverage.h"

static void format_item(const coverage_item_t *item, bool line_ran, buffer_t *text) {
  if (item->kind == COVERAGE_FUNCTION)
    buffer_printf(text, "FN:%u,%s\nFNDA:%" PRIu64 ",%s\n", item->line, item->function, item->count,
                  item->function);
  else if (item->kind == COVERAGE_LINE)
    buffer_printf(text, "DA:%u,%" PRIu64 "\n", item->line, item->count);
  else if (line_ran)
    buffer_printf(text, "BRDA:%u,0,%u,%" PRIu64 "\n", item->line, item->outcome, item->count);
  else
    buffer_printf(text, "BRDA:%u,0,%u,-\n", item->line, item->outcome);
}

static void format_kind(const coverage_t *file, coverage_kind_t kind, const char *tag,
                        buffer_t *text) {
  bool line_ran = false;
  for (const coverage_item_t *item = file->items; item < file->items + file->count; item++) {
    if (item->kind == COVERAGE_LINE) line_ran = item->count > 0;
    if (item->kind == kind) format_item(item, line_ran || item->count > 0, text);
  }
  coverage_share_t share = coverage_share(file, kind);
  buffer_printf(text, "%sF:%" PRIu64 "\n%sH:%" PRIu64 "\n", tag, share.all, tag, share.covered);
}

void coverage_format_lcov(const coverage_t *coverage, buffer_t *text) {
  for (size_t first = 0, end = 0; first < coverage->count; first = end) {
    while (end < coverage->count && coverage->items[end].file == coverage->items[first].file) end++;
    const coverage_t file = {.items = &coverage->items[first], .count = end - first};
    buffer_printf(text, "TN:\nSF:%s\n", file.items->file);
    format_kind(&file, COVERAGE_FUNCTION, "FN", text);
    format_kind(&file, COVERAGE_BRANCH, "BR", text);
    format_kind(&file, COVERAGE_LINE, "L", text);
    buffer_printf(text, "end_of_record\n");
  }
  text->failed |= coverage->failed;
}

static bool take_text(char **cursor, const char *text) {
  if (strncmp(*cursor, text, strlen(text)) != 0) return false;
  *cursor += strlen(text);
  return true;
}

static bool take_field(char **cursor, uint32_t *field) {
  uint64_t number = 0;
  bool taken = lines_take_number(cursor, UINT32_MAX, &number) && take_text(cursor, ",");
  *field = (uint32_t)number;
  return taken;
}

static bool take_count(char **cursor, uint64_t *count) {
  return take_text(cursor, "-") || lines_take_number(cursor, INT64_MAX, count);
}

/* `*file` is NULL between records. The totals are skipped, since they follow from the items. */
static bool take_line(coverage_t *coverage, const char **file, char *line) {
  coverage_item_t item = {.file = *file, .kind = COVERAGE_FUNCTION, .line = UINT32_MAX};
  uint32_t block;
  bool good;
  if (take_text(&line, "FN:")) {
    good = take_field(&line, &item.line);
  } else if (take_text(&line, "FNDA:")) {
    good = take_count(&line, &item.count) && take_text(&line, ",");
  } else if (take_text(&line, "DA:")) {
    item.kind = COVERAGE_LINE;
    good = take_field(&line, &item.line) && take_count(&line, &item.count);
  } else if (take_text(&line, "BRDA:")) {
    item.kind = COVERAGE_BRANCH;
    good = take_field(&line, &item.line) && take_field(&line, &block) &&
           take_field(&line, &item.outcome) && take_count(&line, &item.count);
  } else {
    if (take_text(&line, "SF:"))
      *file = coverage_keep_name(coverage, line);
    else if (take_text(&line, "end_of_record"))
      *file = NULL;
    else
      return line[strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] == ':';
    return true;
  }
  if (!good || !item.file || item.line == 0) return false;
  if (item.kind == COVERAGE_FUNCTION) item.function = coverage_keep_name(coverage, line);
  coverage_append(coverage, item);
  return true;
}

/* Not by lines_parse, for which a # in a path would open a comment. */
static bool take_lines(coverage_t *coverage, const char *name, buffer_t *text, problem_t *problem) {
  const char *file = NULL;
  for (text_line_t line = text_lines(text->data, text->size); text_next_line(&line);) {
    char *start = text_cut_line(&line);
    if (*start && !take_line(coverage, &file, start))
      return problem_set(problem, "%s:%zu: is not a line of LCOV: '%.60s'", name, line.number,
                         start);
  }
  return !file || problem_set(problem, "%s: is cut short, in the record of %s", name, file);
}

bool coverage_parse_lcov(coverage_t *coverage, const char *name, const char *text, size_t size,
                         problem_t *problem) {
  scoped_buffer_t copy = {0};
  size_t count_before = coverage->count;
  bool good = text_decode_string(name, text, size, &copy, problem) &&
              take_lines(coverage, name, &copy, problem);
  if (!good) coverage->count = count_before;
  coverage_sort_and_merge(coverage);
  return good && (!coverage->failed || problem_out_of_memory(problem));
}
