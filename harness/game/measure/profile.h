/* Where a run spent its cycles: by function, by line and by call stack. profiler.h makes one.
 *
 * Every cycle is the self cycle of one function. An inlined function counts as if it were called.
 * An interrupt's cycles belong to its handler alone, and time asleep to PROFILE_SLEEP.
 *
 * Start from `profile_t profile = {0}`. Its source lines last as long as the game's symbols. */
#pragma once

#include "program/symbols/symbols.h"

#define PROFILE_SLEEP "(sleep)"

typedef struct {
  uint64_t calls;
  uint64_t self, total; /* Cycles without and with its callees. Recursion counts once. */
} profile_cost_t;

typedef struct {
  char *name; /* Unique: "draw", "hero.c:step", "TIMER0_OVF_vect", or "0x01A4" with no symbols. */
  source_line_t declared;
  profile_cost_t cost;
  uint64_t waiting_self, waiting_total; /* The part of each cost that was not work. */
} profile_function_t;

typedef struct {
  source_line_t line;
  size_t function;     /* Whose line it is. */
  profile_cost_t cost; /* Calls are those that the line made. */
} profile_line_t;

#define PROFILE_NO_CALLER SIZE_MAX

/* One function, reached by one chain of calls. */
typedef struct {
  size_t function;
  size_t caller;      /* An earlier stack, or PROFILE_NO_CALLER. */
  source_line_t call; /* The caller's line. */
  profile_cost_t cost;
} profile_stack_t;

typedef struct {
  uint64_t cycles;
  profile_function_t *functions; /* Most self cycles first. */
  profile_line_t *lines;         /* In the same order. None without source. */
  profile_stack_t *stacks;
  size_t function_count, line_count, stack_count;
  /* There were too many different stacks to keep, so some totals are too low. */
  bool is_truncated;
} profile_t;

void profile_free(profile_t *profile);
#define scoped_profile_t profile_t __attribute__((cleanup(profile_free)))

/* NULL if it did not run. */
const profile_function_t *profile_find(const profile_t *profile, const char *name);

/* Fills an empty buffer with the name that profiles use for the function that the user typed. The
 * user may give that name itself, leave out the class, add the file, or give an address. Fails if
 * it is unknown or ambiguous. */
bool profile_resolve(const symbols_t *symbols, const char *typed, buffer_t *name,
                     problem_t *problem);

/* Total cycles that were work. */
static inline uint64_t profile_work(const profile_function_t *function) {
  return function->cost.total - function->waiting_total;
}

/* For a routine of libgcc or avr-libc, appends the line that it worked for most: "from
 * draw (hud.c:12)", or with others too "80% from draw (hud.c:12)". Otherwise it appends nothing. */
void profile_describe_caller(const profile_t *profile, const profile_function_t *function,
                             buffer_t *text);

/* For KCachegrind and callgrind_annotate. */
void profile_format_callgrind(const profile_t *profile, const char *game, buffer_t *text);
/* For flamegraph.pl and speedscope: "main;update;step 1200". */
void profile_format_folded(const profile_t *profile, buffer_t *text);
