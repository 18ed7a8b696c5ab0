/* Takes a reports folder for one run, and clears it of the last run's files.
 *
 * The folder may be one that the user keeps other things in. A file counts as ours only if both its
 * name and its first bytes say so, which needs no record and so holds for every release's folders.
 */
#pragma once

#include "base/text_set.h"
#include "os/lock.h"

/* The commands of one kind write the same files, and leave those of the other alone. */
typedef enum { REPORTS_OF_TEST, REPORTS_OF_RUN } reports_kind_t;

/* Start from zeros, and close it whatever happens. */
typedef struct {
  const char *folder;
  lock_t lock;
  struct stale_file {
    char *path;
    uint64_t version;
  } * stale; /* In failures/. They stay until the end, since a script may play a finding. */
  size_t stale_count, stale_capacity;
} reports_t;

/* Makes the folder. Fails if it cannot be written, or if another `test` or `merge` is using it. */
bool reports_open(reports_t *reports, const char *folder, reports_kind_t kind, problem_t *problem);
/* `in_use`, or NULL, has the paths that this run was given or read, which are kept. */
void reports_close(reports_t *reports, const text_set_t *in_use);

/* Once the folder is open, fails if it has a file of that name, which must be the user's. */
bool reports_check_free(const char *folder, const char *name, problem_t *problem);
