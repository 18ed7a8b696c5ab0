#include "script/runtime/heap.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  HEAP_BYTES = HEAP_MIB << 20,
  CLASSES_PER_DOUBLING = 4,
  CLASS_COUNT = 32 * CLASSES_PER_DOUBLING,
  SMALLEST_BLOCK = 32,
  /* Lua shares short strings, so whether one is made depends on when it last collected. */
  LONG_STRING = 256,
  /* Below this, copying the heap back is quicker than taking page faults. */
  COPY_ON_WRITE_FROM = 256 << 10,
  /* Pages that a greedy scenario used beyond this go back to the system. */
  SPARE_BYTES = 1 << 20,
};

/* Lies before every block. */
typedef struct {
  uint64_t seal; /* Tells a header from a block's contents; see seal_of. */
  uint64_t serial;
} header_t;

/* Lies at the start of the heap, so that it is rewound with the blocks. */
typedef struct {
  size_t used;
  uint64_t serial;
  void *freed[CLASS_COUNT]; /* Linked through their first bytes. */
} ledger_t;

struct heap {
  ledger_t *ledger;
  size_t string_bytes;
  size_t marked_size;
  void *marked_copy; /* Either this holds the marked contents, or the file does. */
  int marked_file;
};

static uint64_t seal_of(const void *header) { return ~(uint64_t)(uintptr_t)header; }

static bool map_blank(void *start, size_t size) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED;
  return mmap(start, size, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED;
}

heap_t *heap_open(void) {
  heap_t *heap = malloc(sizeof *heap);
  if (!heap) return NULL;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void *memory = mmap(NULL, HEAP_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) {
    free(heap);
    return NULL;
  }
  *heap = (heap_t){.ledger = memory, .marked_file = -1};
  heap->ledger->used = sizeof *heap->ledger;
  return heap;
}

void heap_close(heap_t *heap) {
  if (!heap) return;
  munmap(heap->ledger, HEAP_BYTES);
  if (heap->marked_file >= 0) close(heap->marked_file);
  free(heap->marked_copy);
  free(heap);
}

/* ---- Blocks ---- */

typedef struct {
  size_t index, size;
} size_class_t;

/* Rounds up to 5, 6, 7 or 8 times a power of two. */
static size_class_t class_of(size_t size) {
  size_t last = (size > SMALLEST_BLOCK ? size : SMALLEST_BLOCK + 1) - 1;
  size_t shift = (size_t)(61 - __builtin_clzll(last));
  size_t steps = last >> shift;
  return (size_class_t){shift * CLASSES_PER_DOUBLING + steps - 4, (steps + 1) << shift};
}

static void *take_block(ledger_t *ledger, size_class_t class) {
  header_t *header;
  void *block = ledger->freed[class.index];
  if (block) {
    ledger->freed[class.index] = *(void **)block;
    header = (header_t *)block - 1;
  } else {
    if (sizeof *header + class.size > HEAP_BYTES - ledger->used) return NULL;
    header = (header_t *)((char *)ledger + ledger->used);
    ledger->used += sizeof *header + class.size;
  }
  *header = (header_t){seal_of(header), ++ledger->serial};
  return header + 1;
}

static void give_back_block(ledger_t *ledger, void *block, size_class_t class) {
  *(void **)block = ledger->freed[class.index];
  ledger->freed[class.index] = block;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
  heap_t *heap = context;
  if (new_size > HEAP_BYTES) return NULL;
  /* For a new block, Lua passes the kind of object in place of a size. */
  if (!block && old_size == LUA_TSTRING && new_size >= LONG_STRING) heap->string_bytes += new_size;

  void *moved = NULL;
  if (new_size > 0) {
    if (block && class_of(old_size).index == class_of(new_size).index) return block;
    moved = take_block(heap->ledger, class_of(new_size));
    if (!moved) return NULL;
    if (block) memcpy(moved, block, old_size < new_size ? old_size : new_size);
  }
  if (block) give_back_block(heap->ledger, block, class_of(old_size));
  return moved;
}

uint64_t heap_serial(const heap_t *heap, const void *object) {
  if ((uintptr_t)object - (uintptr_t)heap->ledger >= heap->ledger->used) return 0;
  /* Lua shows a userdata or a coroutine by an address a little way into its block. */
  const uint64_t *word = (const uint64_t *)object - 2;
  while (*word != seal_of(word)) word--;
  return ((const header_t *)word)->serial;
}

size_t heap_take_string_bytes(heap_t *heap) {
  size_t bytes = heap->string_bytes;
  heap->string_bytes = 0;
  return bytes;
}

/* ---- Marking and rewinding ---- */

static size_t whole_pages(size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  return (size + page - 1) / page * page;
}

static bool mark_in_file(heap_t *heap) {
  int file = memfd_create("ardujig-script", MFD_CLOEXEC);
  if (file < 0) return false;
  if (write(file, heap->ledger, heap->marked_size) != (ssize_t)heap->marked_size) {
    close(file);
    return false;
  }
  heap->marked_file = file;
  return true;
}

bool heap_mark(heap_t *heap) {
  /* Filling the gaps would touch pages all over the marked part, each to be put back. */
  memset(heap->ledger->freed, 0, sizeof heap->ledger->freed);
  heap->marked_size = whole_pages(heap->ledger->used);
  if (heap->marked_size >= COPY_ON_WRITE_FROM && mark_in_file(heap)) return heap_rewind(heap);
  heap->marked_copy = malloc(heap->marked_size);
  if (heap->marked_copy) memcpy(heap->marked_copy, heap->ledger, heap->marked_size);
  return heap->marked_copy != NULL;
}

bool heap_rewind(heap_t *heap) {
  size_t kept = heap->marked_size + SPARE_BYTES, used = whole_pages(heap->ledger->used);
  if (used > kept && !map_blank((char *)heap->ledger + kept, used - kept)) return false;
  heap->string_bytes = 0;
  if (heap->marked_copy) {
    memcpy(heap->ledger, heap->marked_copy, heap->marked_size);
    return true;
  }
  /* A new private mapping drops the pages that were written since the last. */
  return mmap(heap->ledger, heap->marked_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED,
              heap->marked_file, 0) != MAP_FAILED;
}
