/* `ardujig physics`: the feel and the flaws of a game with no script. */
#include <stdlib.h>

#include "front/cli/command.h"
#include "front/cli/print.h"
#include "game/physics/study.h"

typedef struct {
  study_plan_t plan;
  bool json;
} settings_t;

static int report(const study_t *study, bool is_json) {
  scoped_buffer_t text = {0};
  (is_json ? study_format_json : study_format_text)(study, &text);
  if (text.failed) return print_error("out of memory");
  if (is_json)
    fputs(buffer_text(&text), stdout);
  else
    print_bytes_safely(stdout, text.data, text.size);
  if (!study->body.has_y)
    return print_error("%s: could not tell the hero's y, so nothing was checked; name it with --y",
                       study->plan->game);
  return study->finding_count ? EXIT_FAILED : EXIT_PASSED;
}

static int study_game(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  study_plan_t plan = settings->plan;
  plan.game = arguments->operands[0];
  plan.options = arguments->game;
  plan.reports = arguments->reports;
  study_t *study = calloc(1, sizeof *study);
  if (!study) return print_error("out of memory");
  problem_t problem;
  int status =
      study_make(study, &plan, &problem) ? report(study, settings->json) : print_problem(&problem);
  study_free(study);
  free(study);
  return status;
}

static const option_t options[] = {
    {"keys", "FILE", "Play this .keys file first, to get past the title", OPTION_FILE,
     AT(plan.keys_path)},
    {"x", "PLACE", "The hero's x: a variable such as hero.x, or an address such as 0x27B:u8",
     OPTION_TEXT, AT(plan.x)},
    {"y", "PLACE", "The same for his y", OPTION_TEXT, AT(plan.y)},
    {"units", "N", "How many of x and y make a pixel (default: as the screen shows)",
     OPTION_DECIMAL, AT(plan.units), .most = 1 << 24},
    {"effort", "N",
     "Emulate this many frames in the search (default: 60000; 12000 if the game never sleeps)",
     OPTION_NUMBER, AT(plan.effort), .least = 1, .most = UINT32_MAX},
    {"json", NULL, "Print the figures and findings as JSON", OPTION_FLAG, AT(json)},
    {0},
};

const command_t physics_command = {
    .name = "physics",
    .operands = "GAME",
    .summary = "Measure the hero's run and jump, and find snags and pops",
    .details =
        "It needs no script and no symbols. It taps its way into play, and finds the hero's x "
        "and y by experiment. A page of charts, and the inputs and picture of each finding, "
        "go in the physics folder of the reports.",
    .shared = SHARED_GAME | SHARED_REPORTS,
    .options = options,
    .settings_size = sizeof(settings_t),
    .run = study_game,
};
