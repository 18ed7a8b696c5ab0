#include "suite/report/page.h"

#include <inttypes.h>
#include <string.h>

#include "formats/base64.h"
#include "formats/json.h"
#include "os/file.h"
#include "suite/report/folder.h"
#include "suite/report/wording.h"
#include "suite/result/results_file.h"

/* A browser opens this much quickly. Failures have a share of their own, so none is crowded out. */
enum { MOST_TRACE_BYTES = 40 << 20, MOST_SOURCE_BYTES = 1 << 20 };

static const unsigned char viewer[] = {
#include "page.inc"
};

/* In JSON a '<' can only be in a string, where this spelling cannot end the element. */
static void add_data(buffer_t *html, const char *kind, const buffer_t *json) {
  buffer_printf(html, "<script type=\"application/json\" class=\"%s\">", kind);
  for (const char *text = buffer_text(json); *text;) {
    size_t size = strcspn(text, "<");
    buffer_append(html, text, size);
    if (text[size]) buffer_printf(html, "\\u003c");
    text += size + (text[size] != '\0');
  }
  buffer_printf(html, "</script>\n");
  html->failed |= json->failed;
}

void page_begin(page_t *page, const suite_t *suite, const char *folder, buffer_t *html) {
  *page = (page_t){.suite = suite, .folder = folder};
  buffer_append(html, viewer, sizeof viewer);
  scoped_buffer_t json = {0};
  results_file_begin(suite, &json);
  buffer_printf(&json, RESULTS_FILE_END);
  add_data(html, "suite", &json);
}

/* Reads one of the result's files, if the page has room. The viewer says what is missing. */
static bool take_file(page_t *page, const result_t *result, const char *name, buffer_t *contents) {
  size_t *spent =
      result_is_failure(result->status) ? &page->failure_trace_bytes : &page->other_trace_bytes;
  if (!*name || *spent >= MOST_TRACE_BYTES ||
      !reports_read(page->folder, name, contents, &(problem_t){0}))
    return false;
  *spent += contents->size;
  return true;
}

/* What a search found: its picture, and the scenario that repeats it. */
static json_t *finding_to_json(page_t *page, const result_t *result, const texts_t *attachments) {
  json_t *json = json_object();
  for (size_t i = 0; i < attachments->count; i++) {
    const char *name = buffer_text(&attachments->items[i]), *ending = strrchr(name, '-');
    bool is_picture = ending && strcmp(ending, "-finding.png") == 0;
    scoped_buffer_t contents = {0}, letters = {0};
    if (!(is_picture || (ending && strcmp(ending, "-finding.lua") == 0)) ||
        !take_file(page, result, name, &contents))
      continue;
    if (is_picture) base64_encode(&letters, contents.data, contents.size);
    json = json_with(json, is_picture ? "picture" : "scenario",
                     json_of_text(buffer_text(is_picture ? &letters : &contents)));
  }
  return json;
}

static void add_run(page_t *page, const result_t *result, size_t index, buffer_t *html) {
  const result_run_t *run = index ? &result->catches[index - 1] : &result->run;
  char kind[64];
  scoped_buffer_t trace = {0}, finding = {0};
  snprintf(kind, sizeof kind, "trace-%" PRIu64 "-%zu", result->number, index);
  if (take_file(page, result, buffer_text(&run->trace), &trace)) add_data(html, kind, &trace);
  if (run->attachments.count == 0) return;
  snprintf(kind, sizeof kind, "finding-%" PRIu64 "-%zu", result->number, index);
  json_write_line(&finding, finding_to_json(page, result, &run->attachments));
  add_data(html, kind, &finding);
}

void page_add(page_t *page, const result_t *result, const buffer_t *line, buffer_t *html) {
  add_data(html, "scenario", line);
  scoped_buffer_t text = {0}, json = {0};
  describe_repeat(&text, result, page->suite);
  if (text.size) {
    char kind[64];
    snprintf(kind, sizeof kind, "again-%" PRIu64, result->number);
    json_write_line(&json, json_of_bytes(text.data, text.size));
    add_data(html, kind, &json);
  }
  for (size_t i = 0; i <= result->catch_count; i++) add_run(page, result, i, html);
}

static void add_source(buffer_t *html, const char *path) {
  scoped_buffer_t text = {0}, json = {0};
  problem_t ignored; /* The viewer then lists the lines by number. */
  if (!file_read(path, MOST_SOURCE_BYTES, &text, &ignored)) return;
  json_write_line(&json, json_pack("{soso}", "file", json_of_text(path), "text",
                                   json_of_bytes(buffer_text(&text), text.size)));
  add_data(html, "source", &json);
}

void page_end(const page_t *page, const coverage_t *coverage, buffer_t *html) {
  if (page->suite->has_coverage) {
    scoped_buffer_t json = {0};
    coverage_format_gcovr(coverage, &json);
    add_data(html, "coverage", &json);
  }
  for (size_t i = 0; i < coverage->count; i++) {
    const char *file = coverage->items[i].file;
    /* The page is made to be passed around, so it quotes nothing from outside the project. */
    if ((i == 0 || file != coverage->items[i - 1].file) && path_stays_inside(file))
      add_source(html, file);
  }
}

void page_of_comparison(const buffer_t *comparison, const buffer_t *old_trace,
                        const buffer_t *new_trace, buffer_t *html) {
  buffer_append(html, viewer, sizeof viewer);
  add_data(html, "comparison", comparison);
  add_data(html, "trace-old", old_trace);
  add_data(html, "trace-new", new_trace);
}
