/* The names under which a profile lists its routines. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "game/measure/call_tree.h"
#include "program/symbols/names.h"
#include "program/symbols/vectors.h"

static const char *const SPECIAL_NAMES[ROUTINE_VECTORS] = {
    [ROUTINE_UNKNOWN] = "(unknown)",
    [ROUTINE_START_UP] = "(start-up)",
    [ROUTINE_SLEEP] = PROFILE_SLEEP,
};

routine_t routine_of_function(const function_t *function) {
  if (function->vector) return ROUTINE_VECTORS + function->vector;
  return ROUTINE_FUNCTIONS + (routine_t)function->index;
}

routine_t routine_at(const symbols_t *symbols, uint32_t pc, routine_t otherwise) {
  const function_copy_t *copy = copy_outermost(symbols_copy_at(symbols, pc));
  return copy ? routine_of_function(copy->function) : otherwise;
}

routine_t routine_called_at(const symbols_t *symbols, uint32_t pc) {
  return routine_at(symbols, pc, ROUTINE_ADDRESSES + pc / 2 % FLASH_WORDS);
}

static source_line_t describe_handler(unsigned vector, const symbols_t *symbols, buffer_t *name) {
  if (vector_name(vector))
    buffer_printf(name, "%s_vect", vector_name(vector));
  else
    buffer_printf(name, "__vector_%u", vector);
  const function_t *handler = symbols_handler(symbols, vector);
  return handler ? handler->declared : (source_line_t){0};
}

/* Looks at every function, not only those that ran, so that a name is the same in every span.
 * A method is left alone, since its overloads are often split between a header and a source. */
static bool is_named_in_another_file(const function_t *function, const symbols_t *symbols) {
  if (strstr(function->name, "::")) return false;
  const function_t *other;
  for (size_t i = 0; (other = symbols_function(symbols, i)); i++)
    if (other->declared.file && other->declared.file != function->declared.file &&
        strcmp(other->name, function->name) == 0)
      return true;
  return false;
}

source_line_t routine_describe(routine_t routine, const symbols_t *symbols, buffer_t *name) {
  if (routine >= ROUTINE_FUNCTIONS) {
    const function_t *function = symbols_function(symbols, routine - ROUTINE_FUNCTIONS);
    if (function->declared.file && is_named_in_another_file(function, symbols))
      buffer_printf(name, "%s:", function->declared.file->name);
    buffer_printf(name, "%s", function->name);
    return function->declared;
  }
  if (routine >= ROUTINE_ADDRESSES)
    buffer_printf(name, "0x%04X", (routine - ROUTINE_ADDRESSES) * 2);
  else if (routine >= ROUTINE_VECTORS)
    return describe_handler(routine - ROUTINE_VECTORS, symbols, name);
  else
    buffer_printf(name, "%s", SPECIAL_NAMES[routine]);
  return (source_line_t){0};
}

static name_candidate_t as_candidate(const function_t *function) {
  return (name_candidate_t){function->name, function->declared, .item = function};
}

static bool resolve_function(const symbols_t *symbols, const char *typed, buffer_t *name,
                             problem_t *problem) {
  name_search_t search = name_search(typed);
  const function_t *function;
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++)
    name_offer(&search, as_candidate(function));
  scoped_texts_t matches = {0};
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++) {
    if (!name_is_best(&search, as_candidate(function))) continue;
    scoped_buffer_t match = {0};
    routine_describe(routine_of_function(function), symbols, &match);
    name->failed |= !texts_add_once(&matches, buffer_text(&match));
  }
  for (size_t i = 0; i < matches.count; i++)
    buffer_printf(name, "%s%s", i ? ", " : "", buffer_text(&matches.items[i]));
  if (matches.count > 0)
    return matches.count == 1 ||
           problem_set(problem, "'%s' names several functions: %s", typed, buffer_text(name));
  if (symbols_function_count(symbols) == 0)
    return problem_set(problem,
                       "no function '%s': the game has no symbols, so its functions go by "
                       "address, such as '0x01A4'",
                       typed);
  suggest_t suggest = {.typed = typed};
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++)
    suggest_offer(&suggest, function->name);
  problem_set(problem, "no function '%s' has code in this game", typed);
  return suggest_explain(&suggest, problem);
}

bool profile_resolve(const symbols_t *symbols, const char *typed, buffer_t *name,
                     problem_t *problem) {
  char *end;
  unsigned long address = strtoul(typed, &end, 16);
  if (strncasecmp(typed, "0x", 2) == 0 && !*end && address < FLASH_BYTES) {
    routine_describe(routine_called_at(symbols, (uint32_t)address), symbols, name);
    return true;
  }
  for (routine_t routine = 0; routine < ROUTINE_ADDRESSES; routine++) {
    routine_describe(routine, symbols, name);
    if (strcmp(buffer_text(name), typed) == 0) return true;
    buffer_free(name);
  }
  return resolve_function(symbols, typed, name, problem);
}
