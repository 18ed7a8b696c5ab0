/* `ardujig run` and `ardujig profile`: a game with no script. */
#include "game/run/run.h"
#include "game/jig/saves.h"

#include "formats/golden.h"
#include "front/cli/debug.h"
#include "front/cli/print.h"
#include "game/run/capture.h"
#include "os/file.h"
#include "suite/report/folder.h"

enum { RUN_SHARED = SHARED_GAME | SHARED_GDB | SHARED_REPORTS };

typedef struct {
  run_plan_t plan;
  capture_plan_t capture;
  const char *keys, *save_eeprom, *save_flash;
  uint64_t top;
  bool json;
} settings_t;

/* `run` has all but the first. */
static const option_t options[] = {
    {"top", "N", "List this many functions and lines (default: 15)", OPTION_NUMBER, AT(top),
     .least = 1, .most = FLASH_WORDS},
    {"frames", "N", "Run for this many frames", OPTION_NUMBER, AT(plan.frames), .least = 1,
     .most = UINT32_MAX},
    {"seconds", "S", "Run for this much emulated time (default: 10, or all of --keys)",
     OPTION_DECIMAL, AT(plan.seconds), .most = 1000000},
    {"keys", "FILE", "Press the buttons that this .keys file gives", OPTION_FILE, AT(keys)},
    {"no-presses", NULL, "Press nothing to get past a screen that draws nothing", OPTION_FLAG,
     AT(plan.no_presses)},
    {"skip", "N", "Leave the first N frames out of the figures", OPTION_NUMBER, AT(plan.skip),
     .most = UINT32_MAX},
    {"fps", "RATE", "The frame rate to judge by (default: the game's own)", OPTION_DECIMAL,
     AT(plan.fps), .most = 10000},
    {"json", NULL, "Print the figures as JSON", OPTION_FLAG, AT(json)},
    {"screenshot", "FILE", "Write the last picture as a PNG", OPTION_FILE, AT(capture.screenshot)},
    {"gif", "FILE", "Write the whole run as a GIF", OPTION_FILE, AT(capture.gif)},
    {"scale", "N", "Enlarge the screenshot and the GIF N times", OPTION_NUMBER, AT(capture.scale),
     .least = 1, .most = SCREENSHOT_MOST_SCALE},
    {"planes", "N", "Blend N frames into each picture (default: 6 if greyscale, else 1)",
     OPTION_NUMBER, AT(capture.planes), .least = 1, .most = PLANES_USUAL},
    {"wav", "FILE", "Write the speaker's sound as a WAV file", OPTION_FILE, AT(capture.wav)},
    {"save-eeprom", "FILE", "Write the EEPROM's image at the end", OPTION_FILE, AT(save_eeprom)},
    {"save-flash", "FILE", "Write the FX save at the end", OPTION_FILE, AT(save_flash)},
    {0},
};

static const settings_t defaults = {.capture.scale = 1, .top = 15};

static bool write_profile(const run_t *run, const profile_t *profile, const char *folder,
                          const char *name, problem_t *problem) {
  buffer_t text = {0};
  profile_format_callgrind(profile, jig_path(run->jig), &text);
  if (!reports_save(folder, path_format("%s.callgrind", name).text, &text, problem)) return false;
  profile_format_folded(profile, &text);
  return reports_save(folder, path_format("%s.folded", name).text, &text, problem);
}

/* With no run, it only clears the last one's files away. */
static bool write_reports(const run_t *run, const arguments_t *arguments, problem_t *problem) {
  const char *folder = arguments->reports;
  bool saves_json = run && arguments_given(arguments, "reports");
  buffer_t json = {0};
  reports_t reports = {0};
  bool done = reports_open(&reports, folder, REPORTS_OF_RUN, problem) &&
              (!run || !run->is_profiled ||
               (write_profile(run, &run->whole, folder, "profile", problem) &&
                write_profile(run, &run->worst, folder, "worst-frame", problem)));
  if (done && saves_json) run_format_json(run, arguments->game.seed, &json);
  done = done && (!saves_json || reports_save(folder, "run.json", &json, problem));
  reports_close(&reports, NULL);
  return done;
}

static bool report(const run_t *run, const arguments_t *arguments, const settings_t *settings,
                   problem_t *problem) {
  scoped_buffer_t text = {0}, json = {0};
  if (settings->json) {
    run_format_json(run, arguments->game.seed, &json);
    fputs(buffer_text(&json), stdout);
  } else {
    run_format_text(run, settings->top, &text);
    if (run->is_profiled)
      buffer_printf(&text, "\nwrote profile and worst-frame, as .callgrind and .folded, in %s\n",
                    arguments->reports);
    print_bytes_safely(stdout, text.data, text.size);
  }
  if (run->failed) print_safely(stderr, "\nFAIL  %s\n", buffer_text(&run->failure));
  return (!text.failed && !json.failed) || problem_out_of_memory(problem);
}

static bool play(run_t *run, gdb_t *gdb, const settings_t *settings, problem_t *problem) {
  run->plan.driver = (run_driver_t){gdb_run_frame_or_cycle, gdb_run_ms, gdb};
  capture_t capture;
  bool done =
      (capture_open(&capture, run->jig, &settings->capture) || problem_out_of_memory(problem)) &&
      (!gdb || debug_await(gdb, run->jig, (heartbeat_t){0}, problem));
  if (done) run_play(run);
  done = done &&
         (!settings->save_eeprom || jig_save_eeprom(run->jig, settings->save_eeprom, problem)) &&
         (!settings->save_flash || jig_save_flash(run->jig, settings->save_flash, problem)) &&
         capture_save(&capture, problem);
  capture_close(&capture);
  return done;
}

static int run_game(const arguments_t *arguments, const settings_t *settings, bool is_profiled) {
  if (settings->plan.frames && settings->plan.seconds > 0)
    return print_error("give --frames or --seconds, not both");
  if (!settings->capture.screenshot && !settings->capture.gif &&
      (arguments_given(arguments, "scale") || arguments_given(arguments, "planes")))
    print_safely(stderr,
                 "warning: --scale and --planes do nothing without --screenshot or --gif\n");
  problem_t problem;
  bool has_reports = is_profiled || arguments_given(arguments, "reports");
  if (has_reports && file_exists(arguments->reports) && !write_reports(NULL, arguments, &problem))
    return print_problem(&problem);
  gdb_t *gdb = NULL;
  scoped_keys_t keys = {0};
  run_t run = {jig_open(arguments->operands[0], &arguments->game, &problem),
               .plan = settings->plan};
  if (settings->keys) run.plan.keys = &keys;
  bool done = run.jig && debug_listen(&gdb, arguments, &problem) &&
              (!settings->keys || keys_load(&keys, settings->keys, &problem)) &&
              play(&run, gdb, settings, &problem) &&
              (!is_profiled || run_profile(&run) || problem_out_of_memory(&problem)) &&
              (!has_reports || write_reports(&run, arguments, &problem)) &&
              report(&run, arguments, settings, &problem);
  int status = !done ? print_problem(&problem) : run.failed ? EXIT_FAILED : EXIT_PASSED;
  gdb_close(gdb, status);
  run_free(&run);
  jig_close(run.jig);
  return status;
}

static int run_plain(const arguments_t *arguments, const void *settings) {
  return run_game(arguments, settings, false);
}

static int run_profiled(const arguments_t *arguments, const void *settings) {
  return run_game(arguments, settings, true);
}

const command_t run_command = {
    .name = "run",
    .operands = "GAME",
    .summary = "Run a game with no script and print its frame times",
    .details = "Without --frames or --keys, buttons are tapped in turn whenever the game has drawn "
               "nothing for a second. With --reports, the figures also go to run.json there.",
    .shared = RUN_SHARED,
    .options = options + 1,
    .settings_size = sizeof defaults,
    .defaults = &defaults,
    .run = run_plain,
};

const command_t profile_command = {
    .name = "profile",
    .operands = "GAME",
    .summary = "Show where a game's cycles go, by function and line",
    .details = "It runs the game as 'ardujig run' does. The profiles of the whole run and of the "
               "worst frame also go to the reports folder, as callgrind and folded-stack files.",
    .shared = RUN_SHARED,
    .options = options,
    .settings_size = sizeof defaults,
    .defaults = &defaults,
    .run = run_profiled,
};
