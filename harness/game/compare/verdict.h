/* What a comparison's outcome means, in words. It is worked out by replay, on games that have just
 * been opened. */
#pragma once

#include "game/compare/comparison.h"
#include "game/compare/cost.h"
#include "game/compare/variables.h"

typedef enum {
  VERDICT_SAME,
  VERDICT_THIN, /* No difference was found, but the search cannot have seen all of the change. */
  VERDICT_DIFFERENT,
  VERDICT_UNSURE, /* They part, but the old build also parts from itself at another speed. */
} verdict_kind_t;

/* Start from zeros, and free it whatever happens. */
typedef struct {
  verdict_kind_t kind;
  buffer_t text; /* Several lines, of which the first says most. */
  cost_t cost;
  /* Where they part; or if they do not, at the end of the route to the slowest frame. */
  pair_t pair;
  const keys_t *route; /* To there. It is the outcome's. */
  divergence_t divergence;
} verdict_t;

bool verdict_reach(const comparison_t *comparison, const comparison_outcome_t *outcome,
                   heartbeat_t heartbeat, verdict_t *verdict, problem_t *problem);
void verdict_free(verdict_t *verdict);

static inline bool verdict_has_parted(const verdict_t *verdict) {
  return verdict->kind >= VERDICT_DIFFERENT;
}

/* Of the two screens, and of where they differ. */
bool verdict_save_pictures(const verdict_t *verdict, const char *old, const char *new,
                           const char *difference, problem_t *problem);

/* Appends "again: ardujig diff ...", the command that plays those keys on both. */
void verdict_format_again(const comparison_t *comparison, uint64_t seed, const char *keys,
                          buffer_t *text);

/* The two halves of verdict_reach, in parting.c and agreement.c. */
bool verdict_explain_parting(const comparison_t *comparison, const comparison_outcome_t *outcome,
                             heartbeat_t heartbeat, verdict_t *verdict, problem_t *problem);
bool verdict_explain_agreement(const comparison_outcome_t *outcome, heartbeat_t heartbeat,
                               verdict_t *verdict, problem_t *problem);
