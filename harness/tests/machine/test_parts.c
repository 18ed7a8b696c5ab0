/* Properties of the counter and the overlay, against the slow and obvious way. */
#include "base/random.h"
#include "machine/parts/counter.h"
#include "machine/parts/overlay.h"
#include "tests/support/support.h"

static counter_t random_counter(random_t *random) {
  counter_t counter = {0};
  counter_mode_t mode = {.max = 63,
                         .top_from = random_below(random, 2) ? 0 : COUNTER_TOP,
                         .top_flags = random_below(random, 2) ? 0x01 : 0x20,
                         .overflow_flag = 0x01,
                         .match_flags = {0x02, 0x04, 0x08},
                         .dual_slope = random_below(random, 2),
                         .turns_above_top = random_below(random, 4) == 0,
                         .load = (counter_load_t)random_below(random, 4)};
  bool has_outputs = random_below(random, 2);
  for (unsigned i = 0; has_outputs && i < COUNTER_CHANNELS; i++)
    mode.output[i] = (counter_output_t)random_below(random, 6);
  for (unsigned i = 0; i <= COUNTER_TOP; i++)
    counter_set_compare(&counter, i, (uint16_t)random_below(random, 64));
  counter_set_mode(&counter, &mode);
  if (random_below(random, 2))
    counter_set_compare(&counter, random_below(random, 4), (uint16_t)random_below(random, 64));
  if (random_below(random, 2)) counter_set_count(&counter, (uint16_t)random_below(random, 64));
  counter_advance(&counter, random_below(random, 2) * random_below(random, 200));
  counter.flags = 0;
  return counter;
}

/* With an output connected, it goes through each tick. This one stays low. */
static void tick_once(counter_t *counter) {
  if (counter->mode.output[0] == OUTPUT_OFF) counter->mode.output[0] = OUTPUT_CLEAR;
  counter->known_plain_ticks = 0;
  counter_advance(counter, 1);
}

static bool same_state(const counter_t *a, const counter_t *b) {
  return a->count == b->count && a->falling == b->falling && a->flags == b->flags &&
         memcmp(a->level, b->level, sizeof a->level) == 0 &&
         memcmp(a->compare, b->compare, sizeof a->compare) == 0;
}

START_TEST(advancing_at_once_matches_single_ticks) {
  for (uint64_t seed = 0; seed < 2000; seed++) {
    random_t random = {seed};
    counter_t at_once = random_counter(&random), ticking = at_once;
    uint32_t ticks = random_below(&random, seed % 2 ? 1200 : 40);
    counter_advance(&at_once, ticks);
    for (uint32_t i = 0; i < ticks; i++) tick_once(&ticking);
    if (!same_state(&at_once, &ticking)) ck_abort_msg("seed %d", (int)seed);
  }
}
END_TEST

START_TEST(a_flag_is_raised_when_predicted) {
  int came = 0;
  for (uint64_t seed = 0; seed < 2000; seed++) {
    random_t random = {seed};
    counter_t counter = random_counter(&random);
    uint8_t flag = (uint8_t)(1U << random_below(&random, 6));
    uint64_t predicted = counter_ticks_until(&counter, flag), ticks = 0;
    for (; ticks < 600 && !(counter.flags & flag); ticks++) tick_once(&counter);
    if (predicted != (counter.flags & flag ? ticks : COUNTER_NEVER))
      ck_abort_msg("seed %d", (int)seed);
    came += ticks > 0 && counter.flags & flag;
  }
  ck_assert_int_gt(came, 1000);
}
END_TEST

START_TEST(holders_of_an_overlay_never_see_each_others_writes) {
  enum { HOLDERS = 4, PAGES = 6 };
  overlay_t *holders[HOLDERS] = {0};
  uint8_t expected[HOLDERS][PAGES] = {0};
  random_t random = {(uint64_t)_i};
  for (int step = 0; step < 300; step++) {
    uint32_t one = random_below(&random, HOLDERS), other = random_below(&random, HOLDERS);
    uint32_t page = random_below(&random, PAGES);
    if (random_below(&random, 3) == 0) {
      overlay_assign(&holders[one], holders[other]);
      memmove(expected[one], expected[other], PAGES);
    } else {
      ck_assert_int_eq(++overlay_edit(&holders[one], page, NULL)[9], ++expected[one][page]);
    }
    const uint8_t *found = overlay_find(holders[other], page);
    ck_assert_int_eq(found ? found[9] : 0, expected[other][page]);
  }
  for (int i = 0; i < HOLDERS; i++) overlay_assign(&holders[i], NULL);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, advancing_at_once_matches_single_ticks);
  tcase_add_test(tests, a_flag_is_raised_when_predicted);
  tcase_add_loop_test(tests, holders_of_an_overlay_never_see_each_others_writes, 0, 3);
}
