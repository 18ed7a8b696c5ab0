#include "suite/report/junit.h"

#include <inttypes.h>
#include <string.h>

#include "formats/escape.h"
#include "suite/report/wording.h"

static void add_attribute(buffer_t *xml, const char *name, const buffer_t *value) {
  /* A parser would turn a line feed into a space, so only the first line is given. */
  buffer_printf(xml, " %s=\"", name);
  const char *end = memchr(buffer_text(value), '\n', value->size);
  escape_bytes(xml, ESCAPE_XML, value->data, end ? (size_t)(end - value->data) : value->size);
  buffer_printf(xml, "\"");
}

static void add_time(buffer_t *xml, uint64_t wall_us) {
  buffer_printf(xml, " time=\"%.3f\"", (double)wall_us / 1e6);
}

static void add_counts(buffer_t *xml, const uint64_t *counts) {
  uint64_t tests = 0;
  for (int status = 0; status < RESULT_STATUS_COUNT; status++) tests += counts[status];
  /* An unfinished scenario is an error, so that a job that was cut short cannot look green. */
  uint64_t errors = counts[RESULT_ERROR] + counts[RESULT_CANNOT_RUN] + counts[RESULT_UNFINISHED];
  buffer_printf(xml, " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64 "\"",
                tests, counts[RESULT_FAILED], errors);
}

static void add_verdict(buffer_t *xml, const result_t *result, const suite_t *suite) {
  bool skipped = result->status == RESULT_SKIPPED || result->status == RESULT_KNOWN_BUG;
  const char *element = skipped ? "skipped" : result->status == RESULT_FAILED ? "failure" : "error";
  cause_t cause = describe_cause(result);
  buffer_printf(xml, "      <%s", element);
  if (result->status == RESULT_UNFINISHED)
    buffer_printf(xml, " message=\"the suite was interrupted first\"");
  else
    add_attribute(xml, "message", skipped ? &result->reason : cause.message);
  buffer_printf(xml, " type=\"%s\">", result_status_name(result->status));

  scoped_buffer_t text = {0};
  describe_place(&text, cause.file, cause.line);
  buffer_printf(&text, "\n");
  describe_outcome(&text, result);
  describe_repeat(&text, result, suite);
  escape_buffer(xml, ESCAPE_XML, &text);
  buffer_printf(xml, "</%s>\n", element);
}

static void add_output(buffer_t *xml, const result_t *result) {
  const result_run_t *run = &result->run;
  scoped_buffer_t text = {0};
  if (result->status == RESULT_PASSED) describe_outcome(&text, result);
  for (size_t i = 0; i < run->warnings.count; i++)
    buffer_printf(&text, "warning: %s\n", buffer_text(&run->warnings.items[i]));
  buffer_append(&text, run->output.data, run->output.size);
  for (size_t i = 0; i < run->serial.size; i++)
    if (strncmp(run->serial.data + i, "\r\n", 2) != 0)
      buffer_append(&text, run->serial.data + i, 1);
  if (text.size) {
    buffer_printf(xml, "      <system-out>");
    escape_buffer(xml, ESCAPE_XML, &text);
    buffer_printf(xml, "</system-out>\n");
  }
}

static void end_script(junit_t *junit, buffer_t *xml) {
  if (junit->cases.size) {
    buffer_printf(xml, "  <testsuite");
    add_attribute(xml, "name", &junit->file);
    add_counts(xml, junit->counts);
    buffer_printf(xml, " skipped=\"%" PRIu64 "\"",
                  junit->counts[RESULT_SKIPPED] + junit->counts[RESULT_KNOWN_BUG]);
    add_time(xml, junit->wall_us);
    add_attribute(xml, "file", &junit->file);
    buffer_printf(xml, ">\n%s  </testsuite>\n", junit->cases.data);
  }
  xml->failed |= junit->cases.failed;
  buffer_free(&junit->file);
  buffer_free(&junit->cases);
  *junit = (junit_t){.suite = junit->suite};
}

void junit_begin(junit_t *junit, const suite_t *suite, buffer_t *xml) {
  *junit = (junit_t){.suite = suite};
  buffer_printf(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ardujig\"");
  add_counts(xml, suite->counts);
  add_time(xml, suite->wall_us);
  buffer_printf(xml, ">\n");
}

void junit_add(junit_t *junit, const result_t *result, buffer_t *xml) {
  if (strcmp(buffer_text(&junit->file), buffer_text(&result->file)) != 0) {
    end_script(junit, xml);
    buffer_printf(&junit->file, "%s", buffer_text(&result->file));
  }
  junit->counts[result->status]++;
  junit->wall_us += result->wall_us;

  buffer_t *cases = &junit->cases;
  scoped_buffer_t name = {0};
  escape_buffer(&name, ESCAPE_LINE, &result->name);
  buffer_printf(cases, "    <testcase");
  add_attribute(cases, "name", &name);
  add_attribute(cases, "classname", &result->file);
  add_time(cases, result->wall_us);
  buffer_printf(cases, ">\n");
  if (result->status != RESULT_PASSED) add_verdict(cases, result, junit->suite);
  add_output(cases, result);
  buffer_printf(cases, "    </testcase>\n");
}

void junit_end(junit_t *junit, buffer_t *xml) {
  end_script(junit, xml);
  buffer_printf(xml, "</testsuites>\n");
}
