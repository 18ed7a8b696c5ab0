/* Quotes lines of a script, for the report's page. */
#pragma once

#include "script/runtime/result.h"

/* Appends those of the lines that the file has, each with a line feed. Long ones are cut short. */
void excerpt_quote(const char *path, uint64_t first, uint64_t last, buffer_t *text);

/* Gives a run that did not pass the lines around its end, if no trace shows them. */
void excerpt_attach(result_run_t *run);
