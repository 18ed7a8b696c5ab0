#include "suite/runner/worker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "os/path.h"
#include "os/system.h"
#include "suite/result/record.h"
#include "suite/trace/excerpt.h"
#include "suite/trace/trace.h"

typedef struct {
  script_session_t session;
  bool trace_all, wants_coverage, covers_libraries;
  worker_on_failure_t *on_failure;
  void *failure_context;

  pool_link_t *link;
  script_t *script; /* Kept open for as long as tasks come from the same file. */
  const char *file;
  text_set_t inputs_sent;
  const result_t *scenario; /* The one that is running. */
  size_t bug_builds_run;
} worker_t;

/* ---- The setup ---- */

static void transfer_options(message_t *message, worker_t *worker) {
  message_text(message, &worker->session.options.firmware);
  message_text(message, &worker->session.options.reports);
  game_options_transfer(message, &worker->session.options.game);
  message_value(message, &worker->session.options.update);
  message_value(message, &worker->trace_all);
  message_value(message, &worker->wants_coverage);
  message_value(message, &worker->covers_libraries);
}

static void transfer_task(message_t *message, uint64_t *number, plan_entry_t *entry) {
  message_value(message, number);
  message_text(message, &entry->file);
  message_text(message, &entry->name);
  message_text(message, &entry->problem);
  message_value(message, &entry->index);
  message_value(message, &entry->line);
}

void worker_pack_options(buffer_t *setup, const runner_options_t *options, const suite_t *suite) {
  transfer_options(&(message_t){.out = setup},
                   &(worker_t){{.options = options->script},
                               options->trace_all,
                               .wants_coverage = suite->has_coverage,
                               .covers_libraries = suite->covers_libraries});
}

void worker_pack_task(buffer_t *setup, uint64_t number, plan_entry_t entry) {
  transfer_task(&(message_t){.out = setup}, &number, &entry);
}

/* ---- The script's hooks ---- */

static void on_path(void *context, const char *path) {
  worker_t *worker = context;
  if (text_set_has(&worker->inputs_sent, path)) return;
  text_set_add(&worker->inputs_sent, path);
  pool_send_text(worker->link, REPLY_INPUT, path);
}

static void on_progress(void *context) { pool_beat(((worker_t *)context)->link); }

static void send_coverage(worker_t *worker, jig_t *jig) {
  scoped_coverage_t coverage = {0};
  scoped_buffer_t lcov = {.failed = !jig_symbols(jig)};
  path_t root = path_resolve(".");
  if (!lcov.failed)
    coverage_add_run(&coverage, worker->session.options.coverage, jig_image(jig), jig_symbols(jig),
                     root.text);
  if (!worker->covers_libraries) coverage_drop_libraries(&coverage, root.text);
  coverage_format_lcov(&coverage, &lcov);
  pool_send(worker->link, REPLY_COVERAGE, &lcov);
}

static void attach_trace(worker_t *worker, const script_run_t *run, bool failed) {
  char name[64];
  snprintf(name, sizeof name, run->is_bug_build ? "traces/%" PRIu64 "-bug%zu" : "traces/%" PRIu64,
           worker->scenario->number, worker->bug_builds_run);
  trace_request_t request = {
      .run = run,
      .scenario = worker->scenario,
      .folder = worker->session.options.reports,
      .name = name,
      .with_gif = worker->trace_all || (failed && !run->is_bug_build),
      .with_profile = worker->trace_all || run->record->status == RESULT_FAILED,
      .heartbeat = {pool_beat, worker->link},
  };
  problem_t problem;
  if (trace_save(&request, &problem)) return;
  problem_prefix(&problem, "no trace was kept: ");
  texts_add(&run->record->warnings, problem.message);
}

static void on_run_end(void *context, const script_run_t *run) {
  worker_t *worker = context;
  result_run_t *record = run->record;
  bool failed = record->status != RESULT_PASSED;
  worker->bug_builds_run += run->is_bug_build;
  if (worker->wants_coverage && !run->is_bug_build) send_coverage(worker, run->covered);

  if (failed && (record->screen = calloc(1, sizeof *record->screen)))
    jig_screen(run->jig, record->screen);
  /* A scenario with bug builds has a tab for its own game too. */
  if (failed || run->is_bug_build || run->catch_count || worker->trace_all)
    attach_trace(worker, run, failed);
  if (failed && !run->is_bug_build && worker->on_failure)
    worker->on_failure(worker->failure_context, worker->scenario, run,
                       (heartbeat_t){pool_beat, worker->link});
}

/* ---- Tasks ---- */

static bool open_script(worker_t *worker, const char *file, problem_t *problem) {
  if (worker->script && strcmp(worker->file, file) == 0) return true;
  if (worker->wants_coverage && !worker->session.options.coverage)
    return problem_out_of_memory(problem);
  script_close(worker->script);
  worker->file = file;
  worker->script = script_open(&worker->session, file, problem);
  return worker->script != NULL;
}

static void list_file(worker_t *worker, const char *file) {
  problem_t problem;
  if (!open_script(worker, file, &problem)) {
    pool_send_text(worker->link, REPLY_PROBLEM, problem.message);
    return;
  }
  scoped_buffer_t names = {0};
  for (size_t i = 0; i < script_count(worker->script); i++) {
    script_entry_t entry = script_entry(worker->script, i);
    message_bytes(&(message_t){.out = &names}, &entry.line, sizeof entry.line);
    message_text(&(message_t){.out = &names}, &entry.name);
  }
  pool_send(worker->link, REPLY_NAMES, &names);
}

static bool reach_scenario(worker_t *worker, const plan_entry_t *entry, problem_t *problem) {
  if (!open_script(worker, entry->file, problem)) return false;
  return (entry->index < script_count(worker->script) &&
          strcmp(script_entry(worker->script, entry->index).name, entry->name) == 0) ||
         problem_set(problem, "the script changed while the suite was running");
}

/* Paths inside the reports folder become relative to it, so that the folder can be moved. */
static void sort_out_attachments(result_run_t *run, const char *folder) {
  size_t kept = 0;
  for (size_t i = 0; i < run->written.count; i++) {
    buffer_t path = run->written.items[i];
    const char *inside = path_below(folder, buffer_text(&path));
    if (inside && texts_add(&run->attachments, inside))
      buffer_free(&path);
    else
      run->written.items[kept++] = path;
  }
  run->written.count = kept;
}

static void run_scenario(worker_t *worker, uint64_t number, const plan_entry_t *entry) {
  uint64_t began = clock_steady_us();
  scoped_result_t result = {0};
  plan_describe(entry, number, &result);
  worker->scenario = &result;
  worker->bug_builds_run = 0;

  problem_t problem;
  if (entry->name && reach_scenario(worker, entry, &problem)) {
    result.status = RESULT_PASSED;
    script_run(worker->script, entry->index, &result);
  } else if (entry->name) {
    result.status = RESULT_CANNOT_RUN;
    buffer_printf(&result.reason, "%s", problem.message);
  }
  for (size_t i = 0; i <= result.catch_count; i++) {
    result_run_t *run = i ? &result.catches[i - 1] : &result.run;
    sort_out_attachments(run, worker->session.options.reports);
    excerpt_attach(run);
  }
  result.wall_us = clock_steady_us() - began;

  scoped_buffer_t line = {0};
  record_write(&result, &line);
  pool_send(worker->link, REPLY_RESULT, &line);
  worker->scenario = NULL;
}

void worker_serve(pool_link_t *link, message_t *setup, worker_on_failure_t *on_failure,
                  void *context) {
  worker_t worker = {.on_failure = on_failure, .failure_context = context, .link = link};
  script_options_t *options = &worker.session.options;
  *options = (script_options_t){
      .context = &worker, .on_run_end = on_run_end, .on_progress = on_progress, .on_path = on_path};
  transfer_options(setup, &worker);
  if (worker.wants_coverage) options->coverage = malloc(sizeof *options->coverage);
  uint64_t number = 0;
  plan_entry_t entry = {0};
  for (size_t task, unpacked = 0; pool_next_task(link, &task);) {
    do transfer_task(setup, &number, &entry);
    while (unpacked++ < task); /* Past those that other workers took. */
    number ? run_scenario(&worker, number, &entry) : list_file(&worker, entry.file);
  }
  script_close(worker.script);
  script_session_close(&worker.session);
  text_set_free(&worker.inputs_sent);
  free(options->coverage);
}

static void serve(pool_link_t *link, message_t *setup) { worker_serve(link, setup, NULL, NULL); }
const pool_role_t worker_role = {"scenarios", serve};
