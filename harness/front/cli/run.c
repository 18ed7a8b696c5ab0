/* `ardujig run` and `ardujig profile`: a game with no script. */
#include <stdlib.h>

#include "formats/screenshot.h"
#include "front/cli/debug.h"
#include "front/cli/print.h"
#include "game/measure/replay_profile.h"
#include "game/run/run.h"
#include "os/file.h"

enum { RUN_SHARED = SHARED_SEED | SHARED_ALLOW | SHARED_ENGINE | SHARED_GDB | SHARED_REPORTS };

#define SETTING(name) .offset = offsetof(run_settings_t, name)

/* `run` has all but the first. */
static const option_t options[] = {
    {"top", "N", "List this many functions and lines (default: 15)", OPTION_NUMBER, SETTING(top),
     .least = 1, .most = FLASH_WORDS},
    {"frames", "N", "Run for this many frames", OPTION_NUMBER, SETTING(frames), .least = 1,
     .most = UINT32_MAX},
    {"seconds", "S", "Run for this much emulated time (default: 10, or all of --keys)",
     OPTION_DECIMAL, SETTING(seconds), .most = 1000000},
    {"keys", "FILE", "Press the buttons that this .keys file gives", OPTION_FILE, SETTING(keys)},
    {"no-presses", NULL, "Press nothing to get past a screen that draws nothing", OPTION_FLAG,
     SETTING(no_presses)},
    {"skip", "N", "Leave the first N frames out of the figures", OPTION_NUMBER, SETTING(skip),
     .most = UINT32_MAX},
    {"fps", "RATE", "The frame rate to judge by (default: the game's own)", OPTION_DECIMAL,
     SETTING(fps), .most = 10000},
    {"json", NULL, "Print the figures as JSON", OPTION_FLAG, SETTING(json)},
    {"screenshot", "FILE", "Write the last picture as a PNG", OPTION_FILE, SETTING(screenshot)},
    {"gif", "FILE", "Write the whole run as a GIF", OPTION_FILE, SETTING(gif)},
    {"scale", "N", "Enlarge the screenshot and the GIF N times", OPTION_NUMBER, SETTING(scale),
     .least = 1, .most = SCREENSHOT_MOST_SCALE},
    {"planes", "N", "Blend N frames into each picture (default: 6 if greyscale, else 1)",
     OPTION_NUMBER, SETTING(planes), .least = 1, .most = RUN_MOST_PLANES},
    {"wav", "FILE", "Write the speaker's sound as a WAV file", OPTION_FILE, SETTING(wav)},
    {"eeprom", "FILE", "Start with this EEPROM image, a byte to fill it with, or 'random'",
     OPTION_FILE, SETTING(eeprom)},
    {"save-eeprom", "FILE", "Write the EEPROM's image at the end", OPTION_FILE,
     SETTING(save_eeprom)},
    {"flash", "FILE", "Put this game data in the FX flash", OPTION_FILE, SETTING(flash)},
    {"flash-save", "FILE", "Put this save data in the FX flash", OPTION_FILE, SETTING(flash_save)},
    {"work-while", "VARIABLE", "Count as work the time when this variable or address is not 0",
     OPTION_TEXT, SETTING(work_while)},
    {"frame-end", "FUNCTION", "End a frame when this function or address returns", OPTION_TEXT,
     SETTING(frame_end)},
    {0},
};

static const run_settings_t defaults = {.scale = 1, .top = 15};

/* Frees the contents. */
static bool write_report(const char *folder, const char *name, const char *extension,
                         buffer_t *contents, problem_t *problem) {
  buffer_t path = {0};
  buffer_printf(&path, "%s/%s.%s", folder, name, extension);
  bool written = path.failed ? problem_out_of_memory(problem)
                             : file_write_buffer(path.data, contents, problem);
  buffer_free(&path);
  buffer_free(contents);
  return written;
}

static bool write_profile(const run_t *run, const profile_t *profile, const char *folder,
                          const char *name, problem_t *problem) {
  buffer_t text = {0};
  profile_format_callgrind(profile, jig_path(run->jig), &text);
  if (!write_report(folder, name, "callgrind", &text, problem)) return false;
  profile_format_folded(profile, &text);
  return write_report(folder, name, "folded", &text, problem);
}

static bool make_profiles(run_t *run, const char *folder, problem_t *problem) {
  if (!jig_profile_run(run->jig, run->profile_from, run->stats.worst.number, &run->whole,
                       &run->worst))
    return problem_out_of_memory(problem);
  return write_profile(run, &run->whole, folder, "profile", problem) &&
         write_profile(run, &run->worst, folder, "worst-frame", problem);
}

static bool print_figures(const run_t *run, const char *folder, problem_t *problem) {
  buffer_t text = {0};
  if (run->settings->json) {
    run_format_json(run, &text);
    fputs(buffer_text(&text), stdout);
  } else {
    run_format_text(run, &text);
    if (run->is_profiled)
      buffer_printf(&text, "\nwrote profile and worst-frame, as .callgrind and .folded, in %s\n",
                    folder);
    print_bytes_safely(stdout, text.data, text.size);
  }
  bool whole = !text.failed;
  buffer_free(&text);
  fflush(stdout);
  if (run->failed) print_safely(stderr, "\nFAIL  %s\n", buffer_text(&run->failure));
  return whole || problem_out_of_memory(problem);
}

static bool report(run_t *run, const arguments_t *arguments, problem_t *problem) {
  if (run->is_profiled && !make_profiles(run, arguments->reports, problem)) return false;
  if (!print_figures(run, arguments->reports, problem)) return false;
  if (!arguments_given(arguments, "reports")) return true;
  buffer_t json = {0};
  run_format_json(run, &json);
  return write_report(arguments->reports, "run", "json", &json, problem);
}

static int run_game(const arguments_t *arguments, const run_settings_t *settings,
                    bool is_profiled) {
  if (settings->frames && settings->seconds > 0)
    return print_error("give --frames or --seconds, not both");
  run_t *run = calloc(1, sizeof *run);
  if (!run) return print_error("out of memory");
  run->settings = settings;
  run->is_profiled = is_profiled;

  problem_t problem;
  int status = EXIT_CANNOT_RUN;
  if (run_start(run, arguments, &problem) && debug_listen(&run->gdb, arguments, &problem) &&
      run_play(run, &problem) && report(run, arguments, &problem))
    status = run->failed ? EXIT_FAILED : EXIT_PASSED;
  else
    print_problem(&problem);

  gdb_close(run->gdb, status);
  profile_free(&run->whole);
  profile_free(&run->worst);
  buffer_free(&run->failure);
  if (run->jig) jig_close(run->jig);
  free(run);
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
    .least_operands = 1,
    .most_operands = 1,
    .shared = RUN_SHARED,
    .options = options + 1,
    .settings_size = sizeof defaults,
    .defaults = &defaults,
    .run = run_plain,
};

const command_t profile_command = {
    .name = "profile",
    .operands = "GAME",
    .summary = "Run a game and show where the cycles went, by function and line",
    .details = "It runs the game as 'ardujig run' does. The profiles of the whole run and of the "
               "worst frame also go to the reports folder, as callgrind and folded-stack files.",
    .least_operands = 1,
    .most_operands = 1,
    .shared = RUN_SHARED,
    .options = options,
    .settings_size = sizeof defaults,
    .defaults = &defaults,
    .run = run_profiled,
};
