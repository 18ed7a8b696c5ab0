/* What a failure leaves in the reports folder. */
#include <gif_lib.h>
#include <stdio.h>

#include "tests/support/support.h"

static outcome_t fail_on(const char *game, const char *body) {
  return shell("cd $SCRATCH; echo 'scenario(\"a\", function(game) %s end)' >a.lua\n"
               "$ARDUJIG test a.lua --firmware $TOP/" TEST_FIRMWARE "%s",
               body, game);
}

/* Pictures that are the same are stored once, so a steady picture has only those of its start. */
START_TEST(the_gif_of_a_greyscale_game_does_not_flicker) {
  const char *body =
      _i ? "game:run(4000) expect(1):equals(2)" : "game:run_ms(6001) expect(1):equals(2)";
  ck_assert_int_eq(fail_on("two_planes.elf", body).status, 1);
  GifFileType *gif = DGifOpenFileName(scratch_path("reports/traces/1.gif"), NULL);
  ck_assert(gif && DGifSlurp(gif) == GIF_OK);
  ck_assert_int_eq(gif->ImageCount, 1);
  enum { SCALE = 3 };
  const GifByteType *row = gif->SavedImages[0].RasterBits;
  ck_assert_int_eq(gif->SColorMap->Colors[row[0]].Green, 255);
  ck_assert_int_eq(gif->SColorMap->Colors[row[SCALE]].Green, 136);
  DGifCloseFile(gif, NULL);
}
END_TEST

START_TEST(the_page_compares_the_frames_that_the_message_names) {
  static const char *const budgets[] = {"work = 100000", "period = 300000"};
  char body[300];
  snprintf(body, sizeof body,
           "for i = 1, 900 do game.vars.burden = i %% 50 + i game:run() end "
           "game:budget { %s } game:run(5) game.vars.burden = 65000 game:run(2)",
           budgets[_i]);
  assert_contains(fail_on("walker.elf", body).output, "budget broken in frame 906");
  const char *named =
      shell("jq -j '.scenarios[0].run.message | capture(\"against frame (?<n>[0-9]+)\") "
            "| \"906 \\(.n)\"' $SCRATCH/reports/results.json")
          .output;
  ck_assert_str_eq(
      shell("jq -j '.profile | \"\\(.frame) \\(.typical_frame)\"' $SCRATCH/reports/traces/1.json")
          .output,
      named);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_gif_of_a_greyscale_game_does_not_flicker, 0, 2);
  tcase_add_loop_test(tests, the_page_compares_the_frames_that_the_message_names, 0, 2);
}
