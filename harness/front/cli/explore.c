/* `ardujig explore`: a search of a game with no script. */
#include <inttypes.h>

#include "front/cli/command.h"
#include "front/cli/print.h"
#include "game/explore/parallel.h"
#include "os/process.h"
#include "os/system.h"

typedef struct {
  int maximize;
  bool no_hangs, no_check;
} settings_t;

/* A terminal gets one line that changes, and a log a line for each quarter and each finding. */
static void show_progress(void *context, const parallel_search_t *search) {
  uint64_t *shown = context;
  bool is_live = terminal_columns(stderr);
  explore_tally_t tally = parallel_search_tally(search);
  uint64_t effort = search->plan.effort * search->jobs;
  uint64_t percent = tally.frames < effort ? tally.frames * 100 / effort : 100;
  uint64_t stage = (is_live ? percent : percent / 25) + search->failure_count;
  if (stage == *shown) return;
  *shown = stage;
  print_progress("%sexplored %" PRIu64 "%%: %" PRIu64 " branch directions, %zu found%s",
                 is_live ? "\r\x1B[K" : "", percent, tally.branches, search->failure_count,
                 is_live ? "" : "\n");
}

/* What was found is reported even if a worker is lost. */
static int search_and_report(parallel_search_t *search, const char *reports) {
  interrupt_catch();
  problem_t problem;
  bool has_run = parallel_search_run(search, &problem);
  if (terminal_columns(stderr)) print_progress("\r\x1B[K");
  int status = has_run ? EXIT_PASSED : print_problem(&problem);
  if (!has_run && parallel_search_tally(search).frames == 0) return status;
  scoped_buffer_t text = {0};
  bool is_reported = parallel_search_report(search, reports, &text, &problem);
  print_bytes_safely(stdout, text.data, text.size);
  if (!is_reported) status = print_problem(&problem);
  if (interrupt_signal()) return EXIT_AFTER_SIGNAL + interrupt_signal();
  return status == EXIT_PASSED && parallel_search_has_failed(search) ? EXIT_FAILED : status;
}

/* Checking is several times slower, so it gets a share. A short search is checked whole. */
static uint64_t checked_frames(uint64_t effort) {
  enum { SHARE = 8, LEAST = 4000 };
  return effort / SHARE > LEAST ? effort / SHARE : effort < LEAST ? effort : LEAST;
}

static int explore_game(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  const search_arguments_t *asked = &arguments->search;
  parallel_search_t search = {
      .game = arguments->operands[0],
      .options = arguments->game,
      .keys_path = asked->keys,
      .plan = {.result_shrinking =
                   arguments_given(arguments, "shrink") ? asked->shrink : asked->effort / 10,
               .maximize = settings->maximize == 0 ? EXPLORE_WORK : EXPLORE_STACK,
               .finds_all = true,
               .reports_hangs = !settings->no_hangs,
               .reports_warnings = true,
               .checking = settings->no_check ? 0 : checked_frames(asked->effort)},
      .jobs = asked->jobs,
      .stall_seconds = arguments->stall_seconds,
      .on_progress = show_progress,
      .context = &(uint64_t){0},
  };
  problem_t problem;
  if (settings->no_check && search.options.check) {
    problem_set(&problem, "--check and --no-check cannot go together");
    return print_problem(&problem);
  }
  search.options.check = !settings->no_check;
  int status = arguments_search_limits(arguments, &search.plan, &problem)
                   ? search_and_report(&search, arguments->reports)
                   : print_problem(&problem);
  parallel_search_free(&search);
  return status;
}

static const char *const measures[] = {"work", "stack", NULL};

static const option_t options[] = {
    {"maximize", "MEASURE", "Hunt the slowest frame, or the deepest stack (default: work)",
     OPTION_CHOICE, AT(maximize), .choices = measures},
    {"no-hangs", NULL, "Report no hangs, for a program that is meant to stop drawing", OPTION_FLAG,
     AT(no_hangs)},
    {"no-check", NULL, "Do not check the inputs that are kept for stray pointers and the like",
     OPTION_FLAG, AT(no_check)},
    {0},
};

const command_t explore_command = {
    .name = "explore",
    .operands = "GAME",
    .summary = "Search a game for bugs, hangs and its slowest frame",
    .details =
        "It needs no script and no symbols. The inputs that lead to each finding are shrunk, "
        "and written as a .keys file in the explore folder of the reports. Ctrl-C keeps "
        "what has been found.",
    .shared = SHARED_SEARCH | SHARED_GAME | SHARED_STALL_TIMEOUT | SHARED_REPORTS,
    .options = options,
    .settings_size = sizeof(settings_t),
    .run = explore_game,
};
