#include "machine/parts/overlay.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  uint32_t references, index;
  uint8_t bytes[OVERLAY_PAGE_BYTES];
} overlay_page_t;

struct overlay {
  uint32_t references, count;
  overlay_page_t *pages[]; /* In order of index. */
};

/* Where the page is, or would go. */
static uint32_t position(const overlay_t *overlay, uint32_t index) {
  uint32_t low = 0, high = overlay ? overlay->count : 0;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (overlay->pages[middle]->index < index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static overlay_page_t *page_at(const overlay_t *overlay, uint32_t at, uint32_t index) {
  bool found = overlay && at < overlay->count && overlay->pages[at]->index == index;
  return found ? overlay->pages[at] : NULL;
}

const uint8_t *overlay_find(const overlay_t *overlay, uint32_t index) {
  const overlay_page_t *page = page_at(overlay, position(overlay, index), index);
  return page ? page->bytes : NULL;
}

bool overlay_find_next(const overlay_t *overlay, uint32_t *index) {
  uint32_t at = position(overlay, *index);
  if (!overlay || at == overlay->count) return false;
  *index = overlay->pages[at]->index;
  return true;
}

void overlay_assign(overlay_t **holder, overlay_t *overlay) {
  overlay_t *old = *holder;
  if (overlay) overlay->references++;
  *holder = overlay;
  if (!old || --old->references > 0) return;
  for (uint32_t i = 0; i < old->count; i++)
    if (--old->pages[i]->references == 0) free(old->pages[i]);
  free(old);
}

static void add_page(overlay_t *overlay, overlay_page_t *page) {
  overlay->pages[overlay->count++] = page;
  page->references++;
}

uint8_t *overlay_edit(overlay_t **overlay, uint32_t index, const uint8_t *original) {
  const overlay_t *old = *overlay;
  uint32_t at = position(old, index), old_count = old ? old->count : 0;
  overlay_page_t *old_page = page_at(old, at, index);
  if (old_page && old_page->references == 1 && old->references == 1) return old_page->bytes;

  overlay_page_t *page = calloc(1, sizeof *page);
  overlay_t *edited = calloc(1, sizeof *edited + (old_count + 1) * sizeof(void *));
  if (!page || !edited) {
    free(page);
    free(edited);
    return NULL;
  }
  page->index = index;
  if (old_page) original = old_page->bytes;
  if (original) memcpy(page->bytes, original, sizeof page->bytes);

  for (uint32_t i = 0; i < at; i++) add_page(edited, old->pages[i]);
  add_page(edited, page);
  for (uint32_t i = at + (old_page != NULL); i < old_count; i++) add_page(edited, old->pages[i]);
  overlay_assign(overlay, edited);
  return page->bytes;
}
