#include "os/folder.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int folder_make_above(const char *path) {
  int error = 0;
  for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));)
    if (mkdir(path_format("%.*s", (int)(slash - path), path).text, 0777) != 0 && errno != ENOENT)
      error = errno == EEXIST ? 0 : errno;
  return error;
}

bool folder_make(const char *path) {
  int error = folder_make_above(path);
  if (mkdir(path, 0777) == 0) return true;
  if (errno == ENOENT && error) errno = error;
  if (errno != EEXIST || !file_exists(path)) return false;
  errno = ENOTDIR;
  return file_status(path).kind == FILE_FOLDER && access(path, W_OK) == 0;
}

void folder_remove(const char *path) { rmdir(path); }

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool folder_walk(const char *folder, folder_visit_t *visit, void *context) {
  FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, by_name);
  walk_t next = WALK_ON;
  for (FTSENT *found; tree && next != WALK_STOP && (found = fts_read(tree));) {
    bool is_unreadable = found->fts_info == FTS_DNR;
    if (found->fts_info == FTS_DP || found->fts_info == FTS_DC) continue;
    if (found->fts_level == 0 && !is_unreadable) continue;
    next = visit(context, &(folder_entry_t){found->fts_path, found->fts_name,
                                            file_status(found->fts_path).kind, found->fts_level,
                                            is_unreadable ? found->fts_errno : 0});
    if (next == WALK_SKIP) fts_set(tree, found, FTS_SKIP);
  }
  if (tree) fts_close(tree);
  return next != WALK_STOP;
}
