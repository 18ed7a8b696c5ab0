/* Collects a search's findings, and shrinks them when it ends. A failure, hang or goal is first
 * confirmed by a plain replay, and each cause is listed once. */
#pragma once

#include "game/explore/shrink.h"

/* Fill in the first two fields. */
typedef struct {
  walker_t *walker;
  explore_outcome_t *outcome;
  hangs_t hangs;
  turns_t paths[EXPLORE_MOST_FINDINGS], result_path;
  hangs_t places[EXPLORE_MOST_FINDINGS]; /* Where each hang is stuck. */
  size_t warning_count, faults_seen;     /* The second counts in the jig's log. */
} findings_t;

/* The walker has just come to a failure or to the goal. */
void findings_add_result(findings_t *findings, turn_result_t result);
/* The walker has just taken a turn, which may have added to the jig's warnings. */
void findings_add_warnings(findings_t *findings);
/* The walker has just ended a frame with the best score so far. */
void findings_add_maximum(findings_t *findings, uint64_t score);
/* The walker has just ended a check, with no picture. */
void findings_add_hang(findings_t *findings, const hang_check_t *check);

/* Whether the search has found all that the plan asks for. */
bool findings_suffice(const findings_t *findings);

void findings_shrink(findings_t *findings);
void findings_free(findings_t *findings);
