/* Backtraces worked out from the stack, against the calls that were really made. */
#include <stdio.h>

#include "tests/support/games.h"

enum { MOST_DEPTH = 64 };

typedef struct {
  uint16_t callers[MOST_DEPTH], sps[MOST_DEPTH];
  size_t depth;
  uint16_t sp;
} calls_t;

static void follow_calls(void *context, const probe_step_t *step) {
  calls_t *calls = context;
  calls->sp = step->sp;
  bool enters = step->kind == STEP_CALL || step->kind == STEP_INTERRUPT;
  if (!enters && step->kind != STEP_RETURN) return;
  while (calls->depth && calls->sps[calls->depth - 1] < step->sp + enters) calls->depth--;
  if (!enters) return;
  calls->sps[calls->depth] = step->sp;
  calls->callers[calls->depth++] =
      step->pc | (step->kind == STEP_INTERRUPT ? PROBE_INTERRUPTED : 0);
}

static const char *const builds[] = {"plain", "lto", "speed", "prologues"};

/* It may stop short, as inside longjmp, but may name no call that was not made. */
START_TEST(the_callers_are_right_wherever_the_program_is_stopped) {
  char path[256];
  snprintf(path, sizeof path, TEST_FIRMWARE "checked/idioms-%s.elf", builds[_i]);
  jig_t *jig = open_jig(path, JIG_ENGINE_PORTABLE);
  calls_t calls = {0};
  *jig_probes(jig) = (probes_t){.on_step = follow_calls, .step_context = &calls};
  unsigned stops = 0, whole = 0, wrong = 0;
  while (stops < 600) {
    jig_run_frame_or_cycle(jig, jig_cycle(jig) + 97);
    /* After a longjmp, the list is out of date until the next call or return. */
    if (calls.depth < 2 || calls.sp > calls.sps[calls.depth - 1]) continue;
    probe_callers_t found = jig_callers(jig);
    size_t right = 0;
    while (right < calls.depth && found.pcs[right] == calls.callers[calls.depth - 1 - right])
      right++;
    stops++;
    whole += right + 1 >= calls.depth;
    wrong += right < calls.depth && found.pcs[right];
  }
  ck_assert_uint_eq(wrong, 0);
  ck_assert_uint_ge(whole, stops * 97 / 100);
  jig_close(jig);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_callers_are_right_wherever_the_program_is_stopped, 0,
                      COUNT_OF(builds));
}
