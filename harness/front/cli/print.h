/* Printing for commands. Names and paths come from users and games, so all text is escaped. */
#pragma once

#include <stdio.h>

#include "base/problem.h"

/* Like fprintf, but spells out control characters and broken UTF-8, as in "\x1B". */
void print_safely(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
void print_bytes_safely(FILE *stream, const char *bytes, size_t size);
/* A short text of our own on standard error, which may move the cursor. */
void print_progress(const char *format, ...) PRINTF_LIKE(1);

/* Both print "ardujig: ..." as a line of standard error, and return EXIT_CANNOT_RUN. */
int print_error(const char *format, ...) PRINTF_LIKE(1);
int print_problem(const problem_t *problem);

/* Warns on standard error if the game is an ELF file that is older than one of its sources. */
void print_if_stale(const char *game);

/* Whether to use colour: on a terminal or with FORCE_COLOR, and never with NO_COLOR. */
bool print_has_colour(FILE *stream);
