#include "tests/support/support.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"

static char suite_folder[] = "/tmp/ardujig-test-XXXXXX";
static char test_folder[PATH_MAX];

/* Held here so that tests need not free them, and the leak checker sees that they are held. */
static char **strings;
static size_t string_count, string_capacity;

static const char *keep(buffer_t *text) {
  buffer_append(text, "", 0);
  ck_assert(array_reserve(&strings, &string_capacity, string_count + 1, sizeof *strings));
  return strings[string_count++] = text->data;
}

const char *scratch_path(const char *name) {
  buffer_t path = {0};
  buffer_printf(&path, "%s/%s", test_folder, name);
  return keep(&path);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
  const char *path = scratch_path(name);
  problem_t problem;
  ck_assert_msg(file_write(path, bytes, size, &problem), "%s", problem.message);
  return path;
}

const char *scratch_text(const char *name, const char *text) {
  return scratch_file(name, text, strlen(text));
}

const char *read_text(const char *path) {
  buffer_t text = {0};
  problem_t problem;
  ck_assert_msg(file_read(path, 64 << 20, &text, &problem), "%s", problem.message);
  return keep(&text);
}

outcome_t shell(const char *format, ...) {
  char command[8192];
  va_list arguments;
  va_start(arguments, format);
  ck_assert_int_lt(vsnprintf(command, sizeof command, format, arguments), sizeof command);
  va_end(arguments);

  buffer_t script = {0}, output = {0};
  buffer_printf(&script, "exec 2>&1\n%s", command);
  FILE *pipe = popen(keep(&script), "r");
  ck_assert_ptr_nonnull(pipe);
  char chunk[4096];
  for (size_t size; (size = fread(chunk, 1, sizeof chunk, pipe)) > 0;)
    buffer_append(&output, chunk, size);
  int status = pclose(pipe);
  return (outcome_t){WIFEXITED(status) ? WEXITSTATUS(status) : -1, keep(&output)};
}

bool is_emulated(void) { return *getenv("ARDUJIG_THROUGH"); }
bool is_on_windows(void) { return strcmp(getenv("ARDUJIG_THROUGH"), "wine") == 0; }

static void enter_test(void) {
  snprintf(test_folder, sizeof test_folder, "%s/XXXXXX", suite_folder);
  ck_assert_ptr_nonnull(mkdtemp(test_folder));
  setenv("SCRATCH", test_folder, 1);
}

static bool prepare_environment(void) {
  char top[PATH_MAX], command[PATH_MAX + 32];
  if (!getcwd(top, sizeof top) || !mkdtemp(suite_folder)) return false;
  snprintf(command, sizeof command, "%s/build/check/ardujig", top);
  setenv("TOP", top, 1);
  setenv("ARDUJIG", command, 0);
  setenv("ARDUJIG_THROUGH", "", 0);
  /* A test's own failing scenarios must not annotate the real job. */
  unsetenv("GITHUB_ACTIONS");
  unsetenv("GITHUB_STEP_SUMMARY");
  return true;
}

int main(int argc, char **argv) {
  (void)argc;
  if (!prepare_environment()) return EXIT_FAILURE;
  TCase *tests = tcase_create("tests");
  tcase_set_timeout(tests, 120);
  tcase_add_checked_fixture(tests, enter_test, NULL);
  add_tests(tests);

  Suite *suite = suite_create(basename(argv[0]));
  suite_add_tcase(suite, tests);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);

  char remove[sizeof suite_folder + 16];
  snprintf(remove, sizeof remove, "rm -rf %s", suite_folder);
  return system(remove) == 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
