/* The cells that a search reached, by the numbers that they were made of, to be drawn as a map. */
#pragma once

#include "base/buffer.h"
#include "game/explore/key_set.h"

enum { CELL_MOST_NUMBERS = 6 };

/* What a cell was made of, in order. NaN stands for anything but a number. */
typedef struct {
  double numbers[CELL_MOST_NUMBERS];
  int count;
} cell_numbers_t;

/* Start from zeros. */
typedef struct {
  key_set_t seen;
  cell_numbers_t *cells; /* The first is the start. */
  size_t count, capacity;
} cell_map_t;

/* Does nothing for a cell that it has, or once it has very many. */
void cell_map_add(cell_map_t *map, uint64_t cell, const cell_numbers_t *numbers);
void cell_map_free(cell_map_t *map);

/* Appends a map in text. Its axes are the two numbers that took the most values, and it is scaled
 * down to fit a terminal. It appends nothing if no number ever changed. */
void cell_map_draw(const cell_map_t *map, const cell_numbers_t *furthest, buffer_t *text);
