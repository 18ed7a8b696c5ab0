/* Why a call failed, in words fit to show a user. The library never prints, exits or aborts: a
 * function that can fail takes a problem_t last, and returns false or NULL. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* In such a function: prints its arguments into a char array, as far as they fit. */
#define FORMAT_INTO(array, format)                                                                 \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(array, sizeof(array), format, arguments);                                            \
    va_end(arguments);                                                                             \
  } while (0)

/* The ending of a counted noun in a message. */
#define PLURAL(count) ((count) == 1 ? "" : "s")

typedef struct {
  char message[1024];
} problem_t;

/* All return false, so that `return problem_set(...)` reports and fails at once. */
bool problem_set(problem_t *problem, const char *format, ...) PRINTF_LIKE(2);
bool problem_prefix(problem_t *problem, const char *format, ...) PRINTF_LIKE(2);
bool problem_append(problem_t *problem, const char *format, ...) PRINTF_LIKE(2);
bool problem_out_of_memory(problem_t *problem);
