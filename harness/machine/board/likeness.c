/* Compares what two boards show and have saved. */
#include <string.h>

#include "machine/board/internal.h"

static bool is_same_view(const ssd1306_registers_t *a, const ssd1306_registers_t *b) {
  return a->on == b->on && a->all_on == b->all_on && a->inverted == b->inverted &&
         a->scan_reversed == b->scan_reversed && a->start_line == b->start_line &&
         a->offset == b->offset && a->rows == b->rows;
}

bool board_shows_same(const board_t *board, const board_t *other) {
  const ssd1306_t *a = &board->state.display, *b = &other->state.display;
  if (a->registers.contrast != b->registers.contrast) return false;
  if (is_same_view(&a->registers, &b->registers) && memcmp(a->ram, b->ram, sizeof a->ram) == 0)
    return true;
  picture_t pictures[2];
  ssd1306_render(a, &pictures[0]);
  ssd1306_render(b, &pictures[1]);
  return memcmp(pictures[0].shade, pictures[1].shade, sizeof pictures[0].shade) == 0;
}

static uint32_t first_in_sectors_of(const w25q128_contents_t *own,
                                    const w25q128_contents_t *other) {
  for (uint32_t index = 0; overlay_find_next(own->changed, &index); index++) {
    uint32_t start = index * W25Q128_SECTOR_BYTES;
    const uint8_t *a = w25q128_sector_at(own, start), *b = w25q128_sector_at(other, start);
    if (b && memcmp(a, b, W25Q128_SECTOR_BYTES) == 0) continue;
    for (uint32_t at = 0; at < W25Q128_SECTOR_BYTES; at++)
      if (a[at] != (b ? b[at] : 0xFF)) return start + at;
  }
  return FX_BYTES;
}

uint32_t board_first_fx_difference(const board_t *board, const board_t *other) {
  uint32_t a = first_in_sectors_of(&board->fx_contents, &other->fx_contents);
  uint32_t b = first_in_sectors_of(&other->fx_contents, &board->fx_contents);
  return a < b ? a : b;
}
