/* One worker for each seed. Each sends its findings as soon as it has them, so that an interruption
 * loses none. */
#include <inttypes.h>
#include <string.h>

#include "front/cli/print.h"
#include "game/explore/parallel.h"
#include "os/pool.h"

enum { STALL_MS = 120000 };

/* A tally is the struct; a finding, the struct and then its steps; a problem, text. */
typedef enum { REPLY_TALLY, REPLY_FINDING, REPLY_PROBLEM } reply_t;

/* ---- In a worker ---- */

static bool send(pool_link_t *link, reply_t kind, const void *head, size_t head_size,
                 const keys_t *keys) {
  buffer_t bytes = {0};
  buffer_append(&bytes, head, head_size);
  if (keys) buffer_append(&bytes, keys->steps, keys->count * sizeof *keys->steps);
  bool is_whole = !bytes.failed;
  if (is_whole) pool_send(link, kind, &bytes);
  buffer_free(&bytes);
  pool_beat(link);
  return is_whole;
}

static bool send_tally(void *link, const explore_tally_t *tally) {
  return send(link, REPLY_TALLY, tally, sizeof *tally, NULL);
}

static bool send_finding(void *link, const finding_t *finding) {
  return send(link, REPLY_FINDING, finding, sizeof *finding, &finding->keys);
}

static void search(void *context, size_t task, pool_link_t *link) {
  const survey_t *survey = context;
  explore_plan_t plan = survey->plan;
  plan.seed += task;
  plan.hooks = (explore_hooks_t){link, .on_progress = send_tally, .on_finding = send_finding};
  problem_t problem;
  explore_outcome_t outcome = {0};
  jig_t *jig = survey_open_game(survey, plan.seed, &problem);
  if (jig && explore(jig, &plan, &outcome, &problem))
    send_tally(link, &outcome.tally);
  else
    send(link, REPLY_PROBLEM, problem.message, strlen(problem.message), NULL);
  explore_outcome_free(&outcome);
  jig_close(jig);
}

static void finish(void *context) { (void)context; }

/* ---- In the parent ---- */

static uint64_t greater(uint64_t a, uint64_t b) { return a > b ? a : b; }

explore_tally_t survey_tally(const survey_t *survey) {
  explore_tally_t all = {0};
  for (const explore_tally_t *one = survey->tallies; one < survey->tallies + survey->search_count;
       one++) {
    all.frames += one->frames;
    all.deepest = greater(all.deepest, one->deepest);
    all.branches = greater(all.branches, one->branches);
    all.values = greater(all.values, one->values);
  }
  return all;
}

/* A terminal gets one line that changes, and a log a line for each quarter and each finding. */
static void show_progress(survey_t *survey) {
  bool is_live = print_is_terminal(stderr);
  explore_tally_t tally = survey_tally(survey);
  uint64_t effort = survey->plan.effort * survey->search_count;
  uint64_t percent = tally.frames < effort ? tally.frames * 100 / effort : 100;
  uint64_t stage = (is_live ? percent : percent / 25) + survey->failure_count;
  if (stage == survey->shown) return;
  survey->shown = stage;
  fprintf(stderr, "%sexplored %" PRIu64 "%%: %" PRIu64 " branch directions, %zu found%s",
          is_live ? "\r\x1B[K" : "", percent, tally.branches, survey->failure_count,
          is_live ? "" : "\n");
}

/* Shrinking only ever lowers the cost, so the order in which replies come does not show. */
static bool is_better(const seeded_finding_t *next, const seeded_finding_t *kept) {
  const finding_t *a = &next->finding, *b = &kept->finding;
  if (a->mark != b->mark) return a->mark > b->mark;
  if (a->cost != b->cost) return a->cost < b->cost;
  return next->seed <= kept->seed;
}

static seeded_finding_t *place_for(survey_t *survey, const finding_t *finding) {
  if (finding->kind == FINDING_MAXIMUM) return &survey->maximum;
  seeded_finding_t *place = survey->failures, *end = place + survey->failure_count;
  while (place < end &&
         (place->finding.kind != finding->kind || place->finding.mark != finding->mark))
    place++;
  if (place == survey->failures + SURVEY_MOST_FAILURES) return NULL;
  survey->failure_count += place == end;
  return place;
}

static bool keep_finding(survey_t *survey, size_t task, const buffer_t *bytes) {
  seeded_finding_t next = {.seed = survey->plan.seed + task};
  memcpy(&next.finding, bytes->data, sizeof next.finding);
  seeded_finding_t *place = place_for(survey, &next.finding);
  if (!place || (place->finding.kind != FINDING_NONE && !is_better(&next, place))) return true;

  next.finding.keys = (keys_t){0};
  keys_free(&place->finding.keys);
  *place = next;
  for (size_t at = sizeof next.finding; at < bytes->size; at += sizeof(keys_step_t)) {
    keys_step_t step;
    memcpy(&step, bytes->data + at, sizeof step);
    if (!keys_append(&place->finding.keys, step)) return false;
  }
  return true;
}

static bool on_reply(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                     problem_t *problem) {
  survey_t *survey = context;
  if (kind == REPLY_PROBLEM) return problem_set(problem, "%s", buffer_text(bytes));
  if (kind == REPLY_TALLY)
    memcpy(&survey->tallies[task], bytes->data, sizeof(explore_tally_t));
  else if (!keep_finding(survey, task, bytes))
    return problem_out_of_memory(problem);
  show_progress(survey);
  return true;
}

static bool on_lost(void *context, size_t task, const char *cause, problem_t *problem) {
  const survey_t *survey = context;
  return problem_set(problem, "the search of seed %" PRIu64 " was lost: its worker %s",
                     survey->plan.seed + task, cause);
}

bool survey_search(survey_t *survey, const volatile sig_atomic_t *interrupted, problem_t *problem) {
  pool_t pool = {.task_count = survey->search_count,
                 .jobs = survey->search_count,
                 .stall_ms = STALL_MS,
                 .interrupted = interrupted,
                 .context = survey,
                 .work = search,
                 .finish = finish,
                 .on_reply = on_reply,
                 .on_lost = on_lost};
  bool has_run = pool_run(&pool, problem);
  if (print_is_terminal(stderr)) fputs("\r\x1B[K", stderr);
  return has_run;
}
