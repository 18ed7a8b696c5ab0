#include "suite/trace/witness.h"

#include "game/compare/comparison.h"

enum { EFFORT = 3000, SHRINKING = 2000, DEPTH = 200, FRAMES_AFTER = 12 };

static bool beat(void *heartbeat, const explore_tally_t *tally) {
  (void)tally;
  heartbeat_beat(*(heartbeat_t *)heartbeat);
  return true;
}

static bool play_past_parting(pair_t *pair, const keys_t *route) {
  if (pair_play(pair, route, NULL, NULL) != TWIN_DIFFERS) return false;
  for (side_t side = OLD; side < SIDES; side++)
    for (int frame = 0; frame < FRAMES_AFTER; frame++)
      if (jig_run_frame(pair->jigs[side]) == JIG_FAILED) break;
  return true;
}

bool witness_find(const script_run_t *run, heartbeat_t heartbeat, pair_t *pair) {
  if (!run->good || !run->packed_options || !run->has_measured_body ||
      run->record->status != RESULT_FAILED)
    return false;
  comparison_t comparison = {.games = {jig_path(run->good), jig_path(run->jig)},
                             .ignored = (1U << PARTS_IGNORABLE) - 1 - (1U << PART_PICTURE),
                             .plan = {.buttons = ALL_BUTTONS,
                                      .depth = DEPTH,
                                      .effort = EFFORT,
                                      .failure_shrinking = SHRINKING,
                                      .hooks = {&heartbeat, .on_progress = beat}}};
  game_options_transfer(&(message_t){.in = run->packed_options}, &comparison.options);
  comparison.options.check = false;

  comparison_outcome_t outcome = {0};
  problem_t problem;
  uint64_t seed = comparison.options.seed;
  bool is_found = jig_inputs(run->jig, &comparison.first_keys, &(bool){0}) &&
                  comparison_search(&comparison, seed, &outcome, &problem) && outcome.has_parted &&
                  comparison_open(&comparison, seed, pair, &problem) &&
                  play_past_parting(pair, &outcome.routes[ROUTE_PARTING]);
  comparison_outcome_free(&outcome);
  keys_free(&comparison.first_keys);
  return is_found;
}
