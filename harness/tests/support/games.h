/* Test programs, opened through the public API. */
#pragma once

#include "ardujig.h"
#include "game/jig/jig.h"
#include "tests/support/support.h"

#define assert_ok(game)                                                                            \
  ck_assert_msg(ardujig_status(game) == ARDUJIG_OK, "%s", ardujig_message(game))

/* For loop tests: an odd `_i` takes the reference engine, and an even one the fast. */
enum { ENGINES = 2 };
ardujig_t *open_program(const char *file, int loop_index, ardujig_options_t options);

/* Asserts the status and a part of its message, then clears it. */
void assert_stopped(ardujig_t *game, ardujig_status_t status, const char *part);

/* For tests below the API. Asserts that the engine is the one that runs. */
jig_t *open_jig(const char *path, int engine);
