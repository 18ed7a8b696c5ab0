#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "front/cli/command.h"
#include "front/cli/debug.h"
#include "front/cli/print.h"
#include "game/compare/parallel.h"
#include "game/explore/parallel.h"
#include "os/system.h"
#include "suite/runner/worker.h"

static bool has_word(char **words, const char *long_form, const char *short_form) {
  for (; *words && strcmp(*words, "--") != 0; words++)
    if (strcmp(*words, long_form) == 0 || strcmp(*words, short_form) == 0) return true;
  return false;
}

static int refuse(const command_t *command, const problem_t *problem) {
  return print_error("%s\nTry 'ardujig %s%s--help'.", problem->message,
                     command ? command->name : "", command ? " " : "");
}

static const command_t *find_command(const char *name, problem_t *problem) {
  suggest_t suggest = {.typed = name};
  for (const command_t *const *command = commands; *command; command++) {
    if (strcmp(name, (*command)->name) == 0) return *command;
    suggest_offer(&suggest, (*command)->name);
  }
  suggest_offer(&suggest, "--help");
  suggest_offer(&suggest, "--version");
  problem_set(problem, name[0] == '-' ? "expected a command, got '%s'" : "unknown command '%s'",
              name);
  suggest_explain(&suggest, problem);
  return NULL;
}

static int run_parsed(const command_t *command, const arguments_t *arguments,
                      const void *settings) {
  if (command->operands && strncmp(command->operands, "GAME", strlen("GAME")) == 0)
    print_if_stale(arguments->operands[0]);
  return command->run(arguments, settings);
}

static int run_command(const command_t *command, char **words, size_t word_count) {
  void *settings = calloc(1, command->settings_size + 1);
  if (!settings) return print_error("out of memory");
  if (command->defaults) memcpy(settings, command->defaults, command->settings_size);
  arguments_t arguments;
  problem_t problem;
  int code = command_parse(command, words, word_count, &arguments, settings, &problem)
                 ? run_parsed(command, &arguments, settings)
                 : refuse(command, &problem);
  free(settings);
  return code;
}

static int dispatch(char **words, size_t word_count) {
  if (word_count == 0) {
    help_print_overview(stderr);
    return EXIT_CANNOT_RUN;
  }
  if (has_word(words, "--version", "-V")) {
    help_print_version();
    return EXIT_PASSED;
  }

  bool help_first = strcmp(words[0], "help") == 0;
  bool wants_help = help_first || has_word(words, "--help", "-h");
  const char *name = words[help_first];
  if (!name || (wants_help && name[0] == '-')) {
    help_print_overview(stdout);
    return EXIT_PASSED;
  }

  problem_t problem;
  const command_t *command = find_command(name, &problem);
  if (!command) return refuse(NULL, &problem);
  if (!wants_help) return run_command(command, words + 1, word_count - 1);
  help_print_command(command);
  return EXIT_PASSED;
}

int main(int argc, char **argv) {
  static const pool_role_t *const roles[] = {&worker_role, &debug_role, &parallel_search_role,
                                             &parallel_comparison_role, NULL};
  system_prepare(argv);
  pool_register(roles, argv);
  int code = dispatch(argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
  if (code > EXIT_CANNOT_RUN) return code; /* After a signal, which may be a closed pipe. */
  if (fflush(stdout) != 0) return print_error("cannot write the output: %s", strerror(errno));
  return ferror(stdout) ? print_error("cannot write the output") : code;
}
