#include "game/physics/shift.h"

enum { WIDEST_SPRITE = 56, FEWEST_PIXELS = 4 };

void bitmap_take(jig_t *jig, bitmap_t *bitmap) {
  picture_t screen;
  jig_screen(jig, &screen);
  *bitmap = (bitmap_t){{0}};
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      bitmap->columns[x] |= (uint64_t)picture_is_lit(&screen, x, y) << y;
}

/* A column of the picture as it would be once shifted. What comes in at the edge is `fill`. */
static uint64_t shifted(const bitmap_t *bitmap, int x, axis_t axis, int by, uint64_t fill) {
  if (axis == AXIS_X) return x - by >= 0 && x - by < SCREEN_WIDTH ? bitmap->columns[x - by] : fill;
  if (by >= 0) return bitmap->columns[x] << by | (fill & ~(UINT64_MAX << by));
  return bitmap->columns[x] >> -by | (fill & ~(UINT64_MAX >> -by));
}

/* A changed pixel scores once if it came from where the shift says, and once if what was there has
 * gone where the shift says. */
static int score(const bitmap_t *before, const bitmap_t *after, axis_t axis, int by) {
  int score = 0;
  for (int x = 0; x < SCREEN_WIDTH; x++) {
    uint64_t was = before->columns[x], is = after->columns[x], changed = was ^ is;
    if (!changed) continue;
    score += __builtin_popcountll(changed & ~(is ^ shifted(before, x, axis, by, is)));
    score += __builtin_popcountll(changed & ~(was ^ shifted(after, x, axis, -by, was)));
  }
  return score;
}

/* A solid shape fits every shift from the true one up to its own size, so a tie goes to the least.
 */
static shift_t best_shift(const bitmap_t *before, const bitmap_t *after, axis_t axis) {
  shift_t shift = {.box = {SCREEN_WIDTH, SCREEN_HEIGHT, -1, -1}};
  int changed = 0;
  uint64_t rows = 0;
  for (int x = 0; x < SCREEN_WIDTH; x++) {
    uint64_t column = before->columns[x] ^ after->columns[x];
    if (!column) continue;
    changed += __builtin_popcountll(column);
    rows |= column;
    if (shift.box.right < 0) shift.box.left = x;
    shift.box.right = x;
  }
  if (changed < FEWEST_PIXELS) return shift;
  shift.box.top = __builtin_ctzll(rows);
  shift.box.bottom = SCREEN_HEIGHT - 1 - __builtin_clzll(rows);
  shift.scrolled = shift.box.right - shift.box.left > WIDEST_SPRITE;

  int best = 2 * changed * 7 / 10;
  for (int size = 1; size <= LONGEST_SHIFT; size++)
    for (int by = size; by >= -size; by -= 2 * size) {
      int fit = score(before, after, axis, by);
      if (fit <= best) continue;
      best = fit;
      shift.pixels = by;
    }
  return shift;
}

/* When the camera follows, the background goes the other way. If it follows only in part, the rest
 * of the shift shows once the two backgrounds are lined up. */
shift_t shift_between(const bitmap_t *before, const bitmap_t *after, axis_t axis) {
  shift_t shift = best_shift(before, after, axis);
  if (!shift.scrolled || !shift.pixels) return shift;
  bitmap_t lined_up;
  for (int x = 0; x < SCREEN_WIDTH; x++)
    lined_up.columns[x] = shifted(before, x, axis, shift.pixels, after->columns[x]);
  shift_t rest = best_shift(&lined_up, after, axis);
  bool is_further = !rest.scrolled && rest.pixels * shift.pixels < -shift.pixels * shift.pixels;
  shift.pixels = is_further ? rest.pixels : -shift.pixels;
  return shift;
}
