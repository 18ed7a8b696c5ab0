/* A lock between processes, held by way of a file that is there only meanwhile. The system lets go
 * of it when its process ends, so a file that was left behind locks nothing. */
#pragma once

#include "os/path.h"

/* Start from zeros. */
typedef struct {
  path_t path; /* Empty unless it is held. */
  int handle;
} lock_t;

/* False, with errno, if it cannot be taken. That is EAGAIN if another has it and `waits` is false.
 */
bool lock_take(lock_t *lock, const char *path, bool waits);
/* Does nothing to a lock that is not held. */
void lock_release(lock_t *lock);
