#include "game/compare/verdict.h"

#include "formats/escape.h"
#include "formats/golden.h"

bool verdict_reach(const comparison_t *comparison, const comparison_outcome_t *outcome,
                   heartbeat_t heartbeat, verdict_t *verdict, problem_t *problem) {
  if (!comparison_open(comparison, outcome->seed, &verdict->pair, problem)) return false;
  bool is_reached = outcome->has_parted
                        ? verdict_explain_parting(comparison, outcome, heartbeat, verdict, problem)
                        : verdict_explain_agreement(outcome, heartbeat, verdict, problem);
  return is_reached && (!verdict->text.failed || problem_out_of_memory(problem));
}

void verdict_free(verdict_t *verdict) {
  buffer_free(&verdict->text);
  pair_close(&verdict->pair);
}

bool verdict_save_pictures(const verdict_t *verdict, const char *old, const char *new,
                           const char *difference, problem_t *problem) {
  enum { SCALE = 4 };
  golden_t before = {0};
  picture_t after;
  jig_screen(verdict->pair.jigs[OLD], &before.picture);
  jig_screen(verdict->pair.jigs[NEW], &after);
  return screenshot_save(&before.picture, SCALE, old, problem) &&
         screenshot_save(&after, SCALE, new, problem) &&
         golden_save_diff(&before, &after, SCALE, difference, problem);
}

void verdict_format_again(const comparison_t *comparison, uint64_t seed, const char *keys,
                          buffer_t *text) {
  game_options_t options = comparison->options;
  options.seed = seed;
  options.steady_clock = false; /* It goes without saying. */
  buffer_printf(text, "again: ardujig diff");
  for (side_t side = OLD; side < SIDES; side++) escape_shell_word(text, comparison->games[side]);
  option_format(text, "keys", keys);
  for (part_t part = 0; part < PARTS_IGNORABLE; part++)
    if (comparison->ignored >> part & 1) option_format(text, "ignore", part_names[part]);
  game_options_format_flags(&options, text);
}
