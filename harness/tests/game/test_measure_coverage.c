#include <stdio.h>
#include <stdlib.h>

#include "game/jig/jig.h"
#include "game/measure/coverage.h"
#include "os/file.h"
#include "tests/support/games.h"

#define SOURCE "firmware/tests/profiled.c"

static problem_t problem;

static void add_run(coverage_t *coverage, const char *game, int engine, uint8_t buttons) {
  static probe_coverage_t counts;
  memset(&counts, 0, sizeof counts);
  jig_t *jig = open_jig(game, engine);
  jig_probes(jig)->coverage = &counts;
  jig_set_buttons(jig, buttons);
  for (int i = 0; i < 5; i++) ck_assert_int_eq(jig_run_frame(jig), JIG_FRAME);
  coverage_add_run(coverage, &counts, jig_image(jig), jig_symbols(jig), getenv("TOP"));
  jig_close(jig);
}

/* Frees the record. */
static const char *lcov_of(coverage_t *coverage) {
  buffer_t text = {0};
  coverage_format_lcov(coverage, &text);
  const char *kept = read_text(scratch_text("lcov", buffer_text(&text)));
  buffer_free(&text);
  coverage_free(coverage);
  return kept;
}

static void assert_at_line(const char *lcov, const char *source, const char *tag,
                           const char *rest) {
  long line = strtol(shell("grep -nF '%s' " SOURCE, source).output, NULL, 10);
  char row[64];
  snprintf(row, sizeof row, "\n%s:%ld,%s\n", tag, line, rest);
  const char *record = strstr(lcov, "SF:" SOURCE), *found = strstr(record, row);
  ck_assert_msg(found && found < strstr(record, "end_of_record"), "no%sin %.900s", row, record);
}

START_TEST(lines_branches_and_functions_are_counted) {
  coverage_t coverage = {0};
  add_run(&coverage, TEST_FIRMWARE "profiled.elf", _i, 0);
  coverage_share_t functions = coverage_share(&coverage, COVERAGE_FUNCTION);
  ck_assert_uint_eq(functions.all - functions.covered, 3);
  const char *lcov = lcov_of(&coverage);
  assert_at_line(lcov, "sink = 5;", "DA", "10");
  assert_at_line(lcov, "sink = 4;", "DA", "15");
  assert_at_line(lcov, "sink = 6;", "DA", "0");
  assert_at_line(lcov, "if (depth > 0)", "BRDA", "0,0,20");
  assert_at_line(lcov, "if (depth > 0)", "BRDA", "0,1,5");
  assert_at_line(lcov, "void never_called", "FN", "never_called");
  assert_at_line(lcov, "void inlined", "DA", "15");
  assert_contains(lcov, "FNDA:0,never_called\n");
  assert_contains(lcov, "FNDA:15,inlined\n");
  assert_contains(lcov, "FNDA:35,burn\n"); /* Its loop starts at its first instruction. */
  ck_assert_ptr_null(strstr(lcov, "SF:/"));
}
END_TEST

START_TEST(records_add_up_in_any_order_and_through_lcov) {
  coverage_t together = {0}, first = {0}, second = {0}, joined = {0};
  add_run(&together, TEST_FIRMWARE "profiled.elf", 0, 0);
  add_run(&together, TEST_FIRMWARE "unpaced.elf", 0, 0);
  add_run(&together, TEST_FIRMWARE "profiled.elf", 0, 1 << BUTTON_DOWN);
  add_run(&together, TEST_FIRMWARE "profiled.hex", 0, 0);
  add_run(&first, TEST_FIRMWARE "profiled.elf", 0, 1 << BUTTON_DOWN);
  add_run(&second, TEST_FIRMWARE "unpaced.elf", 0, 0);
  add_run(&second, TEST_FIRMWARE "profiled.elf", 0, 0);
  const char *text = lcov_of(&first);
  ck_assert(coverage_parse_lcov(&joined, "first", text, strlen(text), &problem));
  text = lcov_of(&second);
  ck_assert(coverage_parse_lcov(&joined, "second", text, strlen(text), &problem));
  text = lcov_of(&joined);
  ck_assert(strcmp(text, lcov_of(&together)) == 0);
  assert_at_line(text, "sink = 6;", "DA", "5");
}
END_TEST

START_TEST(gcovr_renders_it_and_finds_the_same_totals) {
  coverage_t coverage = {0};
  add_run(&coverage, TEST_FIRMWARE "profiled.elf", 0, 0);
  const char *overload = "SF:" SOURCE "\nFN:3,burn\nFNDA:1,burn\nend_of_record\n";
  ck_assert(coverage_parse_lcov(&coverage, "overload", overload, strlen(overload), &problem));
  buffer_t json = {0};
  /* Each gcovr reads only its own JSON, and the newer ones Cobertura. */
  bool reads_json = strstr(shell("gcovr --version").output, "gcovr 5.");
  if (reads_json)
    coverage_format_gcovr(&coverage, &json);
  else
    coverage_format_cobertura(&coverage, getenv("TOP"), &json);
  ck_assert(file_write_buffer(scratch_path("coverage"), &json, &problem));
  outcome_t gcovr = shell("gcovr --%sadd-tracefile $SCRATCH/coverage --print-summary "
                          "--html-details $SCRATCH/index.html && grep -l never_called "
                          "$SCRATCH/index.profiled.c.*html",
                          reads_json ? "" : "cobertura-");
  ck_assert_msg(gcovr.status == 0, "%s", gcovr.output);
  for (coverage_kind_t kind = COVERAGE_FUNCTION; kind <= COVERAGE_BRANCH; kind++) {
    if (kind == COVERAGE_FUNCTION && !reads_json) continue;
    coverage_share_t share = coverage_share(&coverage, kind);
    char words[64];
    snprintf(words, sizeof words, "(%d out of %d)", (int)share.covered, (int)share.all);
    assert_contains(gcovr.output, words);
  }
  buffer_free(&json);
  coverage_free(&coverage);
}
END_TEST

START_TEST(a_path_that_is_not_utf8_still_gives_json) {
  const char *lcov = "SF:caf\xE9 #1.c\r\nDA:1,0\r\nBRDA:1,0,0,-\r\nend_of_record\r\n";
  coverage_t coverage = {0};
  ck_assert(coverage_parse_lcov(&coverage, "x", lcov, strlen(lcov), &problem));
  buffer_t json = {0};
  coverage_format_gcovr(&coverage, &json);
  assert_contains(buffer_text(&json), "\"file\":\"caf\\\\xE9 #1.c\"");
  assert_contains(lcov_of(&coverage), "SF:caf\xE9 #1.c\nFNF:0\nFNH:0\nBRDA:1,0,0,-\n");
  buffer_free(&json);
}
END_TEST

START_TEST(cobertura_has_the_lines_and_the_branches) {
  const char *lcov = "SF:a&b.c\nDA:1,7\nBRDA:1,0,0,7\nBRDA:1,0,1,0\nDA:2,0\nend_of_record\n"
                     "SF:c.c\nFN:4,f\nFNDA:1,f\nDA:4,1\nend_of_record\n";
  scoped_coverage_t coverage = {0};
  ck_assert(coverage_parse_lcov(&coverage, "x", lcov, strlen(lcov), &problem));
  buffer_t xml = {0};
  coverage_format_cobertura(&coverage, "/<game>", &xml);
  ck_assert(file_write_buffer(scratch_path("coverage.xml"), &xml, &problem));
  ck_assert_str_eq(
      shell("xmllint --xpath 'concat(//source, /*/@lines-covered, \" \", /*/@line-rate, \" \", "
            "//class/@filename, \" \", //line/@hits, \" \", //line/@condition-coverage, \" \", "
            "//class[2]//line/@number)' $SCRATCH/coverage.xml")
          .output,
      "/<game>2 0.6666 a&b.c 7 50% (1/2) 4\n");
}
END_TEST

/* Each of these made genhtml 2.3 refuse a file. */
START_TEST(what_lcov_2_would_refuse_is_kept_in_comments) {
  const char *lcov = "TN:\nSF:a.c\n"
                     "FN:1,agrees\nFNDA:2,agrees\n"
                     "#FN:30,entered_with_no_line_run\n#FNDA:1,entered_with_no_line_run\n"
                     "FN:40,never_called\nFNDA:0,never_called\n"
                     "FN:10,shares_a_tail\nFNDA:0,shares_a_tail\n"
                     "#FN:4,stands_before_an_overload\n#FNDA:0,stands_before_an_overload\n"
                     "FNF:3\nFNH:1\n"
                     "BRDA:2,0,0,2\nBRDA:2,0,1,0\n"
                     "#BRDA:3,0,0,0\n#BRDA:3,0,1,0\n"
                     "#BRDA:11,0,0,2\n#BRDA:11,0,1,0\n"
                     "BRDA:41,0,0,-\nBRDA:41,0,1,-\n"
                     "BRF:4\nBRH:1\n"
                     "DA:1,2\nDA:2,2\nDA:3,2\nDA:4,0\nDA:6,1\nDA:7,1\nDA:8,1\nDA:9,1\n"
                     "DA:10,0\n#DA:11,2\nDA:30,0\nDA:40,0\nDA:41,0\n"
                     "LF:12\nLH:7\nend_of_record\n";
  const char *plain = shell("tr -d '#' <%s", scratch_text("commented", lcov)).output;
  coverage_t coverage = {0};
  ck_assert(coverage_parse_lcov(&coverage, "x", plain, strlen(plain), &problem));
  ck_assert_str_eq(lcov_of(&coverage), lcov);
  ck_assert(coverage_parse_lcov(&coverage, "x", lcov, strlen(lcov), &problem));
  ck_assert_str_eq(lcov_of(&coverage), lcov);
}
END_TEST

START_TEST(a_stored_function_gets_its_first_line) {
  const char *lcov = "SF:a.c\nFN:1,f\nFNDA:2,f\nDA:2,2\nend_of_record\n";
  coverage_t coverage = {0};
  for (int shard = 0; shard < 2; shard++)
    ck_assert(coverage_parse_lcov(&coverage, "x", lcov, strlen(lcov), &problem));
  assert_contains(lcov_of(&coverage),
                  "\nFN:1,f\nFNDA:4,f\nFNF:1\nFNH:1\nBRF:0\nBRH:0\nDA:1,4\nDA:2,4\n");
}
END_TEST

/* The line table that gcc 8 and later write, for a constant that is loaded ahead of a loop. */
START_TEST(a_line_whose_constant_was_hoisted_has_not_run) {
  scratch_text("hoisted.s", ".file 1 \"hoisted.c\"\n.global main\n.type main, @function\nmain:\n"
                            ".loc 1 1 is_stmt 1\n clr r16\n"
                            ".loc 1 4 is_stmt 0\n ldi r17, 4\n"
                            ".loc 1 5 is_stmt 0\n ldi r18, 5\n"
                            "1: .loc 1 3 is_stmt 1\n tst r16\n breq 2f\n"
                            ".loc 1 4 is_stmt 1\n out 0x1E, r17\n"
                            "2: .loc 1 5 is_stmt 1\n out 0x1E, r18\n"
                            ".loc 1 6 is_stmt 0\n rjmp 1b\n.size main, . - main\n");
  outcome_t built = shell("cd $SCRATCH && avr-gcc -mmcu=atmega32u4 hoisted.s -o hoisted.elf");
  ck_assert_msg(built.status == 0, "%s", built.output);
  static probe_coverage_t counts;
  jig_t *jig = open_jig(scratch_path("hoisted.elf"), 0);
  jig_probes(jig)->coverage = &counts;
  jig_run_ms(jig, 1);
  coverage_t coverage = {0};
  coverage_add_run(&coverage, &counts, jig_image(jig), jig_symbols(jig), scratch_path("."));
  jig_close(jig);
  const char *lcov = lcov_of(&coverage);
  assert_contains(lcov, "DA:1,1\n");
  assert_contains(lcov, "DA:4,0\n");
  assert_contains(lcov, "LF:5\nLH:4\n");
}
END_TEST

static const char *const BAD_LCOV[][2] = {
    {"SF:a.c\nDA:1,1\n", "x: is cut short, in the record of a.c"},
    {"SF:a.c\nDA:1,1\nDA:2\n", "x:3: is not a line of LCOV: 'DA:2'"},
    {"DA:1,1\n", "x:1:"},
    {"SF:a.c\nDA:0,1\n", "x:2:"},
    {"{\"files\": []}", "x:1:"},
};

START_TEST(bad_lcov_is_refused_and_adds_nothing) {
  coverage_t coverage = {0};
  ck_assert(
      !coverage_parse_lcov(&coverage, "x", BAD_LCOV[_i][0], strlen(BAD_LCOV[_i][0]), &problem));
  assert_contains(problem.message, BAD_LCOV[_i][1]);
  ck_assert_str_eq(lcov_of(&coverage), "");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, lines_branches_and_functions_are_counted, 0, 2);
  tcase_add_test(tests, records_add_up_in_any_order_and_through_lcov);
  tcase_add_test(tests, gcovr_renders_it_and_finds_the_same_totals);
  tcase_add_test(tests, a_path_that_is_not_utf8_still_gives_json);
  tcase_add_test(tests, cobertura_has_the_lines_and_the_branches);
  tcase_add_test(tests, what_lcov_2_would_refuse_is_kept_in_comments);
  tcase_add_test(tests, a_stored_function_gets_its_first_line);
  tcase_add_test(tests, a_line_whose_constant_was_hoisted_has_not_run);
  tcase_add_loop_test(tests, bad_lcov_is_refused_and_adds_nothing, 0, COUNT_OF(BAD_LCOV));
}
