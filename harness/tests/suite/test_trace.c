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

/* `starts` is at another address in each of these two. */
#define KEEPERS                                                                                    \
  "firmware \"$TOP/" TEST_FIRMWARE                                                                 \
  "keeper.elf\" scenario(\"a\", { catches = \"$TOP/" TEST_FIRMWARE "keeper_next.elf\" }, "

static const struct {
  const char *inputs, *good_build;
} retraced[] = {
    {"game:hold(\"b\") game:run(2) game.vars.starts.in_eeprom = 77 game:run(2)", "[4,77,32]"},
    {"game:run(2) game:reset() game:run(3)", "[5,2,0]"},
    {"game:hold(\"a\") game:run_ms(3100) game:run()", "[true,1,16]"},
    {"game:run(2) game:run_to(\"send_canvas\") game.vars.starts.in_eeprom = 9", ""},
};

START_TEST(the_good_build_is_given_what_the_bug_build_was) {
  outcome_t outcome =
      shell("cd $SCRATCH; cat >a.lua <<END\n" KEEPERS "function(game) %s\n"
            "local _ = game.vars.starts.in_eeprom expect((game:address(\"starts\"))):equals(0x100) "
            "end)\nEND\n"
            "$ARDUJIG test a.lua >log && jq -jc '(.work | length) as $n | .good // empty | "
            "[(.work | length | if . > 9 then . == $n else . end), .variables[0].values[-1], "
            ".buttons[-1]]' "
            "reports/traces/1-bug1.json",
            retraced[_i].inputs);
  ck_assert_msg(outcome.status == 0, "%s", read_text(scratch_path("log")));
  ck_assert_str_eq(outcome.output, retraced[_i].good_build);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_good_build_is_given_what_the_bug_build_was, 0, COUNT_OF(retraced));
  tcase_add_loop_test(tests, the_gif_of_a_greyscale_game_does_not_flicker, 0, 2);
  tcase_add_loop_test(tests, the_page_compares_the_frames_that_the_message_names, 0, 2);
}
