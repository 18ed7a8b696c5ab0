/* `ardujig run` and `ardujig profile`, as a user runs them. */
#include <jansson.h>

#include "formats/golden.h"
#include "tests/support/support.h"

#define PROFILED "$TOP/" TEST_FIRMWARE "profiled.elf"
#define ASKS_FOR_B "$TOP/" TEST_FIRMWARE "asks_for_b.hex"
#define UNPACED "$TOP/" TEST_FIRMWARE "unpaced.elf"

static json_t *report;

static const char *ardujig(int status, const char *arguments) {
  outcome_t outcome = shell("cd $SCRATCH && $ARDUJIG %s", arguments);
  ck_assert_msg(outcome.status == status, "exit code %d: %.1500s", outcome.status, outcome.output);
  return outcome.output;
}

static void read_report(const char *text) {
  json_decref(report);
  report = json_loads(text, 0, NULL);
  ck_assert_msg(report, "not JSON: %.1500s", text);
}

static json_int_t figure(const char *key, const char *inner) {
  json_t *value = json_object_get(report, key);
  value = inner ? json_object_get(value, inner) : value;
  ck_assert_msg(json_is_integer(value), "%s is no integer", key);
  return json_integer_value(value);
}

static picture_t screenshot(void) {
  golden_t golden;
  ck_assert(
      golden_load(&golden, scratch_path("s.png"), SCREEN_WIDTH, SCREEN_HEIGHT, &(problem_t){""}));
  return golden.picture;
}

START_TEST(run_prints_times_a_histogram_and_memory) {
  scratch_text("k.keys", "10\n1 down\n9\n");
  const char *output = ardujig(0, "run " PROFILED " --keys k.keys --fps 400");
  assert_contains(output, ": 20 frames in 0.323 s");
  assert_contains(output, "frames 2 to 20\n");
  assert_contains(output, "%  frame 11\n");
  assert_contains(output, "       18  ########################################\n");
  assert_contains(output, "frame    40000 cycles, 2.500 ms, 400.0 a second (from --fps)\n");
  assert_contains(output, "dropped  1 frame had");
  assert_contains(output, "beside the bootloader");
  ck_assert_int_ne(shell("ls $SCRATCH/reports").status, 0);
}
END_TEST

static const struct {
  const char *program;
  int bytes;
  const char *line;
} sizes[] = {
    {"block", 28672, "28672 bytes of the 28672 beside the bootloader (100.0%)\n"},
    {"block", 29696,
     "29696 beside the Cathy3K bootloader (100.0%); too large for the original one"},
    {"block", 29698, "(100.0%); too large to upload\n"},
    {"cart_reader", 14848, "14848 bytes of the 29696 beside the Cathy3K bootloader (50.0%)\n"},
};

START_TEST(the_room_for_a_program_is_that_of_its_bootloader) {
  shell("avr-objcopy -O ihex --gap-fill 0 --pad-to %d " TEST_FIRMWARE "%s.elf $SCRATCH/padded.hex",
        sizes[_i].bytes, sizes[_i].program);
  assert_contains(ardujig(0, "run padded.hex --frames 2"), sizes[_i].line);
}
END_TEST

START_TEST(json_has_the_figures_on_both_engines_alike) {
  const char *fast = ardujig(0, "run " PROFILED " --frames 9 --skip 4 --json --reports out");
  ck_assert_str_eq(fast, read_text(scratch_path("out/run.json")));
  ck_assert_str_eq(fast, ardujig(0, "run " PROFILED " --frames 9 --skip 4 --json --engine simavr"));
  read_report(fast);
  ck_assert(figure("version", NULL) == 1 && figure("frames", NULL) == 9);
  ck_assert_int_eq(figure("measured_frames", NULL), 5);
  ck_assert_int_eq(figure("period", "max"), 256000);
  ck_assert_int_eq(figure("frame_length", NULL), 256000);
  ck_assert_int_eq(figure("dropped_frames", NULL), 0);
}
END_TEST

START_TEST(a_limit_cuts_keys_short_or_runs_on_past_them) {
  scratch_text("k.keys", "2\n200ms a\n");
  read_report(ardujig(0, "run " PROFILED " --keys k.keys --frames 5 --json"));
  ck_assert_int_eq(figure("frames", NULL), 5);
  read_report(ardujig(0, "run " PROFILED " --keys k.keys --seconds 0.1 --json"));
  ck_assert_int_eq(figure("cycles", NULL) / 10, 160000);
  read_report(ardujig(0, "run " PROFILED " --keys k.keys --frames 30 --skip 20 --json"));
  ck_assert_int_eq(figure("work", "min"), figure("work", "max"));
  assert_contains(ardujig(0, "run " PROFILED " --frames 1"), "frames 1 to 1\n");
  assert_contains(ardujig(0, "profile " PROFILED " --frames 1 --skip 1"), "left out every frame");
}
END_TEST

START_TEST(seconds_gets_past_a_screen_that_draws_nothing) {
  assert_contains(ardujig(0, "run " ASKS_FOR_B " --seconds 1.4 --screenshot s.png"),
                  "tapped 2 buttons");
  ck_assert_int_eq(screenshot().shade[0][0], SHADE_LIT);
  assert_contains(ardujig(0, "run " ASKS_FOR_B " --seconds 1.4 --no-presses --screenshot s.png"),
                  ": 1 frame in 1.400 s");
  ck_assert_int_eq(screenshot().shade[0][0], SHADE_DARK);
  assert_contains(ardujig(1, "run " ASKS_FOR_B " --frames 2"), "--seconds gets past");
}
END_TEST

START_TEST(a_fault_fails_unless_it_is_allowed) {
  scratch_text("k.keys", "2\n2 a\n");
  const char *output = ardujig(1, "run " UNPACED " --keys k.keys");
  assert_contains(output, "bad-write");
  assert_contains(output, "holding a since frame 2\n");
  read_report(ardujig(1, "run " UNPACED " --keys k.keys --json 2>/dev/null"));
  ck_assert_str_eq(json_string_value(json_object_get(json_object_get(report, "failure"), "kind")),
                   "bad-write");
  assert_contains(ardujig(0, "run " UNPACED " --keys k.keys --allow bad-write"), "\nwarning: ");
  read_report(ardujig(0, "run " UNPACED " --keys k.keys --allow bad-write --json"));
  ck_assert_uint_eq(json_array_size(json_object_get(report, "warnings")), 1);
}
END_TEST

START_TEST(serial_text_stays_text_and_unrecognised_waiting_is_named) {
  const char *output = ardujig(0, "run " UNPACED " --frames 3");
  assert_contains(output, "serial\n  hi\n  \\x1B[2J\\xFF\n");
  assert_contains(output, "no waiting was recognised");
  assert_contains(output, "--work-while");
}
END_TEST

START_TEST(pictures_sound_and_eeprom_are_written) {
  ardujig(0, "run " UNPACED " --seconds 0.05 --screenshot s.png --planes 2 --scale 2 --gif g.gif "
             "--wav w.wav --eeprom 0x41 --save-eeprom e.bin");
  ck_assert_int_eq(screenshot().shade[0][5], 128);
  ck_assert_mem_eq(read_text(scratch_path("g.gif")), "GIF89a\x00\x01\x80\x00", 10);
  ck_assert_str_eq(shell("echo $((($(wc -c <$SCRATCH/w.wav) - 44 + 10) / 20))").output, "160\n");
  ardujig(0, "run " UNPACED " --frames 1 --eeprom e.bin --save-eeprom f.bin");
  ck_assert_uint_eq(strspn(read_text(scratch_path("f.bin")), "A"), EEPROM_BYTES);
}
END_TEST

START_TEST(unusual_games_can_name_their_work_and_their_frames) {
  read_report(ardujig(0, "run " PROFILED " --frames 4 --json"));
  json_int_t work = figure("work", "max");
  read_report(ardujig(0, "run " PROFILED " --frames 4 --json --work-while busy"));
  ck_assert_int_lt(figure("work", "max"), work - 1024 * 16); /* It leaves out the display. */
  ck_assert_int_gt(figure("work", "max"), 4 * 1000);
  scratch_text("k.keys", "3 up\n");
  read_report(ardujig(0, "run " PROFILED " --keys k.keys --json --frame-end draw_level"));
  ck_assert_int_eq(figure("frames", NULL), 3);
}
END_TEST

START_TEST(a_profile_names_the_caller_of_a_library_routine) {
  const char *output = ardujig(0, "profile $TOP/build/firmware/hat.elf --frames 3 --top 60");
  assert_contains(output, "  eeprom_read_block, from record_load (record.c:");
  assert_contains(output, "  __strlen_P, from centred_x (text.c:");
}
END_TEST

/* One line in each of three files: the game's, a library's beside it, and the core's. */
START_TEST(coverage_counts_libraries_only_when_asked) {
  outcome_t built = shell(
      "cd $SCRATCH && mkdir -p game Tones/src avr/cores && touch Tones/library.properties &&\n"
      "echo 'void tone(void) { *(volatile char *)0x200 = 1; }' >Tones/src/tone.c &&\n"
      "echo 'void init(void) { *(volatile char *)0x200 = 2; }' >avr/cores/init.c && cd game &&\n"
      "echo 'void tone(void); int main(void) { for (;;) tone(); }' >main.c &&\n"
      "avr-gcc -mmcu=atmega32u4 -Os -gdwarf-4 main.c ../*/*/*.c -o game.elf &&\n"
      "echo 'firmware \"game.elf\" scenario(\"s\", function(game) game:run_ms(1) end)' >s.lua");
  ck_assert_msg(built.status == 0, "%s", built.output);
  const char *own = shell("cd $SCRATCH/game && $ARDUJIG test s.lua --coverage").output;
  assert_contains(own, "  100.0% of    1               -  100.0% of    1  main.c\n"
                       "coverage: 100.0% of 1 lines");
  ck_assert_ptr_null(strstr(read_text(scratch_path("game/reports/coverage.lcov")), "tone.c"));
  const char *all = shell("cd $SCRATCH/game && $ARDUJIG test s.lua --coverage-libraries").output;
  assert_contains(all, "coverage: 66.6% of 3 lines");
  const char *inside = shell("cd $SCRATCH/Tones && $ARDUJIG test ../game/s.lua --coverage").output;
  assert_contains(inside, "  src/tone.c\ncoverage: 100.0% of 2 lines");
}
END_TEST

START_TEST(profile_covers_the_run_and_the_worst_frame) {
  scratch_text("k.keys", "3\n1 down\n3\n");
  const char *output = ardujig(0, "profile " PROFILED " --keys k.keys --top 3");
  assert_contains(output, "worst frame, 4: ");
  assert_contains(output, "(sleep)  [waiting]\n");
  assert_contains(output, " in burn\n");
  assert_contains(output, " more; see --top\n");
  assert_contains(read_text(scratch_path("reports/worst-frame.folded")),
                  "\nmain;update;build_chunk;dig;burn 20003\n");
  assert_contains(read_text(scratch_path("reports/profile.callgrind")), "events: Cycles\n");
  read_report(ardujig(0, "profile " PROFILED " --keys k.keys --json"));
  ck_assert_int_eq(figure("profile", "cycles"), figure("cycles", NULL));
  ck_assert_int_eq(figure("worst_frame_profile", "cycles"), figure("period", "max"));
  assert_contains(ardujig(0, "profile " ASKS_FOR_B " --frames 1"), "no lines are shown");
}
END_TEST

static const char *const MISTAKES[][2] = {
    {"run " PROFILED " --frames 1 --seconds 1", "--frames or --seconds, not both"},
    {"run " PROFILED " --keys $(touch empty; echo empty)", "empty: has no steps"},
    {"run absent.hex", "absent.hex: cannot read"},
    {"run " PROFILED " --keys absent.keys", "absent.keys: cannot read"},
    {"run " PROFILED " --eeprom 256", "--eeprom: expected a byte"},
    {"run " PROFILED " --work-while bussy", "did you mean 'busy'"},
    {"run " PROFILED " --work-while 0xB00", "--work-while: 0xB00 is not"},
    {"run " PROFILED " --frame-end absent", "--frame-end: "},
    {"run " PROFILED " --frames 1 --screenshot /dev/null/s.png", "s.png: cannot write"},
    {"profile " PROFILED " --frames 1 --reports /dev/null/out", "out: cannot write reports there"},
};

START_TEST(a_mistake_names_its_cause) {
  assert_contains(ardujig(2, MISTAKES[_i][0]), MISTAKES[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_room_for_a_program_is_that_of_its_bootloader, 0, COUNT_OF(sizes));
  tcase_add_test(tests, run_prints_times_a_histogram_and_memory);
  tcase_add_test(tests, json_has_the_figures_on_both_engines_alike);
  tcase_add_test(tests, a_limit_cuts_keys_short_or_runs_on_past_them);
  tcase_add_test(tests, seconds_gets_past_a_screen_that_draws_nothing);
  tcase_add_test(tests, a_fault_fails_unless_it_is_allowed);
  tcase_add_test(tests, serial_text_stays_text_and_unrecognised_waiting_is_named);
  tcase_add_test(tests, pictures_sound_and_eeprom_are_written);
  tcase_add_test(tests, unusual_games_can_name_their_work_and_their_frames);
  tcase_add_test(tests, a_profile_names_the_caller_of_a_library_routine);
  tcase_add_test(tests, coverage_counts_libraries_only_when_asked);
  tcase_add_test(tests, profile_covers_the_run_and_the_worst_frame);
  tcase_add_loop_test(tests, a_mistake_names_its_cause, 0, COUNT_OF(MISTAKES));
}
