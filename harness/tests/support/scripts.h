/* Runs scenario files inside the test's own process, as a worker would. */
#pragma once

#include "script/scenario/script.h"
#include "tests/support/support.h"

/* Options of the calls below. A test may set them before its first call. */
extern script_options_t script_options;

/* Writes test.lua in the scratch folder, beside links to the walker test program (walker.elf and
 * walker.hex) and its bug build (stuck.elf), and opens it. It lasts until the next call. */
script_t *open_script(const char *text, problem_t *problem);

/* The result lasts until the next call of either. The second takes the text of a whole file. */
const result_t *run_scenario(script_t *script, size_t index);
const result_t *run_file(const char *text);
/* The body starts at line 2, and runs on walker.elf. `options` is the inside of the table. */
const result_t *run_body(const char *options, const char *body);

/* What a run should come to. `message` is a part of its message, or NULL. */
typedef struct {
  const char *options, *body;
  result_status_t status;
  const char *message;
} script_case_t;

void assert_outcome(const result_t *result, result_status_t status, const char *message);
void assert_cases(const script_case_t *cases, size_t count);
/* Runs every scenario in the file, from the scratch folder. All must pass, and check something. */
void assert_all_pass(const char *path);
