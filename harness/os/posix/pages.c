#include "os/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/posix/flavour.h"

enum {
  WRITABLE = PROT_READ | PROT_WRITE,
  BLANK = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
  /* Below this, copying the pages back is quicker than taking page faults. */
  COPY_ON_WRITE_FROM = 256 << 10,
  /* What was made first is used most. */
  ALWAYS_COPIED = 64 << 10,
};

size_t pages_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

void *pages_map(size_t size) {
  void *start = mmap(NULL, size, WRITABLE, BLANK, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

void pages_unmap(void *start, size_t size) { munmap(start, size); }

bool pages_discard(void *start, size_t size) {
  return mmap(start, size, WRITABLE, BLANK | MAP_FIXED, -1, 0) != MAP_FAILED;
}

bool pages_protect(void *start, size_t size, bool is_executable) {
  return mprotect(start, size, is_executable ? PROT_READ | PROT_EXEC : WRITABLE) == 0;
}

/* A new private mapping drops the pages that were written since the last. */
static bool map_rest(const pages_snapshot_t *snapshot) {
  return snapshot->copied == snapshot->size ||
         mmap((char *)snapshot->start + snapshot->copied, snapshot->size - snapshot->copied,
              WRITABLE, MAP_PRIVATE | MAP_FIXED, snapshot->file, 0) != MAP_FAILED;
}

bool pages_save(pages_snapshot_t *snapshot, void *start, size_t size) {
  int file = size >= COPY_ON_WRITE_FROM ? flavour_nameless_file() : -1;
  size_t rest = size - ALWAYS_COPIED;
  bool is_in_file = file >= 0 && write(file, (char *)start + ALWAYS_COPIED, rest) == (ssize_t)rest;
  size_t copied = is_in_file ? ALWAYS_COPIED : size;
  *snapshot = (pages_snapshot_t){start, malloc(copied), size, copied, file};
  return snapshot->copy && memcpy(snapshot->copy, start, copied) && map_rest(snapshot);
}

bool pages_restore(const pages_snapshot_t *snapshot) {
  memcpy(snapshot->start, snapshot->copy, snapshot->copied);
  return map_rest(snapshot);
}

void pages_snapshot_free(pages_snapshot_t *snapshot) {
  if (snapshot->start && snapshot->file >= 0) close(snapshot->file);
  free(snapshot->copy);
}
