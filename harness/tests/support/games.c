#include "tests/support/games.h"

#include <stdio.h>

#include "front/api/handle.h"

static void assert_engine(const jig_t *jig, jig_engine_t engine) {
#if !defined(__x86_64__)
  if (engine == JIG_ENGINE_FAST) engine = JIG_ENGINE_PORTABLE; /* It has no other backend. */
#endif
  ck_assert_int_eq(jig_engine(jig), engine);
}

jig_t *open_jig(const char *path, int engine) {
  problem_t problem;
  jig_t *jig = jig_open(path, &(game_options_t){.engine = (jig_engine_t)engine}, &problem);
  ck_assert_msg(jig, "%s", problem.message);
  assert_engine(jig, (jig_engine_t)engine);
  return jig;
}

ardujig_t *open_program(const char *file, int loop_index, ardujig_options_t options) {
  char path[256];
  snprintf(path, sizeof path, TEST_FIRMWARE "%s", file);
  options.simavr_engine = loop_index % ENGINES;
  ardujig_t *game = ardujig_open(path, &options);
  assert_ok(game);
  assert_engine(game->jig, options.simavr_engine ? JIG_ENGINE_SIMAVR : JIG_ENGINE_FAST);
  return game;
}

void assert_stopped(ardujig_t *game, ardujig_status_t status, const char *part) {
  assert_contains(ardujig_message(game), part);
  ck_assert_int_eq(ardujig_status(game), status);
  ardujig_clear(game);
}
