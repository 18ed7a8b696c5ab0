#include "suite/runner/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/array.h"
#include "os/folder.h"
#include "os/path.h"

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
  arena_t arena;
  map_t seen; /* By resolved path. */
  problem_t *problem;
} script_search_t;

static walk_t stop_unless(bool goes_on) { return goes_on ? WALK_ON : WALK_STOP; }

/* A broken link to a script is kept, so that loading it says what is wrong. */
static walk_t visit(void *context, const folder_entry_t *entry) {
  script_search_t *search = context;
  const char *path = entry->path;
  while (strncmp(path, "./", 2) == 0 && path[2] && !strchr("/-", path[2])) path += 2;
  if (entry->error)
    return stop_unless(
        problem_set(search->problem, "%s: cannot read: %s", path, strerror(entry->error)));
  bool is_named = entry->depth == 0, is_folder = entry->kind == FILE_FOLDER;
  if (!is_named &&
      (strchr("._", entry->name[0]) || !(is_folder || path_has_extension(path, ".lua"))))
    return WALK_SKIP;

  char resolved[PATH_BYTES];
  const char *real = path_resolve(path, resolved);
  if (map_get(&search->seen, real, strlen(real))) return WALK_SKIP;
  map_put(&search->arena, &search->seen, real, strlen(real), search);
  return stop_unless(is_folder || append(search->scripts, path) ||
                     problem_out_of_memory(search->problem));
}

bool paths_find_scripts(char *const *named, size_t count, paths_t *scripts, problem_t *problem) {
  script_search_t search = {.scripts = scripts, .problem = problem};
  walk_t next = WALK_ON;
  for (size_t i = 0; i < count && next != WALK_STOP; i++) {
    folder_entry_t entry = {named[i], .kind = file_status(named[i]).kind};
    entry.error = entry.kind == FILE_MISSING ? errno : 0;
    next = visit(&search, &entry);
    if (next == WALK_ON && entry.kind == FILE_FOLDER)
      next = stop_unless(folder_walk(named[i], visit, &search));
  }
  arena_free(&search.arena);
  return next != WALK_STOP;
}
