#include "suite/report/wording.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "formats/escape.h"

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

static void add_lines(buffer_t *text, const char *indent, const buffer_t *lines) {
  for (size_t at = 0, size; at < lines->size; at += size + 1) {
    const char *end = memchr(lines->data + at, '\n', lines->size - at);
    size = end ? (size_t)(end - lines->data) - at : lines->size - at;
    buffer_printf(text, "%s", indent);
    buffer_append(text, lines->data + at, size);
    buffer_printf(text, "\n");
  }
}

static void describe_run(buffer_t *text, const char *indent, const result_run_t *run) {
  if (run->status == RESULT_PASSED) return;
  add_lines(text, indent, &run->message);
  if (run->cycles == 0) return;
  buffer_printf(text, "%sframe %" PRIu64, indent, run->frames);
  if (run->held.size)
    buffer_printf(text, ", holding %s since frame %" PRIu64, run->held.data, run->held_since);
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
  add_lines(text, "", &result->reason);
  describe_run(text, "", &result->run);
  if (result->status == RESULT_PASSED && result->run.checks == 0)
    buffer_printf(text, "warning: this scenario asserts nothing, so only a fault can fail it\n");
  for (size_t i = 0; i < result->catch_count; i++) describe_catch(text, &result->catches[i]);
}

void describe_shell_word(buffer_t *text, const char *word, size_t size) {
  bool plain = size > 0;
  for (size_t i = 0; i < size; i++)
    plain = plain && (isalnum((unsigned char)word[i]) || strchr("+,-./:=@_", word[i]));
  buffer_printf(text, plain ? " " : " '");
  for (size_t i = 0; i < size; i++) buffer_printf(text, word[i] == '\'' ? "'\\''" : "%c", word[i]);
  if (!plain) buffer_printf(text, "'");
}

/* The longest start of the name that can be shown as it is, and so pasted. */
static size_t printable_size(const buffer_t *name) {
  buffer_t shown = {0};
  escape_buffer(&shown, ESCAPE_LINE, name);
  size_t size = 0;
  while (size < name->size && size < shown.size && shown.data[size] == name->data[size]) size++;
  buffer_free(&shown);
  return size;
}

void describe_repeat(buffer_t *text, const result_t *result, const suite_t *suite) {
  if (!result_is_failure(result->status)) return;
  buffer_printf(text, "again: ardujig test");
  describe_shell_word(text, buffer_text(&result->file), result->file.size);
  const char *name = buffer_text(&result->name);
  size_t size = printable_size(&result->name), dashes = strspn(name, "-");
  if (size > dashes && strcmp(name, RESULT_NAME_OF_UNLOADED_FILE) != 0) {
    buffer_printf(text, " --filter");
    describe_shell_word(text, name + dashes, size - dashes);
  }
  buffer_printf(text, "%s\n", buffer_text(&suite->options));
}

void describe_verdict(buffer_t *text, const suite_t *suite) {
  buffer_printf(text, "%" PRIu64 " passed, %" PRIu64 " failed", suite_passed(suite),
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
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    if (parts[i].count)
      buffer_printf(text, "%s%" PRIu64 " %s", text->size > start ? ", " : "", parts[i].count,
                    parts[i].count == 1 ? parts[i].one : parts[i].many);
}
