/* `ardujig play`: a game in a window. */
#include <inttypes.h>
#include <stdlib.h>

#include "front/cli/command.h"
#include "front/cli/print.h"
#include "front/play/player.h"
#include "front/play/route.h"
#include "game/jig/saves.h"
#include "os/system.h"

/* So that little is lost if the display or the terminal goes away. */
enum { CYCLES_BETWEEN_SAVES = 5 * CYCLES_PER_SECOND };

typedef struct {
  const char *record, *scenario, *keys, *save_eeprom, *save_flash;
  uint64_t scale;
  bool paused, mute;
} settings_t;

typedef struct {
  jig_t *jig;
  rewinder_t rewinder;
  window_t *window;
  player_t player;
  panel_t panel;
} play_session_t;

static uint64_t wall_cycles(void) { return clock_steady_us() * (CYCLES_PER_SECOND / 1000000); }

static void tell_failure(jig_t *jig) {
  scoped_buffer_t text = {0};
  jig_describe_failure(jig, &text);
  print_safely(stderr, "FAIL  %s: %s\nframe %" PRIu64 ", cycle %" PRIu64 "; rewind to play on\n",
               jig_path(jig), buffer_text(&text), jig_frame(jig), jig_cycle(jig));
}

static bool save_recording(const jig_t *jig, const char *path, problem_t *problem) {
  scoped_keys_t keys = {0};
  return jig_inputs(jig, &keys, &(bool){0}) ? keys_save(&keys, path, problem)
                                            : problem_out_of_memory(problem);
}

static bool save_scenario(const play_session_t *session, const arguments_t *arguments,
                          const char *path, problem_t *problem) {
  route_t route = {0};
  scoped_buffer_t notes = {0};
  bool is_saved =
      route_find(&route, session->jig, session->player.goldens, session->player.golden_count)
          ? route_save(&route, session->jig, &arguments->game, path, &notes, problem)
          : problem_out_of_memory(problem);
  route_free(&route);
  if (is_saved) print_safely(stdout, "%s", buffer_text(&notes));
  return is_saved;
}

static void tell_of_golden(const player_t *player, const settings_t *settings) {
  if (settings->scenario)
    print_safely(stderr, "golden %zu\n", player->golden_count);
  else
    print_safely(stderr, "a golden needs a scenario: start with --scenario FILE.lua\n");
}

static void play_until_quit(play_session_t *session, const settings_t *settings) {
  const char *record = settings->record;
  player_t *player = &session->player;
  const rewinder_t *rewinder = player->rewinder;
  bool has_told = false;
  uint64_t saved_at = wall_cycles();
  for (player_input_t input = {0}; !input.quit && !rewinder->is_out_of_memory;) {
    player_update(player, &input, wall_cycles());
    if (input.wants_golden) tell_of_golden(player, settings);
    window_sound(session->window, player->samples, player->sample_count);
    panel_draw(&session->panel, player->rewinder, player->motion);
    window_show(session->window, &session->panel);
    if (rewinder->has_failed && !has_told) tell_failure(rewinder->jig);
    has_told = rewinder->has_failed;

    uint64_t now = wall_cycles(), wait = player->due > now ? player->due - now : 0;
    if (record && now - saved_at > CYCLES_BETWEEN_SAVES) {
      save_recording(rewinder->jig, record,
                     &(problem_t){0}); /* The last save reports any problem. */
      saved_at = now;
    }
    input = window_listen(session->window, (int)((wait + CYCLES_PER_MS - 1) / CYCLES_PER_MS));
  }
}

/* A recording holds the buttons alone, so the rest of the setting must be given again. */
static void tell_how_to_replay(const jig_t *jig, const arguments_t *arguments,
                               const settings_t *settings) {
  scoped_buffer_t command = {0};
  game_options_format_again(&arguments->game, jig_path(jig), settings->record, &command);
  print_safely(stdout, "recorded %" PRIu64 " frame%s, to cycle %" PRIu64 "\n%s\n", jig_frame(jig),
               PLURAL(jig_frame(jig)), jig_cycle(jig), buffer_text(&command));
}

static bool begin(play_session_t *session, const arguments_t *arguments, const settings_t *settings,
                  problem_t *problem) {
  scoped_keys_t keys = {0};
  if (settings->scenario && !route_may_save(settings->scenario, problem)) return false;
  if (!(session->jig = jig_open(arguments->operands[0], &arguments->game, problem))) return false;
  rewinder_t *rewinder = session->player.rewinder = &session->rewinder;
  if (!rewinder_open(rewinder, session->jig)) return problem_out_of_memory(problem);
  if (settings->keys && !keys_load(&keys, settings->keys, problem)) return false;
  rewinder_play(rewinder, &keys);

  session->player.is_paused = settings->paused || settings->keys;
  session->player.is_muted = settings->mute;
  session->window = window_open((int)settings->scale, problem);
  /* A path that cannot be written is better known before the game than after it. */
  return session->window &&
         (!settings->record || save_recording(rewinder->jig, settings->record, problem));
}

static bool end(const play_session_t *session, const arguments_t *arguments,
                const settings_t *settings, problem_t *problem) {
  const rewinder_t *rewinder = &session->rewinder;
  if (settings->record) {
    if (!save_recording(rewinder->jig, settings->record, problem)) return false;
    tell_how_to_replay(rewinder->jig, arguments, settings);
  }
  return (!settings->save_eeprom ||
          jig_save_eeprom(rewinder->jig, settings->save_eeprom, problem)) &&
         (!settings->scenario || save_scenario(session, arguments, settings->scenario, problem)) &&
         (!settings->save_flash || jig_save_flash(rewinder->jig, settings->save_flash, problem)) &&
         (!rewinder->is_out_of_memory || problem_out_of_memory(problem));
}

#define CONTROLS                                                                                   \
  "Arrows move, Z is A and X is B. Space pauses, '.' and ',' step forwards and back, Backspace "   \
  "rewinds, G asks for a golden, M mutes and Esc quits."

static int play(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  play_session_t *session = calloc(1, sizeof *session);
  if (!session) return print_error("out of memory");
  problem_t problem;
  bool good = begin(session, arguments, settings, &problem);
  if (good) {
    print_safely(stderr, CONTROLS "\n");
    play_until_quit(session, settings);
    good = end(session, arguments, settings, &problem);
  }
  int code = !good                          ? print_problem(&problem)
             : session->rewinder.has_failed ? EXIT_FAILED
                                            : EXIT_PASSED;
  window_close(session->window);
  rewinder_close(&session->rewinder);
  jig_close(session->jig);
  free(session);
  return code;
}

static const option_t options[] = {
    {"record", "FILE", "Write the buttons, less what was rewound, as a .keys file", OPTION_FILE,
     AT(record)},
    {"scenario", "FILE", "Write the play as a new scenario, which waits for states", OPTION_FILE,
     AT(scenario)},
    {"keys", "FILE", "Start paused at the end of this .keys file", OPTION_FILE, AT(keys)},
    {"paused", NULL, "Start paused", OPTION_FLAG, AT(paused)},
    {"mute", NULL, "Start with the sound off", OPTION_FLAG, AT(mute)},
    {"scale", "N", "Enlarge the screen N times (default: 6)", OPTION_NUMBER, AT(scale), .least = 1,
     .most = 32},
    {"save-eeprom", "FILE", "Keep the EEPROM there on quitting", OPTION_FILE, AT(save_eeprom)},
    {"save-flash", "FILE", "Keep the FX save there on quitting", OPTION_FILE, AT(save_flash)},
    {0},
};

const command_t play_command = {
    .name = "play",
    .operands = "GAME",
    .summary = "Play a game in a window, and record the buttons",
    .details = CONTROLS " The bars show how much of each frame was work.",
    .shared = SHARED_GAME,
    .options = options,
    .settings_size = sizeof(settings_t),
    .defaults = &(const settings_t){.scale = 6},
    .run = play,
};
