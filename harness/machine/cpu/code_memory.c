#include "machine/cpu/code_memory.h"

#include "os/pages.h"

enum { AREA_BYTES = 8 << 20 }; /* Address space only: a page takes memory once it is written. */

bool code_memory_map(code_memory_t *memory) {
  uint8_t *start = pages_map(2 * AREA_BYTES);
  if (!start) return false;
  memory->hot = (code_area_t){.start = start, .end = start + AREA_BYTES};
  memory->cold = (code_area_t){.start = start + AREA_BYTES, .end = start + 2 * AREA_BYTES};
  code_memory_empty(memory);
  return true;
}

void code_memory_unmap(code_memory_t *memory) {
  if (memory->hot.start) pages_unmap(memory->hot.start, 2 * AREA_BYTES);
}

static bool protect(const code_area_t *area, bool is_executable) {
  return pages_protect(area->opened, (size_t)(area->end - area->opened), is_executable);
}

static bool open_area(code_area_t *area) {
  size_t page = pages_size();
  area->opened = area->start + (size_t)(area->next - area->start) / page * page;
  return protect(area, false);
}

static bool seal_area(code_area_t *area) {
  __builtin___clear_cache((char *)area->opened, (char *)area->next);
  return protect(area, true) && !area->overflowed;
}

bool code_memory_open(code_memory_t *memory) {
  return open_area(&memory->hot) && open_area(&memory->cold);
}
bool code_memory_seal(code_memory_t *memory) {
  return seal_area(&memory->hot) && seal_area(&memory->cold);
}

void code_memory_empty(code_memory_t *memory) {
  memory->hot.next = memory->hot.start;
  memory->cold.next = memory->cold.start;
}

bool code_memory_has_room(const code_memory_t *memory) {
  return memory->hot.next - memory->hot.start < AREA_BYTES / 4 &&
         memory->cold.next - memory->cold.start < AREA_BYTES / 4;
}
