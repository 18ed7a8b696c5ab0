#include "suite/runner/worker.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "suite/result/record.h"
#include "suite/trace/trace.h"

static void send_text(worker_t *worker, reply_t kind, const char *text) {
  pool_send(worker->link, kind, &(buffer_t){.data = (char *)text, .size = strlen(text)});
}

/* ---- The script's hooks ---- */

static void on_path(void *context, const char *path) {
  worker_t *worker = context;
  size_t known = worker->inputs_sent.count;
  if (!paths_add(&worker->inputs_sent, path) || worker->inputs_sent.count > known)
    send_text(worker, REPLY_INPUT, path);
}

static void on_progress(void *context) { pool_beat(((worker_t *)context)->link); }

static bool on_replayed_frame(void *context, const probe_frame_t *frame) {
  (void)frame;
  on_progress(context);
  return true;
}

static probe_coverage_t *coverage_for(void *context, jig_t *jig) {
  (void)jig;
  worker_t *worker = context;
  return memset(worker->counts, 0, sizeof *worker->counts);
}

static void send_coverage(worker_t *worker, jig_t *jig) {
  char folder[PATH_MAX];
  coverage_t coverage = {0};
  buffer_t lcov = {.failed = !jig_symbols(jig)};
  if (!lcov.failed)
    coverage_add_run(&coverage, worker->counts, jig_image(jig), jig_symbols(jig),
                     getcwd(folder, sizeof folder));
  coverage_format_lcov(&coverage, &lcov);
  pool_send(worker->link, REPLY_COVERAGE, &lcov);
  buffer_free(&lcov);
  coverage_free(&coverage);
}

static void attach_trace(worker_t *worker, const script_run_t *run, bool failed) {
  char name[64];
  snprintf(name, sizeof name, run->is_bug_build ? "traces/%" PRIu64 "-bug%zu" : "traces/%" PRIu64,
           worker->scenario->number, worker->bug_builds_run);
  trace_request_t request = {
      .run = run,
      .scenario = worker->scenario,
      .folder = worker->options->script.reports,
      .name = name,
      .with_gif = worker->options->trace_all || (failed && !run->is_bug_build),
      .with_profile = worker->options->trace_all || run->record->status == RESULT_FAILED,
      .pulse = &(jig_observer_t){.on_frame = on_replayed_frame, .context = worker},
  };
  problem_t problem;
  buffer_t *warning =
      trace_save(&request, &problem) ? NULL : result_add_text(&run->record->warnings);
  if (warning) buffer_printf(warning, "no trace was kept: %s", problem.message);
}

static void on_run_end(void *context, const script_run_t *run) {
  worker_t *worker = context;
  result_run_t *record = run->record;
  bool failed = record->status != RESULT_PASSED;
  worker->bug_builds_run += run->is_bug_build;
  if (worker->wants_coverage && !run->is_bug_build) send_coverage(worker, run->jig);

  if (failed && (record->screen = calloc(1, sizeof *record->screen)))
    jig_screen(run->jig, record->screen);
  /* The viewer shows the good build beside a bug build, so that one is traced too. */
  if (failed || run->is_bug_build || run->catch_count || worker->options->trace_all)
    attach_trace(worker, run, failed);
  if (failed && !run->is_bug_build && worker->options->on_failure)
    worker->options->on_failure(worker->options->failure_context, worker->scenario, run,
                                on_progress, worker);
}

/* ---- Tasks ---- */

static bool open_session(worker_t *worker) {
  if (worker->wants_coverage && !worker->counts) worker->counts = malloc(sizeof *worker->counts);
  if (worker->wants_coverage && !worker->counts) return false;
  script_options_t options = worker->options->script;
  options.context = worker;
  options.coverage_for = worker->wants_coverage ? coverage_for : NULL;
  options.on_run_end = on_run_end;
  options.on_progress = on_progress;
  options.on_path = on_path;
  worker->session = script_session_open(&options);
  return worker->session != NULL;
}

static bool open_script(worker_t *worker, size_t file, problem_t *problem) {
  if (worker->script && worker->file == file) return true;
  if (!worker->session && !open_session(worker)) return problem_out_of_memory(problem);
  if (worker->script) script_close(worker->script);
  worker->file = file;
  worker->script = script_open(worker->session, worker->plan->scripts.items[file], problem);
  return worker->script != NULL;
}

void worker_list(worker_t *worker, size_t file, pool_link_t *link) {
  worker->link = link;
  problem_t problem;
  if (!open_script(worker, file, &problem)) {
    send_text(worker, REPLY_PROBLEM, problem.message);
    return;
  }
  buffer_t names = {0};
  for (size_t i = 0; i < script_count(worker->script); i++) {
    script_entry_t entry = script_entry(worker->script, i);
    buffer_append(&names, &entry.line, sizeof entry.line);
    buffer_append(&names, entry.name, strlen(entry.name) + 1);
  }
  pool_send(link, REPLY_NAMES, &names);
  buffer_free(&names);
}

static bool reach_scenario(worker_t *worker, const plan_entry_t *entry, problem_t *problem) {
  if (!open_script(worker, entry->file, problem)) return false;
  return (entry->index < script_count(worker->script) &&
          strcmp(script_entry(worker->script, entry->index).name, entry->name) == 0) ||
         problem_set(problem, "the script changed while the suite was running");
}

/* Paths inside the reports folder become relative to it, so that the folder can be moved. */
static void sort_out_attachments(result_run_t *run, const char *folder) {
  size_t length = strlen(folder), kept = 0;
  while (length > 0 && folder[length - 1] == '/') length--;
  for (size_t i = 0; i < run->written.count; i++) {
    buffer_t path = run->written.items[i];
    const char *text = buffer_text(&path);
    bool inside = strncmp(text, folder, length) == 0 && text[length] == '/';
    buffer_t *attachment = inside ? result_add_text(&run->attachments) : NULL;
    if (attachment) {
      buffer_printf(attachment, "%s", text + length + strspn(text + length, "/"));
      buffer_free(&path);
    } else {
      run->written.items[kept++] = path;
    }
  }
  run->written.count = kept;
}

void worker_run(worker_t *worker, uint64_t number, pool_link_t *link) {
  uint64_t began = pool_now_us();
  const plan_entry_t *entry = &worker->plan->entries[number - 1];
  result_t result = {0};
  plan_describe(worker->plan, number, &result);
  worker->link = link;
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
  sort_out_attachments(&result.run, worker->options->script.reports);
  for (size_t i = 0; i < result.catch_count; i++)
    sort_out_attachments(&result.catches[i], worker->options->script.reports);
  result.wall_us = pool_now_us() - began;

  buffer_t line = {0};
  record_write(&result, &line);
  pool_send(link, REPLY_RESULT, &line);
  buffer_free(&line);
  result_free(&result);
  worker->scenario = NULL;
}

void worker_close(worker_t *worker) {
  if (worker->script) script_close(worker->script);
  if (worker->session) script_session_close(worker->session);
  paths_free(&worker->inputs_sent);
  free(worker->counts);
}
