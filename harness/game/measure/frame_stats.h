/* Statistics over any number of frames, in a fixed amount of memory. Start from zeros. */
#pragma once

#include <stddef.h>

#include "machine/probe/probe.h"

enum { SPREAD_BINS = 4096 };

/* How one figure varies. The count, sum, least and greatest are exact. So is the rest, up to
 * SPREAD_BINS different values; past that, values within 1% of each other may count as the
 * greatest of them. */
typedef struct {
  uint64_t count, sum, min, max;
  /* Values share a bin if their first 64 - bits_dropped significant bits agree. */
  unsigned bits_dropped;
  size_t bin_count;
  struct spread_bin {
    uint64_t greatest, count;
  } bins[SPREAD_BINS];
} spread_t;

void spread_add(spread_t *spread, uint64_t value);
/* Each gives 0 for no values. The percentile is by nearest rank, so it is a value that was seen. */
double spread_mean(const spread_t *spread);
uint64_t spread_percentile(const spread_t *spread, unsigned percent);
uint64_t spread_count_above(const spread_t *spread, uint64_t limit);
/* The mean of the values within a quarter of the median: it evens out jitter and ignores pauses. */
uint64_t spread_typical(const spread_t *spread);

typedef struct {
  spread_t work, awake, period;
  uint64_t frames, frames_that_waited;
  uint16_t stack;
  probe_frame_t worst; /* The first with the most work. */
} frame_stats_t;

void frame_stats_add(frame_stats_t *stats, const probe_frame_t *frame);

/* Leaves the start-up frame out of figures, unless there is no other. Start from zeros. */
typedef struct {
  probe_frame_t start_up;
  bool has_other;
} start_up_filter_t;

/* Whether to count the frame now. */
bool start_up_filter_passes(start_up_filter_t *filter, const probe_frame_t *frame);
/* At the end: the start-up frame if it is to be counted after all, or NULL. */
const probe_frame_t *start_up_filter_rest(const start_up_filter_t *filter);
