/* The fields of a scope, and what the files of this folder share. */
#pragma once

#include "program/scope/scope.h"
#include "program/symbols/constant.h"
#include "program/symbols/names.h"
#include "program/symbols/store.h"

struct scope {
  const symbols_t *symbols;
  memory_t memory;
  uint64_t pointers_read;
  arena_t arena;
  list_t declared;                    /* Of variable_t. */
  list_t type_files;                  /* Of symbols_t. */
  map_t found_types, found_constants; /* By the name that was asked for. */
};

/* The variable of that name, or NULL with suggestions or advice in the problem. */
const variable_t *scope_find_variable(const scope_t *scope, const char *name, problem_t *problem);
void scope_suggest_constants(const scope_t *scope, name_search_t *search);
/* If the name is that of a constant or a macro, sets the problem to say so. */
bool scope_explain_constant(const scope_t *scope, const char *name, problem_t *problem);
/* The type itself, or the same with more of its members if an added file has that. */
const type_t *scope_fuller_type(const scope_t *scope, const type_t *type);
/* The same for a variable's type, which can also be matched by the variable's name. */
const type_t *scope_variable_type(const scope_t *scope, const variable_t *variable);
/* Reads a pointer or reference, and gives `pointer[index]`. */
bool scope_read_and_follow(scope_t *scope, const object_t *pointer, int64_t index, object_t *target,
                           problem_t *problem);
