/* The sentences that describe a result, which every report shares. They are not escaped. */
#pragma once

#include "suite/result/suite.h"

/* Why a scenario did not pass, and where. */
typedef struct {
  const buffer_t *message, *file;
  uint64_t line;
} cause_t;

cause_t describe_cause(const result_t *result);

/* Appends "file:line", or only the file if the line is 0. */
void describe_place(buffer_t *text, const buffer_t *file, uint64_t line);

/* Appends whole lines: the reason, what was expected and what happened, the frame and the buttons,
 * and how each bug build fared. */
void describe_outcome(buffer_t *text, const result_t *result);

/* Appends the line "again: ardujig test ...", unless the scenario did not fail. */
void describe_repeat(buffer_t *text, const result_t *result, const suite_t *suite);

/* Appends "3 passed, 1 failed". */
void describe_verdict(buffer_t *text, const suite_t *suite);
/* Appends what that leaves out, if anything: "2 skipped, 13 bug builds caught". */
void describe_remainder(buffer_t *text, const suite_t *suite);
