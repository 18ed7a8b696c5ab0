/* `ardujig play`: a game in a window. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "front/cli/print.h"
#include "front/play/player.h"
#include "game/run/run.h"
#include "os/file.h"
#include "os/pool.h"
#include "suite/report/wording.h"

/* So that little is lost if the display or the terminal goes away. */
enum { CYCLES_BETWEEN_SAVES = 5 * CYCLES_PER_SECOND };

typedef struct {
  run_settings_t game;
  const char *record;
  bool paused, mute;
} settings_t;

typedef struct {
  run_t run;
  window_t *window;
  player_t player;
  panel_t panel;
} sitting_t;

static uint64_t wall_cycles(void) { return pool_now_us() * (CYCLES_PER_SECOND / 1000000); }

static void tell_failure(jig_t *jig) {
  buffer_t text = {0};
  jig_describe_failure(jig, &text);
  print_safely(stderr, "FAIL  %s: %s\nframe %" PRIu64 ", cycle %" PRIu64 "; rewind to play on\n",
               jig_path(jig), buffer_text(&text), jig_frame(jig), jig_cycle(jig));
  buffer_free(&text);
}

static bool save_recording(const jig_t *jig, const char *path, problem_t *problem) {
  keys_t keys = {0};
  bool saved = jig_inputs(jig, &keys, &(bool){0}) ? keys_save(&keys, path, problem)
                                                  : problem_out_of_memory(problem);
  keys_free(&keys);
  return saved;
}

static void play_until_quit(sitting_t *sitting, const char *record) {
  player_t *player = &sitting->player;
  const deck_t *deck = player->deck;
  bool has_told = false;
  uint64_t saved_at = wall_cycles();
  for (wishes_t wishes = {0}; !wishes.quit && !deck->is_out_of_memory;) {
    player_update(player, &wishes, wall_cycles());
    window_sound(sitting->window, player->samples, player->sample_count);
    panel_draw(&sitting->panel, player->deck, player->motion);
    window_show(sitting->window, &sitting->panel);
    if (deck->has_failed && !has_told) tell_failure(deck->jig);
    has_told = deck->has_failed;

    uint64_t now = wall_cycles(), wait = player->due > now ? player->due - now : 0;
    if (record && now - saved_at > CYCLES_BETWEEN_SAVES) {
      save_recording(deck->jig, record, &(problem_t){0}); /* The last save reports any problem. */
      saved_at = now;
    }
    wishes = window_listen(sitting->window, (int)((wait + CYCLES_PER_MS - 1) / CYCLES_PER_MS));
  }
}

static void add_option(buffer_t *command, const char *name, const char *value) {
  if (!value) return;
  buffer_printf(command, "%s", name);
  describe_shell_word(command, value, strlen(value));
}

/* A recording holds the buttons alone, so the rest of the setting must be given again. */
static void tell_how_to_replay(const jig_t *jig, const arguments_t *arguments,
                               const settings_t *settings) {
  buffer_t command = {0};
  add_option(&command, "ardujig run", jig_path(jig));
  add_option(&command, " --keys", settings->record);
  add_option(&command, " --eeprom", settings->game.eeprom);
  add_option(&command, " --flash", settings->game.flash);
  add_option(&command, " --flash-save", settings->game.flash_save);
  add_option(&command, " --frame-end", settings->game.frame_end);
  if (arguments->seed) buffer_printf(&command, " --seed %" PRIu64, arguments->seed);
  for (fault_kind_t kind = 0; kind < FAULT_KIND_COUNT; kind++)
    if (arguments->allowed >> kind & 1) add_option(&command, " --allow", fault_name(kind));
  print_safely(stdout, "recorded %" PRIu64 " frames, to cycle %" PRIu64 "\nagain: %s\n",
               jig_frame(jig), jig_cycle(jig), buffer_text(&command));
  buffer_free(&command);
}

static bool begin(sitting_t *sitting, const arguments_t *arguments, const settings_t *settings,
                  problem_t *problem) {
  keys_t keys = {0};
  sitting->run.settings = &settings->game;
  if (!run_start(&sitting->run, arguments, problem)) return false;
  deck_t *deck = sitting->player.deck = deck_open(sitting->run.jig);
  if (!deck) return problem_out_of_memory(problem);
  if (settings->game.keys && !keys_load(&keys, settings->game.keys, problem)) return false;
  deck_play(deck, &keys);
  keys_free(&keys);

  sitting->player.is_paused = settings->paused || settings->game.keys;
  sitting->player.is_muted = settings->mute;
  sitting->window = window_open((int)settings->game.scale, problem);
  /* A path that cannot be written is better known before the game than after it. */
  return sitting->window &&
         (!settings->record || save_recording(deck->jig, settings->record, problem));
}

static bool end(const deck_t *deck, const arguments_t *arguments, const settings_t *settings,
                problem_t *problem) {
  if (settings->record) {
    if (!save_recording(deck->jig, settings->record, problem)) return false;
    tell_how_to_replay(deck->jig, arguments, settings);
  }
  uint8_t eeprom[EEPROM_BYTES];
  jig_read(deck->jig, SPACE_EEPROM, 0, eeprom, sizeof eeprom);
  const char *path = settings->game.save_eeprom;
  return (!path || file_write(path, eeprom, sizeof eeprom, problem)) &&
         (!deck->is_out_of_memory || problem_out_of_memory(problem));
}

#define CONTROLS                                                                                   \
  "Arrows move, Z is A and X is B. Space pauses, '.' and ',' step forwards and back, Backspace "   \
  "rewinds, M mutes and Esc quits."

static int play(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  sitting_t *sitting = calloc(1, sizeof *sitting);
  if (!sitting) return print_error("out of memory");
  problem_t problem;
  bool good = begin(sitting, arguments, settings, &problem);
  if (good) {
    fprintf(stderr, CONTROLS "\n");
    play_until_quit(sitting, settings->record);
    good = end(sitting->player.deck, arguments, settings, &problem);
  }
  int code = !good                              ? print_problem(&problem)
             : sitting->player.deck->has_failed ? EXIT_FAILED
                                                : EXIT_PASSED;
  window_close(sitting->window);
  deck_close(sitting->player.deck);
  jig_close(sitting->run.jig);
  free(sitting);
  return code;
}

#define AT(field) .offset = offsetof(settings_t, field)

static const option_t options[] = {
    {"record", "FILE", "Write the buttons, less what was rewound, as a .keys file", OPTION_FILE,
     AT(record)},
    {"keys", "FILE", "Start paused at the end of this .keys file", OPTION_FILE, AT(game.keys)},
    {"paused", NULL, "Start paused", OPTION_FLAG, AT(paused)},
    {"mute", NULL, "Start with the sound off", OPTION_FLAG, AT(mute)},
    {"scale", "N", "Enlarge the screen N times (default: 6)", OPTION_NUMBER, AT(game.scale),
     .least = 1, .most = 32},
    {"eeprom", "FILE", "The EEPROM to start with, as for 'run'", OPTION_FILE, AT(game.eeprom)},
    {"save-eeprom", "FILE", "Keep the EEPROM there on quitting", OPTION_FILE, AT(game.save_eeprom)},
    {"flash", "FILE", "The FX flash's game data", OPTION_FILE, AT(game.flash)},
    {"flash-save", "FILE", "The FX flash's save data", OPTION_FILE, AT(game.flash_save)},
    {"work-while", "VARIABLE", "What counts as work, as for 'run'", OPTION_TEXT,
     AT(game.work_while)},
    {"frame-end", "FUNCTION", "What ends a frame, as for 'run'", OPTION_TEXT, AT(game.frame_end)},
    {0},
};

const command_t play_command = {
    .name = "play",
    .operands = "GAME",
    .summary = "Play a game in a window, and record the buttons",
    .details = CONTROLS " The bars show how much of each frame was work.",
    .least_operands = 1,
    .most_operands = 1,
    .shared = SHARED_SEED | SHARED_ALLOW | SHARED_ENGINE,
    .options = options,
    .settings_size = sizeof(settings_t),
    .defaults = &(const settings_t){.game.scale = 6},
    .run = play,
};
