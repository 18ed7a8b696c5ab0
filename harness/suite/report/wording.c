#include "suite/report/wording.h"

#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "formats/escape.h"
#include "formats/keys.h"
#include "formats/option.h"
#include "formats/text.h"

cause_t describe_cause(const result_t *result) {
  const result_run_t *run = &result->run;
  if (run->status == RESULT_PASSED || run->message.size == 0)
    return (cause_t){&result->reason, &result->file, result->line};
  if (run->file.size == 0 || run->line == 0)
    return (cause_t){&run->message, &result->file, result->line};
  return (cause_t){&run->message, &run->file, run->line};
}

void describe_place(buffer_t *text, const buffer_t *file, uint64_t line) {
  buffer_printf(text, line ? "%s:%" PRIu64 : "%s", buffer_text(file), line);
}

static void describe_run(buffer_t *text, const char *indent, const result_run_t *run) {
  if (run->status == RESULT_PASSED) return;
  text_indent(text, indent, run->message.data, run->message.size);
  if (run->cycles == 0) return;
  buffer_printf(text, "%sframe %" PRIu64, indent, run->frames);
  keys_describe_holding(buffer_text(&run->held), buffer_text(&run->released), run->held_since,
                        text);
  buffer_printf(text, "\n");
}

static void describe_catch(buffer_t *text, const result_run_t *run) {
  if (run->status == RESULT_PASSED) return; /* The scenario's reason says so. */
  buffer_printf(text, "%s %s", run->status == RESULT_FAILED ? "caught" : "error on",
                buffer_text(&run->firmware));
  if (run->file.size) {
    buffer_printf(text, " at ");
    describe_place(text, &run->file, run->line);
  }
  buffer_printf(text, "\n");
  describe_run(text, "  ", run);
}

void describe_outcome(buffer_t *text, const result_t *result) {
  text_indent(text, "", result->reason.data, result->reason.size);
  describe_run(text, "", &result->run);
  if (result->status == RESULT_PASSED && result->run.checks == 0)
    buffer_printf(text, "warning: this scenario asserts nothing, so only a fault can fail it\n");
  for (size_t i = 0; i < result->catch_count; i++) describe_catch(text, &result->catches[i]);
}

/* The longest start of the name that can be shown as it is, and so pasted. */
static size_t printable_size(const buffer_t *name) {
  scoped_buffer_t shown = {0};
  escape_buffer(&shown, ESCAPE_LINE, name);
  size_t size = 0;
  while (size < name->size && size < shown.size && shown.data[size] == name->data[size]) size++;
  return size;
}

void describe_repeat(buffer_t *text, const result_t *result, const suite_t *suite) {
  if (!result_is_failure(result->status)) return;
  buffer_printf(text, "again: ardujig test");
  escape_shell_word(text, buffer_text(&result->file));
  const char *name = buffer_text(&result->name);
  size_t size = printable_size(&result->name), dashes = strspn(name, "-");
  if (size > dashes && strcmp(name, RESULT_NAME_OF_UNLOADED_FILE) != 0) {
    scoped_buffer_t filter = {0};
    buffer_append(&filter, name + dashes, size - dashes);
    option_format(text, "filter", filter.data);
  }
  buffer_printf(text, "%s\n", buffer_text(&suite->options));
}

void describe_verdict(buffer_t *text, const suite_t *suite) {
  buffer_printf(text, "%" PRIu64 " passed, %" PRIu64 " failed", suite->counts[RESULT_PASSED],
                suite_failed(suite));
}

void describe_remainder(buffer_t *text, const suite_t *suite) {
  const struct {
    uint64_t count;
    const char *one, *many;
  } parts[] = {
      {suite->counts[RESULT_UNFINISHED], "unfinished", "unfinished"},
      {suite->counts[RESULT_SKIPPED], "skipped", "skipped"},
      {suite->counts[RESULT_KNOWN_BUG], "known bug", "known bugs"},
      {suite->caught, "bug build caught", "bug builds caught"},
  };
  size_t start = text->size;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (parts[i].count)
      buffer_printf(text, "%s%" PRIu64 " %s", text->size > start ? ", " : "", parts[i].count,
                    parts[i].count == 1 ? parts[i].one : parts[i].many);
}
