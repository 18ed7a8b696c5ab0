#include "suite/runner/runner.h"

#include "os/process.h"
#include "suite/result/record.h"
#include "suite/runner/worker.h"

typedef struct {
  plan_t *plan;
  const runner_listener_t *listener;
  suite_t *suite;
  coverage_t *coverage;
  size_t task_count, done, told;
} runner_t;

static uint64_t number_of(const runner_t *runner, size_t task) {
  return runner->suite->shards ? task * runner->suite->shards + runner->suite->shard : task + 1;
}

static bool tell(void *context, const result_t *result, const buffer_t *line, problem_t *problem) {
  (void)line, (void)problem;
  runner_t *runner = context;
  runner->listener->on_result(runner->listener->context, result);
  runner->told++;
  return true;
}

static bool accept_result(runner_t *runner, const result_t *result, const buffer_t *line,
                          problem_t *problem) {
  if (!suite_add(runner->suite, result, line, problem)) return false;
  if (result->number == number_of(runner, runner->told)) tell(runner, result, line, problem);
  while (runner->told < runner->task_count &&
         suite_has(runner->suite, number_of(runner, runner->told)))
    if (!suite_visit(runner->suite, number_of(runner, runner->told), tell, runner, problem))
      return false;
  runner->listener->on_progress(runner->listener->context, ++runner->done, runner->task_count);
  return true;
}

static bool take_reply(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                       problem_t *problem) {
  (void)task;
  runner_t *runner = context;
  if (kind == REPLY_INPUT)
    return text_set_add(&runner->plan->inputs, buffer_text(bytes)) ||
           problem_out_of_memory(problem);
  if (kind == REPLY_COVERAGE)
    return coverage_parse_lcov(runner->coverage, "a worker's coverage", buffer_text(bytes),
                               bytes->size, problem);
  scoped_result_t result = {0};
  return record_read(&result, buffer_text(bytes), bytes->size, NULL, problem) &&
         accept_result(runner, &result, bytes, problem);
}

/* Stands in for a result that never came. With no cause, the suite was interrupted. */
static bool lose_task(void *context, size_t task, const char *cause, problem_t *problem) {
  runner_t *runner = context;
  if (suite_has(runner->suite, number_of(runner, task))) return true;
  scoped_result_t result = {0};
  plan_describe(&runner->plan->entries[number_of(runner, task) - 1], number_of(runner, task),
                &result);
  if (cause && result.status == RESULT_UNFINISHED) {
    result.status = RESULT_ERROR;
    buffer_printf(&result.reason, "its worker %s", cause);
  }
  return accept_result(runner, &result, NULL, problem);
}

bool runner_run(plan_t *plan, const runner_options_t *options, const runner_listener_t *listener,
                suite_t *suite, coverage_t *coverage, problem_t *problem) {
  runner_t runner = {plan, listener, suite, .coverage = coverage};
  scoped_buffer_t setup = {0};
  buffer_append(&setup, options->role_setup.data, options->role_setup.size);
  worker_pack_options(&setup, options, suite);
  for (uint64_t number; (number = number_of(&runner, runner.task_count)) <= plan->count;
       runner.task_count++)
    worker_pack_task(&setup, number, plan->entries[number - 1]);
  listener->on_progress(listener->context, 0, runner.task_count);
  pool_t pool = {options->role ? options->role : &worker_role,
                 &setup,
                 runner.task_count,
                 options->jobs,
                 options->stall_seconds,
                 &runner,
                 take_reply,
                 lose_task};
  if (!pool_run(&pool, problem)) return false;

  /* Otherwise a gap is a worker that was killed as it claimed a task, before it could say which. */
  const char *cause = interrupt_signal() ? NULL : "was lost";
  for (size_t task = runner.told; task < runner.task_count; task++)
    if (!lose_task(&runner, task, cause, problem)) return false;
  return true;
}
