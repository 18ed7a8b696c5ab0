/* Prints the man page and the completion scripts from the command line's own tables. It runs only
 * during the build. */
#pragma once

#include "front/cli/command.h"

void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);
