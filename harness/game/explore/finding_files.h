/* The files that a command leaves about one game, in its own folder of the reports. That may also
 * hold those of other games, and files of the user's. */
#pragma once

#include "base/problem.h"
#include "os/lock.h"

/* A file is named after the game, then one of `fixed`, or "-KIND-" and a number with an extension.
 * Both lists end with NULL. */
typedef struct {
  const char *folder;
  const char *const *fixed, *const *kinds;
  const char *recording; /* The one of `fixed` that goes with every picture, if only one does. */
} finding_names_t;

typedef struct {
  const finding_names_t *names;
  path_t folder, stem;
  const char *kept; /* A file that the command began from, or NULL. */
  bool clears_pictures;
  lock_t lock;
} finding_files_t;

/* Waits for any other run on this game to finish writing there, and removes its earlier files.
 * Close it whatever happens. */
bool finding_files_open(finding_files_t *files, const finding_names_t *names, const char *reports,
                        const char *game, const char *kept, problem_t *problem);
void finding_files_close(finding_files_t *files);

/* Gives the path whose name has this after the game's. Fails if a file of the user's is there. */
bool finding_files_claim(const finding_files_t *files, const char *ending, path_t *path,
                         problem_t *problem);
