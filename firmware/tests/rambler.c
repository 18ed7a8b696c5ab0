/* A 4x4 hero, seen from above, in a room with a thin wall. A script sets how he moves. */
#include "tests/sprite.h"

enum { SIZE = 4, WALL = 60, WALL_END = 40, SEAM = 30, PIT = 50, DASH = 8 };

typedef enum {
  SLIDES,
  NEVER_SLIDES,
  FOUR_WAYS,
  CROUCHES,
  RESPAWNS,       /* A pit on one side of the wall puts him back on the other. */
  SEAMED,         /* A bug: he cannot slide past one place on the top wall. */
  DASHES_THROUGH, /* A bug: only the end of a dash is tested. */
  DASHES_INTO     /* A bug: only the first pixel of a dash is tested. */
} manner_t;

volatile uint8_t manner;
int8_t x = 20, y = 20;

static bool is_free(int8_t left, int8_t top) {
  if (left < 2 || left > 100 || top < 2 || top > 56) return false;
  return left + SIZE <= WALL || left >= WALL + 2 || top >= WALL_END;
}

static void walk(int8_t across, int8_t down) {
  if (manner == FOUR_WAYS && down) across = 0;
  if (manner == CROUCHES && down > 0 && across) return;
  if (manner == NEVER_SLIDES && !is_free(x + across, y + down)) return;
  if (manner == SEAMED && down < 0 && y == 2 && x + across == SEAM) return;
  if (is_free(x + across, y)) x += across;
  if (is_free(x, y + down)) y += down;
}

static void dash(int8_t across) {
  if (manner == DASHES_THROUGH || manner == DASHES_INTO) {
    bool is_in_room = x + across * DASH >= 2 && x + across * DASH <= 100;
    if (manner == DASHES_THROUGH && is_free(x + across * DASH, y)) x += across * DASH;
    if (manner == DASHES_INTO && is_in_room && is_free(x + across * 3, y)) x += across * 5;
    return;
  }
  for (uint8_t i = 0; i < DASH && is_free(x + across, y); i++) x += across;
}

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    uint8_t held = buttons_held();
    int8_t across = !!(held & RIGHT) - !!(held & LEFT);
    if (buttons_pressed() & A)
      dash(across);
    else
      walk(across, !!(held & DOWN) - !!(held & UP));
    if (manner == RESPAWNS && x == PIT && y < 30) x = WALL + 6, y = 20;
    clear_canvas();
    plot_box(WALL, 0, 2, WALL_END);
    plot_box(x, y, SIZE, SIZE);
    send_canvas();
  }
}
