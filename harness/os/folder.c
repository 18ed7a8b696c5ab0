#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/internal.h"

int folder_make_above(const char *path) {
  int error = 0;
  const char *slash = path + native_drive_size(path);
  while (*slash && (slash = strpbrk(slash + 1, native_separators)))
    if (!native_make_folder(path_format("%.*s", (int)(slash - path), path).text) && errno != ENOENT)
      error = errno == EEXIST ? 0 : errno;
  return error;
}

bool folder_make(const char *path) {
  int error = folder_make_above(path);
  if (native_make_folder(path)) return true;
  if (errno == ENOENT && error) errno = error;
  if (errno != EEXIST || !file_exists(path)) return false;
  errno = ENOTDIR;
  return file_status(path).kind == FILE_FOLDER && access(path, W_OK) == 0;
}

void folder_remove(const char *path) { rmdir(path); }

/* ---- Walking ---- */

typedef struct level {
  const struct level *above;
  uint64_t identity;
  folder_entry_t entry;
} level_t;

static int by_name(const void *a, const void *b) {
  return strcmp(((const buffer_t *)a)->data, ((const buffer_t *)b)->data);
}

/* Returns 0 or an errno. */
static int list(const char *path, texts_t *names) {
  DIR *folder = opendir(path);
  if (!folder) return errno;
  bool is_whole = true;
  for (const struct dirent *found; is_whole && (found = readdir(folder));)
    if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0)
      is_whole = texts_add(names, found->d_name);
  closedir(folder);
  if (names->count) qsort(names->items, names->count, sizeof *names->items, by_name);
  return is_whole ? 0 : ENOMEM;
}

static bool is_inside_itself(const level_t *level) {
  for (const level_t *above = level->above; above; above = above->above)
    if (above->identity == level->identity) return true;
  return false;
}

static bool walk(const level_t *folder, folder_visit_t *visit, void *context) {
  scoped_texts_t names = {0};
  folder_entry_t again = folder->entry;
  again.error = list(again.path, &names);
  if (again.error) return visit(context, &again) != WALK_STOP;

  for (size_t i = 0; i < names.count; i++) {
    const char *name = names.items[i].data;
    scoped_buffer_t path = {0};
    buffer_printf(&path, "%s%s%s", again.path, *path_name(again.path) ? "/" : "", name);
    file_status_t status = file_status(buffer_text(&path));
    level_t inner = {
        folder, status.identity, {buffer_text(&path), name, status.kind, again.depth + 1, 0}};
    if (status.kind == FILE_FOLDER && is_inside_itself(&inner)) continue;
    walk_t next = visit(context, &inner.entry);
    if (next == WALK_STOP) return false;
    if (next == WALK_ON && status.kind == FILE_FOLDER && !walk(&inner, visit, context))
      return false;
  }
  return true;
}

bool folder_walk(const char *folder, folder_visit_t *visit, void *context) {
  file_status_t status = file_status(folder);
  level_t top = {NULL, status.identity, {folder, path_name(folder), status.kind, 0, 0}};
  return status.kind != FILE_FOLDER || walk(&top, visit, context);
}
