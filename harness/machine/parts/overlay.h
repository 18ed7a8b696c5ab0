/* A copy-on-write set of the pages of a large memory that have been written. Overlays and their
 * pages are reference-counted, so that snapshots share them. NULL is the empty overlay. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { OVERLAY_PAGE_BYTES = 4096 };

typedef struct overlay overlay_t;

/* The page, or NULL if it was never written. */
const uint8_t *overlay_find(const overlay_t *overlay, uint32_t index);

/* Moves the index up to that of a written page, if there is one at or after it. */
bool overlay_find_next(const overlay_t *overlay, uint32_t *index);

/* The page, for writing: copied first if it is shared. A new one starts as a copy of `original`, or
 * as zeros if that is NULL. Returns NULL when memory runs out. */
uint8_t *overlay_edit(overlay_t **overlay, uint32_t index, const uint8_t *original);

/* Makes `*holder` share `overlay`, and releases the one that it had. */
void overlay_assign(overlay_t **holder, overlay_t *overlay);
