/* `ardujig diff`: compares two builds of a game, with no script. */
#include <inttypes.h>
#include <stdlib.h>

#include "front/cli/command.h"
#include "front/cli/console.h"
#include "front/cli/print.h"
#include "game/compare/parallel.h"
#include "os/process.h"
#include "os/system.h"
#include "suite/report/comparison.h"

typedef struct {
  uint32_t ignore;
  double max_slowdown;
} settings_t;

typedef struct {
  uint64_t effort, shown;
} progress_t;

/* A terminal gets one line that changes, and a log a line for each quarter. */
static void show_progress(void *context, uint64_t frames) {
  progress_t *progress = context;
  bool is_live = terminal_columns(stderr);
  uint64_t percent = frames < progress->effort ? frames * 100 / progress->effort : 100;
  uint64_t stage = is_live ? percent : percent / 25;
  if (stage == progress->shown) return;
  progress->shown = stage;
  print_progress(is_live ? "\r\x1B[Kcompared %" PRIu64 "%%" : "compared %" PRIu64 "%%\n", percent);
}

static bool is_too_slow(const verdict_t *verdict, double most_percent) {
  const cost_row_t *totals = verdict->cost.totals;
  return most_percent > 0 && !verdict_has_parted(verdict) &&
         (cost_percent(&totals[COST_MEAN_WORK]) > most_percent ||
          cost_percent(&totals[COST_WORST_WORK]) > most_percent);
}

static int report_verdict(const comparison_report_t *report, const char *reports) {
  scoped_buffer_t text = {0}, annotation = {0}, summary = {0};
  problem_t problem;
  bool is_written = comparison_report_write(report, reports, &text, &problem);
  print_bytes_safely(stdout, text.data, text.size);
  if (console_is_in_github()) comparison_report_annotation(report, &annotation);
  fputs(buffer_text(&annotation), stdout);
  comparison_report_summary(report, &summary);
  if (!is_written || !console_add_job_summary(&summary, &problem)) return print_problem(&problem);
  if (report->verdict->kind == VERDICT_UNSURE) return EXIT_CANNOT_RUN;
  return comparison_report_has_failed(report) ? EXIT_FAILED : EXIT_PASSED;
}

/* An interrupted search says nothing of sameness, but a difference that it found stands. */
static int compare_and_report(parallel_comparison_t *parallel, const settings_t *settings,
                              const arguments_t *arguments) {
  interrupt_catch();
  problem_t problem;
  bool has_run = parallel_comparison_run(parallel, &problem);
  if (terminal_columns(stderr)) print_progress("\r\x1B[K");
  if (!has_run) return print_problem(&problem);
  const comparison_outcome_t *outcome = &parallel->outcome;
  verdict_t verdict = {0};
  int status = EXIT_PASSED;
  if (interrupt_signal() && !outcome->has_parted)
    print_error("interrupted after %" PRIu64 " frames", parallel->frames);
  else if (verdict_reach(&parallel->comparison, outcome, (heartbeat_t){0}, &verdict, &problem))
    status = report_verdict(&(comparison_report_t){&parallel->comparison, outcome->seed, &verdict,
                                                   arguments->search.keys,
                                                   is_too_slow(&verdict, settings->max_slowdown)},
                            arguments->reports);
  else
    status = print_problem(&problem);
  verdict_free(&verdict);
  return interrupt_signal() ? EXIT_AFTER_SIGNAL + interrupt_signal() : status;
}

static int compare_builds(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  const search_arguments_t *asked = &arguments->search;
  parallel_comparison_t parallel = {
      .comparison = {.games = {arguments->operands[OLD], arguments->operands[NEW]},
                     .options = arguments->game,
                     .ignored = settings->ignore},
      .jobs = asked->jobs,
      .stall_seconds = arguments->stall_seconds,
      .on_progress = show_progress,
      .context = &(progress_t){.effort = asked->effort * asked->jobs}};
  comparison_t *comparison = &parallel.comparison;
  problem_t problem;
  bool is_ready = arguments_search_limits(arguments, &comparison->plan, &problem) &&
                  (!asked->keys || keys_load(&comparison->first_keys, asked->keys, &problem));
  int status =
      is_ready ? compare_and_report(&parallel, settings, arguments) : print_problem(&problem);
  comparison_outcome_free(&parallel.outcome);
  keys_free(&comparison->first_keys);
  return status;
}

static const option_t options[] = {
    {"ignore", "PART", "Do not compare the picture, sound, saves, led or pace; may be repeated",
     OPTION_SET, AT(ignore), .choices = part_names, .noun = "part"},
    {"max-slowdown", "PERCENT", "Also fail if the mean or the worst work grows by more than this",
     OPTION_DECIMAL, AT(max_slowdown), .most = 1000000},
    {0},
};

const command_t diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Find where two builds differ, and compare their cost",
    .details = "Both builds get the same inputs, on the steady clock, so that speed alone is no "
               "difference. It exits with 1 if their pictures, sound or saves part, and writes the "
               "inputs, the pictures and a page in the diff folder of the reports.",
    .shared = SHARED_SEARCH | SHARED_GAME | SHARED_STALL_TIMEOUT | SHARED_REPORTS,
    .options = options,
    .settings_size = sizeof(settings_t),
    .run = compare_builds,
};
