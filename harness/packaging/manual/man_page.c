#include <stdio.h>

#include "packaging/manual/manual.h"

static void print_text(const char *before, const char *text, const char *after) {
  printf("%s\\&", before);
  for (; *text; text++) {
    const char *escape = *text == '-'    ? "\\-"
                         : *text == '\\' ? "\\e"
                         : *text == '\'' ? "\\(aq"
                                         : "";
    if (*escape)
      fputs(escape, stdout);
    else
      putchar(*text);
  }
  fputs(after, stdout);
}

static void print_command(const command_t *command) {
  print_text(".SS \"ardujig ", command->name, " ");
  print_text("", command->operands, "\"\n");
  print_text("", command->summary, ".\n");
  if (command->details) print_text("", command->details, "\n");
  const option_t *option;
  for (size_t i = 0; (option = command_option(command, i)); i++) {
    print_text(".TP\n\\fB\\-\\-", option->name, "\\fR");
    if (option->value) print_text(" \\fI", option->value, "\\fR");
    print_text("\n", option->help, ".\n");
  }
}

void print_man_page(void) {
  puts(".TH ARDUJIG 1 \"\" \"ardujig " ARDUJIG_COMMAND_VERSION "\" \"User Commands\"\n"
       ".nh\n.ad l\n"
       ".SH NAME\nardujig \\- test Arduboy games on an emulated board, cycle for cycle\n"
       ".SH SYNOPSIS\n.B ardujig\n.I COMMAND\n[\\fIARGUMENT\\fR...] [\\fIOPTION\\fR...]\n"
       ".SH DESCRIPTION\n"
       "Finds bugs in an Arduboy game by running its unmodified build. It can search by itself,\n"
       "compare two builds, measure frame times, and run scenarios written in Lua.\n"
       ".I GAME\nis an .elf, .hex or .arduboy file.\n"
       "Every command takes \\fB\\-\\-help\\fR and \\fB\\-\\-version\\fR.\n"
       ".SH COMMANDS");
  for (const command_t *const *command = commands; *command; command++) print_command(*command);
  puts(".SH \"EXIT STATUS\"\n"
       ".TP\n0\nAll passed.\n"
       ".TP\n1\nA scenario failed, a bug was found, or two builds differ.\n"
       ".TP\n2\nSomething could not run.\n"
       ".SH ENVIRONMENT\n"
       ".TP\n.B NO_COLOR\nTurns colour off.\n"
       ".TP\n.B FORCE_COLOR\nTurns colour on where the output is not a terminal.\n"
       ".TP\n.B GITHUB_ACTIONS\nAnnotates failures, and writes to the job's summary.\n"
       ".SH \"SEE ALSO\"\n"
       "The manual is in share/doc/ardujig beside this installation.\n"
       "Start with getting\\-started.md or symptoms.md.");
}
