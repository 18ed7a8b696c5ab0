/* What every Check suite shares. Suites run from the top of the checkout, one program each. */
#pragma once

#include <check.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/array.h"

/* Built from firmware/tests/NAME.c, .cpp or .S: TEST_FIRMWARE "NAME.elf", or ".hex". */
#define TEST_FIRMWARE "build/firmware/tests/"

#define assert_contains(text, part)                                                                \
  ck_assert_msg(strstr(text, part) != NULL, "expected \"%s\" in:\n%.1500s", part, text)

/* Each test_*.c defines this, and adds its tests with tcase_add_test. */
void add_tests(TCase *tests);

/* A path in a folder that is the running test's own and is removed afterwards. Like every string
 * returned here, it lasts until the test ends. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
const char *read_text(const char *path);

typedef struct {
  int status;
  const char *output; /* Standard output and standard error together. */
} outcome_t;

/* Runs a shell command. In it $ARDUJIG is the sanitized command, $TOP the checkout and $SCRATCH
 * the test's folder. */
outcome_t shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `make check-ports` has $ARDUJIG run a download, and names its emulator in $ARDUJIG_THROUGH. */
bool is_emulated(void);
bool is_on_windows(void);

/* A shell function that lists the workers of the background job. Under wine they are not its
 * children, and are known by their folder. */
#define WORKERS                                                                                    \
  "workers() { [ \"$ARDUJIG_THROUGH\" = wine ] || { pgrep -P $!; return; };"                       \
  "for id in $(pgrep -f '^ardujig --worker'); do [ /proc/$id/cwd -ef . ] && echo $id; done; }; "
