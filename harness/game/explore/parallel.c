#include "game/explore/parallel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/integer.h"

/* A worker sends each finding as soon as it has it, so that an interrupt loses none. */
typedef enum { REPLY_TALLY, REPLY_FINDING, REPLY_PROBLEM } reply_t;

static bool transfer_setup(message_t *message, parallel_search_t *search) {
  message_text(message, &search->game);
  game_options_transfer(message, &search->options);
  message_text(message, &search->keys_path);
  message_value(message, &search->plan);
  return keys_transfer(message, &search->first_keys);
}

static bool transfer_finding(message_t *message, finding_t *finding) {
  message_bytes(message, finding, offsetof(finding_t, keys));
  return keys_transfer(message, &finding->keys);
}

jig_t *parallel_search_open_game(const parallel_search_t *search, const game_options_t *options,
                                 problem_t *problem) {
  jig_t *jig = jig_open(search->game, options, problem);
  if (!jig || jig_play(jig, &search->first_keys)) return jig;
  scoped_buffer_t text = {0};
  jig_describe_failure(jig, &text);
  problem_set(problem, "%s: the game fails before the search can begin: %s", search->keys_path,
              buffer_text(&text));
  jig_close(jig);
  return NULL;
}

/* ---- In a worker ---- */

static bool send_tally(void *link, const explore_tally_t *tally) {
  pool_send(link, REPLY_TALLY, &(buffer_t){.data = (char *)tally, .size = sizeof *tally});
  return true;
}

static bool send_finding(void *link, const finding_t *finding) {
  scoped_buffer_t bytes = {0};
  transfer_finding(&(message_t){.out = &bytes}, (finding_t *)finding);
  pool_send(link, REPLY_FINDING, &bytes);
  return true;
}

static void serve(pool_link_t *link, message_t *setup) {
  parallel_search_t search = {0};
  bool is_ready = transfer_setup(setup, &search);
  search.plan.hooks =
      (explore_hooks_t){link, .on_progress = send_tally, .on_finding = send_finding};
  for (size_t task; pool_next_task(link, &task);) {
    game_options_t options = search.options;
    search.plan.seed = options.seed += task;
    problem_t problem = {"out of memory"};
    explore_outcome_t outcome = {0};
    jig_t *jig = is_ready ? parallel_search_open_game(&search, &options, &problem) : NULL;
    if (jig && explore(jig, &search.plan, &outcome, &problem))
      send_tally(link, &outcome.tally);
    else
      pool_send_text(link, REPLY_PROBLEM, problem.message);
    explore_outcome_free(&outcome);
    jig_close(jig);
  }
  parallel_search_free(&search);
}

const pool_role_t parallel_search_role = {"search", serve};

/* ---- In the parent ---- */

explore_tally_t parallel_search_tally(const parallel_search_t *search) {
  explore_tally_t all = {0};
  for (size_t i = 0; search->tallies && i < search->jobs; i++) {
    const explore_tally_t *one = &search->tallies[i];
    all.frames += one->frames;
    all.checked_frames += one->checked_frames;
    all.deepest = greater(all.deepest, one->deepest);
    all.branches = greater(all.branches, one->branches);
    all.values = greater(all.values, one->values);
  }
  return all;
}

/* Shrinking only ever lowers the cost, so the order in which replies come does not show. */
static bool is_better(const seeded_finding_t *next, const seeded_finding_t *kept) {
  const finding_t *a = &next->finding, *b = &kept->finding;
  if (a->score != b->score) return a->score > b->score;
  if (a->cost != b->cost) return a->cost < b->cost;
  return next->seed <= kept->seed;
}

static seeded_finding_t *place_for(parallel_search_t *search, const finding_t *finding) {
  if (finding->kind == FINDING_MAXIMUM) return &search->maximum;
  seeded_finding_t *place = search->failures, *end = place + search->failure_count;
  while (place < end &&
         (place->finding.kind != finding->kind || place->finding.signature != finding->signature))
    place++;
  if (place == search->failures + PARALLEL_MOST_FAILURES) return NULL;
  search->failure_count += place == end;
  return place;
}

static bool keep_finding(parallel_search_t *search, size_t task, const buffer_t *bytes) {
  seeded_finding_t next = {.seed = search->options.seed + task};
  if (!transfer_finding(&(message_t){.in = bytes->data}, &next.finding)) return false;
  seeded_finding_t *place = place_for(search, &next.finding);
  bool is_kept = place && (place->finding.kind == FINDING_NONE || is_better(&next, place));
  keys_free(is_kept ? &place->finding.keys : &next.finding.keys);
  if (is_kept) *place = next;
  return true;
}

static bool on_reply(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                     problem_t *problem) {
  parallel_search_t *search = context;
  if (kind == REPLY_PROBLEM) return problem_set(problem, "%s", buffer_text(bytes));
  if (kind == REPLY_TALLY)
    memcpy(&search->tallies[task], bytes->data, sizeof(explore_tally_t));
  else if (!keep_finding(search, task, bytes))
    return problem_out_of_memory(problem);
  search->on_progress(search->context, search);
  return true;
}

static bool on_lost(void *context, size_t task, const char *cause, problem_t *problem) {
  const parallel_search_t *search = context;
  return problem_set(problem, "the search of seed %" PRIu64 " was lost: its worker %s",
                     search->options.seed + task, cause);
}

static int compare_failures(const void *first, const void *second) {
  const finding_t *a = &((const seeded_finding_t *)first)->finding;
  const finding_t *b = &((const seeded_finding_t *)second)->finding;
  if (!a->warning != !b->warning) return a->warning ? 1 : -1;
  return a->frames != b->frames ? COMPARE(a->frames, b->frames)
                                : COMPARE(a->signature, b->signature);
}

bool parallel_search_run(parallel_search_t *search, problem_t *problem) {
  search->tallies = calloc(search->jobs, sizeof *search->tallies);
  if (!search->tallies) return problem_out_of_memory(problem);
  if (search->keys_path && !keys_load(&search->first_keys, search->keys_path, problem))
    return false;
  scoped_buffer_t setup = {0};
  transfer_setup(&(message_t){.out = &setup}, search);
  pool_t pool = {&parallel_search_role, &setup, search->jobs, search->jobs,
                 search->stall_seconds, search, on_reply,     on_lost};
  bool has_run = pool_run(&pool, problem);
  qsort(search->failures, search->failure_count, sizeof *search->failures, compare_failures);
  return has_run;
}

bool parallel_search_has_failed(const parallel_search_t *search) {
  return search->failure_count > 0 && !search->failures[0].finding.warning;
}

void parallel_search_free(parallel_search_t *search) {
  for (size_t i = 0; i < search->failure_count; i++) keys_free(&search->failures[i].finding.keys);
  keys_free(&search->maximum.finding.keys);
  keys_free(&search->first_keys);
  free(search->tallies);
}
