/* Memory by the page. A page takes up real memory only once it has been written. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

size_t pages_size(void);
/* Zeros that can be written. NULL if the system refuses. */
void *pages_map(size_t size);
void pages_unmap(void *start, size_t size);
/* Gives their memory back to the system. They read as zeros again. */
bool pages_discard(void *start, size_t size);
/* Makes them executable or writable, but never both. False if the system refuses. */
bool pages_protect(void *start, size_t size, bool is_executable);

/* The saved contents of some pages. A large one is restored at a cost that depends only on the
 * pages written since. Start from zeros. */
typedef struct {
  void *start, *copy;
  size_t size, copied;
  int file; /* Holds what follows the copied part. */
} pages_snapshot_t;

bool pages_save(pages_snapshot_t *snapshot, void *start, size_t size);
bool pages_restore(const pages_snapshot_t *snapshot);
void pages_snapshot_free(pages_snapshot_t *snapshot);
