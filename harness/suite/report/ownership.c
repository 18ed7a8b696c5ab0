#include "suite/report/ownership.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "os/folder.h"
#include "script/runtime/result.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"
#define RESULTS_MARK "\"ardujig-results\""
#define GCOVR_MARK "{\"gcovr/format_version\":\"0.3\",\"files\":["
#define CALLGRIND_MARK "\ncreator: ardujig\n"

/* A format that has no room for our name is vouched for by a file that is written with it, and so
 * comes before that file here. */
static const struct {
  reports_kind_t kind;
  const char *name, *mark, *witness, *witness_mark;
} own_files[] = {
    {REPORTS_OF_TEST, "coverage.lcov", "TN:\n", "results.json", "\"has_coverage\""},
    {REPORTS_OF_TEST, "coverage.lcov", "TN:\n", "coverage.json", GCOVR_MARK},
    {REPORTS_OF_TEST, "results.json", RESULTS_MARK, NULL, NULL},
    {REPORTS_OF_TEST, "coverage.json", GCOVR_MARK, NULL, NULL},
    {REPORTS_OF_TEST, "coverage.xml", "<coverage version=\"ardujig\"", NULL, NULL},
    {REPORTS_OF_TEST, "junit.xml", "<testsuites name=\"ardujig\"", NULL, NULL},
    {REPORTS_OF_TEST, "index.html", "<title>ardujig report</title>", NULL, NULL},
    {REPORTS_OF_RUN, "run.json", "\"ardujig run\"", NULL, NULL},
    {REPORTS_OF_RUN, "profile.folded", " ", "profile.callgrind", CALLGRIND_MARK},
    {REPORTS_OF_RUN, "profile.callgrind", CALLGRIND_MARK, NULL, NULL},
    {REPORTS_OF_RUN, "worst-frame.folded", " ", "worst-frame.callgrind", CALLGRIND_MARK},
    {REPORTS_OF_RUN, "worst-frame.callgrind", CALLGRIND_MARK, NULL, NULL},
};

static bool has_mark(const char *path, const char *mark) {
  char start[4096];
  return file_read_start(path, start, sizeof start) && strstr(start, mark);
}

/* As atomic_file_t names them, and leaves them if its process is killed. */
static bool is_temporary(const char *ending) {
  size_t digits = *ending == '.' ? strspn(ending + 1, DIGITS) : 0;
  return digits && strcmp(ending + 1 + digits, ".tmp") == 0;
}

static bool is_own_file(const char *folder, size_t index) {
  path_t path = path_format("%s/%s", folder, own_files[index].name);
  const char *witness = own_files[index].witness;
  if (!witness) return has_mark(path.text, own_files[index].mark);
  return has_mark(path_format("%s/%s", folder, witness).text, own_files[index].witness_mark) &&
         (has_mark(path.text, own_files[index].mark) || file_status(path.text).size == 0);
}

static walk_t remove_if_temporary(void *kind, const folder_entry_t *entry) {
  for (size_t i = 0; i < COUNT_OF(own_files); i++) {
    size_t size = strlen(own_files[i].name);
    if (own_files[i].kind == *(reports_kind_t *)kind &&
        strncmp(entry->name, own_files[i].name, size) == 0 && is_temporary(entry->name + size))
      file_remove(entry->path);
  }
  return WALK_SKIP;
}

/* 3.json and 3-bug1.gif. A GIF comes before the trace that vouches for it. */
static walk_t remove_if_trace(void *context, const folder_entry_t *entry) {
  (void)context;
  const char *ending = entry->name + strspn(entry->name, DIGITS);
  if (ending == entry->name) return WALK_SKIP;
  if (strncmp(ending, "-bug", 4) == 0) ending += 4 + strspn(ending + 4, DIGITS);
  bool is_gif = strncmp(ending, ".gif", 4) == 0;
  if (!is_gif && strncmp(ending, ".json", 5) != 0) return WALK_SKIP;
  const char *rest = ending + (is_gif ? 4 : 5);
  path_t trace = path_format("%.*s.json", (int)(strlen(entry->path) - strlen(ending)), entry->path);
  if (*rest ? is_temporary(rest)
            : has_mark(trace.text, "\"ardujig-trace\"") &&
                  (!is_gif || has_mark(entry->path, "GIF89a")))
    file_remove(entry->path);
  return WALK_SKIP;
}

/* As scenario_push_report_path names them: a-name-1f2e3d4c-diff.png. */
static bool is_failure_file(const folder_entry_t *entry) {
  enum { HASH_DIGITS = 8 };
  static const struct {
    const char *extension, *mark;
  } kinds[] = {{".png", "\x89PNG"}, {".keys", "# ardujig keys"}, {".lua", "scenario("}};
  const char *name = entry->name, *ending = name + strcspn(name, ".");
  bool has_hash = false;
  for (const char *word = name; word < ending; word += strcspn(word, "-.") + 1)
    has_hash |= strspn(word, HEX_DIGITS) == HASH_DIGITS && word[HASH_DIGITS] == '-';
  for (size_t i = 0; has_hash && i < COUNT_OF(kinds); i++) {
    size_t size = strlen(kinds[i].extension);
    if (strncmp(ending, kinds[i].extension, size) == 0)
      return ending[size] ? is_temporary(ending + size) : has_mark(entry->path, kinds[i].mark);
  }
  return false;
}

static walk_t note_if_stale(void *context, const folder_entry_t *entry) {
  reports_t *reports = context;
  if (!is_failure_file(entry)) return WALK_SKIP;
  struct stale_file file = {strdup(entry->path), file_status(entry->path).version};
  if (!file.path || !array_add(&reports->stale, &reports->stale_count, &reports->stale_capacity,
                               &file, sizeof file))
    free(file.path);
  return WALK_SKIP;
}

static walk_t remove_claim(void *context, const folder_entry_t *entry) {
  (void)context;
  file_remove(entry->path);
  return WALK_SKIP;
}

static void clear_folder(const char *reports, const char *name, folder_visit_t *visit) {
  path_t folder = path_format("%s/%s", reports, name);
  folder_walk(folder.text, visit, NULL);
  folder_remove(folder.text);
}

/* `run` holds its lock only while it writes, so another may as well wait for it. */
bool reports_open(reports_t *reports, const char *folder, reports_kind_t kind, problem_t *problem) {
  bool is_test = kind == REPORTS_OF_TEST;
  path_t lock = path_format("%s/.ardujig-%s.lock", folder, is_test ? "test" : "run");
  if (!folder_make(folder) || !lock_take(&reports->lock, lock.text, !is_test))
    return problem_set(problem, "%s: cannot write reports there: %s", folder,
                       errno == EAGAIN ? "another run of ardujig is using it; give each its own "
                                         "folder with --reports"
                                       : strerror(errno));
  for (size_t i = 0; i < COUNT_OF(own_files); i++) {
    path_t path = path_format("%s/%s", folder, own_files[i].name);
    if (own_files[i].kind == kind && is_own_file(folder, i) && !file_remove(path.text))
      return problem_set(problem, "%s: cannot remove the last run's report: %s", path.text,
                         strerror(errno));
  }
  folder_walk(folder, remove_if_temporary, &kind);
  if (!is_test) return true;
  reports->folder = folder;
  clear_folder(folder, "traces", remove_if_trace);
  clear_folder(folder, RESULT_CLAIMS_FOLDER, remove_claim);
  folder_walk(path_format("%s/failures", folder).text, note_if_stale, reports);
  return true;
}

void reports_close(reports_t *reports, const text_set_t *in_use) {
  scoped_text_set_t kept = {0};
  for (size_t i = 0; in_use && reports->stale_count && i < in_use->texts.count; i++)
    text_set_add(&kept, path_resolve(in_use->texts.items[i].data).text);
  for (size_t i = 0; i < reports->stale_count; i++) {
    char *path = reports->stale[i].path;
    if (file_status(path).version == reports->stale[i].version &&
        !text_set_has(&kept, path_resolve(path).text))
      file_remove(path);
    free(path);
  }
  free(reports->stale);
  if (reports->stale_count) folder_remove(path_format("%s/failures", reports->folder).text);
  if (reports->folder) clear_folder(reports->folder, RESULT_CLAIMS_FOLDER, remove_claim);
  lock_release(&reports->lock);
  *reports = (reports_t){0};
}

bool reports_check_free(const char *folder, const char *name, problem_t *problem) {
  path_t path = path_format("%s/%s", folder, name);
  return (!file_exists(path.text) && !file_is_link(path.text)) ||
         problem_set(problem,
                     "%s: cannot write over a file that ardujig did not write; move it, or choose "
                     "another folder with --reports",
                     path.text);
}
