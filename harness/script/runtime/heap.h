/* The memory of one Lua state, in one piece, so that all of it can be put back as it was.
 *
 * That is what keeps scenarios apart: globals, upvalues, metatables and coroutines all return to
 * where the file's top level left them, at a cost that depends only on what the scenario touched.
 * Blocks are also numbered as they are made, which orders objects without using addresses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HEAP_MIB = 256 };

typedef struct heap heap_t;

/* NULL when memory runs out. */
heap_t *heap_open(void);
/* Frees every block at once. */
void heap_close(heap_t *heap);

/* A lua_Alloc, whose context is the heap. */
void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size);

/* Remembers the present contents; call it once. False when memory runs out. */
bool heap_mark(heap_t *heap);
/* Goes back to them. After false the heap can only be closed. */
bool heap_rewind(heap_t *heap);

/* The number of the block that holds the object, which is higher for a later one; 0 for an
 * object that is not in the heap. */
uint64_t heap_serial(const heap_t *heap, const void *object);

/* The bytes given to long strings since the last call. */
size_t heap_take_string_bytes(heap_t *heap);
