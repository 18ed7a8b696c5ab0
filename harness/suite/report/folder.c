#include "suite/report/folder.h"

#include <dirent.h>
#include <errno.h>
#include <regex.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/atomic_file.h"
#include "os/file.h"
#include "suite/report/junit.h"
#include "suite/report/page.h"
#include "suite/result/results_file.h"

enum { FILE_LIMIT = 256 << 20 };

bool folder_holds(const char *name) {
  return name[0] != '/' && strncmp(name, "../", 3) != 0 && !strstr(name, "/../");
}

bool folder_read(const char *folder, const char *name, buffer_t *contents, problem_t *problem) {
  if (!folder_holds(name))
    return problem_set(problem, "%s: its results name %s, which is outside it", folder, name);
  buffer_t path = {0};
  buffer_printf(&path, "%s/%s", folder, name);
  bool done = file_read(buffer_text(&path), FILE_LIMIT, contents, problem);
  buffer_free(&path);
  return done;
}

bool folder_save(const char *folder, const char *name, const buffer_t *contents,
                 problem_t *problem) {
  buffer_t path = {0};
  buffer_printf(&path, "%s/%s", folder, name);
  bool done = file_write_buffer(buffer_text(&path), contents, problem);
  buffer_free(&path);
  return done;
}

/* Only files named as we name them: the folder may be one that the user keeps other things in. */
static void remove_traces(const char *path) {
  regex_t ours;
  if (regcomp(&ours, "^[0-9]+(-bug[0-9]+)?\\.(json|gif)(\\.[0-9]+\\.tmp)?$", REG_EXTENDED) != 0)
    return;
  DIR *traces = opendir(path);
  for (struct dirent *entry; traces && (entry = readdir(traces));)
    if (regexec(&ours, entry->d_name, 0, NULL, 0) == 0) unlinkat(dirfd(traces), entry->d_name, 0);
  if (traces) closedir(traces);
  regfree(&ours);
  rmdir(path);
}

bool folder_prepare(const char *folder, problem_t *problem) {
  buffer_t path = {0};
  buffer_printf(&path, "%s/traces", folder);
  if (path.failed) return problem_out_of_memory(problem);
  for (char *slash = strchr(path.data + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path.data, 0777);
    *slash = '/';
  }
  bool writable =
      mkdir(path.data, 0777) == 0 || (errno == EEXIST && access(folder, W_OK) == 0) ||
      problem_set(problem, "%s: cannot write reports there: %s", folder, strerror(errno));
  if (writable) remove_traces(path.data);
  buffer_free(&path);
  return writable;
}

/* All three are written in one pass over the results. */
typedef struct {
  draft_t json, xml, html;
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
  draft_flush(&writers->json);
  draft_flush(&writers->xml);
  draft_flush(&writers->html);
  return true;
}

static bool write_coverage(const char *folder, const coverage_t *coverage, problem_t *problem) {
  buffer_t lcov = {0}, json = {0};
  coverage_format_lcov(coverage, &lcov);
  coverage_format_gcovr(coverage, &json);
  bool done = folder_save(folder, "coverage.lcov", &lcov, problem) &&
              folder_save(folder, "coverage.json", &json, problem);
  buffer_free(&lcov);
  buffer_free(&json);
  return done;
}

bool folder_write(const char *folder, const suite_t *suite, const coverage_t *coverage,
                  problem_t *problem) {
  if (suite->has_coverage && !write_coverage(folder, coverage, problem)) return false;
  writers_t writers = {.separator = "\n"};
  draft_open(&writers.json, folder, "results.json");
  draft_open(&writers.xml, folder, "junit.xml");
  draft_open(&writers.html, folder, "index.html");
  results_file_begin(suite, &writers.json.text);
  junit_begin(&writers.junit, suite, &writers.xml.text);
  page_begin(&writers.page, suite, folder, &writers.html.text);

  bool done = suite_each(suite, write_result, &writers, problem);

  buffer_printf(&writers.json.text, RESULTS_FILE_END);
  junit_end(&writers.junit, &writers.xml.text);
  page_end(&writers.page, coverage, &writers.html.text);
  done = draft_close(&writers.html, done, problem);
  done = draft_close(&writers.xml, done, problem);
  return draft_close(&writers.json, done, problem);
}
