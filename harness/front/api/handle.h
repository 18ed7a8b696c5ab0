/* What an ardujig_t holds, and how the calls of the C API report errors and failures. */
#pragma once

#include "ardujig.h"
#include "game/jig/jig.h"
#include "game/measure/frame_stats.h"

typedef struct rule {
  jig_observer_t observer;
  ardujig_t *game;
  ardujig_test_t *test;
  void *context;
  struct rule *next;
  bool is_checked;
  char name[];
} rule_t;

struct ardujig {
  jig_t *jig; /* NULL if it could not be opened. */
  ardujig_status_t status;
  buffer_t message, text, serial;
  problem_t problem;

  texts_t warnings; /* About the test itself. */
  jig_observer_t observer;
  bool is_budget_unchecked, has_worked;

  rule_t *rules;
  bool in_test; /* Inside one of the caller's callbacks. */
  frame_stats_t *stats;
  jig_observer_t stats_observer;
};

static inline bool handle_is_ok(const ardujig_t *game) {
  return game && game->status == ARDUJIG_OK;
}

/* Whether the game may be run or changed now. */
bool handle_can_drive(ardujig_t *game);

/* Sets the status unless it is set already, and returns false. */
bool handle_stop(ardujig_t *game, ardujig_status_t status, const char *format, ...) PRINTF_LIKE(3);
#define handle_error(game, ...) handle_stop(game, ARDUJIG_ERROR, __VA_ARGS__)
#define handle_fail(game, ...) handle_stop(game, ARDUJIG_FAILED, __VA_ARGS__)
/* Makes `problem` an error unless `is_fine`, which it returns. */
static inline bool handle_check(ardujig_t *game, bool is_fine) {
  return is_fine || handle_error(game, "%s", game->problem.message);
}
/* With the reason for which the last run failed. */
bool handle_fail_run(ardujig_t *game);

/* Reads the symbols on first use. NULL after an error. */
scope_t *handle_scope(ardujig_t *game);
