/* Expected pictures, from PNG files of any colour type and depth, perhaps scaled up by a whole
 * number. Transparent pixels match anything, and a colour counts as its brightness. */
#pragma once

#include "base/buffer.h"
#include "formats/picture.h"

/* Shades this near are the same: an editor that saves in fewer bits moves them a little. */
enum { GOLDEN_TOLERANCE = 16 };

/* A plain value. */
typedef struct {
  picture_t picture;
  bool matches_anything[SCREEN_HEIGHT][SCREEN_WIDTH];
} golden_t;

/* Reads the golden for a picture of `width` by `height`. A file that is no whole multiple of that,
 * or a pattern, for which both are 0, is read at its own size, or at the largest that fits the
 * screen. The first refuses one that is wholly transparent. `name` stands for the file in messages.
 */
bool golden_load(golden_t *golden, const char *path, int width, int height, problem_t *problem);
bool golden_parse(golden_t *golden, const char *name, const void *png, size_t size, int width,
                  int height, problem_t *problem);

bool golden_matches(const golden_t *golden, const picture_t *actual);
/* Appends "12 pixels differ, within x 3 to 9 and y 20 to 27", or the two sizes. */
void golden_describe_difference(const golden_t *golden, const picture_t *actual, buffer_t *text);

/* The first place, in reading order, where the pattern's top left corner fits. */
bool golden_find(const golden_t *pattern, const picture_t *picture, int *x, int *y);

enum { SCREENSHOT_MOST_SCALE = 32 };

/* Each pixel becomes a square `scale` wide. The same picture always gives the same bytes. */
bool screenshot_save(const picture_t *picture, int scale, const char *path, problem_t *problem);
bool golden_save(const golden_t *golden, const char *path, problem_t *problem);
/* Writes `actual` as the golden, transparent wherever an old one of that size was. Refuses to
 * replace a file that is no golden, or a picture of another size that we did not write. */
bool golden_update(const picture_t *actual, const char *path, problem_t *problem);

/* A PNG that is dim where they agree, orange where `actual` is too bright and blue where it is too
 * dark. */
bool golden_save_diff(const golden_t *golden, const picture_t *actual, int scale, const char *path,
                      problem_t *problem);
