/* `ardujig explore`: a search of a game with no script. */
#include "game/explore/parallel.h"

#include <stdlib.h>
#include <string.h>

#include "front/cli/print.h"
#include "os/interrupt.h"

enum { USUAL_DEPTH = 10000 };

static bool play_first_keys(const survey_t *survey, jig_t *jig, problem_t *problem) {
  if (jig_play(jig, &survey->first_keys)) return true;
  buffer_t text = {0};
  jig_describe_failure(jig, &text);
  problem_set(problem, "%s: the game fails before the search can begin: %s",
              survey->settings->game.keys, buffer_text(&text));
  buffer_free(&text);
  return false;
}

jig_t *survey_open_game(const survey_t *survey, uint64_t seed, problem_t *problem) {
  arguments_t arguments = *survey->arguments;
  arguments.seed = seed;
  run_t *run = calloc(1, sizeof *run);
  if (!run) {
    problem_out_of_memory(problem);
    return NULL;
  }
  run->settings = &survey->settings->game;
  bool is_ready = run_start(run, &arguments, problem) && play_first_keys(survey, run->jig, problem);
  jig_t *jig = run->jig;
  free(run);
  if (!is_ready) jig_close(jig);
  return is_ready ? jig : NULL;
}

static bool read_buttons(const char *list, uint8_t *buttons, problem_t *problem) {
  *buttons = list ? 0 : ALL_BUTTONS;
  for (const char *name = list; name && *(name += strspn(name, ",+ "));) {
    char word[32];
    size_t size = strcspn(name, ",+ ");
    snprintf(word, sizeof word, "%.*s", (int)size, name);
    int button = keys_button_named(word, problem);
    if (button < 0) return problem_prefix(problem, "--buttons: ");
    *buttons |= (uint8_t)(1U << button);
    name += size;
  }
  return *buttons || problem_set(problem, "--buttons: expected a list such as left,right,a");
}

static bool prepare(survey_t *survey, problem_t *problem) {
  const arguments_t *arguments = survey->arguments;
  const explore_settings_t *settings = survey->settings;
  survey->plan = (explore_plan_t){
      .seed = arguments->seed,
      .depth = (uint32_t)settings->depth,
      .effort = settings->effort,
      .failure_shrinking = settings->shrink,
      .result_shrinking =
          arguments_given(arguments, "shrink") ? settings->shrink : settings->effort / 10,
      .maximize = settings->maximize == 0 ? EXPLORE_WORK : EXPLORE_STACK,
      .is_survey = true,
      .reports_hangs = !settings->no_hangs,
  };
  if (!read_buttons(settings->buttons, &survey->plan.buttons, problem)) return false;
  if (settings->game.keys && !keys_load(&survey->first_keys, settings->game.keys, problem))
    return false;
  survey->search_count = settings->jobs;
  survey->tallies = calloc(survey->search_count, sizeof *survey->tallies);
  return survey->tallies || problem_out_of_memory(problem);
}

static int compare_failures(const void *first, const void *second) {
  const finding_t *a = &((const seeded_finding_t *)first)->finding;
  const finding_t *b = &((const seeded_finding_t *)second)->finding;
  if (a->frames != b->frames) return a->frames < b->frames ? -1 : 1;
  return (a->mark > b->mark) - (a->mark < b->mark);
}

/* What was found is reported even if a worker is lost. */
static int search_and_report(survey_t *survey) {
  const volatile sig_atomic_t *interrupted = interrupt_flag();
  interrupt_catch();
  problem_t problem;
  int status = EXIT_PASSED;
  if (!survey_search(survey, interrupted, &problem)) status = print_problem(&problem);
  if (status == EXIT_CANNOT_RUN && survey_tally(survey).frames == 0) return status;

  qsort(survey->failures, survey->failure_count, sizeof *survey->failures, compare_failures);
  if (!survey_report(survey, *interrupted, &problem)) status = print_problem(&problem);
  if (*interrupted) return EXIT_AFTER_SIGNAL + *interrupted;
  return status == EXIT_PASSED && survey->failure_count > 0 ? EXIT_FAILED : status;
}

static int explore_game(const arguments_t *arguments, const void *settings) {
  survey_t survey = {.arguments = arguments, .settings = settings};
  problem_t problem;
  int status = prepare(&survey, &problem) ? search_and_report(&survey) : print_problem(&problem);
  for (size_t i = 0; i < survey.failure_count; i++) keys_free(&survey.failures[i].finding.keys);
  keys_free(&survey.maximum.finding.keys);
  keys_free(&survey.first_keys);
  free(survey.tallies);
  return status;
}

#define SETTING(name) .offset = offsetof(explore_settings_t, name)

static const char *const measures[] = {"work", "stack", NULL};

static const option_t options[] = {
    {"effort", "N", "Emulate this many frames in each search (default: 200000)", OPTION_NUMBER,
     SETTING(effort), .least = 1, .most = UINT32_MAX},
    {"depth", "N", "Make no sequence of inputs longer than N frames (default: 10000)",
     OPTION_NUMBER, SETTING(depth), .least = 1, .most = EXPLORE_MOST_DEPTH},
    {"shrink", "N", "Spend up to N more frames on shrinking each finding (default: 100000)",
     OPTION_NUMBER, SETTING(shrink), .most = UINT32_MAX},
    {"buttons", "LIST", "Press only these buttons, as in left,right,a", OPTION_TEXT,
     SETTING(buttons)},
    {"maximize", "MEASURE", "Hunt the slowest frame, or the deepest stack (default: work)",
     OPTION_CHOICE, SETTING(maximize), .choices = measures},
    {"no-hangs", NULL, "Report no hangs, for a program that is meant to stop drawing", OPTION_FLAG,
     SETTING(no_hangs)},
    {"jobs", "N", "Search with N seeds side by side, from --seed up (default: 1)", OPTION_NUMBER,
     SETTING(jobs), .least = 1, .most = 256},
    {"keys", "FILE", "Play this .keys file first, and search from its end", OPTION_FILE,
     SETTING(game.keys)},
    {"eeprom", "FILE", "Start with this EEPROM image, a byte to fill it with, or 'random'",
     OPTION_FILE, SETTING(game.eeprom)},
    {"flash", "FILE", "Put this game data in the FX flash", OPTION_FILE, SETTING(game.flash)},
    {"flash-save", "FILE", "Put this save data in the FX flash", OPTION_FILE,
     SETTING(game.flash_save)},
    {0},
};

const command_t explore_command = {
    .name = "explore",
    .operands = "GAME",
    .summary = "Search a game's inputs for faults, hangs and its slowest frame",
    .details =
        "It needs no script and no symbols. The inputs that lead to each finding are shrunk, "
        "and written as a .keys file in the explore folder of the reports. Ctrl-C keeps "
        "what has been found.",
    .least_operands = 1,
    .most_operands = 1,
    .shared = SHARED_SEED | SHARED_ALLOW | SHARED_ENGINE | SHARED_REPORTS,
    .options = options,
    .settings_size = sizeof(explore_settings_t),
    .defaults = &(const explore_settings_t){.effort = EXPLORE_USUAL_EFFORT,
                                            .depth = USUAL_DEPTH,
                                            .shrink = EXPLORE_USUAL_SHRINKING,
                                            .jobs = 1},
    .run = explore_game,
};
