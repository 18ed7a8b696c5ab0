#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "formats/escape.h"
#include "front/cli/console.h"
#include "front/cli/debug.h"
#include "front/cli/print.h"
#include "os/file.h"
#include "os/process.h"
#include "os/system.h"
#include "suite/report/folder.h"
#include "suite/report/wording.h"
#include "suite/runner/inputs.h"
#include "suite/runner/runner.h"
#include "suite/runner/watch.h"

enum { MOST_SHARDS = 10000, USUAL_STALL_SECONDS = 10 };

static char *const usual_paths[] = {"scenarios"};

typedef struct {
  const char *firmware, *filter, *shard;
  bool list, update, coverage, coverage_libraries, trace, watch;
} settings_t;

/* One pass over the suite; --watch makes many. */
typedef struct {
  console_t console;
  suite_t suite;
  coverage_t coverage;
  plan_t plan;
  reports_t reports;
  text_set_t written;
  text_set_t games; /* Without bug builds, which may be old on purpose. */
  bool can_repeat;  /* The command line made sense. */
} pass_t;

static bool read_shard(const char *text, suite_t *suite, problem_t *problem) {
  if (!text) return true;
  char *end;
  suite->shard = strtoull(text, &end, 10);
  if (*end == '/') suite->shards = strtoull(end + 1, &end, 10);
  if (!*end && !text[strspn(text, "0123456789/")] && suite->shard >= 1 &&
      suite->shard <= suite->shards && suite->shards <= MOST_SHARDS)
    return true;
  return problem_set(problem,
                     "--shard: expected I/N, such as 2/4, with I from 1 to N and N up to %d; "
                     "got '%s'",
                     MOST_SHARDS, text);
}

static int list_scenarios(const pass_t *pass) {
  int code = EXIT_PASSED;
  for (uint64_t number = 1; number <= pass->plan.count; number++) {
    if (!suite_owns(&pass->suite, number)) continue;
    scoped_result_t result = {0};
    plan_describe(&pass->plan.entries[number - 1], number, &result);
    scoped_buffer_t line = {0};
    describe_place(&line, &result.file, result.line);
    if (result.status == RESULT_CANNOT_RUN) {
      code = print_error("%s: %s", buffer_text(&line), buffer_text(&result.reason));
    } else {
      buffer_printf(&line, "  ");
      escape_buffer(&line, ESCAPE_LINE, &result.name);
      print_safely(stdout, "%s\n", buffer_text(&line));
    }
  }
  return code;
}

static void on_result(void *context, const result_t *result) {
  pass_t *pass = context;
  for (size_t i = 0; i < result->run.written.count; i++)
    text_set_add(&pass->written, buffer_text(&result->run.written.items[i]));
  for (size_t i = 0; i < result->run.attachments.count; i++)
    text_set_add(&pass->written, path_format("%s/%s", pass->reports.folder,
                                             buffer_text(&result->run.attachments.items[i]))
                                     .text);
  text_set_add(&pass->games, buffer_text(&result->run.firmware));
  console_result(&pass->console, result);
}

static void on_progress(void *pass, uint64_t done, uint64_t all) {
  console_progress(&((pass_t *)pass)->console, done, all);
}

/* Scripts and the files of the command line, which no script names. */
static void add_given_inputs(plan_t *plan, const runner_options_t *options) {
  for (size_t i = 0; i < plan->scripts.count; i++)
    text_set_add(&plan->inputs, plan->scripts.items[i].data);
  const game_options_t *game = &options->script.game;
  const char *files[] = {options->script.firmware, game->eeprom, game->flash, game->flash_save};
  for (size_t i = 0; i < COUNT_OF(files); i++)
    if (files[i]) text_set_add(&plan->inputs, files[i]);
}

static bool make_plan(pass_t *pass, const runner_options_t *options, const settings_t *settings,
                      problem_t *problem) {
  if (!read_shard(settings->shard, &pass->suite, problem)) return false;
  if (options->paths == usual_paths && !file_exists(usual_paths[0]))
    return problem_set(problem,
                       "no scenario found: there is no scenarios folder here. Name a script "
                       "or a folder, or start with 'ardujig init'.");
  pass->can_repeat = true;
  bool is_made = plan_make(&pass->plan, options, problem);
  add_given_inputs(&pass->plan, options);
  for (size_t i = 0; is_made && i < pass->plan.warnings.count; i++)
    print_safely(stderr, "warning: %s\n", pass->plan.warnings.items[i].data);
  return is_made;
}

static int run_pass(pass_t *pass, const runner_options_t *options, const settings_t *settings) {
  uint64_t began = clock_steady_us(), began_ns = clock_wall_ns();
  const char *folder = options->script.reports;
  suite_t *suite = &pass->suite;
  option_format(&suite->options, "firmware", options->script.firmware);
  game_options_format_flags(&options->script.game, &suite->options);
  console_open(&pass->console, suite, folder);
  /* The last run's reports go first, so that a run that stops early cannot pass by them. */
  bool opens_first = !settings->list && file_exists(folder);
  problem_t problem;
  if ((opens_first && !reports_open(&pass->reports, folder, REPORTS_OF_TEST, &problem)) ||
      !make_plan(pass, options, settings, &problem))
    return print_problem(&problem);
  plan_label_suite(&pass->plan, suite);
  if (settings->list) return list_scenarios(pass);

  runner_listener_t listener = {pass, on_result, on_progress};
  if ((!opens_first && !reports_open(&pass->reports, folder, REPORTS_OF_TEST, &problem)) ||
      !reports_check_room(folder, suite->has_coverage, &problem) ||
      !runner_run(&pass->plan, options, &listener, suite, &pass->coverage, &problem))
    return console_abandon(&pass->console, &problem);
  if (suite->shards) inputs_describe(&pass->plan.inputs, &pass->written, began_ns, &suite->inputs);
  suite->wall_us = clock_steady_us() - began;
  int code = console_finish(&pass->console, &pass->coverage);
  for (size_t i = 0; i < pass->games.texts.count; i++)
    print_if_stale(buffer_text(&pass->games.texts.items[i]));
  return code;
}

static bool await_change(pass_t *pass, const runner_options_t *options, uint64_t since) {
  if (interrupt_signal()) return false;
  puts("\nWatching for changes. Ctrl-C stops.\n");
  fflush(stdout);
  watch_t watch = {options->paths, options->path_count, &pass->plan.inputs.texts, &pass->written,
                   since};
  return watch_wait(&watch);
}

/* The worker listens for itself. Trying here first finds a free port, or stops before any run. */
static bool choose_debugger_port(const arguments_t *arguments, runner_options_t *options,
                                 problem_t *problem) {
  gdb_t *gdb;
  if (!debug_listen(&gdb, arguments, problem)) return false;
  if (!gdb) return true;
  options->jobs = 1;
  options->role = &debug_role;
  buffer_append(&options->role_setup, &(uint16_t){gdb_port(gdb)}, sizeof(uint16_t));
  gdb_close(gdb, EXIT_PASSED);
  return true;
}

static int test(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  runner_options_t options = {
      .paths = arguments->operand_count ? arguments->operands : usual_paths,
      .path_count = arguments->operand_count ? arguments->operand_count : 1,
      .filter = settings->filter,
      .script = {.firmware = settings->firmware,
                 .reports = arguments->reports,
                 .game = arguments->game,
                 .update = settings->update},
      .trace_all = settings->trace,
      .jobs = arguments->jobs,
      .stall_seconds =
          arguments->stall_seconds > 0 ? arguments->stall_seconds : USUAL_STALL_SECONDS,
  };
  problem_t problem;
  if (!choose_debugger_port(arguments, &options, &problem)) return print_problem(&problem);

  if (!settings->list) interrupt_catch();
  int code;
  for (bool again = true; again;) {
    uint64_t began = clock_wall_ns();
    pass_t pass = {.suite = {.has_coverage = settings->coverage || settings->coverage_libraries,
                             .covers_libraries = settings->coverage_libraries}};
    code = run_pass(&pass, &options, settings);
    reports_close(&pass.reports, &pass.plan.inputs);
    again = settings->watch && pass.can_repeat && await_change(&pass, &options, began);
    suite_free(&pass.suite);
    coverage_free(&pass.coverage);
    plan_free(&pass.plan);
    text_set_free(&pass.written);
    text_set_free(&pass.games);
  }
  buffer_free(&options.role_setup);
  return interrupt_signal() ? EXIT_AFTER_SIGNAL + interrupt_signal() : code;
}

static const option_t options[] = {
    {"filter", "TEXT", "Run only the scenarios with TEXT in their names", OPTION_TEXT, AT(filter)},
    {"firmware", "GAME", "Run every scenario on this game, and leave out bug builds", OPTION_FILE,
     AT(firmware)},
    {"list", NULL, "List the scenarios, and run none", OPTION_FLAG, AT(list)},
    {"update", NULL, "Write goldens and baselines from this run", OPTION_FLAG, AT(update)},
    {"coverage", NULL, "Report which of the game's own lines and branches ran", OPTION_FLAG,
     AT(coverage)},
    {"coverage-libraries", NULL, "The same, with the libraries and the Arduino core", OPTION_FLAG,
     AT(coverage_libraries)},
    {"trace", NULL, "Keep traces of passing scenarios too", OPTION_FLAG, AT(trace)},
    {"watch", NULL, "Run again whenever a script, game or fixture changes", OPTION_FLAG, AT(watch)},
    {"shard", "I/N", "Run only part I of N, counting from 1; see 'merge'", OPTION_TEXT, AT(shard)},
    {0},
};

const command_t test_command = {
    .name = "test",
    .operands = "[PATH...]",
    .summary = "Run the scenarios in those files or folders",
    .details =
        "The default PATH is scenarios. In a folder, every .lua file is a script, except under "
        "names that start with '_' or '.'. Open index.html in the reports folder to see why a "
        "scenario failed. The game's options, such as --eeprom, serve scenarios that do not set "
        "them.",
    .shared = SHARED_GAME | SHARED_STALL_TIMEOUT | SHARED_GDB | SHARED_REPORTS | SHARED_JOBS,
    .options = options,
    .settings_size = sizeof(settings_t),
    .run = test,
};
