#include "tests/support/support.h"

#define INIT "cd $SCRATCH && $ARDUJIG init"
#define WORKFLOW ".github/workflows/ardujig.yml"

static const char *written(const char *name) { return read_text(scratch_path(name)); }

START_TEST(the_workflow_goes_to_the_top_and_installs_what_the_sketch_includes) {
  scratch_text(".git", "");
  scratch_text("it's/Game/Game.ino", "#include <Arduboy2.h>\n");
  scratch_text("it's/Game/Another.ino", "");
  scratch_text("it's/Game/src/maths.h", "#include <FixedPoints.h>\n");
  scratch_text("it's/Game/src/lib/examples/Demo/Demo.ino", "#include <ArduboyTones.h>\n");
  outcome_t outcome = shell(INIT " \"it's\" --builder arduino-cli --from \"o'url\"");
  ck_assert_int_eq(outcome.status, 0);
  assert_contains(outcome.output, "wrote it's/scenarios/start.lua\n");
  assert_contains(outcome.output, "  cd 'it'\\''s'\n");

  assert_contains(written(WORKFLOW), "ARDUJIG_FROM: 'o''url'\n");
  assert_contains(written(WORKFLOW), "working-directory: 'it''s'\n");
  assert_contains(written(WORKFLOW), "path: 'it''s/reports'\n");
  assert_contains(written(WORKFLOW),
                  "lib install Arduboy2\n          arduino-cli lib install FixedPoints\n\n");
  assert_contains(written("it's/build-game.sh"), "sketch='Game/Game.ino'\n");
  ck_assert_int_eq(
      shell("cmp harness/script/ardujig.lua $SCRATCH/it*/scenarios/_ardujig.lua").status, 0);
}
END_TEST

START_TEST(nothing_is_overwritten) {
  scratch_text("a.ino", "");
  scratch_text("scenarios/start.lua", "mine");
  scratch_text(".gitignore", "mine");
  outcome_t outcome = shell("ln -s nowhere $SCRATCH/build-game.sh && " INIT " a.ino");
  ck_assert_int_eq(outcome.status, 0);
  assert_contains(outcome.output, "kept  scenarios/start.lua\n");
  assert_contains(outcome.output, "kept  build-game.sh\n");
  assert_contains(outcome.output, "kept  .gitignore, which should list");
  assert_contains(outcome.output, "ARDUJIG_FROM");
  ck_assert_str_eq(written("scenarios/start.lua"), "mine");
  ck_assert_str_eq(written(".gitignore"), "mine");
  assert_contains(written(WORKFLOW), "${{ vars.ARDUJIG_FROM }}");
}
END_TEST

START_TEST(the_builder_is_the_one_in_use) {
  scratch_text("a.INO", "Arduboy2.h");
  const char *again = "cd $SCRATCH; rm -f build-game.sh; PATH=:$SCRATCH/bin $ARDUJIG init";
  scratch_text("bin/arduino-builder", "");
  assert_contains(shell("%s", again).output, "build with arduino-builder");
  assert_contains(written(WORKFLOW), "/Arduboy2 ~/Arduino/libraries/Arduboy2\n");
  scratch_text("bin/arduino-cli", "");
  assert_contains(shell("%s", again).output, "build with arduino-cli");
  scratch_text("platformio.ini", "\xEF\xBB\xBF[env:native]\r\n;[env:old]\r\n\r\n"
                                 "[env:boy]\r\nBoard=arduboy\r\n[env:uno]\r\nboard = uno\r\n");
  assert_contains(shell("%s platformio.ini", again).output, "build with platformio");
  assert_contains(written("build-game.sh"), "environment='boy'\n");
}
END_TEST

static const struct {
  const char *before, *words, *problem;
} refusals[] = {
    {"true", "", ".: there is no .ino file or platformio.ini"},
    {"true", "nowhere", "nowhere: cannot read: No such file"},
    {"touch a.hex", "a.hex", "a.hex: expected a sketch's folder or its .ino file"},
    {"mkdir a b; touch a/a.ino b/b.ino", "", "there are several sketches, such as"},
    {"touch platformio.ini", "", "platformio.ini: has no [env:NAME] section"},
    {"touch a.ino", "--builder platformio", "platformio.ini: cannot read"},
    {"touch a.ino", "--from ''", "--from: the URL is empty"},
    {"touch a.ino", "--from 'a\nb'", "cannot hold a control character"},
    {"touch a.ino scenarios", "", "scenarios/start.lua: cannot write"},
};

START_TEST(what_cannot_be_set_up_is_refused) {
  outcome_t outcome =
      shell("cd $SCRATCH; %s; $ARDUJIG init %s", refusals[_i].before, refusals[_i].words);
  assert_contains(outcome.output, refusals[_i].problem);
  ck_assert_int_eq(outcome.status, 2);
  ck_assert_int_ne(shell("test -e $SCRATCH/build-game.sh").status, 0);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, the_workflow_goes_to_the_top_and_installs_what_the_sketch_includes);
  tcase_add_test(tests, nothing_is_overwritten);
  tcase_add_test(tests, the_builder_is_the_one_in_use);
  tcase_add_loop_test(tests, what_cannot_be_set_up_is_refused, 0, COUNT_OF(refusals));
}
