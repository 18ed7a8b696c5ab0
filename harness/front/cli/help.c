/* The texts of --help and --version, made from the command tables. */
#include <string.h>

#include "front/cli/command.h"

enum { PAGE_WIDTH = 80, HELP_COLUMN = 24 };

/* Prints words from `column`, where the cursor is, and wraps them back to it. */
static void print_wrapped(FILE *stream, const char *text, int column) {
  for (int at = column; *text;) {
    int length = (int)strcspn(text, " ");
    if (at > column && at + 1 + length > PAGE_WIDTH) at = fprintf(stream, "\n%*s", column, "") - 1;
    at += fprintf(stream, "%s%.*s", at > column ? " " : "", length, text);
    text += length + (text[length] == ' ');
  }
  fputc('\n', stream);
}

static void print_row(FILE *stream, const char *dashes, const char *name, const char *value,
                      const char *help) {
  int at = fprintf(stream, "  %s%s%s%s", dashes, name, value ? " " : "", value ? value : "");
  if (at > HELP_COLUMN - 2) at = fprintf(stream, "\n") - 1;
  fprintf(stream, "%*s", HELP_COLUMN - at, "");
  print_wrapped(stream, help, HELP_COLUMN);
}

void help_print_overview(FILE *stream) {
  fputs("Usage: ardujig COMMAND [ARGUMENT...] [OPTION...]\n"
        "Tests Arduboy games on an emulated board, cycle for cycle.\n\nCommands:\n",
        stream);
  for (const command_t *const *command = commands; *command; command++)
    print_row(stream, "", (*command)->name, (*command)->operands, (*command)->summary);
  fputs("\nOptions:\n", stream);
  print_row(stream, "-h, --", "help", NULL, "Show this, or after a command its options");
  print_row(stream, "--", "version", NULL, "Show the version");
  fputs("\nGAME is an .elf, .hex or .arduboy file.\n"
        "Exit status: 0 all passed, 1 something failed, 2 something could not run.\n",
        stream);
}

void help_print_command(const command_t *command) {
  printf("Usage: ardujig %s %s [OPTION...]\n%s.\n", command->name, command->operands,
         command->summary);
  if (command->details) {
    putchar('\n');
    print_wrapped(stdout, command->details, 0);
  }
  puts("\nOptions:");
  const option_t *option;
  for (size_t i = 0; (option = command_option(command, i)); i++)
    print_row(stdout, "--", option->name, option->value, option->help);
  print_row(stdout, "-h, --", "help", NULL, "Show this");
}

void help_print_version(void) {
  puts("ardujig " ARDUJIG_COMMAND_VERSION "\n"
       "License GPL-3.0-or-later. This is free software, and comes with no warranty.");
}
