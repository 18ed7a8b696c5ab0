/* The texts of --help and --version, made from the command tables. */
#pragma once

#include <stdio.h>

#include "front/cli/command.h"

void help_print_overview(FILE *stream);
void help_print_command(const command_t *command);
void help_print_version(void);
