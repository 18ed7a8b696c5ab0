#include <jansson.h>

#include "base/random.h"
#include "formats/base64.h"
#include "formats/escape.h"
#include "suite/report/folder.h"
#include "suite/result/record.h"
#include "suite/result/results_file.h"
#include "tests/support/sample.h"
#include "tests/support/support.h"

static const struct {
  escape_style_t style;
  const char *text, *escaped;
} escapes[] = {
    {ESCAPE_TEXT, "été\t✓ 😀\n", "été\t✓ 😀\n"},
    {ESCAPE_TEXT, "\x1B[2J\r\x7F\xC2\x9B", "\\x1B[2J\\x0D\\x7F\\u{9B}"},
    {ESCAPE_TEXT, "\xC0\x80 \xED\xA0\x80 \xE2\x82", "\\xC0\\x80 \\xED\\xA0\\x80 \\xE2\\x82"},
    {ESCAPE_TEXT, "a::b\n  ::error::c ##[group]", "a::b\n  \\x3A:error::c \\x23#[group]"},
    {ESCAPE_LINE, "one\ntwo", "one\\ntwo"},
    {ESCAPE_XML, "<a b=\"&\">\xEF\xBF\xBF", "&#60;a b=&#34;&#38;&#34;&#62;\\u{FFFF}"},
    {ESCAPE_MARKDOWN, "a|[b]\n", "a&#124;&#91;b&#93;\\n"},
    {ESCAPE_ANNOTATION, "5%,\n:", "5%25,%0A:"},
    {ESCAPE_ANNOTATION_PROPERTY, "5%,\n:", "5%25%2C%0A%3A"},
};

START_TEST(each_style_escapes_what_would_act_in_it) {
  buffer_t out = {0};
  escape_bytes(&out, escapes[_i].style, escapes[_i].text, strlen(escapes[_i].text));
  ck_assert_str_eq(buffer_text(&out), escapes[_i].escaped);
  buffer_free(&out);
}
END_TEST

static void add_random_bytes(buffer_t *bytes, random_t *random) {
  for (uint32_t i = random_below(random, 40); i > 0; i--)
    buffer_append(bytes, &(uint8_t){(uint8_t)random_next(random)}, 1);
}

START_TEST(any_bytes_escape_to_printable_utf8) {
  random_t random = {1};
  for (int i = 0; i < 3000; i++) {
    buffer_t bytes = {0}, out = {0};
    add_random_bytes(&bytes, &random);
    escape_buffer(&out, (escape_style_t)(i % (ESCAPE_ANNOTATION_PROPERTY + 1)), &bytes);
    json_t *valid = json_stringn(buffer_text(&out), out.size);
    ck_assert_ptr_nonnull(valid);
    ck_assert_uint_eq(strcspn(buffer_text(&out), "\a\b\r\x1B\x7F"), out.size);
    json_decref(valid);
    buffer_free(&bytes);
    buffer_free(&out);
  }
}
END_TEST

START_TEST(base64_follows_the_standard_and_comes_back) {
  buffer_t text = {0}, back = {0}, bytes = {0};
  for (size_t size = 1; size <= 3; size++) base64_encode(&text, "foo", size);
  ck_assert_str_eq(text.data, "Zg==Zm8=Zm9v");
  ck_assert(!base64_decode(&back, "Z!"));
  random_t random = {2};
  for (int i = 0; i < 200; i++) {
    text.size = back.size = bytes.size = 0;
    buffer_append(&bytes, "x", 1);
    add_random_bytes(&bytes, &random);
    base64_encode(&text, bytes.data, bytes.size);
    ck_assert(base64_decode(&back, text.data));
    ck_assert_uint_eq(back.size, bytes.size);
    ck_assert_mem_eq(back.data, bytes.data, bytes.size);
  }
  buffer_free(&text);
  buffer_free(&back);
  buffer_free(&bytes);
}
END_TEST

START_TEST(a_record_comes_back_as_it_was_written) {
  result_t result = sample_result(1, (result_status_t)_i), back = {0};
  buffer_append(&result.name, "\0\xFF", 2);
  buffer_t line = {0}, again = {0};
  problem_t problem;
  record_write(&result, &line);
  ck_assert(record_read(&back, line.data, line.size, NULL, &problem));
  record_write(&back, &again);
  ck_assert_str_eq(again.data, line.data);
  ck_assert_mem_eq(back.name.data, "slides past\0\\xFF", back.name.size);
  ck_assert_int_eq(back.status, _i);
  if (result.run.golden) {
    ck_assert_mem_eq(back.run.screen, result.run.screen, sizeof(picture_t));
    ck_assert_mem_eq(&back.run.golden->expected.picture, &result.run.golden->expected.picture,
                     sizeof(picture_t));
    ck_assert(back.run.golden->expected.matches_anything[9][8] &&
              !back.run.golden->expected.matches_anything[8][9]);
  }
  result_free(&result);
  result_free(&back);
  buffer_free(&line);
  buffer_free(&again);
}
END_TEST

/* Loads results.json after a shell filter has been at it. */
static bool load_filtered(const char *filter, suite_t *suite, problem_t *problem) {
  suite_t written = sample_suite();
  ck_assert(reports_write(scratch_path("."), &written, &(coverage_t){0}, problem));
  suite_free(&written);
  ck_assert_int_eq(shell("cd $SCRATCH; (%s) <results.json >changed.json", filter).status, 0);
  return results_file_load(suite, scratch_path("changed.json"), problem);
}

static const char *const layouts[] = {
    "cat",
    "jq .",
    "jq -cS '.scenarios |= reverse | .later = [1]'",
    "printf '\\357\\273\\277'; sed 's/$/\\r/'",
};

START_TEST(results_load_however_they_are_laid_out) {
  suite_t suite = {0};
  problem_t problem;
  ck_assert_msg(load_filtered(layouts[_i], &suite, &problem), "%s", problem.message);
  for (int status = 0; status < RESULT_STATUS_COUNT; status++)
    ck_assert_uint_eq(suite.counts[status], 1);
  ck_assert_uint_eq(suite_failed(&suite), 3);
  ck_assert_uint_eq(suite.caught, 1);
  suite_free(&suite);
}
END_TEST

static const struct {
  const char *filter, *message;
} damages[] = {
    {"true", "changed.json:1: expected '{'"},
    {"head -n 3", "changed.json:4: "},
    {"cat; echo more", "changed.json:10: expected the end"},
    {"echo {}", "changed.json: was not written by ardujig test"},
    {"echo '{1:2}'", "expected a key"},
    {"jq '.version = 2'", "is version 2, and this ardujig reads up to 1"},
    {"jq '.total = -1'", "its shard or total is out of range"},
    {"jq '.shards = 2'", "its shard or total is out of range"},
    {"sed 3d", "scenario number 2 is missing"},
    {"sed 3p", "changed.json:4: scenario number 2 is repeated"},
    {"sed '3s/\"failed\"/\"odd\"/'", "changed.json:3: 'status' is not valid"},
    {"jq 'del(.scenarios[0].run.baselines[0].max)'", "'max' is missing"},
    {"jq '.scenarios[0].run.warnings = [1]'", "'warnings' is not valid"},
    {"jq '.scenarios[1].run.screen.width = 129'", "'screen' is not a picture"},
    {"jq '.scenarios[1].run.golden.actual.shades = \"AAAA\"'", "'actual' is not a picture"},
};

START_TEST(damaged_results_are_refused_with_the_cause) {
  suite_t suite = {0};
  problem_t problem;
  ck_assert(!load_filtered(damages[_i].filter, &suite, &problem));
  assert_contains(problem.message, damages[_i].message);
  suite_free(&suite);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, each_style_escapes_what_would_act_in_it, 0, COUNT_OF(escapes));
  tcase_add_test(tests, any_bytes_escape_to_printable_utf8);
  tcase_add_test(tests, base64_follows_the_standard_and_comes_back);
  tcase_add_loop_test(tests, a_record_comes_back_as_it_was_written, 0, RESULT_STATUS_COUNT);
  tcase_add_loop_test(tests, results_load_however_they_are_laid_out, 0, COUNT_OF(layouts));
  tcase_add_loop_test(tests, damaged_results_are_refused_with_the_cause, 0, COUNT_OF(damages));
}
