#include "tests/support/scripts.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

script_options_t script_options;

/* Held here so that tests need not free them, and the leak checker sees that they are held. */
static script_session_t session;
static bool has_session;
static script_t *last_script;
static result_t last_result;
static buffer_t last_text;

static void link_game(const char *built, const char *name) {
  char path[PATH_MAX];
  ck_assert_ptr_nonnull(realpath(built, path));
  ck_assert_int_eq(symlink(path, scratch_path(name)), 0);
}

script_t *open_script(const char *text, problem_t *problem) {
  if (!has_session) {
    has_session = true;
    session.options = script_options;
    link_game(TEST_FIRMWARE "walker.elf", "walker.elf");
    link_game(TEST_FIRMWARE "walker.hex", "walker.hex");
    link_game(TEST_FIRMWARE "walker_stuck.elf", "stuck.elf");
  }
  script_close(last_script);
  return last_script = script_open(&session, scratch_text("test.lua", text), problem);
}

static script_t *open_sound_script(const char *text) {
  problem_t problem;
  script_t *script = open_script(text, &problem);
  ck_assert_msg(script, "%s", problem.message);
  return script;
}

const result_t *run_scenario(script_t *script, size_t index) {
  result_free(&last_result);
  last_result = (result_t){0};
  ck_assert_uint_lt(index, script_count(script));
  buffer_printf(&last_result.name, "%s", script_entry(script, index).name);
  script_run(script, index, &last_result);
  return &last_result;
}

const result_t *run_file(const char *text) { return run_scenario(open_sound_script(text), 0); }

const result_t *run_body(const char *options, const char *body) {
  buffer_free(&last_text);
  buffer_printf(&last_text, "firmware 'walker.elf' scenario([==[%s]==], { %s }, function(game)\n",
                *body ? body : options, options);
  ck_assert_ptr_null(strchr(options, '\n'));
  for (char *c = last_text.data; c[1]; c++)
    if (*c == '\n') *c = ' ';
  buffer_printf(&last_text, "%s\nend)", body);
  return run_file(buffer_text(&last_text));
}

void assert_outcome(const result_t *result, result_status_t status, const char *message) {
  const char *said = buffer_text(result->reason.size ? &result->reason : &result->run.message);
  ck_assert_msg(result->status == status && (!message || strstr(said, message)),
                "%.300s\nexpected %s: %s\ngot %s at line %d: %.900s", buffer_text(&result->name),
                result_status_name(status), message ? message : "",
                result_status_name(result->status), (int)result->run.line, said);
}

void assert_cases(const script_case_t *cases, size_t count) {
  for (size_t i = 0; i < count; i++)
    assert_outcome(run_body(cases[i].options, cases[i].body), cases[i].status, cases[i].message);
}

void assert_all_pass(const char *path) {
  script_t *script = open_sound_script(read_text(path));
  ck_assert_uint_gt(script_count(script), 0);
  for (size_t i = 0; i < script_count(script); i++) {
    const result_t *result = run_scenario(script, i);
    assert_outcome(result, RESULT_PASSED, NULL);
    ck_assert_uint_gt(result->run.checks, 0);
  }
}
