#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/suggest.h"
#include "front/cli/command.h"
#include "os/process.h"

#define IN_ARGUMENTS(field) .offset = offsetof(arguments_t, field)

enum { SEARCH_DEPTH = 10000, SEARCH_STALL_SECONDS = 120 };

static const struct {
  unsigned group;
  option_t option;
} shared_options[] = {
    {SHARED_SEARCH,
     {"effort", "N", "Emulate this many frames in each search (default: 200000)", OPTION_NUMBER,
      IN_ARGUMENTS(search.effort), .least = 1, .most = UINT32_MAX}},
    {SHARED_SEARCH,
     {"depth", "N", "Make no sequence of inputs longer than N frames (default: 10000)",
      OPTION_NUMBER, IN_ARGUMENTS(search.depth), .least = 1, .most = EXPLORE_MOST_DEPTH}},
    {SHARED_SEARCH,
     {"shrink", "N", "Spend up to N more frames on shrinking each finding (default: 100000)",
      OPTION_NUMBER, IN_ARGUMENTS(search.shrink), .most = UINT32_MAX}},
    {SHARED_SEARCH,
     {"buttons", "LIST", "Press only these buttons, as in left,right,a", OPTION_TEXT,
      IN_ARGUMENTS(search.buttons)}},
    {SHARED_SEARCH,
     {"jobs", "N", "Search with N seeds side by side, from --seed up (default: 1)", OPTION_NUMBER,
      IN_ARGUMENTS(search.jobs), .least = 1, .most = PROCESS_MOST_CHILDREN}},
    {SHARED_SEARCH,
     {"keys", "FILE", "Play this .keys file first, and search from its end", OPTION_FILE,
      IN_ARGUMENTS(search.keys)}},
    {SHARED_GDB,
     {"gdb", "PORT", "Wait for avr-gdb on this port of 127.0.0.1; 0 takes any that is free",
      OPTION_NUMBER, IN_ARGUMENTS(gdb_port), .most = UINT16_MAX}},
    {SHARED_REPORTS,
     {"reports", "DIR", "Write reports there (default: reports)", OPTION_FOLDER,
      IN_ARGUMENTS(reports)}},
    {SHARED_JOBS,
     {"jobs", "N", "Use this many processes (default: one for each processor)", OPTION_NUMBER,
      IN_ARGUMENTS(jobs), .least = 1, .most = PROCESS_MOST_CHILDREN}},
    {SHARED_STALL_TIMEOUT,
     {"stall-timeout", "S",
      "Stop a worker that makes no progress for S seconds (default: 10; in a search, 120)",
      OPTION_DECIMAL, IN_ARGUMENTS(stall_seconds), .most = 86400}},
};

static size_t count_own_options(const command_t *command) {
  size_t count = 0;
  while (command->options && command->options[count].name) count++;
  return count;
}

const option_t *command_option(const command_t *command, size_t index) {
  size_t count = count_own_options(command);
  if (index < count) return &command->options[index];
  for (size_t i = 0; i < COUNT_OF(shared_options); i++)
    if ((command->shared & shared_options[i].group) && count++ == index)
      return &shared_options[i].option;
  bool is_of_game = command->shared & SHARED_GAME && index - count <= GAME_RESULT_OPTIONS;
  return is_of_game ? &game_option_table[index - count] : NULL;
}

bool arguments_given(const arguments_t *arguments, const char *name) {
  for (size_t i = 0; i < arguments->given_count; i++)
    if (strcmp(arguments->given[i]->name, name) == 0) return true;
  return false;
}

bool arguments_search_limits(const arguments_t *arguments, explore_plan_t *plan,
                             problem_t *problem) {
  const search_arguments_t *asked = &arguments->search;
  plan->depth = (uint32_t)asked->depth;
  plan->effort = asked->effort;
  plan->failure_shrinking = asked->shrink;
  plan->buttons = ALL_BUTTONS;
  if (asked->buttons && !keys_buttons_listed(asked->buttons, ",+ ", &plan->buttons, problem))
    return problem_prefix(problem, "--buttons: ");
  return plan->buttons || problem_set(problem, "--buttons: expected a list such as left,right,a");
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
  else if (option->kind != OPTION_SET && option->kind != OPTION_FLAG)
    return problem_set(problem, "--%s is given twice", option->name);

  void *fields = (size_t)index < count_own_options(command) ? settings : &arguments->game;
  for (size_t i = 0; i < COUNT_OF(shared_options); i++)
    if (option == &shared_options[i].option) fields = arguments;
  return option_read(option, text, fields, problem) ||
         problem_prefix(problem, "--%s: ", option->name);
}

/* An operand in brackets may be left out, and one with dots after it may be repeated. */
static bool check_operands(const command_t *command, const arguments_t *arguments,
                           problem_t *problem) {
  size_t given = 0;
  for (const char *word = command->operands; *word; word += strspn(word, " "), given++) {
    if (given == arguments->operand_count)
      return *word == '[' || problem_set(problem, "%s needs %s", command->name, command->operands);
    word += strcspn(word, " ");
  }
  return given == arguments->operand_count || strstr(command->operands, "...") ||
         problem_set(problem, "unexpected argument '%s'", arguments->operands[given]);
}

bool command_parse(const command_t *command, char **words, size_t word_count,
                   arguments_t *arguments, void *settings, problem_t *problem) {
  *arguments = (arguments_t){
      .operands = words,
      .game.is_from_command_line = true,
      .search = {EXPLORE_USUAL_EFFORT, SEARCH_DEPTH, EXPLORE_USUAL_SHRINKING, .jobs = 1},
      .reports = "reports",
      .jobs = processor_count()};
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
  if (command->shared & SHARED_SEARCH && arguments->stall_seconds == 0)
    arguments->stall_seconds = SEARCH_STALL_SECONDS;
  return check_operands(command, arguments, problem);
}
