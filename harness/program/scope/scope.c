/* Variables by name, and their parts. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program/scope/internal.h"
#include "program/symbols/names.h"

scope_t *scope_open(const symbols_t *symbols, memory_t memory) {
  scope_t *scope = malloc(sizeof *scope);
  if (scope) *scope = (scope_t){.symbols = symbols, .memory = memory};
  return scope;
}

void scope_close(scope_t *scope) {
  if (!scope) return;
  for (size_t i = 0; i < scope->type_files.count; i++) symbols_close(scope->type_files.items[i]);
  arena_free(&scope->arena);
  free(scope);
}

bool scope_declare(scope_t *scope, const char *name, space_t space, uint32_t address,
                   const char *type, problem_t *problem) {
  variable_t variable = {.name = arena_printf(&scope->arena, "%s", name), .has_type = true};
  variable.object = (object_t){space, address, scope_find_type(scope, type, problem), 0, 0};
  if (!variable.object.type || !object_check(&variable.object, problem)) return false;
  return list_add(&scope->arena, &scope->declared,
                  arena_copy(&scope->arena, &variable, sizeof variable)) ||
         problem_out_of_memory(problem);
}

const variable_t *scope_variable(const scope_t *scope, size_t index) {
  if (index < scope->declared.count) return scope->declared.items[index];
  return symbols_variable(scope->symbols, index - scope->declared.count);
}

static void explain_absence(const scope_t *scope, name_search_t *search, problem_t *problem) {
  if (scope_explain_constant(scope, search->typed, problem)) return;
  const variable_t *variable;
  for (size_t i = 0; (variable = scope_variable(scope, i)); i++)
    name_suggest(search, variable->name);
  scope_suggest_constants(scope, search);
  problem_set(problem, "no variable '%s'", search->typed);
  suggest_explain(&search->suggest, problem);
  const char *pause = search->suggest.count ? "" : ".";
  problem_t cause;
  if (symbols_have_source(scope->symbols, &cause))
    problem_append(
        problem,
        "%s If it is a global or a static, it may have been optimised away, as happens to one "
        "that is never read or never written: keep it with volatile or __attribute__((used)). "
        "%s",
        pause,
        scope->type_files.count
            ? "A macro is not in the ELF file, nor is a constant that nothing uses"
            : "If it is a constant or an enumerator, link-time optimisation may have dropped "
              "it: " TYPES_CURE ". A macro is never in the ELF file");
  else if (search->suggest.count == 0 || scope->declared.count == 0)
    problem_append(problem, "%s %s, or name the address in the scenario's 'vars' option",
                   *pause ? ":" : " Also,", cause.message);
}

/* avr-libc's own variables, such as `next`, have neither a type nor a scope, and hide nothing. */
static name_candidate_t as_candidate(const variable_t *variable) {
  bool is_the_games = variable->has_type || strstr(variable->name, "::");
  return (name_candidate_t){variable->name, variable->declared, is_the_games, variable};
}

/* A static in a header has a copy in each file that includes it. */
static bool are_copies(const name_search_t *search) {
  const name_candidate_t *first = search->matches;
  for (size_t i = 1; i < search->match_count && i < NAME_MOST_LISTED; i++)
    if (strcmp(first[i].name, first->name) != 0 ||
        !source_lines_equal(first[i].declared, first->declared))
      return false;
  return true;
}

/* Copies in flash are constants, so any of them will do. */
static const variable_t *choose_copy(const name_search_t *search, problem_t *problem) {
  const variable_t *first = search->matches[0].item;
  if (search->match_count == 1 || (first->object.space == SPACE_FLASH && first->has_type))
    return first;
  problem_set(problem,
              "'%s' is ambiguous: it has %zu copies; choose one with game:cast and its address",
              search->typed, search->match_count);
  for (size_t i = 0; i < search->match_count && i < NAME_MOST_LISTED; i++) {
    const variable_t *copy = search->matches[i].item;
    problem_append(problem, ", 0x%04X", copy->object.address);
  }
  return NULL;
}

const variable_t *scope_find_variable(const scope_t *scope, const char *name, problem_t *problem) {
  const variable_t *variable;
  for (size_t i = scope->declared.count; (variable = list_at(&scope->declared, --i));)
    if (strcmp(variable->name, name) == 0) return variable;

  name_search_t search = name_search(name);
  for (size_t i = 0; (variable = symbols_variable(scope->symbols, i)); i++)
    name_offer(&search, as_candidate(variable));
  if (search.match_count > 0 && are_copies(&search)) return choose_copy(&search, problem);
  if (search.match_count == 0)
    explain_absence(scope, &search, problem);
  else
    name_explain_ambiguity(&search, problem);
  return NULL;
}

static bool follow_reference(scope_t *scope, object_t *object, problem_t *problem) {
  object->type = scope_fuller_type(scope, object->type);
  object_t reference = *object;
  return object->type->kind != TYPE_REFERENCE ||
         scope_read_and_follow(scope, &reference, 0, object, problem);
}

bool scope_resolve(scope_t *scope, const variable_t *variable, object_t *object,
                   problem_t *problem) {
  *object = variable->object;
  object->type = scope_variable_type(scope, variable);
  if (variable->has_type || object->type != variable->object.type)
    return follow_reference(scope, object, problem);
  if (symbols_have_source(scope->symbols, problem))
    problem_set(problem, "its source was compiled without -gdwarf-4, or link-time optimisation "
                         "lost the type: use game:cast, or " TYPES_CURE);
  return problem_prefix(problem, "'%s' has no type: ", variable->name);
}

/* Link-time optimisation leaves no trace of static members in their class. */
static const variable_t *find_static(const scope_t *scope, const type_t *type, const char *name) {
  for (uint32_t i = 0; i < type->tag_count; i++) {
    char full[NAME_MOST_BYTES];
    snprintf(full, sizeof full, "%s::%s", type->tags[i], name);
    const variable_t *variable;
    for (size_t j = 0; (variable = symbols_variable(scope->symbols, j)); j++)
      if (strcmp(variable->name, full) == 0) return variable;
  }
  return NULL;
}

bool scope_member(scope_t *scope, const object_t *whole, const char *name, object_t *part,
                  problem_t *problem) {
  const type_t *type = whole->type;
  if (object_member(whole, name, part, problem)) return follow_reference(scope, part, problem);
  const variable_t *variable = find_static(scope, type, name);
  return variable && scope_resolve(scope, variable, part, problem);
}

bool scope_element(scope_t *scope, const object_t *whole, int64_t index, object_t *part,
                   problem_t *problem) {
  return object_element(whole, index, part, problem) && follow_reference(scope, part, problem);
}
