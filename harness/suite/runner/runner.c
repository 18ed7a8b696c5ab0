#include "suite/runner/runner.h"

#include "suite/result/record.h"
#include "suite/runner/worker.h"

typedef struct {
  plan_t *plan;
  const runner_listener_t *listener;
  suite_t *suite;
  coverage_t *coverage;
  size_t task_count, done, told;
  worker_t worker;
} run_t;

static uint64_t number_of(const run_t *run, size_t task) {
  return run->suite->shards ? task * run->suite->shards + run->suite->shard : task + 1;
}

static void run_task(void *context, size_t task, pool_link_t *link) {
  run_t *run = context;
  worker_run(&run->worker, number_of(run, task), link);
}

static void finish_tasks(void *run) { worker_close(&((run_t *)run)->worker); }

static bool tell(void *context, const result_t *result, const buffer_t *line, problem_t *problem) {
  (void)line, (void)problem;
  run_t *run = context;
  run->listener->on_result(run->listener->context, result);
  run->told++;
  return true;
}

static bool accept_result(run_t *run, const result_t *result, const buffer_t *line,
                          problem_t *problem) {
  if (!suite_add(run->suite, result, line, problem)) return false;
  if (result->number == number_of(run, run->told)) tell(run, result, line, problem);
  while (run->told < run->task_count && suite_has(run->suite, number_of(run, run->told)))
    if (!suite_visit(run->suite, number_of(run, run->told), tell, run, problem)) return false;
  run->listener->on_progress(run->listener->context, ++run->done, run->task_count);
  return true;
}

static bool take_reply(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                       problem_t *problem) {
  (void)task;
  run_t *run = context;
  if (kind == REPLY_INPUT)
    return paths_add(&run->plan->inputs, buffer_text(bytes)) || problem_out_of_memory(problem);
  if (kind == REPLY_COVERAGE)
    return coverage_parse_lcov(run->coverage, "a worker's coverage", buffer_text(bytes),
                               bytes->size, problem);
  result_t result = {0};
  bool taken = record_read(&result, buffer_text(bytes), bytes->size, NULL, problem) &&
               accept_result(run, &result, bytes, problem);
  result_free(&result);
  return taken;
}

/* Stands in for a result that never came. With no cause, the suite was interrupted. */
static bool lose_task(void *context, size_t task, const char *cause, problem_t *problem) {
  run_t *run = context;
  if (suite_has(run->suite, number_of(run, task))) return true;
  result_t result;
  plan_describe(run->plan, number_of(run, task), &result);
  if (cause && result.status == RESULT_UNFINISHED) {
    result.status = RESULT_ERROR;
    buffer_printf(&result.reason, "its worker %s", cause);
  }
  bool taken = accept_result(run, &result, NULL, problem);
  result_free(&result);
  return taken;
}

bool runner_run(plan_t *plan, const runner_options_t *options, const runner_listener_t *listener,
                suite_t *suite, coverage_t *coverage, problem_t *problem) {
  run_t run = {plan, listener, suite, coverage,
               .worker = {.plan = plan, .options = options, .wants_coverage = suite->has_coverage}};
  while (number_of(&run, run.task_count) <= plan->count) run.task_count++;
  listener->on_progress(listener->context, 0, run.task_count);

  pool_t pool = {run.task_count,       options->jobs, options->stall_ms,
                 options->interrupted, &run,          run_task,
                 finish_tasks,         take_reply,    lose_task};
  if (!pool_run(&pool, problem)) return false;
  /* Otherwise a gap is a worker that was killed as it claimed a task, before it could say which. */
  const char *cause = *options->interrupted ? NULL : "was lost";
  for (size_t task = run.told; task < run.task_count; task++)
    if (!lose_task(&run, task, cause, problem)) return false;
  return true;
}
