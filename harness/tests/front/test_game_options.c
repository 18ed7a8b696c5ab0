/* A game's options mean the same on the command line, in a scenario and in the C API. */
#include <stdlib.h>
#include <unistd.h>

#include "game/jig/options.h"
#include "tests/support/games.h"

#define IN_SCRATCH "cd $SCRATCH; cp $TOP/" TEST_FIRMWARE "%s game.elf; "

START_TEST(every_command_that_runs_a_game_takes_every_option) {
  static const char *const commands[] = {"test", "run", "profile", "explore", "play"};
  const char *help = shell("$ARDUJIG %s --help", commands[_i]).output;
  for (const option_t *option = game_option_table; option->name; option++) {
    buffer_t row = {0};
    buffer_printf(&row, "\n  --%s %s", option->name, option->value ? option->value : "");
    assert_contains(help, row.data);
    buffer_free(&row);
  }
}
END_TEST

/* What 5 frames of the game come to, by `run`, by a scenario's option and by a flag of `test`. */
static const struct {
  const char *game, *flags, *lua;
  ardujig_options_t c;
  uint64_t least_work, most_work;
} cases[] = {
    {"work_bit.elf",
     "--work-while flags.busy",
     "work_while = 'flags.busy'",
     {.work_while = "flags.busy"},
     4000,
     4020},
    {"work_bit.elf",
     "--work-while 0x100",
     "work_while = { ram = 0x100 }",
     {.work_while = "0x100"},
     255900,
     256100},
    {"work_bit.elf",
     "--work-while 0x102..0x103",
     "work_while = { ram = { 0x102, 0x103 } }",
     {.work_while = "0x102..0x103"},
     0,
     0},
    {"walker.elf",
     "--frame-end walk --work-while busy",
     "frame_end = 'walk', work_while = 'busy'",
     {.frame_end = "walk", .work_while = "busy"},
     40,
     200},
};

START_TEST(work_is_the_same_by_every_way_in) {
  ardujig_t *game = open_program(cases[_i].game, 0, cases[_i].c);
  ardujig_run(game, 1);
  ardujig_start_measuring(game);
  ardujig_run(game, 4);
  uint64_t work = ardujig_measurement(game).work.max;
  ardujig_close(game);
  ck_assert_uint_ge(work, cases[_i].least_work);
  ck_assert_uint_le(work, cases[_i].most_work);

  outcome_t outcome = shell(
      IN_SCRATCH
      "echo \"scenario('a', { %s }, function(game) game:run(5) end)\" >own.lua\n"
      "echo \"scenario('a', function(game) game:run(5) end)\" >bare.lua\n"
      "work() { $ARDUJIG test --firmware game.elf \"$@\" >log && jq '.scenarios[0].run.work_max // "
      "0' reports/results.json; }\n"
      "$ARDUJIG run game.elf --frames 5 --json %s | jq .work.max; work own.lua; work bare.lua %s",
      cases[_i].game, cases[_i].lua, cases[_i].flags, cases[_i].flags);
  char *next = (char *)outcome.output;
  for (int way = 0; way < 3; way++) {
    ck_assert_msg(*next, "%s", outcome.output);
    ck_assert_uint_eq(strtoull(next, &next, 10), work);
    ck_assert_int_eq(*next++, '\n');
  }
}
END_TEST

START_TEST(the_c_api_has_the_same_random_eeprom) {
  ardujig_t *game =
      open_program("walker.elf", 0, (ardujig_options_t){.eeprom = "random", .seed = 3});
  uint8_t bytes[1024];
  ck_assert(ardujig_peek(game, ARDUJIG_EEPROM, 0, bytes, sizeof bytes));
  ardujig_close(game);
  ck_assert_mem_ne(bytes, bytes + 512, 512);
  scratch_file("from-c", bytes, sizeof bytes);
  ck_assert_int_eq(shell(IN_SCRATCH "$ARDUJIG run game.elf --frames 1 --eeprom random --seed 3 "
                                    "--save-eeprom from-run && cmp from-c from-run",
                         "walker.elf")
                       .status,
                   0);
}
END_TEST

START_TEST(an_image_that_is_named_like_a_byte_is_still_an_image) {
  scratch_text("7", "X");
  scratch_text(
      "a.lua",
      "scenario('a', { eeprom = '7' }, function(game) expect(game.eeprom[0]):equals(88) end)");
  assert_contains(shell(IN_SCRATCH "$ARDUJIG test a.lua --firmware game.elf", "walker.elf").output,
                  "\n1 passed, 0 failed");
  ck_assert_int_eq(chdir(scratch_path(".")), 0);
  ardujig_t *game = ardujig_open("game.elf", &(ardujig_options_t){.eeprom = "7"});
  uint8_t byte;
  ck_assert(ardujig_peek(game, ARDUJIG_EEPROM, 0, &byte, 1) && byte == 'X');
  ardujig_close(game);
}
END_TEST

#define ALL_FLAGS                                                                                  \
  " --seed 2 --allow bad-jump --allow restart --eeprom random --flash 'a \"b' --flash-save save "  \
  "--types game.elf --work-while 0x100..0x101"

START_TEST(what_repeats_a_finding_has_all_of_its_options) {
  scratch_text("a \"b", "data");
  scratch_text("save", "save");
  scratch_text("page.keys", "1 down\n1\n1 down\n1\n1 down\n1 a\n");
  outcome_t outcome =
      shell(IN_SCRATCH "$ARDUJIG explore game.elf --keys page.keys --buttons b --effort 300 "
                       "--stall-timeout 60" ALL_FLAGS,
            "menu.elf");
  assert_contains(outcome.output, ".keys" ALL_FLAGS "\n      as a scenario: ");
  assert_contains(
      shell("cat $SCRATCH/reports/explore/*.lua").output,
      "seed = 2, allow = { \"bad-jump\", \"restart\" }, eeprom = \"random\", flash = \"/");
  outcome = shell("cd $SCRATCH; $ARDUJIG test reports/explore --reports again" ALL_FLAGS);
  assert_contains(outcome.output, "bad-write in write_past_ram");
  assert_contains(outcome.output, ALL_FLAGS "\n");
}
END_TEST

/* Its worker is stopped from outside, as nothing in a search can hang. The leak checker is off,
 * since its own child would be stopped too. */
START_TEST(explore_takes_the_option_that_it_recommends) {
  outcome_t outcome =
      shell(IN_SCRATCH WORKERS
            "ASAN_OPTIONS=detect_leaks=0 "
            "$ARDUJIG explore game.elf --effort 4000000000 --stall-timeout 0.5 &\n"
            "while kill -0 $!; do workers | xargs -r kill -STOP; sleep 0.05; done; wait $!",
            "walker.elf");
  assert_contains(outcome.output,
                  "made no progress for 0.5 s and was stopped (see --stall-timeout)");
  ck_assert_int_eq(outcome.status, 2);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, every_command_that_runs_a_game_takes_every_option, 0, 5);
  tcase_add_loop_test(tests, work_is_the_same_by_every_way_in, 0, COUNT_OF(cases));
  tcase_add_test(tests, the_c_api_has_the_same_random_eeprom);
  tcase_add_test(tests, an_image_that_is_named_like_a_byte_is_still_an_image);
  /* Windows has no quotes in its file names. */
  if (!is_on_windows()) tcase_add_test(tests, what_repeats_a_finding_has_all_of_its_options);
  tcase_add_test(tests, explore_takes_the_option_that_it_recommends);
}
