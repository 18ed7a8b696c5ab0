/* The search's main loop. Each rollout restores a checkpoint from the archive and presses random
 * buttons until nothing novel has happened for a while. Going back before exploring is Go-Explore's
 * idea; keeping what reaches a new branch is AFL's; and a slot for the best value of each variable
 * is IJON's. */
#include <stdlib.h>

#include "game/explore/archive.h"
#include "game/explore/audit.h"
#include "game/explore/findings.h"
#include "game/explore/key_set.h"
#include "game/explore/latches.h"
#include "game/explore/novelty.h"
#include "game/explore/presses.h"
#include "game/explore/rarities.h"
#include "game/explore/retry.h"
#include "game/explore/whereabouts.h"

enum {
  ARCHIVE_BYTES = 32 << 20,
};

typedef struct {
  const explore_plan_t *plan;
  explore_tally_t *tally;
  walker_t walker;
  findings_t findings;
  archive_t *archive;
  novelty_tracker_t *tracker;
  random_t random;
  uint64_t cell, rank, maxima;
  bool presses_all;
  key_set_t cells, near_misses;

  whereabouts_t *whereabouts; /* NULL unless cells are guessed. */
  rarities_t *rarities;
  uint32_t rarity; /* Of the last turn. */
  latches_t latches;
  bool uses_latches; /* The caller's cells have run dry, so latches tell them further apart. */
  uint64_t first_cell;
} explorer_t;

static bool is_over(const explorer_t *search) {
  return search->walker.has_ended || findings_suffice(&search->findings);
}

static bool has_effort_left(const explorer_t *search) {
  return search->tally->frames < search->plan->effort;
}

/* ---- Novelty ---- */

/* The archive keeps a checkpoint for each of a site's first few novelties. After that it keeps only
 * a few recent ones, spaced apart, in case the game is already lost in the newest. */
static void keep_novelty(explorer_t *search, queue_t queue, novelty_t novelty) {
  enum { FIRST = 16, SPACING = 8, RECENT = 4, BUSY_PENALTY = 16 };
  uint32_t slot = novelty.count < FIRST ? novelty.count : FIRST + novelty.count / SPACING % RECENT;
  uint32_t penalty = novelty.count < FIRST ? 1 : BUSY_PENALTY;
  archive_keep(search->archive, queue, (novelty.site + 1ULL) << 32 | slot, penalty);
}

/* A death often comes with a pause, and puts the hero back where the search began. */
static latched_t read_latches(explorer_t *search, uint64_t cell, bool was_silent) {
  enum { DRY_FRAMES = 4000 };
  since_t since = was_silent || search->walker.position.silence ? SINCE_PAUSE
                  : cell == search->first_cell                  ? SINCE_RESTART
                                                                : SINCE_PLAY;
  latched_t latched = latches_read(&search->latches, since);
  search->uses_latches |= search->plan->has_goal && search->plan->maximize == EXPLORE_NOTHING &&
                          search->tally->frames > search->tally->last_cell_at + DRY_FRAMES;
  return search->uses_latches ? latched : (latched_t){0};
}

static bool note_guess(explorer_t *search) {
  guess_t guess = whereabouts_read(search->whereabouts);
  if (!guess.cell || whereabouts_are_stale(search->whereabouts)) return false;
  bool is_new = search->rarity && archive_meet_rarity(search->archive, search->rarity, guess);
  if (guess.cell == search->cell) return is_new;
  search->cell = guess.cell;
  return archive_enter_cell(search->archive, guess.cell, guess.progress) || is_new;
}

static bool note_cell(explorer_t *search, turn_result_t result, bool was_silent) {
  if (search->whereabouts) return note_guess(search);
  if (!search->plan->has_cells) return false;
  latched_t latched = read_latches(search, result.cell, was_silent);
  uint64_t cell = result.cell ^ random_mix(latched.hash);
  uint64_t rank = search->plan->maximize == EXPLORE_SCORE ? result.score : latched.count;
  if (cell == search->cell && rank <= search->rank) return false;
  search->cell = cell;
  search->rank = rank;
  if (key_set_add(&search->cells, result.cell)) {
    search->tally->cells++;
    search->tally->last_cell_at = search->tally->frames;
  }
  return archive_enter_cell(search->archive, cell, rank);
}

static bool note_score(explorer_t *search, uint64_t score) {
  if (score <= search->findings.outcome->result.score) return false;
  findings_add_maximum(&search->findings, score);
  return true;
}

/* Returns true if the rollout should go on for longer. */
static bool note_novelty(explorer_t *search, turn_result_t result, bool was_silent) {
  bool has_cells = search->plan->has_cells;
  bool is_maximum = note_score(search, result.score);
  if (search->plan->is_blind) return true;

  if (search->whereabouts) whereabouts_learn(search->whereabouts);
  bool is_new_branch = novelty_take_branch(search->tracker);
  novelty_t value = novelty_take_value(search->tracker);
  novelty_t extreme = has_cells ? (novelty_t){0} : novelty_take_extreme(search->tracker);
  novelty_t at_target = novelty_take_target(search->tracker);
  if (search->walker.position.frames >= search->plan->depth) return false;
  if (search->walker.position.silence >= HANG_SUSPECT_TURNS) return false;

  if (is_maximum) keep_novelty(search, QUEUE_MAXIMA, (novelty_t){0, (uint32_t)++search->maxima});
  if (at_target.count) keep_novelty(search, QUEUE_TARGETS, at_target);
  if (is_new_branch)
    archive_keep(search->archive, QUEUE_NOVELTY, search->tally->branches, 1);
  else if (value.count)
    keep_novelty(search, QUEUE_NOVELTY, value);
  else if (extreme.count)
    keep_novelty(search, QUEUE_NOVELTY, extreme);
  return note_cell(search, result, was_silent) || is_new_branch || is_maximum;
}

static void note_near_miss(explorer_t *search, uint64_t place) {
  enum { MOST = 16 };
  if (search->plan->is_blind || search->near_misses.count == MOST ||
      !key_set_add(&search->near_misses, place))
    return;
  checkpoint_t here = {0};
  walker_save(&search->walker, &here);
  turn_result_t result = retry_slower(&search->walker);
  if (result.kind != FINDING_NONE) findings_add_result(&search->findings, result);
  walker_restore(&search->walker, &here);
  checkpoint_free(&here);
}

/* ---- Rollouts ---- */

/* What a turn did for its rollout. */
typedef enum { PROGRESS_NONE, PROGRESS_MADE, PROGRESS_OVER } progress_t;

static progress_t take_turn(explorer_t *search, uint8_t buttons) {
  walker_t *walker = &search->walker;
  bool was_silent = walker->position.silence;
  turn_result_t result = walker_turn(walker, walker_safe_buttons(walker, buttons));
  if (search->rarities)
    search->rarity = rarities_update(search->rarities, novelty_probe(search->tracker));
  findings_add_warnings(&search->findings);
  if (walker->position.frames > search->tally->deepest && !walker->position.silence)
    search->tally->deepest = walker->position.frames;
  search->tally->branches = novelty_probe(search->tracker)->branches_seen;
  search->tally->values = novelty_probe(search->tracker)->values_seen;
  if (result.kind != FINDING_NONE) findings_add_result(&search->findings, result);
  if (result.kind != FINDING_NONE || result.is_dead_end) return PROGRESS_OVER;
  if (result.near_miss) note_near_miss(search, result.near_miss);
  if (result.near_miss && is_over(search)) return PROGRESS_OVER;
  return note_novelty(search, result, was_silent) ? PROGRESS_MADE : PROGRESS_NONE;
}

static bool may_go_on(const explorer_t *search) {
  return has_effort_left(search) && search->walker.position.frames < search->plan->depth;
}

/* Where hangs are reported, a check that has begun is finished whatever the depth and effort. */
static progress_t check_for_hang(explorer_t *search) {
  walker_t *walker = &search->walker;
  if (hangs_include(&search->findings.hangs, walker)) return PROGRESS_OVER;
  hang_check_t check = {0};
  for (uint8_t buttons; hang_check_next(&check, walker, &buttons);) {
    if (!search->plan->reports_hangs && !may_go_on(search)) return PROGRESS_OVER;
    if (take_turn(search, buttons) == PROGRESS_OVER) return PROGRESS_OVER;
    if (!walker->position.silence) return PROGRESS_MADE;
  }
  findings_add_hang(&search->findings, &check);
  return PROGRESS_OVER;
}

/* How many turns a rollout goes on without novelty. Mostly few, but some things take seconds. */
static uint32_t choose_patience(explorer_t *search) {
  enum { USUAL = 16, GUESSING = 24, DOUBLINGS = 5 };
  uint32_t patience = search->whereabouts ? GUESSING : USUAL;
  for (int i = 0; i < DOUBLINGS && random_below(&search->random, 4) == 0; i++) patience *= 2;
  return patience;
}

static uint8_t choose_buttons(explorer_t *search) {
  enum { PATIENCE = 2500 };
  const explore_plan_t *plan = search->plan;
  uint8_t first = plan->buttons & (uint8_t)~plan->later;
  uint64_t frames = search->tally->frames;
  search->presses_all |=
      frames > plan->effort / 2 || frames > search->tally->last_cell_at + PATIENCE;
  return !first || first == plan->buttons ||
                 (search->presses_all && random_below(&search->random, 3))
             ? plan->buttons
             : first;
}

static void run_rollout(explorer_t *search) {
  walker_t *walker = &search->walker;
  if (search->whereabouts && whereabouts_review(search->whereabouts))
    archive_guess_again(search->archive, search->whereabouts);
  archive_pick(search->archive, &search->random);
  if (search->whereabouts) whereabouts_restart(search->whereabouts);
  latched_t latched = latches_read(&search->latches, SINCE_RESTART);
  if (search->uses_latches) archive_rerank(search->archive, latched.count);
  presses_t presses =
      presses_begin(&search->random, choose_buttons(search), jig_buttons(walker->jig));
  if (search->plan->pushes_diagonally && random_below(&search->random, 2))
    presses.style = PRESS_STYLE_DIAGONAL;
  if (archive_picked_rarity(search->archive) && random_below(&search->random, 2))
    presses = (presses_t){PRESS_STYLE_STRAIGHT, presses.allowed, presses.buttons, 0};
  uint32_t patience = choose_patience(search), stale_turns = 0;
  /* A pause in code that has run before is most often a death, and is slow to sit through. */
  bool shuns_pauses = search->plan->has_goal && search->plan->has_cells &&
                      !search->plan->is_blind && random_below(&search->random, 8) > 0;
  uint64_t branches = search->tally->branches;
  while (may_go_on(search) && (stale_turns++ < patience || walker->position.silence)) {
    progress_t progress = walker->position.silence >= HANG_SUSPECT_TURNS
                              ? check_for_hang(search)
                              : take_turn(search, presses_next(&presses, &search->random));
    if (progress == PROGRESS_OVER) return;
    if (progress == PROGRESS_MADE) stale_turns = 0;
    if (search->rarity && progress == PROGRESS_MADE) presses_persist(&presses, &search->random);
    if (shuns_pauses && walker->position.silence && search->tally->branches == branches) return;
  }
}

/* The first rollout presses nothing, and so learns which delays belong to the start-up. */
static void watch_start_up(explorer_t *search) {
  enum { LONGEST_SILENCE = 8000 / TURN_MS, SHARE_OF_EFFORT = 8 };
  walker_t *walker = &search->walker;
  walker->is_watching_start_up = true;
  while (may_go_on(search) && jig_frame(walker->jig) < START_UP_FRAMES &&
         walker->position.silence < LONGEST_SILENCE &&
         search->tally->frames < search->plan->effort / SHARE_OF_EFFORT)
    if (take_turn(search, 0) == PROGRESS_OVER) break;
  walker->is_watching_start_up = false;
}

/* ---- The whole search ---- */

static archive_t *open_archive(explorer_t *search) {
  const explore_plan_t *plan = search->plan;
  unsigned shares[QUEUE_COUNT] = {
      [QUEUE_CELLS] = 24, [QUEUE_NOVELTY] = 6, [QUEUE_TARGETS] = 3, [QUEUE_RARITIES] = 18};
  if (plan->guesses_cells) shares[QUEUE_CELLS] = 14;
  shares[QUEUE_MAXIMA] = plan->finds_all                                      ? 1
                         : plan->has_cells || plan->maximize == EXPLORE_SCORE ? 10
                                                                              : 2;
  return archive_open(&search->walker, shares, ARCHIVE_BYTES);
}

static void run_rollouts(explorer_t *search) {
  turn_result_t first = walker_look(&search->walker);
  if (first.kind == FINDING_GOAL) findings_add_result(&search->findings, first);
  if (!search->plan->is_blind) {
    archive_keep(search->archive, QUEUE_NOVELTY, 0, 1);
    search->first_cell = first.cell;
    search->cell = ~first.cell;
    note_cell(search, first, false);
  }
  if (first.kind == FINDING_NONE) note_score(search, first.score);
  if (search->plan->maximize == EXPLORE_WORK) watch_start_up(search);
  while (has_effort_left(search) && !is_over(search)) run_rollout(search);

  explore_outcome_t *outcome = search->findings.outcome;
  bool has_missed_goal = search->plan->has_goal && outcome->result.kind == FINDING_NONE;
  if (!has_missed_goal && !search->plan->wants_furthest) return;
  archive_pick_furthest(search->archive);
  walker_check_memory(&search->walker, turns_to_keys(&search->walker.path, &outcome->furthest));
}

bool explore(jig_t *jig, const explore_plan_t *plan, explore_outcome_t *outcome,
             problem_t *problem) {
  *outcome = (explore_outcome_t){0};
  explorer_t search = {
      .plan = plan,
      .tally = &outcome->tally,
      .walker = {jig, plan, &outcome->tally, problem, .is_searching = true},
      .findings = {&search.walker, outcome, .faults_seen = jig_faults(jig)->noted_count},
      .random = {random_mix(plan->seed)}};
  walker_open(&search.walker);
  latches_open(&search.latches, jig);
  search.archive = open_archive(&search);
  search.tracker = novelty_open(jig, plan->targets);
  search.rarities = plan->guesses_cells ? calloc(1, sizeof *search.rarities) : NULL;
  search.whereabouts = plan->guesses_cells ? whereabouts_open(jig) : NULL;
  if (walker_check_memory(&search.walker,
                          search.archive && search.tracker &&
                              ((search.whereabouts && search.rarities) || !plan->guesses_cells)))
    run_rollouts(&search);
  free(search.whereabouts);
  free(search.rarities);
  novelty_close(search.tracker);
  search.walker.is_searching = false;
  if (plan->checking && !search.walker.has_ended)
    audit(&search.findings, search.archive, &search.random);
  archive_close(search.archive);
  key_set_free(&search.cells);
  key_set_free(&search.near_misses);

  findings_shrink(&search.findings);
  findings_free(&search.findings);
  walker_close(&search.walker);
  return !search.walker.has_ended;
}

void explore_outcome_free(explore_outcome_t *outcome) {
  for (size_t i = 0; i < outcome->finding_count; i++) keys_free(&outcome->findings[i].keys);
  keys_free(&outcome->result.keys);
  keys_free(&outcome->furthest);
}
