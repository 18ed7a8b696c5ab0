#include <stdlib.h>

#include "suite/report/folder.h"
#include "suite/report/github.h"
#include "suite/report/merge.h"
#include "suite/report/terminal.h"
#include "tests/support/sample.h"
#include "tests/support/support.h"

static const terminal_t plain_log = {.folder = "reports"};

/* Frees the result. */
static const char *shown(const terminal_t *terminal, result_t result) {
  buffer_t out = {0};
  terminal_result(&out, terminal, &(suite_t){.options = {.data = " --seed 7", .size = 9}}, &result);
  const char *text = read_text(scratch_text("shown", buffer_text(&out)));
  buffer_free(&out);
  result_free(&result);
  return text;
}

static result_t hostile_result(void) {
  result_t result = sample_result(1, RESULT_FAILED);
  buffer_t *texts[] = {&result.name,       &result.file,
                       &result.reason,     &result.run.message,
                       &result.run.file,   &result.run.serial,
                       &result.run.output, texts_add(&result.run.warnings, "")};
  for (size_t i = 0; i < COUNT_OF(texts); i++) buffer_printf(texts[i], "%s", SAMPLE_HOSTILE_TEXT);
  return result;
}

/* Frees the suite. */
static void write_reports(const char *name, suite_t suite) {
  problem_t problem;
  ck_assert(reports_write(scratch_path(name), &suite, &(coverage_t){0}, &problem));
  suite_free(&suite);
}

START_TEST(a_failure_says_where_when_what_and_how_to_see_it_again) {
  ck_assert_str_eq(shown(&plain_log, sample_result(1, RESULT_FAILED)),
                   "FAIL  wall.lua:14  slides past\n"
                   "      expected at least 48, got 21\n"
                   "      frame 212, holding left+down since frame 122\n"
                   "      again: ardujig test wall.lua --filter 'slides past' --seed 7\n");
}
END_TEST

START_TEST(a_catch_says_where_and_why) {
  ck_assert_str_eq(shown(&plain_log, sample_result(1, RESULT_PASSED)),
                   "ok    wall.lua:10  slides past\n"
                   "      caught doors-box.elf at wall.lua:14\n"
                   "        expected at least 48, got 21\n"
                   "        frame 212, holding left+down since frame 122\n"
                   "      warning: bad-read at 0x01A4\n"
                   "      wrote corner.png\n");
}
END_TEST

START_TEST(the_screen_is_drawn_as_large_as_fits) {
  /* The sample's one lit pixel is at (1, 3). */
  assert_contains(shown(&(terminal_t){.columns = 136}, sample_result(1, RESULT_FAILED)),
                  "│\n      │ ▄  ");
  assert_contains(shown(&(terminal_t){.columns = 72}, sample_result(1, RESULT_FAILED)),
                  "┐\n      │⢀⠀");
  ck_assert_ptr_null(
      strstr(shown(&(terminal_t){.columns = 71}, sample_result(1, RESULT_FAILED)), "│"));
}
END_TEST

START_TEST(only_the_end_of_long_serial_output_is_shown) {
  result_t result = sample_result(1, RESULT_FAILED);
  for (int i = 10; i < 30; i++) buffer_printf(&result.run.serial, "%d\r\n", i);
  assert_contains(shown(&plain_log, result), "serial: (40 bytes before these)\n      serial: 20\n");
}
END_TEST

START_TEST(text_stays_text_in_a_log) {
  const char *text = shown(&plain_log, hostile_result());
  ck_assert_ptr_null(strpbrk(text, "\x1B\xFF"));
  ck_assert_ptr_null(strstr(text, "##["));
  for (const char *end = strchr(text, '\n'); end[1]; end = strchr(end + 1, '\n')) {
    ck_assert_int_eq(strncmp(end, "\n      ", 7), 0);
    ck_assert_int_ne(end[1 + strspn(end + 1, " ")], ':');
  }
}
END_TEST

START_TEST(text_stays_text_in_files) {
  suite_t suite = {.total = 1};
  sample_add(&suite, hostile_result());
  write_reports(".", suite);
  assert_contains(shell("xmllint --xpath 'string(//system-out)' $SCRATCH/junit.xml").output,
                  "</script><b>&\"']]>\\x1B[31m\\xFF|%0A\n");
  assert_contains(shell("jq -r .scenarios[0].run.serial $SCRATCH/results.json").output,
                  "</script><b>&\"']]>\x1B[31m\\xFF|%0A\n");
  ck_assert_ptr_null(strstr(read_text(scratch_path("index.html")), "</script><b>"));
}
END_TEST

START_TEST(junit_fits_the_schema_and_counts_every_status) {
  write_reports(".", sample_suite());
  ck_assert_int_eq(
      shell("xmllint --noout --schema fixtures/runner/junit.xsd $SCRATCH/junit.xml").status, 0);
  const char *xml = read_text(scratch_path("junit.xml"));
  assert_contains(xml, "name=\"wall.lua\" tests=\"7\" failures=\"1\" errors=\"3\" skipped=\"2\"");
  assert_contains(
      xml, "<failure message=\"expected at least 48, got 21\" type=\"failed\">wall.lua:14\n");
}
END_TEST

START_TEST(an_annotation_is_one_line_at_the_failing_place) {
  result_t result = sample_result(1, RESULT_FAILED), hostile = hostile_result();
  buffer_t out = {0};
  result.run.file.size = 0;
  buffer_printf(&result.run.file, "%s", scratch_text("a,b/wall.lua", ""));
  github_annotation(&out, &result, scratch_path("."));
  ck_assert_str_eq(out.data,
                   "::error file=a%2Cb/wall.lua,line=14,title=slides past::expected at least 48, "
                   "got 21%0Aframe 212, holding left+down since frame 122\n");
  out.size = 0;
  github_annotation(&out, &hostile, NULL);
  ck_assert_uint_eq(strcspn(out.data, "\n\x1B"), out.size - 1);
  buffer_free(&out);
  result_free(&result);
  result_free(&hostile);
}
END_TEST

START_TEST(the_job_summary_has_times_against_baselines_and_stays_short) {
  suite_t suite = {.total = 103, .shard = 1, .shards = 1};
  sample_add(&suite, hostile_result());
  for (uint64_t number = 2; number <= suite.total; number++) {
    result_t result = sample_result(number, number == 2 ? RESULT_PASSED : RESULT_CANNOT_RUN);
    for (int i = 0; i < 300 && number > 2; i++) buffer_printf(&result.reason, "✓");
    sample_add(&suite, result);
  }
  buffer_t out = {0};
  problem_t problem;
  ck_assert(github_summary(&out, &suite, &problem));
  assert_contains(out.data, "## ardujig, shard 1/1: 1 passed, 102 failed\n");
  assert_contains(out.data,
                  "| slides past | wall.baseline | 1000 | 1100 (+10.0%) | 2000 | 1900 (-5.0%) |\n");
  assert_contains(out.data, "| slides past | 212 | 30000 | 48000 | 3.00 | 90 |\n");
  assert_contains(out.data, "✓… |\n\nThe report has 2 more.");
  ck_assert_ptr_null(strstr(out.data, "<b>"));
  buffer_free(&out);
  suite_free(&suite);
}
END_TEST

START_TEST(a_report_that_cannot_be_written_keeps_the_old_ones) {
  scratch_text("index.html/in the way", "");
  scratch_text("results.json", "old");
  problem_t problem;
  ck_assert(!reports_write(scratch_path("."), &(suite_t){0}, &(coverage_t){0}, &problem));
  assert_contains(problem.message, "index.html: cannot write");
  ck_assert_str_eq(shell("cd $SCRATCH; ls; cat results.json").output,
                   "index.html\nresults.json\nold");
}
END_TEST

static void write_shard(const char *name, uint64_t shard, uint64_t shards, const char *fingerprint,
                        const char *trace) {
  suite_t suite = {.total = 2, .shard = shard, .shards = shards};
  buffer_printf(&suite.fingerprint, "%s", fingerprint);
  result_t result = sample_result(shard, RESULT_PASSED);
  buffer_printf(&result.run.trace, "%s", trace);
  sample_add(&suite, result);
  write_reports(name, suite);
}

static const struct {
  const char *second, *message;
} bad_merges[] = {
    {NULL, "shard 2/2 is missing: only 1 was given"},
    {"one", "shard 1/2 is repeated: in "},
    {"third", "is one of 2 shards, but "},
    {"other", "are shards of different suites"},
    {"absent", "absent/results.json: cannot read"},
    {"out", "is a shard, so the joined reports cannot go there"},
    {"prying", "its results name ../secret, which is outside it"},
};

START_TEST(shards_that_do_not_add_up_are_refused) {
  write_shard("one", 1, 2, "same", "");
  write_shard("out", 2, 2, "same", "");
  write_shard("third", 2, 3, "same", "");
  write_shard("other", 2, 2, "other", "");
  write_shard("prying", 2, 2, "same", "../secret");
  scratch_text("secret", "\"the secret\"");
  const char *second = bad_merges[_i].second;
  char *folders[] = {(char *)scratch_path("one"), second ? (char *)scratch_path(second) : NULL};
  suite_t suite = {0};
  reports_t reports = {0};
  problem_t problem;
  ck_assert(!merge_shards(folders, second ? 2 : 1, scratch_path("out"), &reports, &suite,
                          &(coverage_t){0}, &problem));
  reports_close(&reports, NULL);
  assert_contains(problem.message, bad_merges[_i].message);
  suite_free(&suite);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_failure_says_where_when_what_and_how_to_see_it_again);
  tcase_add_test(tests, a_catch_says_where_and_why);
  tcase_add_test(tests, the_screen_is_drawn_as_large_as_fits);
  tcase_add_test(tests, only_the_end_of_long_serial_output_is_shown);
  tcase_add_test(tests, text_stays_text_in_a_log);
  tcase_add_test(tests, text_stays_text_in_files);
  tcase_add_test(tests, junit_fits_the_schema_and_counts_every_status);
  tcase_add_test(tests, an_annotation_is_one_line_at_the_failing_place);
  tcase_add_test(tests, the_job_summary_has_times_against_baselines_and_stays_short);
  tcase_add_test(tests, a_report_that_cannot_be_written_keeps_the_old_ones);
  tcase_add_loop_test(tests, shards_that_do_not_add_up_are_refused, 0, COUNT_OF(bad_merges));
}
