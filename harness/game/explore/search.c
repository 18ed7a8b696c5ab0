/* The search: outing after outing, each from a moment in the archive, for as long as it brings
 * news. Going back before exploring is Go-Explore's idea; keeping what reaches a new branch is
 * AFL's; and a slot for the best value of each variable is IJON's. */
#include "game/explore/archive.h"
#include "game/explore/findings.h"
#include "game/explore/novelty.h"
#include "game/explore/presses.h"

enum {
  ARCHIVE_BYTES = 32 << 20,
  /* Arduboy2 looks for UP at start-up, and then is a flashlight until it is switched off. */
  FLASHLIGHT_CYCLES = 500 * CYCLES_PER_MS,
};

typedef struct {
  const explore_plan_t *plan;
  explore_tally_t *tally;
  walker_t walker;
  findings_t findings;
  archive_t *archive;
  novelty_t *novelty;
  random_t random;
  uint64_t cell, maxima;
} search_t;

static bool is_over(const search_t *search) {
  return search->walker.has_ended || findings_suffice(&search->findings);
}

static bool has_effort_left(const search_t *search) {
  return search->tally->frames < search->plan->effort;
}

/* ---- News ---- */

/* A site keeps each of its first few moments. After that it keeps only a few recent ones, spaced
 * apart, in case the newest is doomed. */
static void keep_news(search_t *search, shelf_t shelf, news_t news) {
  enum { FIRST = 16, SPACING = 8, RECENT = 4, BUSY_COMMONNESS = 16 };
  uint32_t slot = news.count < FIRST ? news.count : FIRST + news.count / SPACING % RECENT;
  uint32_t commonness = news.count < FIRST ? 1 : BUSY_COMMONNESS;
  archive_keep(search->archive, shelf, (news.site + 1ULL) << 32 | slot, commonness);
}

static bool note_cell(search_t *search, uint64_t cell) {
  if (!search->plan->has_cells || cell == search->cell) return false;
  search->cell = cell;
  bool is_new = archive_enter_cell(search->archive, cell);
  search->tally->cells += is_new;
  return is_new;
}

static bool note_score(search_t *search, uint64_t score) {
  if (score <= search->findings.outcome->result.score) return false;
  findings_add_maximum(&search->findings, score);
  return true;
}

/* Returns true if the outing should go on for longer. */
static bool note_news(search_t *search, event_t event) {
  bool has_cells = search->plan->has_cells;
  bool is_maximum = note_score(search, event.score);
  if (search->plan->is_blind) return true;

  bool is_new_branch = novelty_take_branch(search->novelty);
  news_t value = novelty_take_value(search->novelty);
  news_t record = has_cells ? (news_t){0} : novelty_take_record(search->novelty);
  if (search->walker.position.frames >= search->plan->depth) return false;
  if (search->walker.position.silence >= HANG_SUSPICION) return false;

  if (is_maximum) keep_news(search, SHELF_MAXIMA, (news_t){0, (uint32_t)++search->maxima});
  if (is_new_branch)
    archive_keep(search->archive, SHELF_NEWS, search->tally->branches, 1);
  else if (value.count)
    keep_news(search, SHELF_NEWS, value);
  else if (record.count)
    keep_news(search, SHELF_NEWS, record);
  return note_cell(search, event.cell) || is_new_branch || is_maximum;
}

/* ---- Outings ---- */

typedef enum { TURN_DULL, TURN_NEWS, TURN_LAST } turn_t;

static turn_t take_turn(search_t *search, uint8_t buttons) {
  walker_t *walker = &search->walker;
  if (search->plan->finds_all && jig_cycle(walker->jig) < FLASHLIGHT_CYCLES)
    buttons &= (uint8_t) ~(1U << BUTTON_UP);
  event_t event = walker_turn(walker, buttons);
  if (walker->position.frames > search->tally->deepest && !walker->position.silence)
    search->tally->deepest = walker->position.frames;
  search->tally->branches = novelty_probe(search->novelty)->branches_seen;
  search->tally->values = novelty_probe(search->novelty)->values_seen;
  if (event.kind != FINDING_NONE) findings_add_event(&search->findings, event);
  if (event.kind != FINDING_NONE || event.is_dead_end) return TURN_LAST;
  return note_news(search, event) ? TURN_NEWS : TURN_DULL;
}

static bool may_go_on(const search_t *search) {
  return has_effort_left(search) && search->walker.position.frames < search->plan->depth;
}

/* Where hangs are reported, a check that has begun is finished whatever the depth and effort. */
static turn_t check_for_hang(search_t *search) {
  walker_t *walker = &search->walker;
  if (hangs_include(&search->findings.hangs, walker)) return TURN_LAST;
  hang_check_t check = {0};
  for (uint8_t buttons; hang_check_next(&check, walker, &buttons);) {
    if (!search->plan->reports_hangs && !may_go_on(search)) return TURN_LAST;
    if (take_turn(search, buttons) == TURN_LAST) return TURN_LAST;
    if (!walker->position.silence) return TURN_NEWS;
  }
  findings_add_hang(&search->findings, &check);
  return TURN_LAST;
}

/* Turns without news. Mostly few, but some things take seconds to come. */
static uint32_t choose_patience(search_t *search) {
  enum { USUAL = 16, DOUBLINGS = 5 };
  uint32_t patience = USUAL;
  for (int i = 0; i < DOUBLINGS && random_below(&search->random, 4) == 0; i++) patience *= 2;
  return patience;
}

static void make_outing(search_t *search) {
  walker_t *walker = &search->walker;
  archive_pick(search->archive, &search->random);
  presses_t presses =
      presses_begin(&search->random, search->plan->buttons, jig_buttons(walker->jig));
  uint32_t patience = choose_patience(search), dull_turns = 0;
  while (may_go_on(search) && (dull_turns++ < patience || walker->position.silence)) {
    turn_t turn = walker->position.silence >= HANG_SUSPICION
                      ? check_for_hang(search)
                      : take_turn(search, presses_next(&presses, &search->random));
    if (turn == TURN_LAST) return;
    if (turn == TURN_NEWS) dull_turns = 0;
  }
}

/* The first outing presses nothing, and so learns which delays belong to the start-up. */
static void watch_start_up(search_t *search) {
  enum { LONGEST_SILENCE = 8000 / TURN_MS, SHARE_OF_EFFORT = 8 };
  walker_t *walker = &search->walker;
  walker->is_watching_start_up = true;
  while (may_go_on(search) && jig_frame(walker->jig) < START_UP_FRAMES &&
         walker->position.silence < LONGEST_SILENCE &&
         search->tally->frames < search->plan->effort / SHARE_OF_EFFORT)
    if (take_turn(search, 0) == TURN_LAST) break;
  walker->is_watching_start_up = false;
}

/* ---- The whole ---- */

static archive_t *open_archive(search_t *search) {
  const explore_plan_t *plan = search->plan;
  unsigned shares[SHELF_COUNT] = {[SHELF_CELLS] = 24, [SHELF_NEWS] = 6};
  shares[SHELF_MAXIMA] = plan->finds_all ? 1 : plan->has_cells ? 10 : 2;
  return archive_open(&search->walker, shares, ARCHIVE_BYTES);
}

static void make_outings(search_t *search) {
  event_t first = walker_look(&search->walker);
  if (first.kind == FINDING_GOAL) findings_add_event(&search->findings, first);
  if (!search->plan->is_blind) {
    archive_keep(search->archive, SHELF_NEWS, 0, 1);
    search->cell = ~first.cell;
    note_cell(search, first.cell);
  }
  if (search->plan->maximize == EXPLORE_WORK) watch_start_up(search);
  while (has_effort_left(search) && !is_over(search)) make_outing(search);
}

bool explore(jig_t *jig, const explore_plan_t *plan, explore_outcome_t *outcome,
             problem_t *problem) {
  *outcome = (explore_outcome_t){0};
  search_t search = {.plan = plan,
                     .tally = &outcome->tally,
                     .walker = {jig, plan, &outcome->tally, problem, .is_searching = true},
                     .findings = {&search.walker, outcome},
                     .random = {random_mix(plan->seed)}};
  walker_open(&search.walker);
  search.archive = open_archive(&search);
  search.novelty = novelty_open(jig);
  if (walker_check_memory(&search.walker, search.archive && search.novelty)) make_outings(&search);
  novelty_close(search.novelty);
  archive_close(search.archive);

  search.walker.is_searching = false;
  findings_shrink(&search.findings);
  findings_free(&search.findings);
  walker_close(&search.walker);
  return !search.walker.has_ended;
}

void explore_outcome_free(explore_outcome_t *outcome) {
  for (size_t i = 0; i < outcome->finding_count; i++) keys_free(&outcome->findings[i].keys);
  keys_free(&outcome->result.keys);
}
