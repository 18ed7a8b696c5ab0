/* Greyscale planes as the eye sees them: the mean of their light. Start from zeros. */
#pragma once

#include "formats/picture.h"

typedef struct {
  uint64_t light[SCREEN_HEIGHT][SCREEN_WIDTH];
  uint64_t whole;
} blend_t;

/* A plane is as bright as the display's contrast setting was while it showed. */
void blend_add(blend_t *blend, const picture_t *plane, uint8_t contrast);

/* Leaves the picture alone if no plane was added. */
void blend_render(const blend_t *blend, picture_t *picture);
