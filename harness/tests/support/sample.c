#include "tests/support/sample.h"

#include <stdlib.h>

#include "tests/support/support.h"

static picture_t with_one_pixel(int x, int y) {
  picture_t picture = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
  picture.shade[y][x] = SHADE_LIT;
  return picture;
}

static void fill_run(result_run_t *run, const char *firmware, result_status_t status) {
  *run = (result_run_t){.status = status,
                        .seed = 7,
                        .frames = 212,
                        .cycles = 54272000,
                        .checks = 3,
                        .work_mean = 30000,
                        .work_max = 48000,
                        .stack_max = 90};
  buffer_printf(&run->firmware, "%s", firmware);
  if (status == RESULT_PASSED) return;
  buffer_printf(&run->message, "expected at least 48, got 21");
  buffer_printf(&run->file, "wall.lua");
  buffer_printf(&run->held, "left+down");
  run->line = 14;
  run->held_since = 122;

  run->screen = malloc(sizeof *run->screen);
  *run->screen = with_one_pixel(1, 3);
  run->golden = malloc(sizeof *run->golden);
  *run->golden = (result_golden_t){
      .exists = true, .expected.picture = with_one_pixel(5, 6), .actual = *run->screen};
  run->golden->expected.matches_anything[9][8] = true;
  buffer_printf(&run->golden->path, "corner.png");
}

result_t sample_result(uint64_t number, result_status_t status) {
  result_t result = {.number = number, .line = 10, .status = status, .wall_us = 1500};
  buffer_printf(&result.file, "wall.lua");
  buffer_printf(&result.name, "slides past");
  if (status == RESULT_SKIPPED || status == RESULT_KNOWN_BUG || status == RESULT_CANNOT_RUN)
    buffer_printf(&result.reason, "for a reason");
  if (status == RESULT_SKIPPED || status == RESULT_CANNOT_RUN || status == RESULT_UNFINISHED)
    return result;

  fill_run(&result.run, "doors.elf", status == RESULT_KNOWN_BUG ? RESULT_FAILED : status);
  if (status != RESULT_PASSED) return result;
  fill_run(result_add_catch(&result), "doors-box.elf", RESULT_FAILED);
  result_baseline_t *baseline = result_add_baseline(&result.run);
  *baseline =
      (result_baseline_t){.expected_mean = 1000, .expected_max = 2000, .mean = 1100, .max = 1900};
  buffer_printf(&baseline->path, "wall.baseline");
  buffer_printf(texts_add(&result.run.warnings, ""), "bad-read at 0x01A4");
  buffer_printf(texts_add(&result.run.written, ""), "corner.png");
  return result;
}

void sample_add(suite_t *suite, result_t result) {
  problem_t problem;
  ck_assert_msg(suite_add(suite, &result, NULL, &problem), "%s", problem.message);
  result_free(&result);
}

suite_t sample_suite(void) {
  suite_t suite = {.total = RESULT_STATUS_COUNT};
  for (uint64_t number = suite.total; number > 0; number--)
    sample_add(&suite, sample_result(number, (result_status_t)(number - 1)));
  return suite;
}
