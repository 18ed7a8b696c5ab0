/* Compares a variable of one build with its namesake in the other, member by member, so that their
 * layouts need not agree. Pointers are left out, since what they point to may have moved. */
#pragma once

#include "game/compare/pair.h"

/* Calls `visit` with each scalar that differs, but only with the first in any one array. The scalar
 * is named by its path. */
typedef void values_visit_t(void *context, const twin_variable_t *scalar);
void values_compare(jig_t *const jigs[SIDES], const twin_variable_t *variable,
                    values_visit_t *visit, void *context);

bool values_differ(jig_t *const jigs[SIDES], const twin_variable_t *variable);

/* Whether both are numbers, or both arrays or structs. */
bool values_can_be_compared(const twin_variable_t *variable);

/* Appends the present value of a scalar. */
void values_format(jig_t *jig, const object_t *scalar, buffer_t *text);
