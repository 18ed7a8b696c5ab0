#include "formats/option.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "formats/escape.h"

static bool is_made_of(const char *text, const char *characters) {
  return *text && text[strspn(text, characters)] == '\0';
}

bool option_is_number(const char *text, uint64_t *number) {
  bool is_hexadecimal = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
  *number = strtoull(text, NULL, is_hexadecimal ? 16 : 10);
  return is_hexadecimal ? is_made_of(text + 2, "0123456789abcdefABCDEF")
                        : is_made_of(text, "0123456789");
}

static bool read_number(const option_t *option, const char *text, uint64_t *number,
                        problem_t *problem) {
  return (option_is_number(text, number) && *number >= option->least && *number <= option->most) ||
         problem_set(problem, "expected a whole number from %" PRIu64 " to %" PRIu64 ", got '%s'",
                     option->least, option->most, text);
}

static bool read_decimal(const option_t *option, const char *text, double *number,
                         problem_t *problem) {
  char *end;
  *number = strtod(text, &end);
  if (is_made_of(text, "0123456789.") && !*end && *number > 0 && *number <= (double)option->most)
    return true;
  return problem_set(problem,
                     "expected a number such as 2.5, above 0 and up to %" PRIu64 ", got '%s'",
                     option->most, text);
}

static bool read_choice(const option_t *option, const char *text, void *field, problem_t *problem) {
  size_t count = 0;
  while (option->choices[count]) count++;
  int index = suggest_choose(option->noun ? option->noun : option->name, text, option->choices,
                             count, problem);
  if (index >= 0 && option->kind == OPTION_SET) *(uint32_t *)field |= 1U << index;
  if (option->kind == OPTION_CHOICE) *(int *)field = index;
  return index >= 0;
}

bool option_read(const option_t *option, const char *text, void *fields, problem_t *problem) {
  void *field = option_field(option, fields);
  switch (option->kind) {
  case OPTION_FLAG: *(bool *)field = true; return true;
  case OPTION_NUMBER: return read_number(option, text, field, problem);
  case OPTION_DECIMAL: return read_decimal(option, text, field, problem);
  case OPTION_CHOICE:
  case OPTION_SET: return read_choice(option, text, field, problem);
  default: *(const char **)field = text; break;
  }
  return *text || option->kind == OPTION_TEXT || problem_set(problem, "the path is empty");
}

void option_format(buffer_t *text, const char *name, const char *value) {
  if (!value) return;
  buffer_printf(text, " --%s", name);
  escape_shell_word(text, value);
}
