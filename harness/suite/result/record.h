/* Writes and reads a result as one line of JSON, the form that workers send and results.json holds.
 */
#pragma once

#include "script/runtime/result.h"

void record_write(const result_t *result, buffer_t *line);

/* Reads the JSON object that `text` starts with into a zeroed result, which stays empty on failure.
 * `used` (or NULL) is set to the object's length, or to where it stops being JSON. */
bool record_read(result_t *result, const char *text, size_t size, size_t *used, problem_t *problem);
