#include "suite/runner/paths.h"

#include <dirent.h>
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/array.h"
#include "base/buffer.h"

static bool append(paths_t *paths, const char *path) {
  if (!array_reserve(&paths->items, &paths->capacity, paths->count + 1, sizeof *paths->items))
    return false;
  paths->items[paths->count] = strdup(path);
  return paths->items[paths->count] && ++paths->count;
}

bool paths_has(const paths_t *paths, const char *path) {
  for (size_t i = paths->count; i > 0; i--)
    if (strcmp(paths->items[i - 1], path) == 0) return true;
  return false;
}

bool paths_add(paths_t *paths, const char *path) {
  return paths_has(paths, path) || append(paths, path);
}

void paths_free(paths_t *paths) {
  for (size_t i = 0; i < paths->count; i++) free(paths->items[i]);
  free(paths->items);
  *paths = (paths_t){0};
}

typedef struct {
  paths_t *scripts;
  void *seen; /* A tsearch tree of real paths, which also stops a loop of links. */
} search_t;

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

static bool is_new(search_t *search, const char *path) {
  char *real = realpath(path, NULL);
  char **found = real ? tsearch(real, &search->seen, compare_texts) : NULL;
  if (found && *found == real) return true;
  free(real);
  return !found;
}

static int is_collected(const struct dirent *entry) { return !strchr("._", entry->d_name[0]); }

/* Not alphasort, whose order depends on the locale. */
static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_script_name(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, ".lua") == 0;
}

static bool visit(search_t *search, const char *path, bool named, problem_t *problem);

static bool visit_folder(search_t *search, const char *folder, problem_t *problem) {
  struct dirent **entries;
  int count = scandir(folder, &entries, is_collected, by_name);
  if (count < 0) return problem_set(problem, "%s: cannot read: %s", folder, strerror(errno));
  size_t length = strlen(folder);
  while (length > 0 && folder[length - 1] == '/') length--;

  bool done = true;
  for (int i = 0; i < count; i++) {
    buffer_t path = {0};
    buffer_printf(&path, "%.*s/%s", (int)length, folder, entries[i]->d_name);
    done = done && (path.failed ? problem_out_of_memory(problem)
                                : visit(search, path.data, false, problem));
    buffer_free(&path);
    free(entries[i]);
  }
  free(entries);
  return done;
}

static bool visit(search_t *search, const char *path, bool named, problem_t *problem) {
  while (strncmp(path, "./", 2) == 0 && path[2] && !strchr("/-", path[2])) path += 2;
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (!exists && named) return problem_set(problem, "%s: cannot read: %s", path, strerror(errno));
  if (exists && S_ISDIR(status.st_mode))
    return !is_new(search, path) || visit_folder(search, path, problem);
  /* A broken link to a script is kept, so that loading it says what is wrong. */
  if (!(named || is_script_name(path)) || !is_new(search, path)) return true;
  return append(search->scripts, path) || problem_out_of_memory(problem);
}

bool paths_find_scripts(char *const *named, size_t count, paths_t *scripts, problem_t *problem) {
  search_t search = {.scripts = scripts};
  bool done = true;
  for (size_t i = 0; i < count && done; i++) done = visit(&search, named[i], true, problem);
  tdestroy(search.seen, free);
  return done;
}
