/* The search for scenario files. */
#include <errno.h>
#include <string.h>

#include "base/arena.h"
#include "os/folder.h"
#include "os/path.h"
#include "suite/runner/runner.h"

typedef struct {
  texts_t *scripts;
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

  path_t real = path_resolve(path);
  if (map_get(&search->seen, real.text, strlen(real.text))) return WALK_SKIP;
  map_put(&search->arena, &search->seen, real.text, strlen(real.text), search);
  return stop_unless(is_folder || texts_add(search->scripts, path) ||
                     problem_out_of_memory(search->problem));
}

bool paths_find_scripts(char *const *named, size_t count, texts_t *scripts, problem_t *problem) {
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
