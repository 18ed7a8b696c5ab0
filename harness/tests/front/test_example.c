/* The wall slide of scenarios/doors/wall.lua, written against ardujig.h. It uses nothing else of
 * the project's, so it can be copied as the start of a suite. */
#include <ardujig.h>
#include <check.h>
#include <string.h>

void add_tests(TCase *tests);

static bool is_playing(ardujig_t *game, void *context) {
  (void)context;
  return strcmp(ardujig_get_text(game, "mode"), "PLAYING") == 0;
}

static ardujig_t *slide_down_the_west_wall(const char *firmware) {
  ardujig_t *game = ardujig_open(firmware, NULL);
  ardujig_run_until(game, is_playing, NULL, 600);
  ardujig_budget(game, (ardujig_budget_t){.work = 60000});
  ardujig_hold(game, ARDUJIG_LEFT | ARDUJIG_DOWN);
  ck_assert_msg(ardujig_run(game, 90), "%s", ardujig_message(game));
  return game;
}

START_TEST(slides_past_the_place_where_a_door_could_be) {
  ardujig_t *game = slide_down_the_west_wall("build/firmware/doors.elf");
  ck_assert_double_ge(ardujig_get(game, "hero.y"), 48);
  ck_assert_msg(ardujig_expect_screen(game, "fixtures/doors/corner.png"), "%s",
                ardujig_message(game));
  ardujig_close(game);
}
END_TEST

START_TEST(sticks_there_with_a_square_collider) {
  ardujig_t *game = slide_down_the_west_wall("build/firmware/doors-box.elf");
  ck_assert_double_eq(ardujig_get(game, "hero.y"), 21);
  ardujig_expect_screen(game, "fixtures/doors/corner.png");
  ck_assert_int_eq(ardujig_status(game), ARDUJIG_FAILED);
  ardujig_close(game);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, slides_past_the_place_where_a_door_could_be);
  tcase_add_test(tests, sticks_there_with_a_square_collider);
}
