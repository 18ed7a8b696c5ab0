#include "game/compare/parallel.h"

#include <inttypes.h>

typedef enum { REPLY_FRAMES, REPLY_OUTCOME, REPLY_PROBLEM } reply_t;

static bool transfer_setup(message_t *message, comparison_t *comparison) {
  for (side_t side = OLD; side < SIDES; side++) message_text(message, &comparison->games[side]);
  game_options_transfer(message, &comparison->options);
  message_value(message, &comparison->ignored);
  message_value(message, &comparison->plan);
  return keys_transfer(message, &comparison->first_keys);
}

static bool transfer_outcome(message_t *message, comparison_outcome_t *outcome) {
  message_bytes(message, outcome, offsetof(comparison_outcome_t, routes));
  for (route_t route = 0; route < ROUTE_COUNT; route++)
    if (!keys_transfer(message, &outcome->routes[route])) return false;
  return true;
}

/* ---- In a worker ---- */

typedef struct {
  pool_link_t *link;
  uint64_t frames_sent;
} progress_t;

static bool send_frames(void *context, const explore_tally_t *tally) {
  progress_t *progress = context;
  uint64_t more = tally->frames - progress->frames_sent;
  progress->frames_sent = tally->frames;
  pool_send(progress->link, REPLY_FRAMES, &(buffer_t){.data = (char *)&more, .size = sizeof more});
  return true;
}

static void serve(pool_link_t *link, message_t *setup) {
  comparison_t comparison = {0};
  bool is_ready = transfer_setup(setup, &comparison);
  for (size_t task; pool_next_task(link, &task);) {
    progress_t progress = {.link = link};
    comparison.plan.hooks = (explore_hooks_t){&progress, .on_progress = send_frames};
    problem_t problem = {"out of memory"};
    comparison_outcome_t outcome = {0};
    scoped_buffer_t bytes = {0};
    if (is_ready &&
        comparison_search(&comparison, comparison.options.seed + task, &outcome, &problem) &&
        transfer_outcome(&(message_t){.out = &bytes}, &outcome) && !bytes.failed)
      pool_send(link, REPLY_OUTCOME, &bytes);
    else
      pool_send_text(link, REPLY_PROBLEM, problem.message);
    comparison_outcome_free(&outcome);
  }
  keys_free(&comparison.first_keys);
}

const pool_role_t parallel_comparison_role = {"comparison", serve};

/* ---- In the parent ---- */

static bool keep_outcome(parallel_comparison_t *parallel, message_t *message) {
  comparison_outcome_t outcome = {0};
  bool is_whole = transfer_outcome(message, &outcome);
  if (parallel->jobs_done++ == 0)
    parallel->outcome = outcome;
  else
    comparison_outcome_merge(&parallel->outcome, &outcome);
  return is_whole;
}

static bool on_reply(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                     problem_t *problem) {
  (void)task;
  parallel_comparison_t *parallel = context;
  message_t message = {.in = bytes->data};
  if (kind == REPLY_PROBLEM) return problem_set(problem, "%s", buffer_text(bytes));
  if (kind == REPLY_OUTCOME)
    return keep_outcome(parallel, &message) || problem_out_of_memory(problem);
  uint64_t more;
  message_value(&message, &more);
  parallel->on_progress(parallel->context, parallel->frames += more);
  return true;
}

static bool on_lost(void *context, size_t task, const char *cause, problem_t *problem) {
  const parallel_comparison_t *parallel = context;
  return problem_set(problem, "the comparison with seed %" PRIu64 " was lost: its worker %s",
                     parallel->comparison.options.seed + task, cause);
}

bool parallel_comparison_run(parallel_comparison_t *parallel, problem_t *problem) {
  scoped_buffer_t setup = {0};
  transfer_setup(&(message_t){.out = &setup}, &parallel->comparison);
  pool_t pool = {&parallel_comparison_role, &setup,   parallel->jobs, parallel->jobs,
                 parallel->stall_seconds,   parallel, on_reply,       on_lost};
  return pool_run(&pool, problem);
}
