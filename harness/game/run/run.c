#include "game/run/run.h"

#include <inttypes.h>
#include <math.h>

#include "base/array.h"
#include "game/jig/silence.h"
#include "game/measure/replay_profile.h"

enum {
  DEFAULT_SECONDS = 10,
  DEFAULT_FPS = 60,
  /* A screen that draws nothing for this long gets a tap, and then another after each rest. */
  SILENCE_MS = 1000,
  TAP_MS = 100,
  REST_MS = 150,
};

#define NO_END UINT64_MAX

static void count_frame(run_t *run, const probe_frame_t *frame) {
  if (run->stats.frames == 0) run->first_frame = frame->number;
  frame_stats_add(&run->stats, frame);
  if (frame->waited) spread_add(&run->paced, frame->period);
}

/* Stops the game at the last frame, even inside a span of milliseconds. */
static bool on_frame(void *context, const probe_frame_t *frame) {
  run_t *run = context;
  if (frame->stack > run->stack) run->stack = frame->stack;
  if (frame->number <= run->plan.skip)
    run->profile_from = jig_cycle(run->jig);
  else if (start_up_filter_passes(&run->filter, frame))
    count_frame(run, frame);
  return frame->number != run->plan.frames;
}

static jig_stop_t run_frame_or_cycle(run_t *run, uint64_t cycle) {
  const run_driver_t *driver = &run->plan.driver;
  if (driver->context) return driver->run_frame_or_cycle(driver->context, cycle);
  return cycle == NO_END ? jig_run_frame(run->jig) : jig_run_frame_or_cycle(run->jig, cycle);
}

/* Each of these returns whether the game should go on. */
static bool goes_on(run_t *run, jig_stop_t stop) {
  run->failed = stop == JIG_FAILED && jig_failure(run->jig)->kind != JIG_OBSERVER;
  return stop != JIG_FAILED && stop != JIG_BREAKPOINT && jig_cycle(run->jig) < run->end_cycle;
}

static bool play_frame(run_t *run) { return goes_on(run, run_frame_or_cycle(run, run->end_cycle)); }

static bool play_ms(run_t *run, uint32_t ms) {
  const run_driver_t *driver = &run->plan.driver;
  if (jig_cycle(run->jig) + (uint64_t)ms * CYCLES_PER_MS < run->end_cycle)
    return goes_on(run, driver->context ? driver->run_ms(driver->context, ms)
                                        : jig_run_ms(run->jig, ms));
  while (play_frame(run)) continue;
  return false;
}

static bool play_piece(void *run, keys_step_t piece) {
  return piece.unit == KEYS_MS ? play_ms(run, piece.length) : play_frame(run);
}

/* Up comes last, since at start-up it puts an Arduboy2 game into flashlight mode. */
static bool tap_until_picture(run_t *run) {
  static const button_t order[] = {BUTTON_A,     BUTTON_B,    BUTTON_DOWN,
                                   BUTTON_RIGHT, BUTTON_LEFT, BUTTON_UP};
  uint64_t frame = jig_frame(run->jig);
  for (size_t i = 0; jig_frame(run->jig) == frame; i++) {
    run->presses++;
    jig_set_buttons(run->jig, (uint8_t)(1U << order[i % COUNT_OF(order)]));
    if (!play_ms(run, TAP_MS)) return false;
    jig_set_buttons(run->jig, 0);
    if (!play_ms(run, REST_MS)) return false;
  }
  return true;
}

static bool play_frame_or_tap(run_t *run) {
  uint64_t patience = jig_cycle(run->jig) + SILENCE_MS * CYCLES_PER_MS;
  if (patience >= run->end_cycle) return play_frame(run);
  jig_stop_t stop = run_frame_or_cycle(run, patience);
  return goes_on(run, stop) && (stop != JIG_TIME || tap_until_picture(run));
}

static void play(run_t *run) {
  const run_plan_t *plan = &run->plan;
  double seconds = plan->seconds;
  if (seconds <= 0 && !plan->frames && !plan->keys) seconds = DEFAULT_SECONDS;
  run->end_cycle = seconds > 0 ? (uint64_t)llround(seconds * CYCLES_PER_SECOND) : NO_END;

  if (plan->keys && !jig_play_by(run->jig, plan->keys, UINT32_MAX, play_piece, run)) return;
  if (seconds <= 0 && !plan->frames) return;
  bool may_tap = seconds > 0 && !plan->keys && !plan->no_presses;
  while (may_tap ? play_frame_or_tap(run) : play_frame(run)) continue;
}

static void describe_failure(run_t *run) {
  buffer_printf(&run->failure, "%s: ", jig_path(run->jig));
  jig_describe_failure(run->jig, &run->failure);
  if (jig_failure(run->jig)->kind == JIG_NO_PICTURE)
    buffer_printf(&run->failure, "\nwith no script, --seconds gets past such a screen");
  buffer_printf(&run->failure, "\nframe %" PRIu64 ", cycle %" PRIu64, jig_frame(run->jig),
                jig_cycle(run->jig));
  jig_describe_buttons(run->jig, &run->failure);
}

void run_play(run_t *run) {
  jig_t *jig = run->jig;
  jig_observer_t observer = {.on_frame = on_frame, .context = run};
  jig_observe(jig, &observer);
  play(run);
  jig_unobserve(jig, &observer);
  if (start_up_filter_rest(&run->filter)) count_frame(run, &run->filter.start_up);
  if (jig_stack_peak(jig) > run->stack) run->stack = jig_stack_peak(jig);
  if (run->failed)
    describe_failure(run);
  else if (silence_is_endless(jig, (heartbeat_t){0}))
    silence_describe_stop(jig, &run->stop);
}

bool run_profile(run_t *run) {
  run->is_profiled = true;
  return jig_profile(run->jig,
                     &(profile_request_t){&run->whole, run->profile_from, .of_frame = &run->worst,
                                          .frame = run->stats.worst.number});
}

void run_free(run_t *run) {
  profile_free(&run->whole);
  profile_free(&run->worst);
  buffer_free(&run->failure);
  buffer_free(&run->stop);
}

uint64_t run_frame_length(const run_t *run) {
  if (run->plan.fps <= 0 && run->paced.count > 0) return spread_typical(&run->paced);
  double length = CYCLES_PER_SECOND / (run->plan.fps > 0 ? run->plan.fps : DEFAULT_FPS);
  return (uint64_t)llround(fmin(length, UINT32_MAX));
}
