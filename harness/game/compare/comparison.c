#include "game/compare/comparison.h"

#include <stdlib.h>

#include "game/compare/changes.h"
#include "game/explore/turns.h"

typedef struct {
  pair_t pair;
  comparison_outcome_t *outcome;
  changes_t changes[SIDES];
  probe_coverage_t coverage[SIDES];
  uint64_t turns;
} search_t;

bool comparison_open(const comparison_t *comparison, uint64_t seed, pair_t *pair,
                     problem_t *problem) {
  game_options_t options[SIDES] = {comparison->options, comparison->options};
  options[OLD].seed = options[NEW].seed = seed;
  pair->ignored = comparison->ignored;
  pair->variables = comparison->variables;
  pair->variable_count = comparison->variable_count;
  return pair_open(pair, comparison->games, options, problem);
}

/* Counting slows a game down, so it ends once all of its changed code has run. */
static void note_code_run(search_t *search, side_t side) {
  probes_t *probes = jig_probes(search->pair.jigs[side]);
  bool has_run_all = true;
  for (size_t word = 0; probes->coverage && word < FLASH_WORDS; word++) {
    bool has_run = search->outcome->has_run[side][word] = probes->coverage->executed[word] > 0;
    has_run_all &= has_run || !search->changes[side].is_changed[word];
  }
  if (has_run_all) probes->coverage = NULL;
}

static twin_verdict_t follow(void *context, jig_stop_t stop) {
  enum { TURNS_BETWEEN_NOTES = 4096 };
  search_t *search = context;
  twin_verdict_t verdict = pair_follow(&search->pair, stop, TURN_MS);
  const jig_failure_t *failure = jig_failure(search->pair.jigs[NEW]);
  search->outcome->shared_faults +=
      verdict == TWIN_ENDED && failure->fault.kind != FAULT_WATCHDOG_RESET;
  if (++search->turns % TURNS_BETWEEN_NOTES == 0)
    for (side_t side = OLD; side < SIDES; side++) note_code_run(search, side);
  return verdict;
}

static bool keep_route(const comparison_t *comparison, const keys_t *keys, keys_t *route) {
  return keys_extend(route, &comparison->first_keys) && keys_extend(route, keys);
}

static bool explore_pair(search_t *search, const comparison_t *comparison, problem_t *problem) {
  comparison_outcome_t *outcome = search->outcome;
  explore_plan_t plan = comparison->plan;
  plan.seed = outcome->seed;
  plan.maximize = EXPLORE_WORK;
  plan.result_shrinking = 0;
  plan.finds_all = plan.wants_furthest = plan.guesses_cells = true;
  plan.targets = search->changes[NEW].is_near;
  plan.twin = (explore_twin_t){search->pair.jigs[OLD], follow, search};

  explore_outcome_t found;
  bool is_done = explore(search->pair.jigs[NEW], &plan, &found, problem);
  outcome->tally = found.tally;
  outcome->has_parted = found.finding_count > 0;
  outcome->size = found.findings[0];
  outcome->size.keys = (keys_t){0};
  bool is_kept = keep_route(comparison, &found.findings[0].keys, &outcome->routes[ROUTE_PARTING]) &&
                 keep_route(comparison, &found.furthest, &outcome->routes[ROUTE_FURTHEST]) &&
                 keep_route(comparison, &found.result.keys, &outcome->routes[ROUTE_SLOWEST]);
  explore_outcome_free(&found);
  return is_done && (is_kept || problem_out_of_memory(problem));
}

static bool play_and_explore(search_t *search, const comparison_t *comparison, problem_t *problem) {
  jig_t **jigs = search->pair.jigs;
  twin_verdict_t verdict = pair_play(&search->pair, &comparison->first_keys, NULL, NULL);
  if (verdict == TWIN_AGREES) return explore_pair(search, comparison, problem);
  if (verdict == TWIN_DIFFERS) {
    search->outcome->has_parted = true;
    return jig_inputs(jigs[NEW], &search->outcome->routes[ROUTE_PARTING], &(bool){true}) ||
           problem_out_of_memory(problem);
  }
  scoped_buffer_t text = {0};
  jig_describe_failure(jigs[NEW], &text);
  return problem_set(problem, "both builds fail before the search can begin: %s",
                     buffer_text(&text));
}

bool comparison_search(const comparison_t *comparison, uint64_t seed, comparison_outcome_t *outcome,
                       problem_t *problem) {
  search_t *search = calloc(1, sizeof *search);
  if (!search) return problem_out_of_memory(problem);
  search->outcome = outcome;
  outcome->seed = seed;
  jig_t **jigs = search->pair.jigs;
  bool is_done = comparison_open(comparison, seed, &search->pair, problem);
  for (side_t side = OLD; is_done && side < SIDES; side++) {
    is_done = changes_find(jigs[side], jigs[!side], &search->changes[side]) ||
              problem_out_of_memory(problem);
    if (search->changes[side].count) jig_probes(jigs[side])->coverage = &search->coverage[side];
  }
  is_done = is_done && play_and_explore(search, comparison, problem);
  for (side_t side = OLD; is_done && side < SIDES; side++) note_code_run(search, side);
  outcome->usage = search->pair.usage;
  pair_close(&search->pair);
  free(search);
  return is_done;
}

void comparison_outcome_free(comparison_outcome_t *outcome) {
  for (route_t route = 0; route < ROUTE_COUNT; route++) keys_free(&outcome->routes[route]);
}

/* The routes of one seed suit no other, so they are all kept or all dropped. */
static bool tells_more(const comparison_outcome_t *a, const comparison_outcome_t *b) {
  if (a->has_parted != b->has_parted) return a->has_parted;
  if (a->has_parted && a->size.cost != b->size.cost) return a->size.cost < b->size.cost;
  if (a->tally.maximum != b->tally.maximum) return a->tally.maximum > b->tally.maximum;
  return a->seed < b->seed;
}

void comparison_outcome_merge(comparison_outcome_t *outcome, comparison_outcome_t *more) {
  if (tells_more(more, outcome)) {
    comparison_outcome_t other = *outcome;
    *outcome = *more;
    *more = other;
  }
  outcome->tally.frames += more->tally.frames;
  if (more->tally.deepest > outcome->tally.deepest) outcome->tally.deepest = more->tally.deepest;
  outcome->shared_faults += more->shared_faults;
  pair_usage_add(&outcome->usage, &more->usage);
  for (side_t side = OLD; side < SIDES; side++)
    for (size_t word = 0; word < FLASH_WORDS; word++)
      outcome->has_run[side][word] |= more->has_run[side][word];
  comparison_outcome_free(more);
}
