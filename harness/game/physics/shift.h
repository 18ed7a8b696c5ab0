/* Tells how far something has moved between two pictures that are otherwise the same. */
#pragma once

#include "game/jig/jig.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_COUNT } axis_t;

/* The screen as a word for each column, whose lowest bit is the top pixel. */
typedef struct {
  uint64_t columns[SCREEN_WIDTH];
} bitmap_t;

void bitmap_take(jig_t *jig, bitmap_t *bitmap);

/* On the screen, with both edges included. */
typedef struct {
  int left, top, right, bottom;
} box_t;

typedef struct {
  int pixels;    /* Right or down, against the background. 0 if no shift explains the change. */
  bool scrolled; /* The background moved. */
  box_t box;     /* Round all that changed. */
} shift_t;

enum { LONGEST_SHIFT = 14 };

shift_t shift_between(const bitmap_t *before, const bitmap_t *after, axis_t axis);
