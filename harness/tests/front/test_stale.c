#include "tests/support/support.h"

#define GIT "git -c user.name=a -c user.email=a@example.com "
#define RUN "$ARDUJIG vars build/game.elf"
#define STALE(source) "warning: build/game.elf is older than its source " source "; build it again"

/* The sources are from two hours ago, and the ELF from one. */
static void build_game(void) {
  scratch_text("game/main.c", "#include \"settings.h\"\n#include <helper.h>\n"
                              "#ifdef DESKTOP\n#include \"desktop.h\"\n#endif\n"
                              "int main(void) { for (;;) help(SPEED); }\n");
  scratch_text("game/settings.h",
               "#ifndef SETTINGS\n#define SETTINGS\n#include \"speed.h\"\n#endif\n");
  scratch_text("game/speed.h", "#define SPEED 2\n");
  scratch_text("game/desktop.h", "");
  scratch_text("libraries/helper.h", "volatile char sink;\nvoid help(char x) { sink = x; }\n");
  scratch_text("game/scenarios/a.lua", "firmware '../build/game.elf'\n"
                                       "scenario('a', function() expect(1):equals(1) end)\n"
                                       "scenario('b', function() expect(1):equals(1) end)\n");
  outcome_t outcome = shell("cd $SCRATCH/game && mkdir build && touch -d '-2 hours' * && "
                            "avr-gcc -mmcu=atmega32u4 -gdwarf-4 -I ../libraries main.c "
                            "-o build/game.elf && touch -d '-1 hour' build/game.elf");
  ck_assert_msg(outcome.status == 0, "%s", outcome.output);
}

#define CLONE_IN_PLACE                                                                             \
  "git init -q && git add . && " GIT "commit -qm a && cd .. && mv game old && "                    \
  "git clone -q old game && cd game && touch -d '-1 second' build/game.elf && "

static const struct {
  const char *commands, *warning;
} cases[] = {
    {"touch main.c && " RUN, STALE("main.c")},
    {"touch speed.h && " RUN, STALE("speed.h")},
    {"touch main.c && git init -q && git add *.c && touch -d '-1 second' build/game.elf && " RUN,
     STALE("main.c")},
    {CLONE_IN_PLACE "touch -d '+1 second' main.c && " RUN, STALE("main.c")},
    {"touch desktop.h ../libraries/helper.h && chmod 600 main.c && " RUN, NULL},
    {"touch -d tomorrow main.c && " RUN, NULL},
    {"rm *.[ch] && " RUN, NULL},
    {CLONE_IN_PLACE RUN, NULL},
    {CLONE_IN_PLACE "git init -q --separate-git-dir ../apart && " RUN, NULL},
};

START_TEST(only_a_newer_source_of_the_game_is_reported) {
  build_game();
  outcome_t outcome = shell("cd $SCRATCH/game && %s", cases[_i].commands);
  ck_assert_msg(outcome.status == 0, "%s", outcome.output);
  if (cases[_i].warning)
    assert_contains(outcome.output, cases[_i].warning);
  else
    ck_assert_msg(!strstr(outcome.output, "older"), "%s", outcome.output);
}
END_TEST

START_TEST(a_suite_says_so_once_and_still_passes) {
  build_game();
  outcome_t outcome = shell("cd $SCRATCH/game && touch main.c && $ARDUJIG test");
  ck_assert_int_eq(outcome.status, 0);
  ck_assert_str_eq(strstr(outcome.output, "2 passed"),
                   "2 passed, 0 failed\n" STALE("main.c") " to test your changes\n");
  ck_assert_ptr_eq(strstr(outcome.output, "warning: build"),
                   strstr(outcome.output, "failed\n") + 7);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, only_a_newer_source_of_the_game_is_reported, 0, COUNT_OF(cases));
  tcase_add_test(tests, a_suite_says_so_once_and_still_passes);
}
