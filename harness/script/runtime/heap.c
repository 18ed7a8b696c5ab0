#include "script/runtime/heap.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

#include "os/pages.h"

enum {
  HEAP_BYTES = HEAP_MIB << 20,
  CLASSES_PER_DOUBLING = 4,
  CLASS_COUNT = 32 * CLASSES_PER_DOUBLING,
  SMALLEST_BLOCK = 32,
  /* Lua shares short strings, so whether one is made depends on when it last collected. */
  LONG_STRING = 256,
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
} blocks_t;

struct heap {
  blocks_t *blocks;
  size_t string_bytes;
  pages_snapshot_t marked;
};

static uint64_t seal_of(const void *header) { return ~(uint64_t)(uintptr_t)header; }

heap_t *heap_open(void) {
  heap_t *heap = calloc(1, sizeof *heap);
  if (!heap || !(heap->blocks = pages_map(HEAP_BYTES))) {
    free(heap);
    return NULL;
  }
  heap->blocks->used = sizeof *heap->blocks;
  return heap;
}

void heap_close(heap_t *heap) {
  if (!heap) return;
  pages_unmap(heap->blocks, HEAP_BYTES);
  pages_snapshot_free(&heap->marked);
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

static void *take_block(blocks_t *blocks, size_class_t class) {
  header_t *header;
  void *block = blocks->freed[class.index];
  if (block) {
    blocks->freed[class.index] = *(void **)block;
    header = (header_t *)block - 1;
  } else {
    if (sizeof *header + class.size > HEAP_BYTES - blocks->used) return NULL;
    header = (header_t *)((char *)blocks + blocks->used);
    blocks->used += sizeof *header + class.size;
  }
  *header = (header_t){seal_of(header), ++blocks->serial};
  return header + 1;
}

static void give_back_block(blocks_t *blocks, void *block, size_class_t class) {
  *(void **)block = blocks->freed[class.index];
  blocks->freed[class.index] = block;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
  heap_t *heap = context;
  if (new_size > HEAP_BYTES) return NULL;
  /* For a new block, Lua passes the kind of object in place of a size. */
  if (!block && old_size == LUA_TSTRING && new_size >= LONG_STRING) heap->string_bytes += new_size;

  void *moved = NULL;
  if (new_size > 0) {
    if (block && class_of(old_size).index == class_of(new_size).index) return block;
    moved = take_block(heap->blocks, class_of(new_size));
    if (!moved) return NULL;
    if (block) memcpy(moved, block, old_size < new_size ? old_size : new_size);
  }
  if (block) give_back_block(heap->blocks, block, class_of(old_size));
  return moved;
}

uint64_t heap_serial(const heap_t *heap, const void *object) {
  if ((uintptr_t)object - (uintptr_t)heap->blocks >= heap->blocks->used) return 0;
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
  size_t page = pages_size();
  return (size + page - 1) / page * page;
}

bool heap_mark(heap_t *heap) {
  /* Filling the gaps would touch pages all over the marked part, each to be put back. */
  memset(heap->blocks->freed, 0, sizeof heap->blocks->freed);
  return pages_save(&heap->marked, heap->blocks, whole_pages(heap->blocks->used));
}

bool heap_rewind(heap_t *heap) {
  size_t kept = heap->marked.size + SPARE_BYTES, used = whole_pages(heap->blocks->used);
  if (used > kept && !pages_discard((char *)heap->blocks + kept, used - kept)) return false;
  heap->string_bytes = 0;
  return pages_restore(&heap->marked);
}
