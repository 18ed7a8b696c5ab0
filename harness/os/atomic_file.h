/* A report too long to hold in memory. It grows beside its place, and takes that place whole or not
 * at all. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"

/* Append to `text`, and call draft_flush now and then. Errors wait for draft_close. */
typedef struct {
  buffer_t text;
  buffer_t path, temporary_path;
  FILE *file;
  int error;
} draft_t;

/* The folder must exist. */
void draft_open(draft_t *draft, const char *folder, const char *name);
void draft_flush(draft_t *draft);
/* Replaces the old file if `keep`, and returns whether it did. The problem is set only if `keep`.
 */
bool draft_close(draft_t *draft, bool keep, problem_t *problem);
