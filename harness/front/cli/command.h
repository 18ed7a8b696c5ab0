/* What a command of `ardujig` is: a name, a table of options and a function. The parser, --help,
 * the man page and shell completion all read the same tables.
 *
 * To add one, define its command_t in a file of its own and list it in commands.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "game/jig/jig.h"

#define ARDUJIG_COMMAND_VERSION "0.1.0"

/* The greater wins. */
enum { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_CANNOT_RUN = 2 };

/* Each kind fills a field of the type named. */
typedef enum {
  OPTION_FLAG,    /* bool */
  OPTION_TEXT,    /* const char * */
  OPTION_FILE,    /* const char * */
  OPTION_FOLDER,  /* const char * */
  OPTION_NUMBER,  /* uint64_t, from `least` to `most`; decimal, or hexadecimal after 0x */
  OPTION_DECIMAL, /* double, above 0 and up to `most` */
  OPTION_CHOICE,  /* An int or an enum: the index among `choices` */
  OPTION_FAULT,   /* fault_set_t; the only kind that may be repeated */
} option_kind_t;

typedef struct {
  const char *name;  /* Without the dashes. */
  const char *value; /* What --help calls the value: "N". NULL for a flag. */
  const char *help;  /* One line, from a capital and with no full stop. */
  option_kind_t kind;
  size_t offset; /* Of its field in the command's settings. */
  uint64_t least, most;
  const char *const *choices; /* Ends with NULL. */
} option_t;

/* The options that mean the same wherever they apply. */
enum {
  SHARED_SEED = 1 << 0,
  SHARED_ALLOW = 1 << 1,
  SHARED_ENGINE = 1 << 2,
  SHARED_GDB = 1 << 3,
  SHARED_REPORTS = 1 << 4,
  SHARED_JOBS = 1 << 5,
};

enum { MOST_OPTIONS = 32 };

typedef struct {
  char **operands;
  size_t operand_count;

  uint64_t seed;
  fault_set_t allowed;
  jig_engine_t engine;
  uint64_t gdb_port;
  const char *reports; /* "reports" unless given. */
  uint64_t jobs;       /* The number of processors unless given. */

  const option_t *given[MOST_OPTIONS];
  size_t given_count;
} arguments_t;

typedef struct {
  const char *name;
  const char *operands; /* For the usage line: "GAME [PATTERN]". */
  const char *summary;  /* One line, like an option's help. */
  const char *details;  /* Sentences for --help, or NULL. */
  size_t least_operands, most_operands;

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

/* Those that this process may use: the default of --jobs. */
uint64_t command_count_processors(void);

/* Whether the user gave the option of that name. */
bool arguments_given(const arguments_t *arguments, const char *name);
