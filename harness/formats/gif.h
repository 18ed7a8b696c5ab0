/* A looping GIF of the screen, at the game's own speed, in 16 greys.
 *
 * Frames are compressed as they come, and only what changed is stored. Browsers slow down any frame
 * shorter than 20 ms, so one that would be gives way to the next; the last always shows. */
#pragma once

#include "base/buffer.h"
#include "formats/picture.h"

typedef struct gif gif_t;

/* Each pixel becomes a square `scale` wide, from 1 to 32. NULL when memory runs out. */
gif_t *gif_begin(int scale);

/* The whole screen shows this from `cycle`, which never goes back, until the next. */
void gif_add(gif_t *gif, const picture_t *screen, uint64_t cycle);

/* Ends it at `cycle`, and may be called only once. */
bool gif_save(gif_t *gif, uint64_t cycle, const char *path, problem_t *problem);

/* Takes NULL too. */
void gif_free(gif_t *gif);
