/* The files that a search of one game leaves in the explore folder of the reports, which may also
 * hold the findings of other games, and files of the user's. */
#pragma once

#include "base/problem.h"
#include "os/lock.h"

typedef struct {
  path_t folder;
  const char *game; /* Its path. */
  const char *kept; /* A file that the search began from, or NULL. */
  lock_t lock;
} finding_files_t;

/* Waits for any other search to finish writing there, and removes this game's earlier findings.
 * Close it whatever happens. */
bool finding_files_open(finding_files_t *files, const char *reports, const char *game,
                        const char *kept, problem_t *problem);
void finding_files_close(finding_files_t *files);

/* Gives the path for a finding's "keys" or "lua". Fails if a file of the user's is there. */
bool finding_files_claim(const finding_files_t *files, const char *cause, const char *extension,
                         path_t *path, problem_t *problem);

/* How each of its scenarios begins. */
#define FINDING_SCENARIO_START "scenario(\"plays the inputs that led to "
