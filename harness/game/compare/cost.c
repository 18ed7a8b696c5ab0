#include "game/compare/cost.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/measure/replay_profile.h"

typedef struct {
  pair_t *pair;
  heartbeat_t heartbeat;
  uint64_t began[SIDES]; /* The cycle at which the start-up ended. */
  cost_row_t *rows;
  size_t count, capacity;
} profiling_t;

static bool note_start_up(void *context) {
  profiling_t *profiling = context;
  heartbeat_beat(profiling->heartbeat);
  for (side_t side = OLD; side < SIDES; side++)
    if (!profiling->began[side] && jig_frame(profiling->pair->jigs[side]) > 0)
      profiling->began[side] = jig_cycle(profiling->pair->jigs[side]);
  return true;
}

static cost_row_t *row_for(profiling_t *profiling, const char *name) {
  cost_row_t row = {0};
  snprintf(row.name, sizeof row.name, "%s", name);
  for (size_t i = 0; i < profiling->count; i++)
    if (strcmp(profiling->rows[i].name, row.name) == 0) return &profiling->rows[i];
  return array_add(&profiling->rows, &profiling->count, &profiling->capacity, &row, sizeof row);
}

/* The steady clock puts every timer's interrupt in a wait, but its handler's cycles are work. */
static uint64_t own_work(const profile_function_t *function) {
  bool is_handler = strstr(function->name, "_vect");
  return is_handler ? function->cost.total : function->cost.self - function->waiting_self;
}

static bool add_profile(profiling_t *profiling, side_t side) {
  scoped_profile_t profile = {0};
  if (!jig_profile(profiling->pair->jigs[side],
                   &(profile_request_t){&profile, profiling->began[side],
                                        .heartbeat = profiling->heartbeat}))
    return false;
  for (size_t i = 0; i < profile.function_count; i++) {
    cost_row_t *row = row_for(profiling, profile.functions[i].name);
    if (!row) return false;
    row->figures[side] += own_work(&profile.functions[i]);
  }
  return true;
}

static int64_t growth_of(const cost_row_t *row) {
  return (int64_t)row->figures[NEW] - (int64_t)row->figures[OLD];
}

static int by_change(const void *first, const void *second) {
  const cost_row_t *a = first, *b = second;
  int order = COMPARE(llabs(growth_of(b)), llabs(growth_of(a)));
  return order ? order : strcmp(a->name, b->name);
}

static uint64_t mean_of(uint64_t sum, uint64_t count) {
  return count ? (sum + count / 2) / count : 0;
}

static void keep_functions(profiling_t *profiling, cost_t *cost) {
  if (profiling->count)
    qsort(profiling->rows, profiling->count, sizeof *profiling->rows, by_change);
  for (size_t i = 0; i < profiling->count && cost->function_count < COST_MOST_FUNCTIONS; i++) {
    cost_row_t row = profiling->rows[i];
    if ((uint64_t)llabs(growth_of(&row)) < cost->profiled_frames) break;
    for (side_t side = OLD; side < SIDES; side++)
      row.figures[side] = mean_of(row.figures[side], cost->profiled_frames);
    cost->functions[cost->function_count++] = row;
  }
}

static void keep_totals(const pair_t *pair, cost_t *cost) {
  static const char *const names[COST_TOTALS] = {"flash, bytes", "RAM, bytes", "stack, bytes",
                                                 "mean work, cycles", "worst work, cycles"};
  const pair_usage_t *usage = &pair->usage;
  cost->frames = usage->frames;
  for (side_t side = OLD; side < SIDES; side++) {
    uint64_t figures[COST_TOTALS] = {
        jig_image(pair->jigs[side])->flash_used, jig_static_size(pair->jigs[side]),
        usage->stack[side], mean_of(usage->work[side], usage->frames), usage->worst_work[side]};
    for (cost_total_t total = 0; total < COST_TOTALS; total++) {
      snprintf(cost->totals[total].name, sizeof cost->totals[total].name, "%s", names[total]);
      cost->totals[total].figures[side] = figures[total];
    }
  }
}

bool cost_measure(pair_t *pair, const keys_t *routes, size_t route_count, pair_usage_t usage,
                  heartbeat_t heartbeat, cost_t *cost) {
  bool has_names = symbols_function_count(jig_symbols(pair->jigs[OLD])) &&
                   symbols_function_count(jig_symbols(pair->jigs[NEW]));
  profiling_t profiling = {pair, .heartbeat = heartbeat};
  uint32_t ignored = pair->ignored;
  bool has_memory = true;
  *cost = (cost_t){0};
  pair->ignored = UINT32_MAX;
  pair->usage = usage;
  for (size_t i = 0; i < route_count && has_memory; i++) {
    profiling.began[OLD] = profiling.began[NEW] = 0;
    pair_rewind(pair);
    pair_play(pair, &routes[i], note_start_up, &profiling);
    if (has_names && profiling.began[OLD] && profiling.began[NEW])
      has_memory = add_profile(&profiling, OLD) && add_profile(&profiling, NEW);
  }
  pair->ignored = ignored;
  cost->profiled_frames = has_names ? pair->usage.frames - usage.frames : 0;
  keep_totals(pair, cost);
  if (cost->profiled_frames) keep_functions(&profiling, cost);
  free(profiling.rows);
  return has_memory;
}

/* ---- In words ---- */

double cost_percent(const cost_row_t *row) {
  return row->figures[OLD] ? 100.0 * (double)growth_of(row) / (double)row->figures[OLD] : 0;
}

cost_change_t cost_change(const cost_row_t *row) {
  cost_change_t change = {""};
  if (growth_of(row) && row->figures[OLD])
    snprintf(change.text, sizeof change.text, "%+" PRId64 " (%+.1f%%)", growth_of(row),
             cost_percent(row));
  else if (growth_of(row))
    snprintf(change.text, sizeof change.text, "%+" PRId64, growth_of(row));
  return change;
}

void cost_describe_totals(const cost_t *cost, buffer_t *text) {
  buffer_printf(text, "Cost, over %" PRIu64 " frame%s on the same inputs", cost->frames,
                PLURAL(cost->frames));
}

void cost_describe_functions(const cost_t *cost, buffer_t *text) {
  if (!cost->profiled_frames)
    buffer_printf(text,
                  "Work by function needs both builds as ELF files, and a frame after the first");
  else
    buffer_printf(text, "%s, in cycles a frame, over %" PRIu64 " of those frames",
                  cost->function_count ? "Work by function" : "No function's work changed",
                  cost->profiled_frames);
}

static void format_rows(const cost_row_t *rows, size_t count, int width, buffer_t *text) {
  if (count) buffer_printf(text, "\n  %*s %9s %9s", width, "", "old", "new");
  for (const cost_row_t *row = rows; row < rows + count; row++)
    buffer_printf(text, "\n  %-*s %9" PRIu64 " %9" PRIu64 "%s%s", width, row->name,
                  row->figures[OLD], row->figures[NEW], growth_of(row) ? "  " : "",
                  cost_change(row).text);
  buffer_printf(text, "\n");
}

void cost_format(const cost_t *cost, buffer_t *text) {
  size_t width = strlen(cost->totals[COST_WORST_WORK].name);
  for (size_t i = 0; i < cost->function_count; i++)
    if (strlen(cost->functions[i].name) > width) width = strlen(cost->functions[i].name);
  cost_describe_totals(cost, text);
  format_rows(cost->totals, COST_TOTALS, (int)width, text);
  cost_describe_functions(cost, text);
  format_rows(cost->functions, cost->function_count, (int)width, text);
}
