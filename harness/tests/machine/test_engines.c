/* The other engines against the reference. ARDUJIG_SEEDS=5000 makes a longer search. */
#include <errno.h>
#include <inttypes.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "bench/compare.h"
#include "tests/support/random_program.h"
#include "tests/support/support.h"

/* One engine's run, and what its probes saw. */
typedef struct {
  jig_t *jig;
  probe_coverage_t coverage;
  probe_novelty_t novelty;
  bool breakpoints[FLASH_WORDS];
  uint16_t groups[FLASH_WORDS];
  uint64_t digest; /* Of every step and write. */
} side_t;

static void digest(side_t *side, uint64_t value) {
  side->digest = random_mix(side->digest ^ value);
}

static void digest_step(void *side, const probe_step_t *step) {
  digest(side, (uint64_t)step->kind << 48 | (uint64_t)step->sp << 32 |
                   (uint64_t)step->next_pc << 16 | step->pc);
  digest(side, step->waited << 32 | step->cycles);
}

static void digest_write(void *side, const probe_write_t *write) {
  digest(side, (uint64_t)write->value << 32 | (uint64_t)write->address << 16 | write->pc);
  digest(side, write->cycle);
}

static side_t *open_side(const char *path, jig_engine_t engine, int variant) {
  side_t *side = calloc(1, sizeof *side);
  problem_t problem;
  side->jig = jig_open(path, &(game_options_t){.engine = engine}, &problem);
  ck_assert_msg(side->jig, "%s", problem.message);

  /* Each variant turns on another part of the engines. Faults stop the runs of odd ones. */
  game_options_t setup = {.allowed = variant % 2 ? 0 : FAULTS_THAT_STOP};
  if (variant % 5 == 0) setup.work_while = "0x108..0x1CF";
  ck_assert(jig_start(side->jig, &setup, &problem));
  probes_t *probes = jig_probes(side->jig);
  probes->step_context = probes->write_context = side;
  if (variant % 3 == 0) probes->coverage = &side->coverage;
  if (variant % 4 == 0) probes->novelty = &side->novelty;
  if (variant % 11 == 6) probes->on_step = digest_step;
  if (variant % 7 == 2) {
    probes->on_step = digest_step;
    probes->step_groups = side->groups;
  }
  for (unsigned word = 0; word < FLASH_WORDS; word++) side->groups[word] = (uint16_t)(word / 9);
  if (variant % 13 == 7) probes->on_write = digest_write;
  if (variant % 17 == 8) probes->breakpoints = side->breakpoints;
  for (unsigned word = (unsigned)variant % 97; word < FLASH_WORDS; word += 97)
    side->breakpoints[word] = true;
  return side;
}

static void assert_probes_agree(const side_t *side, const side_t *reference) {
  ck_assert_uint_eq(side->digest, reference->digest);
  ck_assert(memcmp(&side->coverage, &reference->coverage, sizeof side->coverage) == 0);
  ck_assert_uint_eq(side->novelty.values_seen, reference->novelty.values_seen);
  if (jig_probes(side->jig)->novelty)
    ck_assert(memcmp(&side->novelty, &reference->novelty, sizeof side->novelty) == 0);
}

/* Returns the share of the cycles that the fast side spent in translated code, or 1 if its probes
 * need the portable engine. */
static double run_in_lockstep(const char *path, random_t *random, int seed, uint64_t cycles) {
  side_t *reference = open_side(path, JIG_ENGINE_SIMAVR, seed);
  side_t *sides[] = {open_side(path, JIG_ENGINE_FAST, seed),
                     open_side(path, JIG_ENGINE_PORTABLE, seed)};
  for (int stops = 0; stops < 150 && jig_cycle(reference->jig) < cycles; stops++) {
    uint64_t until = jig_cycle(reference->jig) + 1 + random_below(random, (uint32_t)cycles / 40);
    uint8_t buttons = (uint8_t)random_below(random, 64);
    jig_set_buttons(reference->jig, buttons);
    jig_stop_t stop = jig_run_frame_or_cycle(reference->jig, until);

    for (size_t i = 0; i < COUNT_OF(sides); i++) {
      jig_set_buttons(sides[i]->jig, buttons);
      bool same_stop = stop == jig_run_frame_or_cycle(sides[i]->jig, until);
      problem_t difference = {"the runs stopped differently"};
      if (!jigs_agree(sides[i]->jig, reference->jig, &difference) || !same_stop)
        ck_abort_msg("%s, seed %d, cycle %" PRIu64 ": %s", i ? "portable" : "fast", seed,
                     jig_cycle(reference->jig), difference.message);
    }
  }

  ck_assert_uint_eq(jig_translated_cycles(reference->jig) + jig_translated_cycles(sides[1]->jig),
                    0);
  double share = (double)jig_translated_cycles(sides[0]->jig) / (double)jig_cycle(sides[0]->jig);
  if (probes_kinds(jig_probes(reference->jig)) & ~(unsigned)PROBES_TRANSLATED) share = 1;
  for (size_t i = 0; i < COUNT_OF(sides); i++) {
    assert_probes_agree(sides[i], reference);
    jig_close(sides[i]->jig);
    free(sides[i]);
  }
  jig_close(reference->jig);
  free(reference);
  return share;
}

/* Otherwise the interpreters would only be agreeing with each other. Sleep counts as no engine's.
 */
static void assert_translated(double share, double least) {
#if defined(__x86_64__)
  ck_assert_double_gt(share, least);
#else
  (void)share, (void)least;
#endif
}

START_TEST(random_instructions_with_interrupts_run_alike) {
  random_t random = {(uint64_t)_i};
  assert_translated(run_in_lockstep(random_program(&random), &random, _i, 60000), 0);
}
END_TEST

START_TEST(random_bytes_run_alike) {
  random_t random = {(uint64_t)_i};
  run_in_lockstep(random_bytes_program(&random), &random, _i, 30000);
}
END_TEST

START_TEST(the_example_games_run_alike) {
  static const char *const games[] = {"build/firmware/doors.hex", "build/firmware/slopes.elf",
                                      "build/firmware/hat.elf", TEST_FIRMWARE "sketch.elf"};
  assert_translated(run_in_lockstep(games[_i], &(random_t){1}, _i, 3000000), 0.1);
}
END_TEST

START_TEST(no_page_is_writable_and_executable) {
  problem_t problem;
  jig_t *jig = jig_open("build/firmware/doors.elf", &(game_options_t){0}, &problem);
  ck_assert_int_eq(jig_run_frame(jig), JIG_FRAME);
  assert_contains(shell("cat /proc/$PPID/maps").output, "r-xp 00000000 00:00 0");
  ck_assert_ptr_null(strstr(shell("cat /proc/$PPID/maps").output, "rwx"));
  jig_close(jig);
}
END_TEST

/* As SELinux or a sandbox would. */
static void refuse_executable_memory(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  ck_assert_int_eq(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
  ck_assert_int_eq(
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules}), 0);
}

START_TEST(the_portable_engine_takes_over_where_executable_memory_is_refused) {
  problem_t problem;
  jig_t *opened_before = jig_open("build/firmware/doors.elf", &(game_options_t){0}, &problem);
  refuse_executable_memory();
  jig_t *opened_after = jig_open("build/firmware/doors.elf", &(game_options_t){0}, &problem);
  ck_assert_int_eq(jig_engine(opened_after), JIG_ENGINE_PORTABLE);
  ck_assert_int_eq(jig_run_frame(opened_before), JIG_FRAME);
  ck_assert_int_eq(jig_run_frame(opened_after), JIG_FRAME);
  ck_assert_int_eq(jig_engine(opened_before), JIG_ENGINE_PORTABLE);
  ck_assert_msg(jigs_agree(opened_before, opened_after, &problem), "%s", problem.message);
  jig_close(opened_before);
  jig_close(opened_after);
}
END_TEST

void add_tests(TCase *tests) {
  const char *wanted = getenv("ARDUJIG_SEEDS");
  int seeds = wanted ? (int)strtol(wanted, NULL, 10) : 60;
  tcase_add_loop_test(tests, random_instructions_with_interrupts_run_alike, 0, seeds);
  tcase_add_loop_test(tests, random_bytes_run_alike, 0, seeds / 4);
  tcase_add_loop_test(tests, the_example_games_run_alike, 0, 4);
#if defined(__x86_64__)
  tcase_add_test(tests, no_page_is_writable_and_executable);
#endif
  tcase_add_test(tests, the_portable_engine_takes_over_where_executable_memory_is_refused);
}
