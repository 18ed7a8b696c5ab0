/* Functions by name. */
#include "program/symbols/find_function.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "program/symbols/vectors.h"

name_candidate_t function_as_candidate(const function_t *function) {
  return (name_candidate_t){function->name, function->declared, function->declared.file != NULL,
                            function};
}

bool function_name_is_address(const char *name) { return strncasecmp(name, "0x", 2) == 0; }

static bool parse_address(const char *name, uint16_t *address, problem_t *problem) {
  char *end;
  unsigned long value = strtoul(name, &end, 16);
  *address = (uint16_t)value;
  return (!*end && value < FLASH_BYTES && value % 2 == 0) ||
         problem_set(problem, "'%s' is not a program address: an even number below 0x%X", name,
                     FLASH_BYTES);
}

static bool explain_absence(const symbols_t *symbols, name_search_t *search, problem_t *problem) {
  if (!symbols_have_source(symbols, problem))
    return problem_set(problem, "no function '%s': %s, or give an address such as \"0x1A4\"",
                       search->typed, problem->message);
  const function_t *function;
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++)
    name_suggest(search, function->name);
  problem_set(problem, "no function '%s'", search->typed);
  if (search->suggest.count) return suggest_explain(&search->suggest, problem);
  return problem_append(
      problem,
      "; if the source has one, it was optimised away: mark it __attribute__((noinline, used))");
}

const function_t *symbols_handler(const symbols_t *symbols, unsigned vector) {
  const function_t *function;
  for (size_t i = 0; vector && (function = symbols_function(symbols, i)); i++)
    if (function->vector == vector) return function;
  return NULL;
}

bool functions_search(const symbols_t *symbols, const char *name, name_search_t *search,
                      problem_t *problem) {
  *search = name_search(name);
  const function_t *handler = symbols_handler(symbols, vector_named(name));
  if (handler) search->name = handler->name;
  const function_t *function;
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++)
    name_offer(search, function_as_candidate(function));
  if (search->match_count == 0) return explain_absence(symbols, search, problem);
  const name_candidate_t *first = &search->matches[0];
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++)
    if (name_is_best(search, function_as_candidate(function)) &&
        (strcmp(function->name, first->name) != 0 ||
         (function->declared.file != first->declared.file && !strstr(first->name, "::"))))
      return name_explain_ambiguity(search, problem);
  return true;
}

static bool is_inlined_in_itself(const function_copy_t *copy) {
  return copy->caller && strcmp(copy->caller->function->name, copy->function->name) == 0;
}

bool symbols_mark_entries(const symbols_t *symbols, const char *name, bool entries[FLASH_WORDS],
                          problem_t *problem) {
  if (function_name_is_address(name)) {
    uint16_t address;
    if (!parse_address(name, &address, problem)) return false;
    return entries[address / 2] = true;
  }
  name_search_t search;
  if (!functions_search(symbols, name, &search, problem)) return false;
  /* A piece stands for the function only where the optimiser left nothing of its beginning. */
  bool has_beginning = false;
  const function_copy_t *copy;
  for (size_t i = 0; (copy = symbols_copy(symbols, i)); i++)
    has_beginning |=
        !copy->is_continuation && name_is_best(&search, function_as_candidate(copy->function));
  for (size_t i = 0; (copy = symbols_copy(symbols, i)); i++) {
    bool is_later =
        copy->is_continuation && (copy->caller ? is_inlined_in_itself(copy) : has_beginning);
    if (is_later || !name_is_best(&search, function_as_candidate(copy->function))) continue;
    for (size_t j = 0; j < copy->entry_count; j++) entries[copy->entries[j] / 2] = true;
  }
  return true;
}

bool symbols_function_address(const symbols_t *symbols, const char *name, uint16_t *address,
                              problem_t *problem) {
  if (function_name_is_address(name)) return parse_address(name, address, problem);
  name_search_t search;
  if (!functions_search(symbols, name, &search, problem)) return false;
  const function_copy_t *copy, *found = NULL;
  for (size_t i = 0; (copy = symbols_copy(symbols, i)); i++) {
    if (copy->caller || !name_is_best(&search, function_as_candidate(copy->function))) continue;
    if (found && !found->is_continuation && !copy->is_continuation)
      return problem_set(
          problem, "'%s' has more than one copy; give the address of one, \"0x%04X\" or \"0x%04X\"",
          name, found->entry, copy->entry);
    if (!found || !copy->is_continuation) found = copy;
  }
  if (!found)
    return problem_set(problem,
                       "'%s' is inlined wherever it is called, so it never returns; mark it "
                       "__attribute__((noinline))",
                       name);
  *address = found->entry;
  return true;
}
