#include "tests/support/support.h"

#define INIT "cd $SCRATCH && $ARDUJIG init"
#define WORKFLOW ".github/workflows/ardujig.yml"

static const char *written(const char *name) { return read_text(scratch_path(name)); }

START_TEST(the_workflow_goes_to_the_top) {
  scratch_text(".git", "");
  scratch_text("it's/Game/Game.ino", "#include <Arduboy2.h>\n");
  scratch_text("it's/Game/Another.ino", "");
  scratch_text("it's/Game/src/lib/examples/Demo/Demo.ino", "#include <ArduboyTones.h>\n");
  outcome_t outcome = shell(INIT " \"it's\" --builder arduino-cli --from \"o'url\"");
  ck_assert_int_eq(outcome.status, 0);
  assert_contains(outcome.output, "wrote it's/scenarios/start.lua\n");
  assert_contains(outcome.output, is_on_windows() ? "  cd \"it's\"\n" : "  cd 'it'\\''s'\n");

  assert_contains(written(WORKFLOW), "ARDUJIG_FROM: 'o''url'\n");
  assert_contains(written(WORKFLOW), "working-directory: 'it''s'\n");
  assert_contains(written(WORKFLOW), "path: 'it''s/reports'\n");
  assert_contains(written(WORKFLOW), "'it''s'\n        run: sh install-libraries.sh\n");
  assert_contains(written("it's/build-game.sh"), "sketch='Game/Game.ino'\n");
  ck_assert_int_eq(
      shell("cmp harness/script/ardujig.lua $SCRATCH/it*/scenarios/_ardujig.lua").status, 0);
}
END_TEST

static const char *const sources[][2] = {
    {"https://github.com/some-one/ardujig.git", "uses: some-one/ardujig@main\n"},
    {"https://www.GitHub.com/some-one/ardu.jig/", "uses: some-one/ardu.jig@main\n"},
    {"git@github.com:some-one/ardujig.git", "uses: some-one/ardujig@main\n"},
    {"ssh://git@github.com/some-one/ardujig", "uses: some-one/ardujig@main\n"},
    {"https://github.com/some-one/ardujig?tab=readme-ov-file", "uses: some-one/ardujig@main\n"},
    {"https://github.com/some-one/ardujig/tree/fix/timers/", "uses: some-one/ardujig@fix/timers\n"},
    {"https://github.com/some-one/ardujig/releases/tag/v0.2.0", "uses: some-one/ardujig@v0.2.0\n"},
    {"https://github.com.example.org/some-one/ardujig", "git clone"},
    {"https://example.com/github.com/ardujig", "git clone"},
    {"https://github.com/some-one", "git clone"},
    {"https://github.com/some-one/ardujig: x", "git clone"},
};

START_TEST(only_a_url_on_github_gives_the_action) {
  scratch_text("a.ino", "");
  ck_assert_int_eq(shell(INIT " --from '%s'", sources[_i][0]).status, 0);
  assert_contains(written(WORKFLOW), sources[_i][1]);
}
END_TEST

START_TEST(nothing_is_overwritten) {
  scratch_text("a.ino", "");
  scratch_text("scenarios/start.lua", "mine");
  scratch_text(".gitignore", "mine");
  /* Wine hides a link that leads nowhere. */
  outcome_t outcome = shell("ln -s %s $SCRATCH/build-game.sh && " INIT " a.ino",
                            is_on_windows() ? "a.ino" : "nowhere");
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
  const char *again =
      "cd $SCRATCH; rm -f build-game.sh; WINEPATH=bin PATH=:$SCRATCH/bin $ARDUJIG init";
  scratch_text(is_on_windows() ? "bin/arduino-builder.exe" : "bin/arduino-builder", "");
  assert_contains(shell("%s", again).output, "build with arduino-builder");
  assert_contains(written(WORKFLOW), " arduino-builder arduino-core-avr\n");
  scratch_text(is_on_windows() ? "bin/arduino-cli.exe" : "bin/arduino-cli", "");
  assert_contains(shell("%s", again).output, "build with arduino-cli");
  scratch_text("platformio.ini", "\xEF\xBB\xBF[env:native]\r\n;[env:old]\r\n\r\n"
                                 "[env:boy]\r\nBoard=arduboy\r\n[env:uno]\r\nboard = uno\r\n");
  assert_contains(shell("%s platformio.ini", again).output, "build with platformio");
  assert_contains(written("build-game.sh"), "environment='boy'\n");
}
END_TEST

#define FX_HEADER                                                                                  \
  "echo '#include <ArduboyFX.h>' >a.ino; mkdir fx; printf 'constexpr uint16_t FX_DATA_PAGE  = "    \
  "0xffee;\nconstexpr uint24_t FX_DATA_BYTES = 300;\nconstexpr uint24_t FX_SAVE_BYTES = 2;' "      \
  ">fx/fxdata.h; truncate -s 999 fx/fxdata.bin; "

/* After `before` and init, the file has the text. "log" is what init printed. */
static const struct {
  const char *before, *file, *text;
} findings[] = {
    /* The sketch. */
    {"echo 'void loop() {}' >a.ino; echo 'void setup() {}' >b.ino", "log", "sketch is b.ino,"},
    {"mkdir My-Game-main; cd My*; touch MyGame.ino; echo 'void setup()' >a.ino; cd ..", "log",
     "sketch is My-Game-main/MyGame.ino,"},
    {"mkdir -p game tools/a; touch game/game.ino tools/a/a.ino", "log",
     "sketch is game/game.ino, and the board arduino:avr:leonardo.\nFor another, such as tools/a/"},
    {"mkdir a b .vscode; touch a/a.ino b/b.ino; printf %s '{\"sketch\": \"b\\\\b.ino\"}' "
     ">.vscode/arduino.json",
     "log", "sketch is b/b.ino,"},

    /* The board and the flags. */
    {"touch a.ino; echo 'x compile -b arduboy-homemade:avr:arduboy-homemade:display=sh1106,"
     "boot=cathy3k' >make.sh",
     "build-game.sh", "${FQBN:-arduboy-homemade:avr:arduboy:core=arduboy-core,boot=cathy3k}\n\n"},
    {"touch a.ino; echo '# arduboy-homemade:avr:arduboy' >Makefile", "log", "arduino:avr:leonardo"},
    {"touch a.ino; printf 'rem x compile build.extra_flags=-DOLD\r\nx compile ^\r\n "
     "--build-property compiler.cpp.extra_flags=\"-DA %%more%% -DB\" ^\r\n' >build.bat; "
     "echo ' compiler.c.extra_flags=-DC' | tee build-sh1106.bat >test.sh",
     "build-game.sh",
     "from build.bat\nset -- \\\n  --build-property 'compiler.cpp.extra_flags=-DA -DB' \\\n  \"$@"},
    {"touch a.ino; echo 'x compile \"build.extra_flags=$(shell date) -DA\"' >Makefile", "log",
     "warning: Makefile also gives the flag $(shell date). Add"},
    {"touch a.ino; printf 'x compile compiler.c.extra_flags=-DA .\nx compile "
     "build.extra_flags=-DDEBUG' >b.sh",
     "build-game.sh", "set -- \\\n  --build-property 'compiler.c.extra_flags=-DA' \\\n  \"$@"},
    {"touch a.ino; echo \"compiler.c.elf.extra_flags=-DA='@BOARD@' -mrelax\" >platform.local.txt",
     "build-game.sh", " 'compiler.c.elf.extra_flags=-DA='\\''@BOARD@'\\'' -mrelax' \\\n"},
    {"touch a.ino; mkdir .vscode; echo '{\"buildPreferences\": [[\"build.extra_flags\", "
     "\"-DA\"],]} // a'"
     " >.vscode/arduino.json",
     "build-game.sh", " 'build.extra_flags=-DA' \\\n"},
    {"mkdir b; touch a.ino b/b.ino; echo ' build.extra_flags=-DB' >b/b.sh", "build-game.sh",
     "leonardo}\n\n"},
    {"touch a.ino; echo \"x compile compiler.elf2hex.extra_flags='-R .a -DB={{ b }}'\" >justfile",
     "build-game.sh", " 'compiler.elf2hex.extra_flags=-R .a' \\\n"},

    /* FX games. */
    {FX_HEADER "touch fx/fxdata.txt", "log", "Build the data from fx/fxdata.txt with"},
    {"echo '// #include <ArduboyFX.h>' >a.ino", "log", "leonardo.\n\nNext"},
    {FX_HEADER, "log", "arduboy-fx:core=arduboy-core.\nwarning: the game uses the FX flash, but"},
    {FX_HEADER "truncate -s 300 old-data.bin fx/it-data.bin; truncate -s 2 fx/it-save.bin; "
               "truncate -s 4608 fxdata.bin",
     "scenarios/start.lua",
     "}\noptions.flash = \"../fx/it-data.bin\"\noptions.flash_save = \"../fx/it-save.bin\"\n\n"},
    {FX_HEADER "truncate -s 300 data.bin; truncate -s 4608 all.bin", "scenarios/start.lua",
     "}\noptions.flash = \"../all.bin\"\n\n"},
    {"mkdir .git game; echo 1 >fxdata.bin; cd game; echo '#include \"ArduboyFX.h\"' >game.ino",
     "game/scenarios/start.lua", "options.flash = \"../../fxdata.bin\"\n"},
};

START_TEST(the_project_is_read_as_its_author_builds_it) {
  outcome_t outcome = shell("cd $SCRATCH; %s\n$ARDUJIG init --builder arduino-cli >$SCRATCH/log",
                            findings[_i].before);
  ck_assert_msg(outcome.status == 0, "%s", outcome.output);
  assert_contains(written(findings[_i].file), findings[_i].text);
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
  tcase_add_test(tests, the_workflow_goes_to_the_top);
  tcase_add_loop_test(tests, only_a_url_on_github_gives_the_action, 0, COUNT_OF(sources));
  tcase_add_test(tests, nothing_is_overwritten);
  tcase_add_test(tests, the_builder_is_the_one_in_use);
  tcase_add_loop_test(tests, the_project_is_read_as_its_author_builds_it, 0, COUNT_OF(findings));
  tcase_add_loop_test(tests, what_cannot_be_set_up_is_refused, 0, COUNT_OF(refusals));
}
