/* Plays a game for `run` and `profile`, and keeps its figures. */
#include <inttypes.h>
#include <math.h>

#include "base/array.h"
#include "front/cli/debug.h"
#include "game/run/run.h"
#include "os/file.h"

enum {
  DEFAULT_SECONDS = 10,
  DEFAULT_FPS = 60,
  /* A screen that draws nothing for this long gets a tap, and then another after each rest. */
  SILENCE_MS = 1000,
  TAP_MS = 100,
  REST_MS = 150,
};

#define NO_END UINT64_MAX

typedef struct {
  run_t *run;
  jig_t *jig;
  uint64_t end_cycle;
  probe_frame_t start_up;
} player_t;

static void count_frame(run_t *run, const probe_frame_t *frame) {
  if (run->stats.frames == 0) run->first_frame = frame->number;
  frame_stats_add(&run->stats, frame);
  if (frame->waited) spread_add(&run->paced, frame->period);
}

/* Stops the game at the last frame, even inside a span of milliseconds. */
static bool on_frame(void *context, const probe_frame_t *frame) {
  player_t *player = context;
  run_t *run = player->run;
  if (frame->stack > run->stack) run->stack = frame->stack;
  if (frame->number <= run->settings->skip)
    run->profile_from = jig_cycle(player->jig);
  else if (frame->number == 1)
    player->start_up = *frame;
  else
    count_frame(run, frame);
  return frame->number != run->settings->frames;
}

static jig_stop_t run_frame_or_cycle(player_t *player, uint64_t cycle) {
  if (player->run->gdb) return gdb_run_frame_or_cycle(player->run->gdb, cycle);
  return cycle == NO_END ? jig_run_frame(player->jig) : jig_run_frame_or_cycle(player->jig, cycle);
}

/* Each of these returns whether the game should go on. */
static bool goes_on(player_t *player, jig_stop_t stop) {
  player->run->failed = stop == JIG_FAILED && jig_failure(player->jig)->kind != JIG_OBSERVER;
  return stop != JIG_FAILED && stop != JIG_BREAKPOINT && jig_cycle(player->jig) < player->end_cycle;
}

static bool play_frame(player_t *player) {
  return goes_on(player, run_frame_or_cycle(player, player->end_cycle));
}

static bool play_ms(player_t *player, uint32_t ms) {
  gdb_t *gdb = player->run->gdb;
  if (jig_cycle(player->jig) + (uint64_t)ms * CYCLES_PER_MS < player->end_cycle)
    return goes_on(player, gdb ? gdb_run_ms(gdb, ms) : jig_run_ms(player->jig, ms));
  while (play_frame(player)) continue;
  return false;
}

static bool play_keys(player_t *player, const keys_t *keys) {
  for (const keys_step_t *step = keys->steps; step < keys->steps + keys->count; step++) {
    jig_set_buttons(player->jig, step->buttons);
    if (step->unit == KEYS_MS && !play_ms(player, step->length)) return false;
    for (uint32_t i = 0; step->unit == KEYS_FRAMES && i < step->length; i++)
      if (!play_frame(player)) return false;
  }
  jig_set_buttons(player->jig, 0);
  return true;
}

/* Up comes last, since at start-up it puts an Arduboy2 game into flashlight mode. */
static bool tap_until_picture(player_t *player) {
  static const button_t order[] = {BUTTON_A,     BUTTON_B,    BUTTON_DOWN,
                                   BUTTON_RIGHT, BUTTON_LEFT, BUTTON_UP};
  uint64_t frame = jig_frame(player->jig);
  for (size_t i = 0; jig_frame(player->jig) == frame; i++) {
    player->run->presses++;
    jig_set_buttons(player->jig, (uint8_t)(1U << order[i % COUNT_OF(order)]));
    if (!play_ms(player, TAP_MS)) return false;
    jig_set_buttons(player->jig, 0);
    if (!play_ms(player, REST_MS)) return false;
  }
  return true;
}

static bool play_frame_or_tap(player_t *player) {
  uint64_t patience = jig_cycle(player->jig) + SILENCE_MS * CYCLES_PER_MS;
  if (patience >= player->end_cycle) return play_frame(player);
  jig_stop_t stop = run_frame_or_cycle(player, patience);
  return goes_on(player, stop) && (stop != JIG_TIME || tap_until_picture(player));
}

static void play(player_t *player, const keys_t *keys) {
  const run_settings_t *settings = player->run->settings;
  double seconds = settings->seconds;
  if (seconds <= 0 && !settings->frames && !settings->keys) seconds = DEFAULT_SECONDS;
  player->end_cycle = seconds > 0 ? (uint64_t)llround(seconds * CYCLES_PER_SECOND) : NO_END;

  if (!play_keys(player, keys) || (seconds <= 0 && !settings->frames)) return;
  bool may_tap = seconds > 0 && !settings->keys && !settings->no_presses;
  while (may_tap ? play_frame_or_tap(player) : play_frame(player)) continue;
}

static void describe_failure(run_t *run) {
  buffer_printf(&run->failure, "%s: ", jig_path(run->jig));
  jig_describe_failure(run->jig, &run->failure);
  if (jig_failure(run->jig)->kind == JIG_NO_PICTURE)
    buffer_printf(&run->failure, "\nwith no script, --seconds gets past such a screen");
  buffer_printf(&run->failure, "\nframe %" PRIu64 ", cycle %" PRIu64, jig_frame(run->jig),
                jig_cycle(run->jig));
  if (jig_buttons(run->jig))
    buffer_printf(&run->failure, ", holding %s since frame %" PRIu64,
                  keys_label(jig_buttons(run->jig)).text, jig_buttons_since(run->jig));
}

static bool save_eeprom(jig_t *jig, const char *path, problem_t *problem) {
  uint8_t image[EEPROM_BYTES];
  jig_read(jig, SPACE_EEPROM, 0, image, sizeof image);
  return file_write(path, image, sizeof image, problem);
}

static bool conclude(const player_t *player, problem_t *problem) {
  run_t *run = player->run;
  if (run->stats.frames == 0 && player->start_up.number) count_frame(run, &player->start_up);
  if (jig_stack_peak(run->jig) > run->stack) run->stack = jig_stack_peak(run->jig);
  if (run->failed) describe_failure(run);
  const char *path = run->settings->save_eeprom;
  return !path || save_eeprom(run->jig, path, problem);
}

bool run_play(run_t *run, problem_t *problem) {
  keys_t keys = {0};
  if (run->settings->keys && !keys_load(&keys, run->settings->keys, problem)) return false;
  if (run->settings->keys && keys.count == 0 && !run->settings->frames &&
      run->settings->seconds <= 0)
    return problem_set(problem, "%s: has no steps, so there is nothing to run",
                       run->settings->keys);
  run_media_t *media = run_media_open(run->jig, run->settings);
  bool good = media || problem_out_of_memory(problem);
  if (good && run->gdb) good = debug_await(run->gdb, run->jig, (gdb_pulse_t){0}, problem);
  if (good) {
    player_t player = {.run = run, .jig = run->jig};
    jig_observer_t observer = {.on_frame = on_frame, .context = &player};
    jig_observe(run->jig, &observer);
    play(&player, &keys);
    jig_unobserve(run->jig, &observer);
    good = conclude(&player, problem) && run_media_save(media, problem);
  }
  if (media) run_media_close(media);
  keys_free(&keys);
  return good;
}

uint64_t run_frame_length(const run_t *run) {
  if (run->settings->fps <= 0 && run->paced.count > 0) return spread_typical(&run->paced);
  double length = CYCLES_PER_SECOND / (run->settings->fps > 0 ? run->settings->fps : DEFAULT_FPS);
  return (uint64_t)llround(fmin(length, UINT32_MAX));
}
