/* The search for a function by name, which the look-ups of this folder share. */
#pragma once

#include "program/symbols/names.h"

/* Overloads, which share a name and a file, are not an ambiguity. */
bool functions_search(const symbols_t *symbols, const char *name, name_search_t *search,
                      problem_t *problem);
name_candidate_t function_as_candidate(const function_t *function);
/* Whether the name is one such as "0x1A4". */
bool function_name_is_address(const char *name);
