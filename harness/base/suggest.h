/* "Did you mean": finds the known names nearest to one that was mistyped. */
#pragma once

#include "base/problem.h"

enum { SUGGEST_MOST = 3 };

/* Start from `suggest_t suggest = {.typed = name}`. Offered names must outlive it. */
typedef struct {
  const char *typed;
  const char *before_list; /* Unless NULL, this and all the names are given if none is near. */
  problem_t list;
  const char *nearest[SUGGEST_MOST];
  size_t count, distance;
} suggest_t;

void suggest_offer(suggest_t *suggest, const char *known);

/* Adds "; did you mean 'a' or 'b'?" to the problem, or else the list. Returns false. */
bool suggest_explain(const suggest_t *suggest, problem_t *problem);

/* The index of `typed` among `names`. Otherwise -1, with a problem that calls it an unknown
 * `kind` and gives the nearest names, or all of them. */
int suggest_choose(const char *kind, const char *typed, const char *const *names, size_t count,
                   problem_t *problem);
