/* The result of one scenario, from which every report is made.
 *
 * A scenario has one run on its own game, and one on each bug build that it must catch. Start from
 * `result_t result = {0}`, write texts with buffer_printf, and end with result_free. Texts may hold
 * any bytes: each report escapes them in its own way. */
#pragma once

#include "base/buffer.h"
#include "formats/golden.h"

/* Of results.json and of the traces beside it. */
enum { RESULT_VERSION = 1 };

/* Inside the reports folder while --update runs; see calls/updating.c. */
#define RESULT_CLAIMS_FOLDER ".ardujig-claims"

/* A script that does not load has one result, by this name, in place of its scenarios. */
#define RESULT_NAME_OF_UNLOADED_FILE "(loading the script)"

typedef enum {
  RESULT_PASSED,
  RESULT_FAILED,     /* An expectation, rule, budget or wait failed, or the game faulted. */
  RESULT_ERROR,      /* The script raised an error or never ended, or its worker was lost. */
  RESULT_CANNOT_RUN, /* The script does not load, or a file that it names is unreadable. */
  /* Only for a scenario as a whole: */
  RESULT_SKIPPED,
  RESULT_KNOWN_BUG,  /* Failed, as it was said to. */
  RESULT_UNFINISHED, /* The suite was interrupted first. */
  RESULT_STATUS_COUNT
} result_status_t;

/* A golden that did not match. */
typedef struct {
  buffer_t path;
  bool exists; /* If not, only `actual` counts. */
  golden_t expected;
  picture_t actual;
} result_golden_t;

/* One comparison by no_slower_than, kept or broken. Times are cycles of work a frame. */
typedef struct {
  buffer_t path;
  uint64_t expected_mean, expected_max, mean, max;
} result_baseline_t;

/* A scenario's body, run on one build. Paths are as seen from the current folder. */
typedef struct {
  buffer_t firmware;
  result_status_t status;
  uint64_t seed;
  uint64_t frames, cycles; /* The game's counts when the run ended. */
  uint64_t checks;         /* Expectations, rules, budgets and waits. */
  /* Over all frames: cycles, cycles and bytes. */
  uint64_t work_mean, work_max, stack_max;
  buffer_t serial, output; /* What the game and the script printed. */
  texts_t warnings;
  texts_t written; /* Paths of goldens, baselines, differences and findings. */
  result_baseline_t *baselines;
  size_t baseline_count, baseline_capacity;

  /* Unless it passed: */
  buffer_t message; /* "expected at least 48, got 21", with no place in front. May span lines. */
  buffer_t file;    /* The script or helper at fault. */
  uint64_t line;    /* 0 if unknown. */
  buffer_t helper;  /* The helper file that was running, if one was. */
  uint64_t helper_line;
  buffer_t held, released; /* "left+down": those held or, if none is, those last held. */
  uint64_t held_since;
  result_golden_t *golden; /* From calloc, or NULL. */

  /* The runner adds these. */
  picture_t *screen; /* As the run ended; from malloc, or NULL. */
  /* Paths inside the reports folder. What was written there moves from `written` to here. */
  texts_t attachments;
  buffer_t trace;
  buffer_t excerpt; /* Lines of the helper, or else of the file, from `excerpt_line` on. */
  uint64_t excerpt_line;
} result_run_t;

typedef struct {
  uint64_t number; /* Its place in the whole suite, from 1. The runner sets it. */
  buffer_t file, name;
  uint64_t line;
  result_status_t status;
  /* Why it is skipped or a known bug; or why it did not pass although `run` did, as when a bug
   * build was not caught. */
  buffer_t reason;
  result_run_t run;
  result_run_t *catches; /* A bug build is caught if its run has RESULT_FAILED. */
  size_t catch_count, catch_capacity;
  uint64_t wall_us; /* The only field that differs from one run to the next. The runner sets it. */
} result_t;

/* Each appends a zeroed item, which moves when the next is added. NULL when memory runs out. */
result_baseline_t *result_add_baseline(result_run_t *run);
result_run_t *result_add_catch(result_t *result);

void result_run_free(result_run_t *run);
void result_free(result_t *result);
#define scoped_result_t result_t __attribute__((cleanup(result_free)))

/* As results.json spells it: "known-bug". */
const char *result_status_name(result_status_t status);

/* Whether it counts among the "M failed". */
static inline bool result_is_failure(result_status_t status) {
  return status == RESULT_FAILED || status == RESULT_ERROR || status == RESULT_CANNOT_RUN;
}

/* Whether `run` holds anything. It does not for a scenario that was skipped or never came back. */
static inline bool result_has_run(const result_t *result) {
  return result->run.firmware.size || result->run.message.size || result->run.output.size;
}
