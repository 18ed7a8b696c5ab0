#include "tests/support/games.h"

#include <stdio.h>

#include "front/api/handle.h"

ardujig_t *open_program(const char *file, int loop_index, ardujig_options_t options) {
  char path[256];
  snprintf(path, sizeof path, TEST_FIRMWARE "%s", file);
  options.simavr_engine = loop_index % ENGINES;
  ardujig_t *game = ardujig_open(path, &options);
  assert_ok(game);
#if defined(__x86_64__)
  ck_assert_int_eq(jig_engine(game->jig),
                   options.simavr_engine ? JIG_ENGINE_SIMAVR : JIG_ENGINE_FAST);
#endif
  return game;
}

void assert_stopped(ardujig_t *game, ardujig_status_t status, const char *part) {
  assert_contains(ardujig_message(game), part);
  ck_assert_int_eq(ardujig_status(game), status);
  ardujig_clear(game);
}
