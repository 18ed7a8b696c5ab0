#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/suggest.h"
#include "front/cli/command.h"

enum { MOST_JOBS = 256 };

/* In the order of the SHARED_* bits. */
static const option_t shared_options[] = {
    {"seed", "N", "Seed ADC noise and every other source of chance", OPTION_NUMBER,
     offsetof(arguments_t, seed), .most = INT64_MAX},
    {"allow", "FAULT", "Tolerate a kind of fault, such as bad-write; may be repeated", OPTION_FAULT,
     .offset = offsetof(arguments_t, allowed)},
    {"engine", "ENGINE", "Emulate with fast (the default) or simavr, the reference", OPTION_CHOICE,
     offsetof(arguments_t, engine), .choices = (const char *const[]){"fast", "simavr", NULL}},
    {"gdb", "PORT", "Wait for avr-gdb on this port of 127.0.0.1; 0 takes any that is free",
     OPTION_NUMBER, offsetof(arguments_t, gdb_port), .most = UINT16_MAX},
    {"reports", "DIR", "Write reports there (default: reports)", OPTION_FOLDER,
     .offset = offsetof(arguments_t, reports)},
    {"jobs", "N", "Use this many processes (default: one for each processor)", OPTION_NUMBER,
     offsetof(arguments_t, jobs), .least = 1, .most = MOST_JOBS},
};

static size_t count_own_options(const command_t *command) {
  size_t count = 0;
  while (command->options && command->options[count].name) count++;
  return count;
}

const option_t *command_option(const command_t *command, size_t index) {
  size_t count = count_own_options(command);
  if (index < count) return &command->options[index];
  for (size_t bit = 0; bit < COUNT_OF(shared_options); bit++)
    if ((command->shared >> bit & 1) && count++ == index) return &shared_options[bit];
  return NULL;
}

bool arguments_given(const arguments_t *arguments, const char *name) {
  for (size_t i = 0; i < arguments->given_count; i++)
    if (strcmp(arguments->given[i]->name, name) == 0) return true;
  return false;
}

static bool is_made_of(const char *text, const char *characters) {
  return *text && text[strspn(text, characters)] == '\0';
}

static bool read_number(const option_t *option, const char *text, uint64_t *number,
                        problem_t *problem) {
  bool hexadecimal = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
  bool digits =
      hexadecimal ? is_made_of(text + 2, "0123456789abcdefABCDEF") : is_made_of(text, "0123456789");
  errno = 0;
  *number = strtoull(text, NULL, hexadecimal ? 16 : 10);
  if (digits && errno == 0 && *number >= option->least && *number <= option->most) return true;
  return problem_set(problem, "expected a whole number from %" PRIu64 " to %" PRIu64 ", got '%s'",
                     option->least, option->most, text);
}

static bool read_decimal(const option_t *option, const char *text, double *number,
                         problem_t *problem) {
  char *end;
  *number = strtod(text, &end);
  if (is_made_of(text, "0123456789.") && !*end && *number > 0 && *number <= (double)option->most)
    return true;
  return problem_set(problem,
                     "expected a number such as 2.5, above 0 and up to %" PRIu64 ", got '%s'",
                     option->most, text);
}

static bool read_choice(const option_t *option, const char *text, int *index, problem_t *problem) {
  size_t count = 0;
  while (option->choices[count]) count++;
  *index = suggest_choose(option->name, text, option->choices, count, problem);
  return *index >= 0;
}

static bool read_value(const option_t *option, const char *text, void *field, problem_t *problem) {
  switch (option->kind) {
  case OPTION_FLAG: *(bool *)field = true; return true;
  case OPTION_NUMBER: return read_number(option, text, field, problem);
  case OPTION_DECIMAL: return read_decimal(option, text, field, problem);
  case OPTION_CHOICE: return read_choice(option, text, field, problem);
  case OPTION_FAULT: return fault_set_add(field, text, problem);
  default: *(const char **)field = text; break;
  }
  return *text || option->kind == OPTION_TEXT || problem_set(problem, "the path is empty");
}

/* The index of the option that `word` names up to any '='; otherwise -1. */
static int find_option(const command_t *command, const char *word, problem_t *problem) {
  char typed[64], spelt[MOST_OPTIONS][32];
  snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);
  suggest_t suggest = {.typed = typed};
  const option_t *option;
  for (size_t i = 0; i < MOST_OPTIONS && (option = command_option(command, i)); i++) {
    snprintf(spelt[i], sizeof spelt[i], "--%s", option->name);
    if (strcmp(typed, spelt[i]) == 0) return (int)i;
    suggest_offer(&suggest, spelt[i]);
  }
  suggest_offer(&suggest, "--help");
  problem_set(problem, "unknown option '%s'", typed);
  suggest_explain(&suggest, problem);
  return -1;
}

/* Reads the option at `*next`, and moves on past it and its value. */
static bool read_option(const command_t *command, char ***next, char **end, arguments_t *arguments,
                        void *settings, problem_t *problem) {
  const char *word = *(*next)++;
  int index = find_option(command, word, problem);
  if (index < 0) return false;
  const option_t *option = command_option(command, (size_t)index);

  const char *equals = strchr(word, '='), *text = equals ? equals + 1 : "";
  if (option->kind == OPTION_FLAG && equals)
    return problem_set(problem, "--%s takes no value", option->name);
  if (option->kind != OPTION_FLAG && !equals) {
    if (*next == end || strncmp(**next, "--", 2) == 0)
      return problem_set(problem, "--%s needs a value: --%s %s", option->name, option->name,
                         option->value);
    text = *(*next)++;
  }

  if (!arguments_given(arguments, option->name))
    arguments->given[arguments->given_count++] = option;
  else if (option->kind != OPTION_FAULT && option->kind != OPTION_FLAG)
    return problem_set(problem, "--%s is given twice", option->name);

  char *fields = (size_t)index < count_own_options(command) ? settings : (void *)arguments;
  return read_value(option, text, fields + option->offset, problem) ||
         problem_prefix(problem, "--%s: ", option->name);
}

uint64_t command_count_processors(void) {
  cpu_set_t usable;
  if (sched_getaffinity(0, sizeof usable, &usable) != 0) return 1;
  int count = CPU_COUNT(&usable);
  return count < MOST_JOBS ? (uint64_t)count : MOST_JOBS;
}

bool command_parse(const command_t *command, char **words, size_t word_count,
                   arguments_t *arguments, void *settings, problem_t *problem) {
  *arguments =
      (arguments_t){.operands = words, .reports = "reports", .jobs = command_count_processors()};
  bool options_ended = false;
  for (char **next = words, **end = words + word_count; next < end;) {
    if (options_ended || (*next)[0] != '-' || (*next)[1] == '\0') {
      words[arguments->operand_count++] = *next++;
    } else if (strcmp(*next, "--") == 0) {
      options_ended = true;
      next++;
    } else if (!read_option(command, &next, end, arguments, settings, problem)) {
      return false;
    }
  }
  if (arguments->operand_count < command->least_operands)
    return problem_set(problem, "%s needs %s", command->name, command->operands);
  if (arguments->operand_count > command->most_operands)
    return problem_set(problem, "unexpected argument '%s'", words[command->most_operands]);
  return true;
}
