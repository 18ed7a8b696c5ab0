/* What a command of `ardujig` is: a name, a table of options and a function. The parser, --help,
 * the man page and shell completion all read the same tables.
 *
 * To add one, define its command_t in a file of its own and list it in commands.c. */
#pragma once

#include "game/explore/explore.h"
#include "game/jig/options.h"

#include <stdio.h>

#define ARDUJIG_COMMAND_VERSION "0.2.0"

/* The greater wins. */
enum { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_CANNOT_RUN = 2 };
/* After an interrupt, the code is this plus the signal's number. */
enum { EXIT_AFTER_SIGNAL = 128 };

/* The options that mean the same wherever they apply. */
enum {
  SHARED_GDB = 1 << 0,
  SHARED_REPORTS = 1 << 1,
  SHARED_JOBS = 1 << 2,
  SHARED_STALL_TIMEOUT = 1 << 3,
  SHARED_GAME = 1 << 4,   /* All of game_option_table. */
  SHARED_SEARCH = 1 << 5, /* All of search_arguments_t. */
};

/* In a command's table: the field of its settings_t that an option fills. */
#define AT(field) .offset = offsetof(settings_t, field)

enum { MOST_OPTIONS = 48 };

typedef struct {
  uint64_t effort, depth, shrink, jobs;
  const char *buttons, *keys;
} search_arguments_t;

typedef struct {
  char **operands;
  size_t operand_count;

  game_options_t game;
  search_arguments_t search;
  uint64_t gdb_port;
  const char *reports;  /* "reports" unless given. */
  uint64_t jobs;        /* The number of processors unless given. */
  double stall_seconds; /* 0 unless given, or the command searches. */

  const option_t *given[MOST_OPTIONS];
  size_t given_count;
} arguments_t;

typedef struct {
  const char *name;
  const char *operands; /* "GAME [PATTERN]" or "DIR...": for the usage line and the parser. */
  const char *summary;  /* One line, like an option's help. */
  const char *details;  /* Sentences for --help, or NULL. */

  unsigned shared;         /* SHARED_* */
  const option_t *options; /* Ends with {0}; or NULL. */
  size_t settings_size;
  const void *defaults; /* The settings before any option; NULL for zeros. */

  /* Returns the exit code. */
  int (*run)(const arguments_t *arguments, const void *settings);
} command_t;

/* In the order of --help. Ends with NULL. */
extern const command_t *const commands[];

/* The command's own options and then its shared ones; NULL past the last. */
const option_t *command_option(const command_t *command, size_t index);

/* Reads the words after the command's name, and moves the operands to their front. */
bool command_parse(const command_t *command, char **words, size_t word_count,
                   arguments_t *arguments, void *settings, problem_t *problem);

/* Whether the user gave the option of that name. */
bool arguments_given(const arguments_t *arguments, const char *name);

/* Sets a plan's depth, effort, shrinking of failures and buttons. */
bool arguments_search_limits(const arguments_t *arguments, explore_plan_t *plan,
                             problem_t *problem);

/* The texts of --help and --version. */
void help_print_overview(FILE *stream);
void help_print_command(const command_t *command);
void help_print_version(void);
