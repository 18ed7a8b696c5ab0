#include "os/pages.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "os/windows/win32.h"

enum {
  PAGE_BYTES = 4096,
  WATCHED_FROM = 256 << 10, /* Below this, copying all the pages back is quicker. */
};

size_t pages_size(void) { return PAGE_BYTES; }

void *pages_map(size_t size) {
  return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT | MEM_WRITE_WATCH, PAGE_READWRITE);
}

void pages_unmap(void *start, size_t size) {
  (void)size;
  VirtualFree(start, 0, MEM_RELEASE);
}

bool pages_discard(void *start, size_t size) {
  return VirtualFree(start, size, MEM_DECOMMIT) &&
         VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE);
}

bool pages_protect(void *start, size_t size, bool is_executable) {
  DWORD before;
  return VirtualProtect(start, size, is_executable ? PAGE_EXECUTE_READ : PAGE_READWRITE, &before);
}

bool pages_save(pages_snapshot_t *snapshot, void *start, size_t size) {
  *snapshot = (pages_snapshot_t){.start = start, .copy = malloc(size), .size = size};
  return snapshot->copy && memcpy(snapshot->copy, start, size) &&
         (size < WATCHED_FROM || ResetWriteWatch(start, size) == 0);
}

bool pages_restore(const pages_snapshot_t *snapshot) {
  if (snapshot->size < WATCHED_FROM) return memcpy(snapshot->start, snapshot->copy, snapshot->size);
  char *start = snapshot->start, *from = start, *end = start + snapshot->size;
  void *written[256];
  for (ULONG_PTR count = COUNT_OF(written); count == COUNT_OF(written) && from < end;) {
    DWORD page_bytes;
    if (GetWriteWatch(0, from, (size_t)(end - from), written, &count, &page_bytes) != 0)
      return false;
    for (ULONG_PTR i = 0; i < count; i++) {
      memcpy(written[i], (char *)snapshot->copy + ((char *)written[i] - start), PAGE_BYTES);
      from = (char *)written[i] + PAGE_BYTES;
    }
  }
  return ResetWriteWatch(start, snapshot->size) == 0;
}

void pages_snapshot_free(pages_snapshot_t *snapshot) { free(snapshot->copy); }
