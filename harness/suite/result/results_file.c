#include "suite/result/results_file.h"

#include <inttypes.h>
#include <string.h>

#include "formats/text.h"
#include "suite/result/fields.h"
#include "suite/result/record.h"

enum { FILE_LIMIT = 1 << 30, MOST_SCENARIOS = 10000000 };

static const field_t suite_fields[] = {
    ALWAYS(suite_t, total, NUMBER),
    IF_ANY(suite_t, shard, NUMBER),
    IF_ANY(suite_t, shards, NUMBER),
    ALWAYS(suite_t, fingerprint, TEXT),
    IF_ANY(suite_t, options, TEXT),
    IF_ANY(suite_t, has_coverage, FLAG),
    ALWAYS(suite_t, wall_us, NUMBER),
    IF_ANY(suite_t, inputs, TEXTS),
    {0},
};

void results_file_begin(const suite_t *suite, buffer_t *text) {
  const uint64_t *counts = suite->counts;
  json_t *head = json_pack(
      "{sssi sIsIsIsIsIsI}", "format", "ardujig-results", "version", RESULT_VERSION, "passed",
      (json_int_t)counts[RESULT_PASSED], "failed", (json_int_t)suite_failed(suite), "skipped",
      (json_int_t)counts[RESULT_SKIPPED], "known_bugs", (json_int_t)counts[RESULT_KNOWN_BUG],
      "unfinished", (json_int_t)counts[RESULT_UNFINISHED], "caught", (json_int_t)suite->caught);
  if (json_object_update_new(head, fields_to_json(suite_fields, suite)) != 0) text->failed = true;
  json_write_line(text, head);
  if (!text->failed) text->size--; /* Opens the object again. */
  buffer_printf(text, ",\"scenarios\":[");
}

/* Jansson reads only whole trees, so the two outer levels are walked here. */
typedef struct {
  const char *next, *end;
} cursor_t;

static bool take(cursor_t *cursor, char mark) {
  cursor->next += strspn(cursor->next, " \t\r\n");
  if (*cursor->next != mark) return false;
  cursor->next++;
  return true;
}

static bool expect(cursor_t *cursor, char mark, problem_t *problem) {
  return take(cursor, mark) || problem_set(problem, "expected '%c'", mark);
}

static json_t *take_value(cursor_t *cursor, problem_t *problem) {
  json_error_t error;
  json_t *value = json_loadb(cursor->next, (size_t)(cursor->end - cursor->next),
                             JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
  cursor->next += error.position;
  if (!value) problem_set(problem, "%s", error.text);
  return value;
}

static bool take_record(cursor_t *cursor, suite_t *suite, problem_t *problem) {
  scoped_result_t result = {0};
  size_t used;
  bool valid =
      record_read(&result, cursor->next, (size_t)(cursor->end - cursor->next), &used, problem) &&
      suite_add(suite, &result, NULL, problem);
  cursor->next += used;
  return valid;
}

static bool skip_value(cursor_t *cursor, problem_t *problem) {
  json_auto_t *value = take_value(cursor, problem);
  return value != NULL;
}

/* With no suite, only steps over them. */
static bool take_records(cursor_t *cursor, suite_t *suite, problem_t *problem) {
  if (!expect(cursor, '[', problem)) return false;
  if (take(cursor, ']')) return true;
  do {
    if (!(suite ? take_record(cursor, suite, problem) : skip_value(cursor, problem))) return false;
  } while (take(cursor, ','));
  return expect(cursor, ']', problem);
}

static bool take_member(cursor_t *cursor, json_t *head, cursor_t *records, problem_t *problem) {
  json_auto_t *key = take_value(cursor, problem);
  const char *name = json_string_value(key);
  if (key && !name) problem_set(problem, "expected a key");
  if (!name || !expect(cursor, ':', problem)) return false;
  if (strcmp(name, "scenarios") != 0)
    return json_object_set_new(head, name, take_value(cursor, problem)) == 0;
  *records = *cursor;
  return take_records(cursor, NULL, problem);
}

static bool take_head(cursor_t *cursor, json_t *head, cursor_t *records, problem_t *problem) {
  if (!expect(cursor, '{', problem)) return false;
  if (take(cursor, '}')) return true;
  do {
    if (!take_member(cursor, head, records, problem)) return false;
  } while (take(cursor, ','));
  return expect(cursor, '}', problem) &&
         (take(cursor, '\0') || problem_set(problem, "expected the end"));
}

static bool accept_head(suite_t *suite, const json_t *head, problem_t *problem) {
  const char *format = json_string_value(json_object_get(head, "format"));
  json_int_t version = json_integer_value(json_object_get(head, "version"));
  if (!format || strcmp(format, "ardujig-results") != 0 || version < 1)
    return problem_set(problem, "was not written by ardujig test");
  if (version > RESULT_VERSION)
    return problem_set(problem, "is version %lld, and this ardujig reads up to %d; use a newer one",
                       version, RESULT_VERSION);
  if (!fields_from_json(suite_fields, head, suite, problem)) return false;
  bool shard_fits = suite->shard <= suite->shards && (suite->shard > 0 || suite->shards == 0);
  return (shard_fits && suite->total <= MOST_SCENARIOS && suite->shards <= MOST_SCENARIOS) ||
         problem_set(problem, "its shard or total is out of range");
}

static bool check_complete(const suite_t *suite, problem_t *problem) {
  for (uint64_t number = 1; number <= suite->total; number++)
    if (suite_owns(suite, number) && !suite_has(suite, number))
      return problem_set(problem, "scenario number %" PRIu64 " is missing", number);
  return true;
}

static bool name_line(const char *path, const buffer_t *text, cursor_t cursor, problem_t *problem) {
  size_t line = 1;
  for (const char *at = buffer_text(text); at < cursor.next && at < cursor.end; at++)
    line += *at == '\n';
  return problem_prefix(problem, "%s:%zu: ", path, line);
}

static bool parse(suite_t *suite, const char *path, const buffer_t *text, json_t *head,
                  problem_t *problem) {
  cursor_t cursor = {buffer_text(text), buffer_text(text) + text->size}, records = {0};
  if (!take_head(&cursor, head, &records, problem)) return name_line(path, text, cursor, problem);
  if (!accept_head(suite, head, problem)) return problem_prefix(problem, "%s: ", path);
  if (records.next && !take_records(&records, suite, problem))
    return name_line(path, text, records, problem);
  return check_complete(suite, problem) || problem_prefix(problem, "%s: ", path);
}

bool results_file_load(suite_t *suite, const char *path, problem_t *problem) {
  scoped_buffer_t text = {0};
  json_auto_t *head = json_object();
  return text_read(path, FILE_LIMIT, &text, problem) &&
         (head ? parse(suite, path, &text, head, problem) : problem_out_of_memory(problem));
}
