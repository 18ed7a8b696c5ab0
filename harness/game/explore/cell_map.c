#include "game/explore/cell_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"

enum { MOST_CELLS = 1 << 17, MOST_COLUMNS = 64, MOST_ROWS = 24 };

void cell_map_add(cell_map_t *map, uint64_t cell, const cell_numbers_t *numbers) {
  if (map->count < MOST_CELLS && key_set_add(&map->seen, cell))
    array_add(&map->cells, &map->count, &map->capacity, numbers, sizeof *numbers);
}

void cell_map_free(cell_map_t *map) {
  key_set_free(&map->seen);
  free(map->cells);
  *map = (cell_map_t){0};
}

typedef struct {
  int number; /* Which of a cell's. */
  size_t values;
  double least, most, step;
  int size; /* In characters. */
} axis_t;

static double number_of(const cell_numbers_t *cell, int number) {
  return number < cell->count && fabs(cell->numbers[number]) < 1e15 ? cell->numbers[number] : NAN;
}

static axis_t survey_axis(const cell_map_t *map, int number) {
  axis_t axis = {number, .least = INFINITY, .most = -INFINITY, .step = 1, .size = 1};
  key_set_t values = {0};
  for (size_t i = 0; i < map->count; i++) {
    double value = number_of(&map->cells[i], number);
    if (isnan(value)) continue;
    key_set_add(&values, random_hash(0, &value, sizeof value));
    axis.least = fmin(axis.least, value);
    axis.most = fmax(axis.most, value);
  }
  axis.values = values.count;
  key_set_free(&values);
  return axis;
}

static void fit_axis(axis_t *axis, int most_size) {
  if (axis->values < 2) return;
  axis->step = ceil((axis->most - axis->least + 1) / most_size);
  axis->size = (int)((axis->most - axis->least) / axis->step) + 1;
}

/* Negative if the cell has no place on it. */
static int place_on(const axis_t *axis, const cell_numbers_t *cell) {
  if (axis->values < 2) return 0;
  double place = (number_of(cell, axis->number) - axis->least) / axis->step;
  return place >= 0 && place < axis->size ? (int)place : -1;
}

typedef struct {
  axis_t across, down;
  char marks[MOST_ROWS][MOST_COLUMNS];
} grid_t;

static void choose_axes(const cell_map_t *map, grid_t *grid) {
  axis_t *across = &grid->across, *down = &grid->down;
  *across = *down = (axis_t){.size = 1};
  for (int number = 0; number < CELL_MOST_NUMBERS; number++) {
    axis_t axis = survey_axis(map, number);
    if (axis.values < 2 || (axis.values <= across->values && axis.values <= down->values)) continue;
    if (down->values > across->values) *across = *down;
    *(across->values ? down : across) = axis;
  }
  fit_axis(across, MOST_COLUMNS);
  fit_axis(down, MOST_ROWS);
}

static void mark(grid_t *grid, const cell_numbers_t *cell, char sign) {
  int column = place_on(&grid->across, cell), row = place_on(&grid->down, cell);
  if (column >= 0 && row >= 0) grid->marks[row][column] = sign;
}

static void describe_axis(const char *way, const axis_t *axis, buffer_t *text) {
  if (axis->values >= 2)
    buffer_printf(text, "; %s, its value %d from %.10g to %.10g", way, axis->number + 1,
                  axis->least, axis->most);
}

void cell_map_draw(const cell_map_t *map, const cell_numbers_t *furthest, buffer_t *text) {
  grid_t grid;
  choose_axes(map, &grid);
  if (grid.across.values < 2) return;
  memset(grid.marks, '.', sizeof grid.marks);
  for (size_t i = 0; i < map->count; i++) mark(&grid, &map->cells[i], '#');
  mark(&grid, &map->cells[0], 'S');
  mark(&grid, furthest, 'F');

  buffer_printf(text, "the cells reached, from S, with the furthest at F");
  describe_axis("across", &grid.across, text);
  describe_axis("down", &grid.down, text);
  buffer_printf(text, "\n");
  for (int row = 0; row < grid.down.size; row++)
    buffer_printf(text, "  %.*s\n", grid.across.size, grid.marks[row]);
}
