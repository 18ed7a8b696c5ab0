#include "game/measure/frame_stats.h"

#include <string.h>

/* The value with only its leading bits: values that share a key share a bin. */
static uint64_t key_of(const spread_t *spread, uint64_t value) {
  unsigned leading_zeros = value ? (unsigned)__builtin_clzll(value) : 64;
  if (spread->bits_dropped <= leading_zeros) return value;
  unsigned dropped = spread->bits_dropped - leading_zeros;
  return value >> dropped << dropped;
}

static void coarsen(spread_t *spread) {
  spread->bits_dropped++;
  struct spread_bin *last = spread->bins;
  for (const struct spread_bin *bin = last + 1; bin < spread->bins + spread->bin_count; bin++) {
    if (key_of(spread, bin->greatest) != key_of(spread, last->greatest))
      *++last = *bin;
    else
      *last = (struct spread_bin){bin->greatest, last->count + bin->count};
  }
  spread->bin_count = (size_t)(last - spread->bins) + 1;
}

static struct spread_bin *bin_for(spread_t *spread, uint64_t value) {
  while (spread->bin_count == SPREAD_BINS) coarsen(spread);
  uint64_t key = key_of(spread, value);
  size_t low = 0, high = spread->bin_count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (spread->bins[middle].greatest < key)
      low = middle + 1;
    else
      high = middle;
  }
  struct spread_bin *bin = &spread->bins[low];
  if (low < spread->bin_count && key_of(spread, bin->greatest) == key) return bin;
  memmove(bin + 1, bin, (spread->bin_count++ - low) * sizeof *bin);
  *bin = (struct spread_bin){0};
  return bin;
}

void spread_add(spread_t *spread, uint64_t value) {
  if (spread->count++ == 0 || value < spread->min) spread->min = value;
  if (value > spread->max) spread->max = value;
  spread->sum += value;
  struct spread_bin *bin = bin_for(spread, value);
  if (value > bin->greatest) bin->greatest = value;
  bin->count++;
}

double spread_mean(const spread_t *spread) {
  return spread->count ? (double)spread->sum / (double)spread->count : 0;
}

uint64_t spread_percentile(const spread_t *spread, unsigned percent) {
  uint64_t rank = (spread->count * percent + 99) / 100, seen = 0;
  for (size_t i = 0; i < spread->bin_count; i++) {
    seen += spread->bins[i].count;
    if (seen >= rank) return spread->bins[i].greatest;
  }
  return spread->max;
}

uint64_t spread_count_above(const spread_t *spread, uint64_t limit) {
  uint64_t count = 0;
  for (size_t i = 0; i < spread->bin_count; i++)
    if (spread->bins[i].greatest > limit) count += spread->bins[i].count;
  return count;
}

uint64_t spread_typical(const spread_t *spread) {
  uint64_t median = spread_percentile(spread, 50), sum = 0, count = 0;
  for (const struct spread_bin *bin = spread->bins; bin < spread->bins + spread->bin_count; bin++) {
    if (bin->greatest < median - median / 4 || bin->greatest > median + median / 4) continue;
    sum += bin->greatest * bin->count;
    count += bin->count;
  }
  return count ? (sum + count / 2) / count : 0;
}

void frame_stats_add(frame_stats_t *stats, const probe_frame_t *frame) {
  if (stats->frames++ == 0 || frame->work > stats->worst.work) stats->worst = *frame;
  if (frame->stack > stats->stack) stats->stack = frame->stack;
  stats->frames_that_waited += frame->waited;
  spread_add(&stats->work, frame->work);
  spread_add(&stats->awake, frame->awake);
  spread_add(&stats->period, frame->period);
}

bool start_up_filter_passes(start_up_filter_t *filter, const probe_frame_t *frame) {
  if (frame_is_start_up(frame)) filter->start_up = *frame;
  filter->has_other |= !frame_is_start_up(frame);
  return !frame_is_start_up(frame);
}

const probe_frame_t *start_up_filter_rest(const start_up_filter_t *filter) {
  return filter->start_up.number && !filter->has_other ? &filter->start_up : NULL;
}
