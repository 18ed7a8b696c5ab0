/* Making folders, and walking through them. */
#pragma once

#include "os/file.h"

/* Makes the folders that lead to `path`. Returns 0, or the errno of the first that it cannot. */
int folder_make_above(const char *path);
/* Makes the folder if need be. False, with errno, unless files can be made in it. */
bool folder_make(const char *path);
/* Does nothing to a folder that holds anything. */
void folder_remove(const char *path);

typedef struct {
  const char *path, *name;
  file_kind_t kind; /* Missing for a broken link. */
  int depth;        /* 1 directly inside the folder. */
  int error;        /* Not 0 when a folder is visited again because it could not be read. */
} folder_entry_t;

typedef enum { WALK_ON, WALK_SKIP, WALK_STOP } walk_t;
typedef walk_t folder_visit_t(void *context, const folder_entry_t *entry);

/* Visits all that is below a folder, in byte order of name, and a folder before its contents. It
 * follows links, but not round a loop. False if the visitor stopped it. */
bool folder_walk(const char *folder, folder_visit_t *visit, void *context);
