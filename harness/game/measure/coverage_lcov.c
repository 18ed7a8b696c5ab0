/* LCOV tracefiles, as genhtml, editors and coverage services read them.
 *
 * lcov 2 refuses a whole file for one function or branch that disagrees with its lines, as a few do
 * in optimised code. What disagrees is written as a comment, which only we read. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/lines.h"
#include "formats/text.h"
#include "game/measure/coverage.h"

static void format_item(const coverage_item_t *item, bool line_ran, bool is_comment,
                        buffer_t *text) {
  const char *start = is_comment ? "#" : "";
  if (item->kind == COVERAGE_FUNCTION)
    buffer_printf(text, "%sFN:%u,%s\n%sFNDA:%" PRIu64 ",%s\n", start, item->line, item->function,
                  start, item->count, item->function);
  else if (item->kind == COVERAGE_LINE)
    buffer_printf(text, "%sDA:%u,%" PRIu64 "\n", start, item->line, item->count);
  else if (line_ran)
    buffer_printf(text, "%sBRDA:%u,0,%u,%" PRIu64 "\n", start, item->line, item->outcome,
                  item->count);
  else
    buffer_printf(text, "%sBRDA:%u,0,%u,-\n", start, item->line, item->outcome);
}

/* lcov 2 wants a line to have run just if one of its branches did. */
static void doubt_branches(const coverage_t *file, bool *doubted) {
  for (size_t line = 0, end; line < file->count; line = end) {
    bool branched = false;
    for (end = line + 1; end < file->count && file->items[end].kind == COVERAGE_BRANCH; end++)
      branched |= file->items[end].count > 0;
    for (size_t i = line + 1; i < end; i++) doubted[i] = branched != (file->items[line].count > 0);
  }
}

/* The lines that ran between two items, and their branches. */
static void doubt_lines(const coverage_t *file, size_t from, size_t to, bool *doubted) {
  bool line_ran = false;
  for (size_t i = from; i < to; i++) {
    if (file->items[i].kind == COVERAGE_LINE) line_ran = file->items[i].count > 0;
    doubted[i] |= line_ran;
  }
}

/* It takes a function to end where the next begins, and wants it to have run just if one of those
 * lines did. Functions that begin on one line count as one. */
static void doubt_functions(const coverage_t *file, bool *doubted) {
  /* Such as a global's initialiser. More are taken for another function, such as an overload. */
  enum { MOST_STRAY_LINES = 3 };
  size_t function_count = coverage_share(file, COVERAGE_FUNCTION).all;
  for (size_t i = 0; i < function_count; i++) doubted[i] = true;
  size_t lines_run = 0, end = file->count;
  for (size_t at = file->count; at-- > function_count;) {
    const coverage_item_t *line = &file->items[at];
    if (line->kind != COVERAGE_LINE) continue;
    lines_run += line->count > 0;
    bool is_heading = false, was_entered = false;
    for (size_t i = 0; i < function_count; i++) {
      is_heading |= file->items[i].line == line->line;
      was_entered |= file->items[i].line == line->line && file->items[i].count > 0;
    }
    bool can_agree = was_entered ? lines_run > 0 : !line->count && lines_run <= MOST_STRAY_LINES;
    if (!is_heading || !can_agree) continue;
    if (!was_entered) doubt_lines(file, at, end, doubted);
    for (size_t i = 0; i < function_count; i++) doubted[i] &= file->items[i].line != line->line;
    lines_run = 0;
    end = at;
  }
}

static void format_kind(const coverage_t *file, const bool *doubted, coverage_kind_t kind,
                        const char *tag, buffer_t *text) {
  bool line_ran = false;
  coverage_share_t share = {0};
  for (size_t i = 0; i < file->count; i++) {
    const coverage_item_t *item = &file->items[i];
    if (item->kind == COVERAGE_LINE) line_ran = item->count > 0;
    if (item->kind != kind) continue;
    format_item(item, line_ran || item->count > 0, doubted[i], text);
    share.all += !doubted[i];
    share.covered += !doubted[i] && item->count > 0;
  }
  buffer_printf(text, "%sF:%" PRIu64 "\n%sH:%" PRIu64 "\n", tag, share.all, tag, share.covered);
}

void coverage_format_lcov(const coverage_t *coverage, buffer_t *text) {
  bool *doubted = calloc(coverage->count + 1, sizeof *doubted);
  for (size_t first = 0; doubted && first < coverage->count;) {
    const coverage_t file = coverage_of_file(coverage, first);
    doubt_branches(&file, doubted + first);
    doubt_functions(&file, doubted + first);
    buffer_printf(text, "TN:\nSF:%s\n", file.items->file);
    format_kind(&file, doubted + first, COVERAGE_FUNCTION, "FN", text);
    format_kind(&file, doubted + first, COVERAGE_BRANCH, "BR", text);
    format_kind(&file, doubted + first, COVERAGE_LINE, "L", text);
    buffer_printf(text, "end_of_record\n");
    first += file.count;
  }
  text->failed |= coverage->failed || !doubted;
  free(doubted);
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
  bool good, is_comment = take_text(&line, "#");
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
    if (is_comment) return true;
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

/* Release 0.1.0 left out a function's first line if that had no code, and lcov 2 needs it. */
static void add_headings(coverage_t *coverage, size_t first) {
  coverage_t added = {.items = coverage->items + first, .count = coverage->count - first};
  coverage_sort_and_merge(&added);
  coverage->count = first + added.count;
  for (size_t i = first; i < first + added.count; i++) {
    coverage_item_t heading = coverage->items[i];
    if (heading.kind != COVERAGE_FUNCTION) continue;
    heading = (coverage_item_t){heading.file, COVERAGE_LINE, .line = heading.line,
                                .count = heading.count};
    added.items = coverage->items + first; /* Appending moves them. */
    if (!coverage_has(&added, &heading)) coverage_append(coverage, heading);
  }
}

bool coverage_parse_lcov(coverage_t *coverage, const char *name, const char *text, size_t size,
                         problem_t *problem) {
  scoped_buffer_t copy = {0};
  size_t count_before = coverage->count;
  bool good = text_decode_string(name, text, size, &copy, problem) &&
              take_lines(coverage, name, &copy, problem);
  if (!good) coverage->count = count_before;
  if (coverage->count > count_before) add_headings(coverage, count_before);
  coverage_sort_and_merge(coverage);
  return good && (!coverage->failed || problem_out_of_memory(problem));
}
