/* Memory for translated code. No page is ever writable and executable at once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint8_t *start, *next, *end;
  uint8_t *last;   /* The start of the latest instruction, if the backend notes it. */
  uint8_t *opened; /* The first page that code_memory_open last made writable. */
  bool overflowed;
} code_area_t;

/* Rarely taken paths go in `cold`, out of the way of the rest. The two are within a 32-bit jump. */
typedef struct {
  code_area_t hot, cold;
} code_memory_t;

/* False if the system refuses. */
bool code_memory_map(code_memory_t *memory);
void code_memory_unmap(code_memory_t *memory);

/* Code is written between these two, and only from `next` on. Both fail if the system refuses,
 * and sealing also if the code did not fit. */
bool code_memory_open(code_memory_t *memory);
bool code_memory_seal(code_memory_t *memory);

void code_memory_empty(code_memory_t *memory);
/* Whether a whole program's translation is sure to fit. */
bool code_memory_has_room(const code_memory_t *memory);

static inline void code_put(code_area_t *area, uint8_t byte) {
  if (area->next < area->end)
    *area->next++ = byte;
  else
    area->overflowed = true;
}
