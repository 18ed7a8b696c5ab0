#include "suite/report/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "os/folder.h"
#include "os/path.h"
#include "suite/report/junit.h"
#include "suite/report/page.h"
#include "suite/result/results_file.h"

enum { FILE_LIMIT = 256 << 20 };

bool reports_can_hold(const char *name) {
  return !path_is_absolute(name) && strncmp(name, "../", 3) != 0 && !strstr(name, "/../");
}

bool reports_read(const char *folder, const char *name, buffer_t *contents, problem_t *problem) {
  if (!reports_can_hold(name))
    return problem_set(problem, "%s: its results name %s, which is outside it", folder, name);
  return file_read(path_format("%s/%s", folder, name).text, FILE_LIMIT, contents, problem);
}

bool reports_save(const char *folder, const char *name, buffer_t *contents, problem_t *problem) {
  return file_write_buffer(path_format("%s/%s", folder, name).text, contents, problem);
}

/* Moves past `start` and the digits that must follow it. */
static bool skip_numbered(const char **name, const char *start) {
  size_t size = strlen(start),
         digits = strncmp(*name, start, size) == 0 ? strspn(*name + size, "0123456789") : 0;
  if (digits) *name += size + digits;
  return digits > 0;
}

/* Only files named as we name them, such as 3.json, 3-bug1.gif and 3.gif.1234.tmp: the folder may
 * be one that the user keeps other things in. */
static walk_t remove_if_trace(void *context, const folder_entry_t *entry) {
  (void)context;
  const char *rest = entry->name;
  if (entry->kind == FILE_FOLDER || !skip_numbered(&rest, "")) return WALK_SKIP;
  skip_numbered(&rest, "-bug");
  bool is_temporary = skip_numbered(&rest, ".json.") || skip_numbered(&rest, ".gif.");
  if (is_temporary ? strcmp(rest, ".tmp") == 0
                   : strcmp(rest, ".json") == 0 || strcmp(rest, ".gif") == 0)
    remove(entry->path);
  return WALK_ON;
}

bool reports_prepare(const char *folder, problem_t *problem) {
  if (!folder_make(folder))
    return problem_set(problem, "%s: cannot write reports there: %s", folder, strerror(errno));
  path_t traces = path_format("%s/traces", folder);
  folder_walk(traces.text, remove_if_trace, NULL);
  folder_remove(traces.text);
  return true;
}

/* All three are written in one pass over the results. */
typedef struct {
  atomic_file_t json, xml, html;
  const char *separator;
  junit_t junit;
  page_t page;
} writers_t;

static bool write_result(void *context, const result_t *result, const buffer_t *line,
                         problem_t *problem) {
  (void)problem;
  writers_t *writers = context;
  buffer_printf(&writers->json.text, "%s%s", writers->separator, line->data);
  writers->separator = ",\n";
  junit_add(&writers->junit, result, &writers->xml.text);
  page_add(&writers->page, result, line, &writers->html.text);
  atomic_file_flush(&writers->json);
  atomic_file_flush(&writers->xml);
  atomic_file_flush(&writers->html);
  return true;
}

static bool write_coverage(const char *folder, const coverage_t *coverage, problem_t *problem) {
  buffer_t text = {0};
  coverage_format_lcov(coverage, &text);
  if (!reports_save(folder, "coverage.lcov", &text, problem)) return false;
  coverage_format_gcovr(coverage, &text);
  return reports_save(folder, "coverage.json", &text, problem);
}

bool reports_write(const char *folder, const suite_t *suite, const coverage_t *coverage,
                   problem_t *problem) {
  if (suite->has_coverage && !write_coverage(folder, coverage, problem)) return false;
  writers_t writers = {.separator = "\n"};
  atomic_file_open(&writers.json, path_format("%s/results.json", folder).text);
  atomic_file_open(&writers.xml, path_format("%s/junit.xml", folder).text);
  atomic_file_open(&writers.html, path_format("%s/index.html", folder).text);
  results_file_begin(suite, &writers.json.text);
  junit_begin(&writers.junit, suite, &writers.xml.text);
  page_begin(&writers.page, suite, folder, &writers.html.text);

  bool done = suite_each(suite, write_result, &writers, problem);

  buffer_printf(&writers.json.text, RESULTS_FILE_END);
  junit_end(&writers.junit, &writers.xml.text);
  page_end(&writers.page, coverage, &writers.html.text);
  done = atomic_file_close(&writers.html, done, problem);
  done = atomic_file_close(&writers.xml, done, problem);
  return atomic_file_close(&writers.json, done, problem);
}
