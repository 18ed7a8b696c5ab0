#include <stdio.h>
#include <string.h>

#include "packaging/manual/manual.h"

#define FOR_EACH_COMMAND(command)                                                                  \
  for (const command_t *const *next = commands, *(command); ((command) = *next); next++)
#define FOR_EACH_OPTION(option, command)                                                           \
  for (size_t i = 0; ((option) = command_option(command, i)); i++)

static void print_words(const char *before, const option_t *option, const char *after) {
  fputs(before, stdout);
  for (size_t i = 0; option->choices[i]; i++) printf("%s%s", i ? " " : "", option->choices[i]);
  fputs(after, stdout);
}

/* For the inside of double quotes. */
static void print_help(const char *before, const char *help, const char *after) {
  fputs(before, stdout);
  for (; *help; help++) printf("%s%c", strchr("\"$`\\[]", *help) ? "\\" : "", *help);
  fputs(after, stdout);
}

/* ---- bash: where nothing is offered, it falls back on file names ---- */

static void print_bash_cases(const command_t *command) {
  const option_t *option;
  FOR_EACH_OPTION(option, command) {
    if (option->kind == OPTION_FLAG) continue;
    printf("  %s:--%s:*) ", command->name, option->name);
    if (option->choices)
      print_words("words='", option, "' ;;\n");
    else
      puts(";;");
  }
  printf("  %s:*:-*) words='--help", command->name);
  FOR_EACH_OPTION(option, command) printf(" --%s", option->name);
  puts("' ;;");
}

void print_bash_completion(void) {
  fputs("# shellcheck shell=bash\n_ardujig() {\n  local words=\n  [ \"$COMP_CWORD\" != 1 ] || "
        "words='--help --version",
        stdout);
  FOR_EACH_COMMAND(command) printf(" %s", command->name);
  puts("'\n  case ${COMP_WORDS[1]}:$3:$2 in");
  FOR_EACH_COMMAND(command) print_bash_cases(command);
  puts("  esac\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
       "complete -o default -F _ardujig ardujig");
}

/* ---- zsh ---- */

static void print_zsh_option(const option_t *option) {
  printf("    \"%s--%s%s", option->kind == OPTION_SET ? "*" : "", option->name,
         option->value ? "=" : "");
  print_help("[", option->help, "]");
  if (option->value) printf(":%s:", option->value);
  if (option->choices) print_words("(", option, ")");
  puts(option->kind == OPTION_FILE     ? "_files\" \\"
       : option->kind == OPTION_FOLDER ? "_files -/\" \\"
                                       : "\" \\");
}

void print_zsh_completion(void) {
  puts("#compdef ardujig\nif ((CURRENT == 2)); then\n  local -a names=(");
  FOR_EACH_COMMAND(command) {
    printf("    \"%s", command->name);
    print_help(":", command->summary, "\"\n");
  }
  puts("  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\n"
       "case $words[1] in");
  FOR_EACH_COMMAND(command) {
    const option_t *option;
    printf("%s)\n  _arguments \\\n", command->name);
    FOR_EACH_OPTION(option, command) print_zsh_option(option);
    puts("    '--help[Show the options]' '*:file:_files' ;;");
  }
  puts("esac");
}

/* ---- fish ---- */

void print_fish_completion(void) {
  FOR_EACH_COMMAND(command) {
    printf("complete -c ardujig -n __fish_use_subcommand -f -a %s", command->name);
    print_help(" -d \"", command->summary, "\"\n");
    const option_t *option;
    FOR_EACH_OPTION(option, command) {
      printf("complete -c ardujig -n '__fish_seen_subcommand_from %s' -l %s%s", command->name,
             option->name, option->value ? " -r" : "");
      if (option->choices) print_words(" -f -a '", option, "'");
      print_help(" -d \"", option->help, "\"\n");
    }
  }
}
