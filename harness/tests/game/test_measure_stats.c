#include <stdlib.h>

#include "base/array.h"
#include "base/random.h"
#include "game/measure/frame_stats.h"
#include "tests/support/support.h"

static spread_t spread;

static int compare_values(const void *a, const void *b) {
  return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

START_TEST(a_spread_agrees_with_a_sorted_list) {
  static uint64_t values[40000];
  static const struct {
    size_t count;
    uint32_t range;
    bool is_exact;
  } cases[] = {{1, 9, true},
               {100, 1000, true},
               {SPREAD_BINS, UINT32_MAX, true},
               {40000, 3000, true},
               {40000, 80000000, false}};
  random_t random = {(uint64_t)_i};
  size_t count = cases[_i].count;
  uint64_t sum = 0;
  for (size_t i = 0; i < count; i++) {
    values[i] = random_below(&random, cases[_i].range) >> random_below(&random, 12);
    spread_add(&spread, values[i]);
    sum += values[i];
  }
  qsort(values, count, sizeof *values, compare_values);
  ck_assert(spread.min == values[0] && spread.max == values[count - 1] && spread.sum == sum);
  for (unsigned percent = 1; percent <= 100; percent++) {
    uint64_t exact = values[(count * percent + 99) / 100 - 1];
    ck_assert_uint_ge(spread_percentile(&spread, percent), exact);
    ck_assert_uint_le(spread_percentile(&spread, percent),
                      cases[_i].is_exact ? exact : exact + exact / 100);
  }
}
END_TEST

START_TEST(the_typical_value_evens_out_jitter_and_ignores_pauses) {
  ck_assert(spread_typical(&spread) == 0 && spread_percentile(&spread, 99) == 0);
  const uint64_t periods[] = {245760, 245760, 245760, 262144,  262144,
                              262144, 262144, 262144, 9000000, 20000};
  for (size_t i = 0; i < COUNT_OF(periods); i++) spread_add(&spread, periods[i]);
  ck_assert_uint_eq(spread_typical(&spread), 256000);
  ck_assert_uint_eq(spread_count_above(&spread, 262144), 1);
  ck_assert_uint_eq(spread_count_above(&spread, 262143), 6);
}
END_TEST

START_TEST(the_worst_frame_is_the_first_with_the_most_work) {
  static frame_stats_t stats;
  frame_stats_add(&stats, &(probe_frame_t){1, 90, 50, 10, 7, true});
  frame_stats_add(&stats, &(probe_frame_t){2, 91, 51, 30, 9, false});
  frame_stats_add(&stats, &(probe_frame_t){3, 92, 52, 30, 8, true});
  ck_assert(stats.frames == 3 && stats.frames_that_waited == 2 && stats.stack == 9);
  ck_assert_uint_eq(stats.worst.number, 2);
  ck_assert_double_eq(spread_mean(&stats.period), 91);
  ck_assert_uint_eq(stats.awake.max, 52);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_spread_agrees_with_a_sorted_list, 0, 5);
  tcase_add_test(tests, the_typical_value_evens_out_jitter_and_ignores_pauses);
  tcase_add_test(tests, the_worst_frame_is_the_first_with_the_most_work);
}
