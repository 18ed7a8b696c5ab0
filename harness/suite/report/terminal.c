#include "suite/report/terminal.h"

#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "formats/escape.h"
#include "formats/text.h"
#include "suite/report/wording.h"

#define INDENT "      "

enum { MOST_SERIAL_LINES = 10, MOST_SERIAL_BYTES = 2000 };

typedef enum { PLAIN, BOLD, RED = 31, GREEN = 32, YELLOW = 33 } ink_t;

static void set_ink(buffer_t *out, const terminal_t *terminal, ink_t ink) {
  if (terminal->colour) buffer_printf(out, "\x1B[%.0dm", ink);
}

/* Every line is indented, so that none can pass for a verdict. */
static void add_block(buffer_t *out, const char *label, const char *text, size_t size) {
  for (text_line_t line = text_lines(text, size); text_next_line(&line);) {
    buffer_printf(out, INDENT "%s", label);
    escape_bytes(out, ESCAPE_TEXT, line.start, line.size);
    buffer_printf(out, "\n");
  }
}

static void add_headline(buffer_t *out, const terminal_t *terminal, const result_t *result) {
  static const struct {
    const char *word;
    ink_t ink;
  } verdicts[RESULT_STATUS_COUNT] = {
      [RESULT_PASSED] = {"ok", GREEN},     [RESULT_FAILED] = {"FAIL", RED},
      [RESULT_ERROR] = {"ERROR", RED},     [RESULT_CANNOT_RUN] = {"ERROR", RED},
      [RESULT_SKIPPED] = {"skip", YELLOW}, [RESULT_KNOWN_BUG] = {"known", YELLOW},
  };
  set_ink(out, terminal, verdicts[result->status].ink);
  buffer_printf(out, "%-5s", verdicts[result->status].word);
  set_ink(out, terminal, PLAIN);

  cause_t cause = describe_cause(result);
  scoped_buffer_t place = {0};
  describe_place(&place, cause.file, cause.line);
  buffer_printf(out, " ");
  escape_buffer(out, ESCAPE_LINE, &place);
  buffer_printf(out, "  ");

  if (result_is_failure(result->status)) set_ink(out, terminal, BOLD);
  escape_buffer(out, ESCAPE_LINE, &result->name);
  if (result_is_failure(result->status)) set_ink(out, terminal, PLAIN);
  buffer_printf(out, "\n");
}

static void add_serial_tail(buffer_t *out, const buffer_t *serial) {
  size_t start = serial->size;
  for (int lines = 0; start > 0 && serial->size - start < MOST_SERIAL_BYTES; start--)
    if (serial->data[start - 1] == '\n' && start < serial->size && ++lines == MOST_SERIAL_LINES)
      break;
  if (start > 0) buffer_printf(out, INDENT "serial: (%zu bytes before these)\n", start);
  add_block(out, "serial: ", buffer_text(serial) + start, serial->size - start);
}

static void add_braille(buffer_t *out, const picture_t *screen, int y) {
  static const uint8_t dot_bits[4][2] = {{0, 3}, {1, 4}, {2, 5}, {6, 7}};
  for (int x = 0; x < SCREEN_WIDTH; x += 2) {
    unsigned dots = 0;
    for (int i = 0; i < 8; i++)
      dots |= (unsigned)picture_is_lit(screen, x + i % 2, y + i / 2) << dot_bits[i / 2][i % 2];
    buffer_printf(out, "\xE2%c%c", 0xA0 | dots >> 6, 0x80 | (dots & 0x3F)); /* U+2800 + dots */
  }
}

static void add_rule(buffer_t *out, const char *left, int width, const char *right) {
  buffer_printf(out, INDENT "%s", left);
  for (int i = 0; i < width; i++) buffer_printf(out, "─");
  buffer_printf(out, "%s\n", right);
}

static void add_screen(buffer_t *out, const terminal_t *terminal, const picture_t *screen) {
  int room = terminal->columns - (int)strlen(INDENT) - 2;
  bool wide = room >= SCREEN_WIDTH;
  int width = wide ? SCREEN_WIDTH : SCREEN_WIDTH / 2;
  if (room < width) return;
  add_rule(out, "┌", width, "┐");
  for (int y = 0; y < SCREEN_HEIGHT; y += wide ? 2 : 4) {
    buffer_printf(out, INDENT "│");
    (wide ? picture_draw_rows : add_braille)(out, screen, y);
    buffer_printf(out, "│\n");
  }
  add_rule(out, "└", width, "┘");
}

static void describe_files(buffer_t *text, const char *folder, const result_run_t *run) {
  for (size_t i = 0; i < run->written.count; i++)
    buffer_printf(text, "wrote %s\n", buffer_text(&run->written.items[i]));
  for (size_t i = 0; i < run->attachments.count; i++)
    buffer_printf(text, "see %s/%s\n", folder, buffer_text(&run->attachments.items[i]));
}

void terminal_result(buffer_t *out, const terminal_t *terminal, const suite_t *suite,
                     const result_t *result) {
  if (result->status == RESULT_UNFINISHED) return;
  const result_run_t *run = &result->run;
  add_headline(out, terminal, result);
  scoped_buffer_t text = {0};
  describe_outcome(&text, result);
  add_block(out, "", text.data, text.size);
  buffer_free(&text);

  for (size_t i = 0; i < run->warnings.count; i++)
    add_block(out, "warning: ", run->warnings.items[i].data, run->warnings.items[i].size);
  add_block(out, "print: ", run->output.data, run->output.size);
  if (result_is_failure(result->status)) add_serial_tail(out, &run->serial);
  if (result_is_failure(result->status) && run->screen && run->cycles)
    add_screen(out, terminal, run->screen);

  describe_files(&text, terminal->folder, run);
  describe_repeat(&text, result, suite);
  add_block(out, "", text.data, text.size);
}

static void add_coverage(buffer_t *out, const coverage_t *coverage) {
  if (coverage->count == 0) {
    buffer_printf(out, "coverage: none, because no game that ran has source lines; use an ELF "
                       "built with -gdwarf-4\n");
    return;
  }
  static const struct {
    coverage_kind_t kind;
    const char *name;
  } kinds[] = {
      {COVERAGE_LINE, "lines"}, {COVERAGE_BRANCH, "branches"}, {COVERAGE_FUNCTION, "functions"}};
  coverage_format_table(coverage, out);
  buffer_printf(out, "coverage:");
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    coverage_share_t share = coverage_share(coverage, kinds[i].kind);
    buffer_printf(out, "%s %.1f%% of %" PRIu64 " %s", i ? "," : "", coverage_percent(share),
                  share.all, kinds[i].name);
  }
  buffer_printf(out, "\n");
}

void terminal_summary(buffer_t *out, const terminal_t *terminal, const suite_t *suite,
                      const coverage_t *coverage) {
  buffer_printf(out, "\n");
  if (suite->has_coverage) add_coverage(out, coverage);
  if (suite->warned)
    buffer_printf(out, "%" PRIu64 " scenario%s that did not fail ha%s warnings\n", suite->warned,
                  PLURAL(suite->warned), suite->warned == 1 ? "s" : "ve");
  if (terminal->folder) {
    buffer_printf(out, "report: ");
    escape_bytes(out, ESCAPE_LINE, terminal->folder, strlen(terminal->folder));
    buffer_printf(out, "/index.html\n");
  }
  size_t before = out->size;
  describe_remainder(out, suite);
  if (out->size > before) buffer_printf(out, "\n");

  set_ink(out, terminal,
          suite_failed(suite)                ? RED
          : suite->counts[RESULT_UNFINISHED] ? YELLOW
                                             : GREEN);
  describe_verdict(out, suite);
  set_ink(out, terminal, PLAIN);
  buffer_printf(out, "\n");
}
