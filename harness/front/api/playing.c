/* The public calls that drive a game, and the checks that go with its frames. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "front/api/handle.h"
#include "game/jig/silence.h"

_Static_assert(ARDUJIG_LEFT == 1 << BUTTON_LEFT && ARDUJIG_B == 1 << BUTTON_B,
               "buttons pass unchanged");

static bool are_buttons(ardujig_t *game, unsigned buttons) {
  return handle_can_drive(game) &&
         (buttons <= ALL_BUTTONS || handle_error(game, "0x%X is not a set of buttons", buttons));
}

void ardujig_hold(ardujig_t *game, unsigned buttons) {
  if (are_buttons(game, buttons))
    jig_set_buttons(game->jig, (uint8_t)(jig_buttons(game->jig) | buttons));
}

void ardujig_release(ardujig_t *game, unsigned buttons) {
  if (are_buttons(game, buttons))
    jig_set_buttons(game->jig, (uint8_t)(jig_buttons(game->jig) & ~buttons));
}

bool ardujig_tap(ardujig_t *game, unsigned buttons) {
  if (!are_buttons(game, buttons)) return false;
  jig_tap_t tap = jig_plan_tap(game->jig, (uint8_t)buttons);
  if (buttons && !(buttons & ~jig_buttons(game->jig)))
    texts_add_once(&game->warnings, "a tap pressed nothing, since its buttons were held already");
  if (tap.is_too_late)
    texts_add_once(&game->warnings, "a tap was lost: the game had read its buttons in that frame "
                                    "already; after ardujig_run_ms, run one frame first");
  return jig_tap(game->jig, (uint8_t)buttons, tap) || handle_fail_run(game);
}

bool ardujig_run(ardujig_t *game, uint64_t frames) {
  if (!handle_can_drive(game)) return false;
  while (frames-- > 0)
    if (jig_run_frame(game->jig) == JIG_FAILED) return handle_fail_run(game);
  return true;
}

/* A test in C has no end at which to look. So a stop that keeps rules or a budget from being
 * checked fails the call in which it has lasted a while, and any other is among the warnings. */
static bool end_timed_run(ardujig_t *game, uint64_t silence_before, bool failed) {
  enum { PATIENCE = 2 * CYCLES_PER_SECOND };
  jig_t *jig = game->jig;
  if (failed || !silence_keeps_budget(jig, (heartbeat_t){0})) return handle_fail_run(game);
  uint64_t silence = silence_cycles(jig);
  if (!(game->rules || jig_has_budget(jig)) || jig_frame(jig) == 0 || silence < PATIENCE ||
      silence / PATIENCE == silence_before / PATIENCE || !silence_is_endless(jig, (heartbeat_t){0}))
    return true;
  scoped_buffer_t text = {0};
  silence_describe_stop(jig, &text);
  return handle_fail(game, "%s", buffer_text(&text));
}

bool ardujig_run_ms(ardujig_t *game, uint32_t ms) {
  if (!handle_can_drive(game)) return false;
  uint64_t silence = silence_cycles(game->jig);
  return end_timed_run(game, silence, jig_run_ms(game->jig, ms) == JIG_FAILED);
}

static bool passes(ardujig_t *game, ardujig_test_t *test, void *context) {
  game->in_test = true;
  bool passed = test(game, context);
  game->in_test = false;
  return passed && handle_is_ok(game);
}

bool ardujig_run_until(ardujig_t *game, ardujig_test_t *test, void *context, uint64_t within) {
  if (!handle_can_drive(game)) return false;
  if (!test) return handle_error(game, "a wait needs a test");
  for (uint64_t frames = 0; !passes(game, test, context); frames++) {
    if (frames == within)
      return handle_fail(game, "the test was still false after %" PRIu64 " frame%s", within,
                         PLURAL(within));
    if (!ardujig_run(game, 1)) return false;
  }
  return true;
}

bool ardujig_run_to(ardujig_t *game, const char *function, uint64_t within) {
  if (!handle_can_drive(game) || !handle_scope(game)) return false;
  bool entries[FLASH_WORDS] = {0};
  if (!handle_check(
          game, symbols_mark_entries(jig_symbols(game->jig), function, entries, &game->problem)))
    return false;

  jig_stop_t stop = jig_run_to(game->jig, entries, within);
  if (stop == JIG_FAILED) return handle_fail_run(game);
  return stop == JIG_BREAKPOINT ||
         handle_fail(game, "%s was not entered within %" PRIu64 " frame%s", function, within,
                     PLURAL(within));
}

bool ardujig_play(ardujig_t *game, const char *keys_path) {
  if (!handle_can_drive(game)) return false;
  scoped_keys_t keys = {0};
  uint64_t silence = silence_cycles(game->jig);
  return handle_check(game, keys_load(&keys, keys_path, &game->problem)) &&
         end_timed_run(game, silence, !jig_play(game->jig, &keys));
}

void ardujig_reset(ardujig_t *game) {
  if (handle_can_drive(game)) jig_reset(game->jig);
}

uint64_t ardujig_frame(const ardujig_t *game) {
  return game && game->jig ? jig_frame(game->jig) : 0;
}
uint64_t ardujig_cycle(const ardujig_t *game) {
  return game && game->jig ? jig_cycle(game->jig) : 0;
}

ardujig_snapshot_t *ardujig_save(ardujig_t *game) {
  if (!handle_can_drive(game)) return NULL;
  jig_snapshot_t *snapshot = jig_save(game->jig);
  if (!snapshot) handle_error(game, "out of memory");
  return (ardujig_snapshot_t *)snapshot;
}

bool ardujig_restore(ardujig_t *game, const ardujig_snapshot_t *snapshot) {
  return handle_can_drive(game) &&
         ((snapshot && jig_restore(game->jig, (const jig_snapshot_t *)snapshot)) ||
          handle_error(game, "the snapshot is not one of this game's"));
}

void ardujig_snapshot_free(ardujig_snapshot_t *snapshot) {
  jig_snapshot_free((jig_snapshot_t *)snapshot);
}

void ardujig_budget(ardujig_t *game, ardujig_budget_t budget) {
  if (!handle_is_ok(game)) return;
  jig_set_budget(game->jig, (jig_budget_t){budget.work, budget.period, budget.stack});
  game->is_budget_unchecked = jig_has_budget(game->jig);
}

static bool check_rule(void *context, const probe_frame_t *frame) {
  (void)frame;
  rule_t *rule = context;
  rule->is_checked = true;
  return passes(rule->game, rule->test, rule->context) ||
         handle_fail(rule->game, "broke the rule \"%s\"", rule->name);
}

bool ardujig_always(ardujig_t *game, const char *name, ardujig_test_t *test, void *context) {
  if (!handle_can_drive(game)) return false;
  if (!name || !test) return handle_error(game, "a rule needs a name and a test");
  size_t name_size = strlen(name) + 1;
  rule_t *rule = malloc(sizeof *rule + name_size);
  if (!rule) return handle_error(game, "out of memory");
  *rule =
      (rule_t){{.on_frame = check_rule, .context = rule}, game, test, context, game->rules, false};
  memcpy(rule->name, name, name_size);
  game->rules = rule;
  jig_observe(game->jig, &rule->observer);
  return true;
}

static bool add_to_stats(void *stats, const probe_frame_t *frame) {
  frame_stats_add(stats, frame);
  return true;
}

bool ardujig_start_measuring(ardujig_t *game) {
  if (!handle_can_drive(game)) return false;
  jig_unobserve(game->jig, &game->stats_observer);
  free(game->stats);
  game->stats = calloc(1, sizeof *game->stats);
  if (!game->stats) return handle_error(game, "out of memory");
  game->stats_observer = (jig_observer_t){.on_frame = add_to_stats, .context = game->stats};
  jig_observe(game->jig, &game->stats_observer);
  return true;
}

static ardujig_spread_t summarise(const spread_t *spread) {
  return (ardujig_spread_t){spread->min, spread_percentile(spread, 99), spread->max,
                            spread_mean(spread)};
}

ardujig_measurement_t ardujig_measurement(ardujig_t *game) {
  if (handle_is_ok(game) && !game->stats) handle_error(game, "call ardujig_start_measuring first");
  if (handle_is_ok(game) && game->stats->frames == 0 && !game->in_test)
    handle_error(game,
                 "there is nothing to measure: no frame has ended since ardujig_start_measuring");
  const frame_stats_t *stats = handle_is_ok(game) ? game->stats : NULL;
  if (!stats) return (ardujig_measurement_t){0};
  return (ardujig_measurement_t){stats->frames, stats->stack, summarise(&stats->work),
                                 summarise(&stats->awake), summarise(&stats->period)};
}
