/* Turns the compiler's symbols into names as the source spells them, and matches what a user typed
 * against such names. */
#pragma once

#include "base/arena.h"
#include "base/suggest.h"
#include "program/symbols/symbols.h"

/* Demangles a symbol, and drops parameters and what the optimiser appended: "_ZZ4loopvE5count"
 * is "loop::count", and "step.part.1" is "step". */
const char *name_from_symbol(arena_t *arena, const char *symbol);
/* The same without template arguments, which link-time optimisation keeps only now and then. */
const char *name_of_function(arena_t *arena, const char *symbol);

static inline bool name_is_mangled(const char *symbol) {
  return symbol[0] == '_' && symbol[1] == 'Z';
}
/* Whether the symbol is that of a piece split off from a function. */
bool name_is_continuation(const char *symbol);
/* Whether it is that of a C function's static, as "count.1234" is. The function is not named. */
bool name_is_c_static(const char *symbol);
#define NAME_UNKNOWN_SCOPE "?::"
/* "count" of "Game::loop::count". */
const char *name_last_part(const char *name);

/* Picks what a user meant by "[file:[line:]][scope::]name", or by "::name" for one with no scope.
 * Start with name_search, offer every candidate, and then choose. */
enum { NAME_MOST_BYTES = 512, NAME_MOST_LISTED = 8 };

typedef struct {
  const char *name;
  source_line_t declared;
  bool is_preferred; /* A preferred match beats every other. */
  const void *item;
} name_candidate_t;

typedef struct {
  const char *typed, *name;
  size_t file_length;
  uint32_t line;
  bool is_absolute;

  unsigned best_rank;
  size_t match_count;
  name_candidate_t matches[NAME_MOST_LISTED];
  suggest_t suggest;
} name_search_t;

name_search_t name_search(const char *typed);
void name_offer(name_search_t *search, name_candidate_t candidate);
/* Offers a name to `suggest`, with its scope only if the user typed one. */
void name_suggest(name_search_t *search, const char *known);
/* Whether the candidate is among the best so far. */
bool name_is_best(const name_search_t *search, name_candidate_t candidate);
/* Sets the problem to "'x' is ambiguous", with a spelling for each match. Returns false. */
bool name_explain_ambiguity(const name_search_t *search, problem_t *problem);
