/* The rewinder, the player and the window, with a clock, a display and a gamepad that are all made
 * up. e2e/play.sh has the real ones. */
#include <stdlib.h>

#include "base/random.h"
#include "front/play/player.h"
#include "front/play/route.h"
#include "front/play/sdl/library.h"
#include "program/scope/scope.h"
#include "tests/support/support.h"

enum { RIGHT = 1 << BUTTON_RIGHT, A = 1 << BUTTON_A, FRAME = 256000 };

static problem_t problem;
static jig_t *jig;
static rewinder_t *rewinder;
static player_t player;
static panel_t panel;

static void open_rewinder(const char *game) {
  jig = jig_open(game, &(game_options_t){0}, &problem);
  ck_assert_msg(jig != NULL, "%s", problem.message);
  rewinder = calloc(1, sizeof *rewinder);
  ck_assert(rewinder && rewinder_open(rewinder, jig));
  player = (player_t){.rewinder = rewinder};
}

static void close_rewinder(void) {
  rewinder_close(rewinder);
  free(rewinder);
  jig_close(jig);
}

static void set(const char *name, uint16_t value) {
  scope_t *scope = scope_open(jig_symbols(jig), (memory_t){0});
  object_t object;
  ck_assert(scope_find(scope, name, &object, &problem));
  ck_assert(jig_write(jig, SPACE_DATA, object.address, &value, object_size(&object)));
  scope_close(scope);
}

static const char *const games[] = {TEST_FIRMWARE "walker.elf", TEST_FIRMWARE "asks_for_b.elf"};

START_TEST(any_session_replays_to_the_same_cycle) {
  open_rewinder(games[_i % 2]);
  random_t random = {(uint64_t)_i};
  for (int i = 0; i < 60; i++) {
    uint8_t buttons = (uint8_t)random_below(&random, i < 30 ? 1 << BUTTON_B : ALL_BUTTONS);
    if (random_below(&random, 3) == 0)
      rewinder_back(rewinder);
    else
      ck_assert(rewinder_step(rewinder, buttons));
  }
  keys_t keys = {0};
  bool exact;
  ck_assert(jig_inputs(jig, &keys, &exact) && exact);
  uint64_t cycle = jig_cycle(jig);
  ck_assert_uint_gt(cycle, 0);
  while (rewinder_back(rewinder)) continue;
  ck_assert_uint_eq(jig_cycle(jig), 0);
  rewinder_play(rewinder, &keys);
  ck_assert_uint_eq(jig_cycle(jig), cycle);
  ck_assert(jig_start(jig, &(game_options_t){0}, &problem) && jig_play(jig, &keys));
  ck_assert_uint_eq(jig_cycle(jig), cycle);
  keys_free(&keys);
  close_rewinder();
}
END_TEST

START_TEST(only_the_latest_steps_are_kept) {
  open_rewinder(games[1]);
  keys_step_t step = {16 * (REWINDER_MOST_STATES + 9), KEYS_MS, 0};
  rewinder_play(rewinder, &(keys_t){.steps = &step, .count = 1});
  while (rewinder_back(rewinder)) continue;
  ck_assert_uint_eq(jig_cycle(jig) / CYCLES_PER_MS, 16 * 10);
  close_rewinder();
}
END_TEST

START_TEST(the_player_keeps_time_and_sees_the_briefest_press) {
  open_rewinder(games[0]);
  for (uint64_t now = 0; now < 10 * FRAME; now += FRAME / 4)
    player_update(&player, &(player_input_t){0}, now);
  ck_assert_uint_eq(jig_frame(jig), 10);
  player_update(&player, &(player_input_t){.pressed = A, .held = RIGHT}, 1000 * FRAME);
  ck_assert_uint_eq(jig_frame(jig), 11);
  ck_assert_uint_eq(jig_buttons(jig), A | RIGHT);

  player_update(&player, &(player_input_t){.steps = -2}, 1001 * FRAME);
  player_update(&player, &(player_input_t){0}, 1002 * FRAME);
  ck_assert_uint_eq(jig_frame(jig), 9);
  player_update(&player, &(player_input_t){.rewinding = true}, 1003 * FRAME);
  ck_assert_uint_eq(jig_frame(jig), 8);
  player_update(&player, &(player_input_t){.pauses = 1}, 1004 * FRAME);
  ck_assert_uint_eq(jig_frame(jig), 9);
  close_rewinder();
}
END_TEST

START_TEST(a_tone_is_heard_unless_muted) {
  open_rewinder(games[0]);
  rewinder_step(rewinder, 0);
  set("humming", true);
  for (int i = 0; i < 4; i++) player_update(&player, &(player_input_t){.steps = 1}, 0);
  int rises = 0;
  for (size_t i = 1; i < player.sample_count; i++)
    rises += player.samples[i - 1] < 0 && player.samples[i] >= 0;
  ck_assert_msg(rises == 15 || rises == 16, "%d waves of 1000 Hz in 16 ms", rises);
  player_update(&player, &(player_input_t){.steps = 1, .mutes = 1}, 0);
  ck_assert_uint_eq(player.sample_count, 0);
  close_rewinder();
}
END_TEST

START_TEST(the_panel_shows_work_and_a_failure) {
  enum { NEWEST_BAR = 111, BOTTOM = PANEL_HEIGHT - 1 };
  open_rewinder(games[0]);
  rewinder_step(rewinder, 0);
  const uint16_t burdens[] = {0, 45000, 65000, 65000};
  for (size_t i = 0; i < COUNT_OF(burdens); i++) {
    set("burden", burdens[i]);
    rewinder_step(rewinder, 0);
    if (i == 1) rewinder_step(rewinder, 0);
  }
  panel_draw(&panel, rewinder, MOTION_PLAYING);
  ck_assert_uint_eq(panel.pixels[0][10], 0xFFFFFF);
  ck_assert_uint_eq(panel.pixels[BOTTOM][NEWEST_BAR - 4], PANEL_GREEN);
  ck_assert_uint_eq(panel.pixels[BOTTOM - 5][NEWEST_BAR - 4], PANEL_BACKGROUND);
  ck_assert_uint_eq(panel.pixels[BOTTOM - 5][NEWEST_BAR - 2], PANEL_AMBER);
  ck_assert_uint_eq(panel.pixels[BOTTOM - 11][NEWEST_BAR], PANEL_RED);

  set("stray_write", RAM_END);
  ck_assert(rewinder_step(rewinder, 0) && !rewinder_step(rewinder, 0));
  panel_draw(&panel, rewinder, MOTION_PLAYING);
  assert_contains(panel.title, "walker.elf - failed - frame 6");
  ck_assert(rewinder_back(rewinder) && rewinder_step(rewinder, 0) && !rewinder->has_failed);
  close_rewinder();
}
END_TEST

START_TEST(greyscale_planes_are_blended_also_after_a_rewind) {
  open_rewinder(TEST_FIRMWARE "two_planes.elf");
  for (int i = 0; i < 10; i++) rewinder_step(rewinder, 0);
  for (int i = 0; i < 2; i++, rewinder_back(rewinder)) {
    uint64_t cycle = jig_cycle(jig);
    picture_t picture;
    rewinder_picture(rewinder, &picture);
    ck_assert_uint_eq(picture.shade[0][0], SHADE_LIT);
    ck_assert_uint_eq(picture.shade[0][1], (SHADE_LIT + 1) / 2);
    ck_assert_uint_eq(jig_cycle(jig), cycle);
  }
  close_rewinder();
}
END_TEST

static void send_key(SDL_Scancode code, bool is_down) {
  SDL_PushEvent(&(SDL_Event){
      .key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP, .state = is_down, .keysym = {code}}});
}

START_TEST(the_window_hears_keys_and_a_gamepad) {
  window_t *window = window_open(1, &problem);
  ck_assert_msg(window != NULL, "%s", problem.message);
  window_show(window, &(panel_t){.title = "a title"});
  window_sound(window, (int16_t[64]){0}, 64);

  send_key(SDL_SCANCODE_Z, true);
  send_key(SDL_SCANCODE_A, true);
  send_key(SDL_SCANCODE_Z, false);
  send_key(SDL_SCANCODE_RIGHT, true);
  send_key(SDL_SCANCODE_RIGHT, false);
  player_input_t input = window_listen(window, 0);
  ck_assert(input.held == A && input.pressed == (A | RIGHT));
  send_key(SDL_SCANCODE_A, false);

  int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0);
  window_listen(window, 0);
  SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 30000);
  input = window_listen(window, 0);
  ck_assert(input.held == (A | RIGHT) && input.rewinding);

  SDL_JoystickDetachVirtual(device);
  SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
  input = window_listen(window, 0);
  ck_assert(input.held == 0 && !input.rewinding && input.quit);
  window_close(window);
}
END_TEST

START_TEST(the_command_plays_on_from_a_fault_and_records_it) {
  scratch_text("in.keys", "1 a\n");
  outcome_t outcome = shell(
      "cd $SCRATCH; : >log; $ARDUJIG play $TOP/" TEST_FIRMWARE "junk_length.elf --eeprom 0x55 "
      "--seed 3 --allow bad-read --keys in.keys --record out.keys --save-eeprom out.bin >log 2>&1 &"
      "until grep -qE '^(FAIL|ardujig)' log; do sleep 0.01; done; kill $!; wait $!;"
      "echo status $?; cat log out.keys; wc -c out.bin");
  assert_contains(outcome.output, "status 1\n");
  assert_contains(outcome.output, "stack-overflow in load_save");
  assert_contains(outcome.output, "--keys out.keys --seed 3 --allow bad-read --eeprom 0x55\n");
  assert_contains(outcome.output, "\n1 a\n1024 out.bin");
}
END_TEST

START_TEST(the_command_refuses_before_the_game_begins) {
  outcome_t outcome = shell("$ARDUJIG play %s --record /dev/null/x.keys", games[0]);
  assert_contains(outcome.output, "x.keys: cannot write");
  ck_assert_int_eq(outcome.status, 2);
  assert_contains(shell("SDL_VIDEODRIVER=none $ARDUJIG play %s", games[0]).output,
                  "cannot open a window");
}
END_TEST

static void make_steps(int count, uint8_t held, bool wants_golden) {
  player_update(&player, &(player_input_t){.held = held, .steps = count}, 0);
  if (wants_golden) player_update(&player, &(player_input_t){.wants_golden = true}, 0);
}

static const char *save_route(void) {
  route_t route = {0};
  scoped_buffer_t notes = {0};
  const char *path = scratch_path("made/route.lua");
  ck_assert(route_find(&route, jig, player.goldens, player.golden_count));
  ck_assert_msg(route_save(&route, jig, &(game_options_t){0}, path, &notes, &problem), "%s",
                problem.message);
  ck_assert(!route_save(&route, jig, &(game_options_t){0}, path, &notes, &problem));
  assert_contains(problem.message, "is there already");
  route_free(&route);
  return read_text(path);
}

static int status_on(const char *script, const char *game, const char *extension) {
  return shell("cd $SCRATCH && $ARDUJIG test %s --firmware $TOP/" TEST_FIRMWARE "%s.%s", script,
               game, extension)
      .status;
}

START_TEST(a_recorded_scenario_survives_one_more_frame_and_catches_a_bug) {
  const char *extension = _i ? "hex" : "elf";
  open_rewinder(_i ? TEST_FIRMWARE "fader.hex" : TEST_FIRMWARE "fader.elf");
  make_steps(30, 0, false);
  make_steps(2, A, false);
  make_steps(25, 0, false);
  make_steps(9, RIGHT, true);
  make_steps(5, RIGHT, true);
  make_steps(-3, 0, false);
  ck_assert_uint_eq(player.golden_count, 1);
  const char *script = save_route();
  assert_contains(script, _i ? "game.screen:find(\"route/wait-" : "game.vars.scene == \"PLAYING\"");
  ck_assert_ptr_null(strstr(script, "blinking"));
  ck_assert_ptr_null(strstr(script, "firmware = \"/"));
  close_rewinder();

  ck_assert_int_eq(shell("cd $SCRATCH && $ARDUJIG test made").status, 0);
  ck_assert_int_eq(status_on("made", "fader_later", extension), 0);
  ck_assert_int_eq(status_on("made", "fader_hasty", extension), 1);
  scratch_text("counted.lua", "scenario('s', function(game) game:play '30\\n2 a\\n25\\n9 right'\n"
                              "expect(game.screen):matches('made/route/golden-1.png') end)");
  ck_assert_int_eq(status_on("counted.lua", "fader", extension), 0);
  ck_assert_int_eq(status_on("counted.lua", "fader_later", extension), 1);
}
END_TEST

/* On the same build, a scenario is the recording, whatever was played. */
START_TEST(any_recorded_scenario_ends_on_the_same_cycle) {
  static const char *const played[] = {"build/firmware/doors.elf", TEST_FIRMWARE "fader.hex",
                                       TEST_FIRMWARE "asks_for_b.elf", "build/firmware/roots.hex"};
  open_rewinder(played[_i]);
  random_t random = {(uint64_t)_i};
  for (int i = 0; i < 16; i++)
    make_steps(1 + (int)random_below(&random, 24), i % 2 ? (uint8_t)random_below(&random, 64) : 0,
               random_below(&random, 5) == 0);
  save_route();
  outcome_t outcome = shell("cd $SCRATCH && $ARDUJIG test made && jq .scenarios[0].run.cycles "
                            "reports/results.json | grep -x %llu",
                            (unsigned long long)jig_cycle(jig));
  ck_assert_msg(outcome.status == 0, "%s", outcome.output);
  close_rewinder();
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_recorded_scenario_survives_one_more_frame_and_catches_a_bug, 0, 2);
  tcase_add_loop_test(tests, any_recorded_scenario_ends_on_the_same_cycle, 0, 4);
  setenv("SDL_VIDEODRIVER", "dummy", true);
  setenv("SDL_AUDIODRIVER", "dummy", true);
  setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
  tcase_add_loop_test(tests, any_session_replays_to_the_same_cycle, 0, 6);
  tcase_add_test(tests, only_the_latest_steps_are_kept);
  tcase_add_test(tests, the_player_keeps_time_and_sees_the_briefest_press);
  tcase_add_test(tests, a_tone_is_heard_unless_muted);
  tcase_add_test(tests, the_panel_shows_work_and_a_failure);
  tcase_add_test(tests, greyscale_planes_are_blended_also_after_a_rewind);
  tcase_add_test(tests, the_window_hears_keys_and_a_gamepad);
  tcase_add_test(tests, the_command_plays_on_from_a_fault_and_records_it);
  tcase_add_test(tests, the_command_refuses_before_the_game_begins);
}
