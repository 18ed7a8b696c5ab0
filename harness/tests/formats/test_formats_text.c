#include "base/random.h"
#include "formats/baseline.h"
#include "formats/keys.h"
#include "tests/support/support.h"

static const char CLEAN[] = "# ardujig keys 1\n90\n500ms\n1 a\n12 right+a\n";

static void assert_reads_as_clean(const char *text, size_t size) {
  keys_t keys = {0};
  problem_t problem;
  ck_assert_msg(keys_parse(&keys, "k", text, size, &problem), "%s", problem.message);
  buffer_t written = {0};
  keys_format(&keys, &written);
  ck_assert_str_eq(buffer_text(&written), CLEAN);
  buffer_free(&written);
  keys_free(&keys);
}

static const char *const SPELLINGS[] = {
    CLEAN,
    "90\n500ms\n1 a\n12 right+a",
    "\xEF\xBB\xBF# ardujig keys 1\r\n90\r\n500ms\r\n1 a\r\n12 right+a\r\n",
    "90\r500ms\r\r1 a\r12 right+a\r",
    "\n\n  # ArduJig  KEYS 1 \n\t90 \n\n500 MS\n 1\tA # tap\n12 A + Right#jump\n\x1A",
    "# ardujig is a harness\n40\n0 b\n050\n500ms\n1\u00A0a\n12 a right a\n",
};

START_TEST(keys_read_the_same_however_they_were_saved) {
  assert_reads_as_clean(SPELLINGS[_i], strlen(SPELLINGS[_i]));
}
END_TEST

START_TEST(keys_may_be_utf16_in_either_order) {
  char wide[2 * sizeof CLEAN] = {0};
  wide[_i] = '\xFF';
  wide[1 - _i] = '\xFE';
  for (size_t i = 0; CLEAN[i]; i++) wide[2 + 2 * i + (size_t)_i] = CLEAN[i];
  assert_reads_as_clean(wide, sizeof wide);
  problem_t problem;
  ck_assert(!keys_parse(&(keys_t){0}, "k", wide, sizeof wide - 1, &problem));
  ck_assert_str_eq(problem.message, "k: is not a text file");
}
END_TEST

typedef struct {
  const char *text, *message;
} refusal_t;

static const refusal_t BAD_KEYS[] = {
    {"1 a\r\n\r\n3 rihgt\r\n", ":3: unknown button 'rihgt'; did you mean 'right'?"},
    {"1\r\r2 start", ":3: unknown button 'start'; choose from up, down"},
    {"a 3", ":1: expected a whole number of frames or ms"},
    {"1.5 a", "got '1.5 a'"},
    {"1,000", "got '1,000'"},
    {"-1", "got '-1'"},
    {"4294967296", "up to 4294967295"},
    {"\n# ardujig keys 2\n1 a", ":2: this keys file is version 2, and this ardujig reads up to"},
    {"# ardujig baseline 1\n", ":1: this is a baseline file, not a keys file"},
};

START_TEST(bad_keys_name_the_file_line_and_cause) {
  keys_t keys = {0};
  problem_t problem;
  ck_assert(!keys_load(&keys, scratch_text("bad.keys", BAD_KEYS[_i].text), &problem));
  assert_contains(problem.message, "bad.keys:");
  assert_contains(problem.message, BAD_KEYS[_i].message);
  ck_assert_uint_eq(keys.count, 0);
}
END_TEST

START_TEST(random_keys_come_back_from_their_file) {
  random_t random = {(uint64_t)_i};
  keys_t keys = {0}, read = {0};
  for (int i = 0; i < 300; i++) {
    uint32_t length = random_below(&random, 4) ? random_below(&random, 9) : UINT32_MAX;
    uint8_t buttons = (uint8_t)random_below(&random, i % 50 < 25 ? ALL_BUTTONS + 1 : 1);
    ck_assert(keys_append(&keys, (keys_step_t){length, random_below(&random, 2), buttons}));
  }
  problem_t problem;
  ck_assert(keys_save(&keys, scratch_path("k.keys"), &problem));
  ck_assert(keys_load(&read, scratch_path("k.keys"), &problem));
  ck_assert_uint_eq(read.count, keys.count);
  for (size_t i = 0; i < keys.count; i++) {
    keys_step_t a = keys.steps[i], b = read.steps[i];
    ck_assert(a.length > 0 && a.length == b.length && a.unit == b.unit && a.buttons == b.buttons);
  }
  keys_free(&keys);
  keys_free(&read);
}
END_TEST

START_TEST(a_label_goes_across_before_down) {
  ck_assert_str_eq(keys_label(1 << BUTTON_DOWN | 1 << BUTTON_LEFT).text, "left+down");
  ck_assert_str_eq(keys_label(ALL_BUTTONS).text, "left+right+up+down+a+b");
  ck_assert_str_eq(keys_label(0).text, "");
}
END_TEST

START_TEST(a_baseline_comes_back_sorted_by_name) {
  baseline_t saved = {.frames = 60, .mean = 0, .max = 900}, read;
  ck_assert(baseline_add(&saved, "update::{lambda()#1}::operator new", 3, 700));
  ck_assert(baseline_add(&saved, "0x01A4", 0, 20));
  problem_t problem;
  ck_assert(baseline_save(&saved, scratch_path("b.txt"), &problem));
  assert_contains(read_text(scratch_path("b.txt")), "# ardujig baseline 1\n");
  ck_assert(baseline_load(&read, scratch_path("b.txt"), &problem));
  ck_assert(read.frames == 60 && read.mean == 0 && read.max == 900 && read.count == 2);
  ck_assert_str_eq(read.functions[0].name, "0x01A4");
  ck_assert_str_eq(read.functions[1].name, "update::{lambda()#1}::operator new");
  ck_assert(read.functions[1].calls == 3 && read.functions[1].work == 700);
  baseline_free(&saved);
  baseline_free(&read);
}
END_TEST

START_TEST(saving_replaces_a_damaged_baseline_but_not_a_newer_one) {
  baseline_t baseline = {.frames = 1};
  problem_t problem;
  ck_assert(baseline_save(&baseline, scratch_text("damaged", "<<<<<<< HEAD\n"), &problem));
  ck_assert(!baseline_save(&baseline, scratch_text("newer", "# ardujig baseline 2\n"), &problem));
  ck_assert_str_eq(read_text(scratch_path("newer")), "# ardujig baseline 2\n");
}
END_TEST

static const refusal_t BAD_BASELINES[] = {
    {"", "needs 'frames' (from 1), 'mean' and 'max'"},
    {"frames 0\nmean 1\nmax 1", "needs 'frames'"},
    {"frames 1\nMEAN 1\nmean 2", ":3: 'mean' is given twice"},
    {"frames 1\nmax 1.5", ":2: expected a whole number after 'max', got '1.5'"},
    {"function 1 2 f\nfunction 12 draw", ":2: expected 'function CYCLES CALLS NAME'"},
    {"frames 1\n<<<<<<< HEAD", ":2: expected 'frames', 'mean', 'max' or 'function'"},
    {"# ardujig baseline 7", "is version 7"},
};

START_TEST(a_bad_baseline_names_the_cause) {
  baseline_t baseline;
  problem_t problem;
  ck_assert(!baseline_load(&baseline, scratch_text("b.txt", BAD_BASELINES[_i].text), &problem));
  assert_contains(problem.message, BAD_BASELINES[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, keys_read_the_same_however_they_were_saved, 0, COUNT_OF(SPELLINGS));
  tcase_add_loop_test(tests, keys_may_be_utf16_in_either_order, 0, 2);
  tcase_add_loop_test(tests, bad_keys_name_the_file_line_and_cause, 0, COUNT_OF(BAD_KEYS));
  tcase_add_loop_test(tests, random_keys_come_back_from_their_file, 0, 3);
  tcase_add_test(tests, a_label_goes_across_before_down);
  tcase_add_test(tests, a_baseline_comes_back_sorted_by_name);
  tcase_add_test(tests, saving_replaces_a_damaged_baseline_but_not_a_newer_one);
  tcase_add_loop_test(tests, a_bad_baseline_names_the_cause, 0, COUNT_OF(BAD_BASELINES));
}
