#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/pool.h"
#include "os/process.h"
#include "suite/runner/runner.h"
#include "tests/support/support.h"

enum { MOST_TASKS = 200, LONG_REPLY = 200000 };

/* A letter for each task says what it does, and a letter for each records what became of it. */
typedef struct {
  const char *orders;
  char fates[MOST_TASKS + 1];
  problem_t cause;
} trial_t;

/* Set only in the parent, after the program has started. */
static bool is_parent;

static void work(pool_link_t *link, size_t task, char order) {
  if (order == 'k') raise(SIGKILL);
  if (order == 'x') _exit(3);
  if (order == 'h') pause();
  for (int i = 0; order == 's' && i < 100; i++) {
    usleep(10000);
    pool_beat(link);
  }
  buffer_t reply = {0};
  buffer_printf(&reply, "%*zu", order == 'l' ? LONG_REPLY : 1, task);
  pool_send(link, is_parent ? '?' : (uint32_t)order, &reply);
  buffer_free(&reply);
}

static void serve(pool_link_t *link, message_t *setup) {
  const char *orders;
  message_text(setup, &orders);
  for (size_t task; pool_next_task(link, &task);) work(link, task, orders[task]);
  if (strchr(orders, 'f')) _exit(4);
}

static const pool_role_t role = {"trial", serve};

/* Check has the main function. */
__attribute__((constructor)) static void register_role(int argc, char **argv) {
  (void)argc;
  static const pool_role_t *const roles[] = {&role, NULL};
  pool_register(roles, argv);
}

static bool on_reply(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                     problem_t *problem) {
  trial_t *trial = context;
  ck_assert_uint_eq(strtoul(bytes->data, NULL, 10), task);
  ck_assert_int_eq(trial->fates[task], '-');
  trial->fates[task] = (char)kind;
  if (kind == 'i') raise(SIGINT);
  return kind != 'r' || problem_set(problem, "refused");
}

static bool on_lost(void *context, size_t task, const char *cause, problem_t *problem) {
  (void)problem;
  trial_t *trial = context;
  trial->fates[task] = '!';
  problem_set(&trial->cause, "%s", cause);
  return true;
}

static bool run(trial_t *trial, size_t jobs, double stall_seconds, problem_t *problem) {
  size_t count = strlen(trial->orders);
  memset(trial->fates, '-', count);
  is_parent = true;
  buffer_t setup = {0};
  message_text(&(message_t){.out = &setup}, &trial->orders);
  bool done = pool_run(
      &(pool_t){&role, &setup, count, jobs, stall_seconds, trial, on_reply, on_lost}, problem);
  buffer_free(&setup);
  ck_assert_msg(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD, "a worker was left behind");
  return done;
}

START_TEST(every_task_replies_once_at_any_job_count_with_nothing_inherited) {
  char orders[MOST_TASKS + 1] = "";
  for (int i = 0; i < MOST_TASKS; i++) orders[i] = i % 50 ? '.' : 'l';
  trial_t trial = {.orders = orders};
  ck_assert(run(&trial, (size_t)_i, 60, &(problem_t){0}));
  ck_assert_str_eq(trial.fates, orders);
}
END_TEST

static const struct {
  const char *orders, *fates, *cause;
} losses[] = {
    {".k.kk.", ".!.!!.", "died of signal 9 (Killed)"},
    {"x.", "!.", "exited with status 3"},
    {"hs", "!s", "made no progress for 0.7 s"}, /* The slow task takes longer, but beats. */
};

START_TEST(a_lost_worker_costs_one_task) {
  trial_t trial = {.orders = losses[_i].orders};
  ck_assert(run(&trial, 1, 0.7, &(problem_t){0}));
  ck_assert_str_eq(trial.fates, losses[_i].fates);
  assert_contains(trial.cause.message, losses[_i].cause);
}
END_TEST

START_TEST(an_interruption_keeps_what_finished) {
  trial_t trial = {.orders = ".ih."};
  interrupt_catch();
  ck_assert(run(&trial, 1, 60, &(problem_t){0}));
  ck_assert_str_eq(trial.fates, ".i--");
}
END_TEST

START_TEST(trouble_outside_a_task_ends_the_run) {
  problem_t problem;
  ck_assert(!run(&(trial_t){.orders = "rhh"}, 2, 60, &problem));
  ck_assert_str_eq(problem.message, "refused");
  ck_assert(!run(&(trial_t){.orders = "f"}, 1, 60, &problem));
  ck_assert_str_eq(problem.message, "a worker exited with status 4");
}
END_TEST

START_TEST(scripts_are_found_once_and_in_order) {
  ck_assert_int_eq(
      shell("cd $SCRATCH; mkdir -p s/B s/_lib s/.git; ln -s .. s/B/loop; touch s/a.lua "
            "s/B/c.LUA s/_h.lua s/_lib/d.lua s/.git/e.lua s/notes.txt; ln -s gone s/z.lua")
          .status,
      0);
  ck_assert_int_eq(chdir(scratch_path(".")), 0);
  texts_t scripts = {0};
  problem_t problem;
  ck_assert(paths_find_scripts((char *[]){"./s/", "s/a.lua", "s/_h.lua"}, 3, &scripts, &problem));
  const char *expected[] = {"s/B/c.LUA", "s/a.lua", "s/z.lua", "s/_h.lua"};
  ck_assert_uint_eq(scripts.count, COUNT_OF(expected));
  for (size_t i = 0; i < scripts.count; i++) ck_assert_str_eq(scripts.items[i].data, expected[i]);
  ck_assert(!paths_find_scripts((char *[]){"absent"}, 1, &scripts, &problem));
  assert_contains(problem.message, "absent: cannot read: No such file");
  texts_free(&scripts);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, every_task_replies_once_at_any_job_count_with_nothing_inherited, 1, 4);
  tcase_add_loop_test(tests, a_lost_worker_costs_one_task, 0, COUNT_OF(losses));
  tcase_add_test(tests, an_interruption_keeps_what_finished);
  tcase_add_test(tests, trouble_outside_a_task_ends_the_run);
  tcase_add_test(tests, scripts_are_found_once_and_in_order);
}
