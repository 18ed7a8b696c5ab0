/* What a search has found: confirmed by plain replay, listed once, and at last shrunk. */
#pragma once

#include "game/explore/shrink.h"

/* Fill in the first two fields. */
typedef struct {
  walker_t *walker;
  explore_outcome_t *outcome;
  hangs_t hangs;
  turns_t paths[EXPLORE_MOST_FINDINGS], result_path;
  hangs_t places[EXPLORE_MOST_FINDINGS]; /* Of each hang by itself. */
} findings_t;

/* The walker has just come to a failure or to the goal. */
void findings_add_event(findings_t *findings, event_t event);
/* The walker has just ended a frame with the best score so far. */
void findings_add_maximum(findings_t *findings, uint64_t score);
/* The walker has just ended a check, with no picture. */
void findings_add_hang(findings_t *findings, const hang_check_t *check);

/* Whether the plan asks for nothing more. */
bool findings_suffice(const findings_t *findings);

void findings_shrink(findings_t *findings);
void findings_free(findings_t *findings);
