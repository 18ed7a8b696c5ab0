/* What two builds cost on the same inputs: flash, RAM, stack, and work by function. */
#pragma once

#include "game/compare/pair.h"

typedef struct {
  char name[80];
  uint64_t figures[SIDES];
} cost_row_t;

typedef enum {
  COST_FLASH,
  COST_RAM,
  COST_STACK,
  COST_MEAN_WORK,
  COST_WORST_WORK,
  COST_TOTALS
} cost_total_t;
enum { COST_MOST_FUNCTIONS = 10 };

typedef struct {
  cost_row_t totals[COST_TOTALS];
  /* A function's own cycles in a mean frame. Those that changed most come first. */
  cost_row_t functions[COST_MOST_FUNCTIONS];
  size_t function_count;
  uint64_t frames, profiled_frames; /* The second is 0 unless both builds have symbols. */
} cost_t;

/* Plays and profiles each route from power-on, whether or not the two part on it. `usage` is what
 * they used before. False when memory runs out. */
bool cost_measure(pair_t *pair, const keys_t *routes, size_t route_count, pair_usage_t usage,
                  heartbeat_t heartbeat, cost_t *cost);

/* From the old figure to the new; 0 if the old is. */
double cost_percent(const cost_row_t *row);
/* "+120 (+3.5%)", or "" if the figures are the same. */
typedef struct {
  char text[48];
} cost_change_t;
cost_change_t cost_change(const cost_row_t *row);

/* A line that says what the totals cover, and one that heads the functions. */
void cost_describe_totals(const cost_t *cost, buffer_t *text);
void cost_describe_functions(const cost_t *cost, buffer_t *text);
/* Appends it all as a table for a terminal. */
void cost_format(const cost_t *cost, buffer_t *text);
