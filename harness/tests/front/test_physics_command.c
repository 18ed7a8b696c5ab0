/* `ardujig physics`. */
#include <jansson.h>
#include <stdlib.h>

#include "tests/support/support.h"

#define HOPPER "$TOP/" TEST_FIRMWARE "hopper"
#define PHYSICS "cd $SCRATCH && $ARDUJIG physics "

static json_t *study_json(const char *arguments, int status) {
  outcome_t outcome = shell(PHYSICS "%s --json 2>errors", arguments);
  ck_assert_msg(outcome.status == status, "%s%s", outcome.output,
                read_text(scratch_path("errors")));
  json_t *json = json_loads(outcome.output, 0, NULL);
  ck_assert_ptr_nonnull(json);
  return json;
}

static double number_at(const json_t *json, const char *group, const char *name) {
  const json_t *number = json_object_get(json_object_get(json, group), name);
  ck_assert_msg(json_is_number(number), "no %s.%s", group, name);
  return json_number_value(number);
}

/* It has a title with a cursor, a camera, a copy of x, and speeds that also move the hero. */
START_TEST(the_hero_of_a_bare_hex_is_found_and_measured) {
  json_t *json = study_json(HOPPER ".hex --effort 300", 0);
  double hero = (double)strtol(
      shell("avr-nm " HOPPER ".elf | sed -n 's/^0080\\(....\\) . hero$/\\1/p'").output, NULL, 16);
  ck_assert_double_eq(number_at(json, "x", "address"), hero);
  ck_assert_double_eq(number_at(json, "y", "address"), hero + 2);
  ck_assert_double_eq(number_at(json, "x", "size"), 2);
  ck_assert_double_eq(number_at(json, "y", "units"), 16);
  ck_assert_double_eq(number_at(json, "run", "top_speed"), 2);
  ck_assert_double_eq(number_at(json, "jump", "height"), 19.5);
  ck_assert_str_eq(json_string_value(json_object_get(json_object_get(json, "jump"), "button")),
                   "b");
  ck_assert_uint_eq(json_array_size(json_object_get(json, "findings")), 0);
  json_decref(json);
  const char *page = read_text(scratch_path("reports/physics/hopper.html"));
  assert_contains(page, "The run-up");
  assert_contains(page, "From a run");
  assert_contains(page, "<path class='spots' d='M");
}
END_TEST

START_TEST(a_snag_exits_1_and_its_scenario_fails_only_on_the_bug) {
  shell("cp $TOP/build/firmware/doors-box.elf \"$SCRATCH/a &b.elf\"");
  json_t *json = study_json("'a &b.elf' --effort 4000", 1);
  ck_assert(json_is_null(json_object_get(json, "jump")));
  ck_assert_str_eq(json_string_value(json_object_get(json, "body")),
                   "local body = game:body { x = \"hero.x\", y = \"hero.y\" }");
  const json_t *finding = json_array_get(json_object_get(json, "findings"), 0);
  ck_assert_str_eq(json_string_value(json_object_get(finding, "kind")), "snag");
  const char *scenario = json_string_value(json_object_get(finding, "scenario"));
  assert_contains(shell("cd $SCRATCH && $ARDUJIG test '%s' --reports r", scenario).output,
                  "snag at (");
  outcome_t fixed = shell(
      "cd $SCRATCH && $ARDUJIG test '%s' --reports r --firmware $TOP/build/firmware/doors.elf",
      scenario);
  ck_assert_msg(fixed.status == 0, "%s", fixed.output);
  json_decref(json);
  assert_contains(read_text(scratch_path("reports/physics/a &b.html")), "Physics of a &#38;b.elf");
}
END_TEST

START_TEST(what_is_named_is_used) {
  scratch_text("start.keys", "2\n1 a\n1\n");
  outcome_t outcome =
      shell(PHYSICS HOPPER ".elf --keys start.keys --x hero.x --y hero.y --units 8 --effort 100");
  ck_assert_int_eq(outcome.status, 0);
  assert_contains(outcome.output, "in play at frame 4:");
  assert_contains(outcome.output, "top_speed          4 pixels a frame");
  assert_contains(outcome.output, "game:body { x = \"hero.x\", y = \"hero.y\", units = 8 }");
}
END_TEST

static const char *const refusals[][2] = {
    {HOPPER ".elf --x hero.xx", "--x: "},
    {HOPPER ".elf --y hero", "not one number"},
    {HOPPER ".hex --x 0xFFFF", "expected an address in RAM"},
    {HOPPER ".hex --x 0x20", "is not in RAM"},
    {HOPPER ".hex --x 0x200:u9", "u9"},
    {HOPPER ".hex --keys absent.keys", "absent.keys"},
};

START_TEST(it_says_what_it_cannot_do) {
  outcome_t outcome = shell(PHYSICS "%s", refusals[_i][0]);
  ck_assert_int_eq(outcome.status, 2);
  assert_contains(outcome.output, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, the_hero_of_a_bare_hex_is_found_and_measured);
  tcase_add_test(tests, a_snag_exits_1_and_its_scenario_fails_only_on_the_bug);
  tcase_add_test(tests, what_is_named_is_used);
  tcase_add_loop_test(tests, it_says_what_it_cannot_do, 0, COUNT_OF(refusals));
}
