#include "suite/report/folder.h"

#include <string.h>

#include "base/array.h"
#include "os/file.h"
#include "suite/report/junit.h"
#include "suite/report/page.h"
#include "suite/result/results_file.h"

enum { FILE_LIMIT = 256 << 20 };

bool reports_read(const char *folder, const char *name, buffer_t *contents, problem_t *problem) {
  if (!path_stays_inside(name))
    return problem_set(problem, "%s: its results name %s, which is outside it", folder, name);
  return file_read(path_format("%s/%s", folder, name).text, FILE_LIMIT, contents, problem);
}

bool reports_save(const char *folder, const char *name, buffer_t *contents, problem_t *problem) {
  bool is_free = reports_check_free(folder, name, problem);
  if (!is_free) buffer_free(contents);
  return is_free && file_write_buffer(path_format("%s/%s", folder, name).text, contents, problem);
}

bool reports_check_room(const char *folder, bool has_coverage, problem_t *problem) {
  static const char *const names[] = {"index.html",    "junit.xml",     "results.json",
                                      "coverage.lcov", "coverage.json", "coverage.xml"};
  for (size_t i = 0; i < (has_coverage ? COUNT_OF(names) : 3); i++)
    if (!reports_check_free(folder, names[i], problem)) return false;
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
  coverage_format_gcovr(coverage, &text);
  if (!reports_save(folder, "coverage.json", &text, problem)) return false;
  coverage_format_cobertura(coverage, path_resolve(".").text, &text);
  if (!reports_save(folder, "coverage.xml", &text, problem)) return false;
  coverage_format_lcov(coverage, &text);
  return reports_save(folder, "coverage.lcov", &text, problem);
}

bool reports_write(const char *folder, const suite_t *suite, const coverage_t *coverage,
                   problem_t *problem) {
  if (!reports_check_room(folder, suite->has_coverage, problem)) return false;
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
