/* Constants by name, and what to say of a name that is no variable. */
#include <string.h>

#include "program/scope/internal.h"

static name_candidate_t as_candidate(const constant_t *constant) {
  return (name_candidate_t){constant->name, constant->declared, .item = constant};
}

static bool are_equal(const constant_t *a, const constant_t *b) {
  return a->type->size == b->type->size && a->type->kind == b->type->kind &&
         memcmp(a->bytes, b->bytes, a->type->size) == 0;
}

/* The game's own, and then those of the added files; NULL past the last. */
static const constant_t *constant_at(const scope_t *scope, size_t index) {
  const symbols_t *symbols = scope->symbols;
  for (size_t i = 0; symbols && index >= symbols->constants.count; i++) {
    index -= symbols->constants.count;
    symbols = list_at(&scope->type_files, i);
  }
  return symbols ? symbols->constants.items[index] : NULL;
}

/* Files repeat one another's constants, so only those that differ count as further matches. */
static name_search_t search_constants(const scope_t *scope, const char *name) {
  name_search_t search = name_search(name);
  const constant_t *constant;
  for (size_t i = 0; (constant = constant_at(scope, i)); i++) {
    size_t before = search.match_count;
    name_offer(&search, as_candidate(constant));
    for (size_t j = 0; search.match_count > before && j < before && j < NAME_MOST_LISTED; j++)
      if (are_equal(search.matches[j].item, constant)) search.match_count = before;
  }
  return search;
}

static bool names_a_variable(const scope_t *scope, const char *name) {
  name_search_t search = name_search(name);
  const variable_t *variable;
  for (size_t i = 0; (variable = scope_variable(scope, i)); i++)
    name_offer(&search, (name_candidate_t){variable->name, variable->declared, .item = variable});
  return search.match_count > 0;
}

const constant_t *scope_find_constant(scope_t *scope, const char *name) {
  const constant_t *constant = map_get(&scope->found_constants, name, strlen(name));
  if (constant || strpbrk(name_search(name).name, ".[") || names_a_variable(scope, name))
    return constant;
  name_search_t search = search_constants(scope, name);
  if (search.match_count != 1) return NULL;
  map_put(&scope->arena, &scope->found_constants, name, strlen(name),
          (void *)search.matches[0].item);
  return search.matches[0].item;
}

void scope_suggest_constants(const scope_t *scope, name_search_t *search) {
  const constant_t *constant;
  for (size_t i = 0; (constant = constant_at(scope, i)); i++) name_suggest(search, constant->name);
}

bool scope_explain_constant(const scope_t *scope, const char *name, problem_t *problem) {
  name_search_t search = search_constants(scope, name);
  scoped_buffer_t text = {0};
  if (search.match_count > 1) {
    name_explain_ambiguity(&search, problem);
  } else if (search.match_count == 1) {
    const constant_t *constant = search.matches[0].item;
    object_format(&(object_t){.type = constant->type}, constant->bytes, &text);
    problem_set(problem, "'%s' is the constant %s, and has no place in memory", name,
                buffer_text(&text));
  } else if (symbols_find_macro(scope->symbols, name, &text)) {
    problem_set(problem,
                "'%s' is a macro, %s, and macros are not in the ELF file: make it an enumerator "
                "or constexpr, or write its value in the scenario",
                name, buffer_text(&text));
  } else {
    return false;
  }
  return true;
}
