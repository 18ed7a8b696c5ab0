/* The reference and the annotations agree with the API. */

#include "tests/support/scripts.h"

#define FENCE "```"

/* An example that is not a whole file is the body of a scenario on doors. */
static void write_example(const char *text, int size, int number) {
  bool is_whole = strncmp(text, "firmware", strlen("firmware")) == 0;
  buffer_t name = {0}, file = {0};
  buffer_printf(&name, "scenarios/doors/%d.lua", number);
  if (!is_whole)
    buffer_printf(&file,
                  "firmware '../../build/firmware/doors.elf' scenario('a', function(game)\n");
  buffer_printf(&file, "%.*s%s", size, text, is_whole ? "" : "end)");
  scratch_text(name.data, file.data);
  buffer_free(&name);
  buffer_free(&file);
}

static const struct {
  const char *path;
  int least_examples;
} pages[] = {{"docs/scenarios.md", 7}, {"docs/physics.md", 3}, {"docs/comparing.md", 1}};

START_TEST(the_examples_in_the_reference_pass) {
  int count = 0;
  for (const char *at = read_text(pages[_i].path); (at = strstr(at, FENCE "lua\n"));) {
    at += strlen(FENCE "lua\n");
    write_example(at, (int)(strstr(at, FENCE) - at), ++count);
  }
  ck_assert_int_ge(count, pages[_i].least_examples);
  outcome_t outcome = shell("cd $SCRATCH && ln -s $TOP/build $TOP/fixtures . && $ARDUJIG test");
  ck_assert_msg(outcome.status == 0, "%.1500s", outcome.output);
  buffer_t summary = {0};
  buffer_printf(&summary, "\n%d passed, 0 failed\n", count);
  assert_contains(outcome.output, summary.data);
  buffer_free(&summary);
}
END_TEST

/* The names come from the message that lists them for a name near none. */
START_TEST(every_name_is_annotated_and_in_the_reference) {
  static const script_case_t listings[] = {
      {"", "return game.zzzzzzzzzz", RESULT_ERROR, "choose from "},
      {"", "return game.screen.zzzzzzzzzz", RESULT_ERROR, "choose from "},
      {"", "return game.inputs.zzzzzzzzzz", RESULT_ERROR, "choose from "},
      {"", "return expect(1).zzzzzzzzzz", RESULT_ERROR, "choose from "},
      {"", "return game:body { x = 'dot.x' }.zzzzzzzzzz", RESULT_ERROR, "choose from "},
      {"", "game:body { zzzzzzzzzz = 1 }", RESULT_ERROR, "choose from "},
      {"", "game:run() return game:body { x = 'dot.x' }:measure_run().zzzzzzzzzz", RESULT_ERROR,
       "choose from "},
      {"zzzzzzzzzz = 1", "", RESULT_ERROR, "choose from "},
  };
  for (size_t i = 0; i < COUNT_OF(listings); i++) {
    const result_t *result = run_body(listings[i].options, listings[i].body);
    assert_outcome(result, listings[i].status, listings[i].message);
    outcome_t missing =
        shell("for name in $(echo '%s' | tr -d ,); do\n"
              "  grep -Eq \"(@field |:)$name\\b\" harness/script/ardujig.lua &&\n"
              "    grep -Eq \"[.:\\`]$name\\b\" docs/scenarios.md docs/physics.md || echo $name\n"
              "done",
              strstr(result->run.message.data, "choose from ") + strlen("choose from "));
    ck_assert_str_eq(missing.output, "");
  }
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_examples_in_the_reference_pass, 0, COUNT_OF(pages));
  tcase_add_test(tests, every_name_is_annotated_and_in_the_reference);
}
