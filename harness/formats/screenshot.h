/* Pictures as PNG files. The same picture always gives the same bytes. golden.h reads them. */
#pragma once

#include "base/buffer.h"
#include "formats/picture.h"

enum { SCREENSHOT_MOST_SCALE = 32 };

/* Each pixel becomes a square `scale` wide, from 1 to SCREENSHOT_MOST_SCALE. */
bool screenshot_save(const picture_t *picture, int scale, const char *path, problem_t *problem);
/* Appends the file's bytes. */
void screenshot_encode(const picture_t *picture, int scale, buffer_t *png);
