/* Explains a search that found no difference: how much of the change it saw, and what got slower.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "game/compare/changes.h"
#include "game/compare/verdict.h"
#include "game/measure/growth.h"
#include "game/measure/replay_profile.h"

enum { MOST_PLACES = 5, NOTABLE_PERCENT = 5 };

typedef struct {
  size_t changed, run; /* Instructions, in both builds together. */
  texts_t missed;      /* A place in each function or stretch that did not run. */
  texts_t functions;
} reach_t;

static bool add_missed(reach_t *reach, jig_t *jig, side_t side, uint16_t pc) {
  enum { STRETCH_BYTES = 256 };
  const function_copy_t *copy = symbols_copy_at(jig_symbols(jig), pc);
  char function[128];
  snprintf(function, sizeof function, "%u %u", side, pc / STRETCH_BYTES);
  if (copy) snprintf(function, sizeof function, "%s", copy->function->name);
  if (texts_have(&reach->functions, function)) return true;
  buffer_t *place = texts_add(&reach->functions, function) ? texts_add(&reach->missed, "") : NULL;
  if (!place) return false;
  jig_describe_pc(jig, pc, place);
  if (side == OLD) buffer_printf(place, " of the old build");
  return true;
}

static bool measure_reach(jig_t *const jigs[SIDES], const comparison_outcome_t *outcome,
                          reach_t *reach) {
  changes_t changes;
  for (side_t side = SIDES; side-- > OLD;) {
    if (!changes_find(jigs[side], jigs[!side], &changes)) return false;
    reach->changed += changes.count;
    for (unsigned word = 0; word < FLASH_WORDS; word++) {
      if (!changes.is_changed[word]) continue;
      reach->run += outcome->has_run[side][word];
      if (!outcome->has_run[side][word] &&
          !add_missed(reach, jigs[side], side, (uint16_t)(2 * word)))
        return false;
    }
  }
  return true;
}

static bool is_same_file(const image_t *old, const image_t *new) {
  return memcmp(old->flash, new->flash, FLASH_BYTES) == 0 &&
         old->fx_data.size ==
             new->fx_data.size &&memcmp(buffer_text(&old->fx_data), buffer_text(&new->fx_data),
                                        new->fx_data.size) == 0;
}

/* Returns whether the search saw all of the change, as far as can be told. */
static bool describe_reach(jig_t *const jigs[SIDES], const reach_t *reach, buffer_t *text) {
  if (is_same_file(jig_image(jigs[OLD]), jig_image(jigs[NEW]))) {
    buffer_printf(text, "\nthe two builds are the same program, byte for byte");
    return true;
  }
  if (reach->changed == 0)
    buffer_printf(text, "\nno instruction was seen to change, so the change is in data, in a "
                        "constant or in the layout; the search may not have met it");
  else if (reach->run == 0)
    buffer_printf(text, "\nthe search never reached the code that changed");
  else
    buffer_printf(text, "\nthe search ran %zu of the %zu instructions that changed", reach->run,
                  reach->changed);
  for (size_t i = 0; i < reach->missed.count && i < MOST_PLACES; i++)
    buffer_printf(text, "\n  %s %s",
                  i ? "          " : "never ran:", buffer_text(&reach->missed.items[i]));
  if (reach->missed.count > MOST_PLACES)
    buffer_printf(text, "\n             and %zu more", reach->missed.count - MOST_PLACES);

  scoped_buffer_t tables = {0};
  changes_describe_tables(jigs, &tables);
  if (tables.size)
    buffer_printf(text, "\ntables that changed, and that the search may not have met: %s",
                  buffer_text(&tables));
  bool is_whole = reach->changed && reach->run == reach->changed && !tables.size;
  if (!is_whole)
    buffer_printf(
        text, "\nto reach further, raise the effort, or start from a recording that gets there");
  return is_whole;
}

static void describe_speed(const cost_t *cost, buffer_t *text) {
  double mean = cost_percent(&cost->totals[COST_MEAN_WORK]),
         worst = cost_percent(&cost->totals[COST_WORST_WORK]);
  if (fabs(mean) < NOTABLE_PERCENT && fabs(worst) < NOTABLE_PERCENT) return;
  buffer_printf(text, "\nthe new build is %s: its mean work is %+.0f%%, and its worst %+.0f%%",
                mean >= NOTABLE_PERCENT || worst >= NOTABLE_PERCENT ? "slower" : "faster", mean,
                worst);
}

/* The pair stands at the end of the new build's slowest frame. */
static bool describe_slowest(verdict_t *verdict, heartbeat_t heartbeat) {
  jig_t **jigs = verdict->pair.jigs;
  uint64_t frame = jig_frame(jigs[NEW]);
  cost_row_t work = {.figures = {jig_last_frame(jigs[OLD])->work, jig_last_frame(jigs[NEW])->work}};
  if (cost_percent(&work) < NOTABLE_PERCENT || !verdict->cost.profiled_frames) return true;
  scoped_profile_t old = {0}, new = {0};
  if (!jig_profile_frame(jigs[OLD], frame, heartbeat, &old) ||
      !jig_profile_frame(jigs[NEW], frame, heartbeat, &new))
    return false;
  buffer_printf(&verdict->text,
                "\nin its slowest frame, %" PRIu64 ", the work grew from %" PRIu64 " to %" PRIu64
                " cycles:",
                frame, work.figures[OLD], work.figures[NEW]);
  growth_describe(&old, &new, 1, &verdict->text);
  return true;
}

static bool refuse_to_judge(verdict_t *verdict, const comparison_outcome_t *outcome,
                            problem_t *problem) {
  scoped_buffer_t why = {0};
  jig_t *jig = verdict->pair.jigs[NEW];
  if (outcome->shared_faults && jig_run_frame(jig) == JIG_FAILED) jig_describe_failure(jig, &why);
  return problem_set(
      problem, "nothing could be compared, since neither build got past its first picture%s%s",
      why.size ? ": " : "", buffer_text(&why));
}

bool verdict_explain_agreement(const comparison_outcome_t *outcome, heartbeat_t heartbeat,
                               verdict_t *verdict, problem_t *problem) {
  if (outcome->usage.frames == 0) return refuse_to_judge(verdict, outcome, problem);
  buffer_t *text = &verdict->text;
  reach_t reach = {0};
  verdict->route = &outcome->routes[ROUTE_SLOWEST];
  bool has_memory = measure_reach(verdict->pair.jigs, outcome, &reach) &&
                    cost_measure(&verdict->pair, &outcome->routes[ROUTE_FURTHEST], 2,
                                 outcome->usage, heartbeat, &verdict->cost);
  buffer_printf(text,
                "no difference was found in %" PRIu64 " frame%s, up to %" PRIu64
                " deep, which is no proof",
                outcome->tally.frames, PLURAL(outcome->tally.frames), outcome->tally.deepest);
  verdict->kind = describe_reach(verdict->pair.jigs, &reach, text) ? VERDICT_SAME : VERDICT_THIN;
  if (outcome->shared_faults)
    buffer_printf(text,
                  "\n%" PRIu64 " sequence%s of inputs ended in a fault that both builds have; "
                  "`ardujig explore` shows it",
                  outcome->shared_faults, PLURAL(outcome->shared_faults));
  describe_speed(&verdict->cost, text);
  texts_free(&reach.missed);
  texts_free(&reach.functions);
  return (has_memory && describe_slowest(verdict, heartbeat)) || problem_out_of_memory(problem);
}
