/* Single calls that each system spells in its own way: clocks, the terminal, shared libraries, and
 * the text searches that standard C lacks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

extern const bool system_has_unix_shell;

/* Call it first in main(). */
void system_prepare(char **argv);

/* The first never goes back; the second is the clock of file times. */
uint64_t clock_steady_us(void);
uint64_t clock_wall_ns(void);
void clock_sleep_us(unsigned microseconds);

/* 0 unless the stream is a terminal that can move its cursor. */
int terminal_columns(FILE *stream);

/* The address of a function of SDL2, which is loaded on first use. Otherwise NULL, and the cause.
 */
void *library_find_sdl(const char *function, const char **cause);

/* The first place where `part` occurs, or NULL. */
const char *find_bytes(const void *bytes, size_t size, const char *part, size_t part_size);
bool contains_ignoring_case(const char *text, const char *part);
/* Whether all of `text` fits a pattern with * and ?, in any letter case. */
bool matches_wildcards(const char *pattern, const char *text);
