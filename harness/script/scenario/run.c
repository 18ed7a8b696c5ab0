/* Runs a scenario on its game and on its bug builds, and comes to a verdict. */
#include <string.h>

#include "game/measure/frame_stats.h"
#include "script/sandbox/sandbox.h"
#include "script/scenario/internal.h"
#include "script/views/suspects.h"

/* One run of one scenario. */
typedef struct {
  scenario_t scenario;
  const script_t *script;
  verdict_plan_t *plan;       /* To fill in; NULL on a bug build. */
  const char *good_build;     /* On a bug build: the path of the scenario's own. */
  const readings_t *readings; /* NULL until the game has started. */
  const suspects_t *suspects;
  jig_observer_t observer;
  start_up_filter_t filter;
  uint64_t frames_counted, work_sum;
} attempt_t;

static void note_move(void *lua) { scenario_game_moved(lua); }

static void count_work(attempt_t *attempt, const probe_frame_t *frame) {
  result_run_t *record = attempt->scenario.record;
  record->work_mean = (attempt->work_sum += frame->work) / ++attempt->frames_counted;
  if (frame->work > record->work_max) record->work_max = frame->work;
}

static bool on_frame(void *context, const probe_frame_t *frame) {
  attempt_t *attempt = context;
  scenario_t *scenario = &attempt->scenario;
  scenario->record->checks += scenario->unchecked;
  scenario->unchecked = 0;
  scenario->frames_ended++;
  if (start_up_filter_passes(&attempt->filter, frame)) count_work(attempt, frame);
  if (frame->stack > scenario->record->stack_max) scenario->record->stack_max = frame->stack;
  heartbeat_beat(scenario->heartbeat);
  return true;
}

static void attach(lua_State *lua, attempt_t *attempt) {
  scenario_t *scenario = &attempt->scenario;
  const script_options_t *options = attempt->script->options;
  attempt->readings = readings_of(lua);
  attempt->suspects = suspects_of(lua);
  scenario->caller = lua;
  scenario->heartbeat = (heartbeat_t){note_move, lua};
  attempt->observer = (jig_observer_t){.on_frame = on_frame, .context = attempt};
  jig_observe(scenario->jig, &attempt->observer);
  if (options->coverage && !scenario->is_bug_build)
    jig_probes(scenario->jig)->coverage = memset(options->coverage, 0, sizeof *options->coverage);
}

/* The function's first two results are on top of the stack. */
static void check_returned(lua_State *lua) {
  if (lua_toboolean(lua, -2) || (lua_isnil(lua, -2) && lua_type(lua, -1) != LUA_TSTRING)) return;
  bool has_reason = lua_type(lua, -1) == LUA_TSTRING;
  script_end(lua, RESULT_ERROR, (place_t){0},
             lua_pushfstring(lua,
                             "the scenario returned %s%s%s\nwhat it returns is no verdict; say "
                             "what must be true with expect(...)",
                             lua_isnil(lua, -2) ? "nil" : "false", has_reason ? ": " : "",
                             has_reason ? lua_tostring(lua, -1) : ""));
}

static void warn_of_unchecked(lua_State *lua, jig_t *jig) {
  buffer_t *text = script_text(lua);
  jig_describe_unchecked(jig, text);
  if (text->size) script_warn(lua, "%s", buffer_text(text));
}

static int run_body(lua_State *lua) {
  enum { DECLARATION = 3, OPTIONS };
  attempt_t *attempt = lua_touserdata(lua, 1);
  lua_getfield(lua, LUA_REGISTRYINDEX, DECLARATIONS_KEY);
  lua_rawgeti(lua, -1, (lua_Integer)attempt->scenario.index + 1);
  luaL_getsubtable(lua, DECLARATION, "options");
  lua_pushvalue(lua, OPTIONS);
  lua_setfield(lua, LUA_REGISTRYINDEX, OPTIONS_KEY);
  if (attempt->plan) options_read_plan(lua, attempt->script, OPTIONS, attempt->plan);
  if (attempt->plan && attempt->plan->is_skipped) return 0;

  if (attempt->plan && attempt->plan->is_known_bug) {
    attempt->scenario.may_update = false;
    attempt->scenario.is_known_bug = true;
    if (attempt->plan->catches.count)
      script_warn(lua, "'catches' proves nothing while the scenario is a known bug");
  }

  /* The `firmware` in force where the scenario stands, or else the file's last. */
  if (lua_getfield(lua, DECLARATION, "firmware") != LUA_TNIL)
    lua_setfield(lua, LUA_REGISTRYINDEX, FIRMWARE_KEY);
  options_start_game(lua, attempt->script, OPTIONS);
  attach(lua, attempt);
  warn_of_unchecked(lua, attempt->scenario.jig);
  sandbox_seed(lua, attempt->scenario.seed);

  lua_getfield(lua, DECLARATION, "body");
  runtime_push_game(lua);
  lua_call(lua, 1, 2);
  check_returned(lua);
  if (attempt->frames_counted && !attempt->scenario.record->work_max)
    script_warn(lua, "no frame had any work, since the work_while variable was never set");
  modules_finish(lua);
  return 0;
}

void run_record_warnings(jig_t *jig, result_run_t *record) {
  const fault_log_t *log = jig_faults(jig);
  for (size_t i = 0; i < log->noted_count; i++) {
    buffer_t *text = texts_add(&record->warnings, "");
    if (text) jig_describe_fault(jig, &log->noted[i], text);
    if (text && log->noted[i].cause) jig_describe_backtrace(jig, &log->noted[i], text);
  }
}

static void record_game(jig_t *jig, result_run_t *record) {
  record->frames = jig_frame(jig);
  record->cycles = jig_cycle(jig);
  jig_serial_excerpt(jig, &record->serial);
  run_record_warnings(jig, record);
  if (record->status == RESULT_PASSED) return;
  if (jig_buttons(jig))
    buffer_printf(&record->held, "%s", keys_label(jig_buttons(jig)).text);
  else
    buffer_printf(&record->released, "%s", keys_label(jig_buttons_before(jig)).text);
  record->held_since = jig_buttons_since(jig);
}

static size_t catches_to_follow(const verdict_plan_t *plan, const result_run_t *record) {
  return plan && !plan->is_known_bug && record->status == RESULT_PASSED ? plan->catches.count : 0;
}

static void finish(attempt_t *attempt) {
  const scenario_t *scenario = &attempt->scenario;
  const script_options_t *options = attempt->script->options;
  jig_detach(scenario->jig);
  if (start_up_filter_rest(&attempt->filter)) count_work(attempt, &attempt->filter.start_up);
  if (scenario->record->status == RESULT_FAILED)
    suspects_describe(attempt->suspects, scenario, &scenario->record->message);
  record_game(scenario->jig, scenario->record);
  bool has_twin = attempt->good_build && scenario->jig == scenario->first_jig;
  script_run_t ended = {
      .jig = scenario->jig,
      .record = scenario->record,
      .is_bug_build = scenario->is_bug_build,
      .catch_count = catches_to_follow(attempt->plan, scenario->record),
      .readings = attempt->readings,
      .suspects = attempt->suspects,
      .covered = scenario->first_jig,
      .packed_options = scenario->packed_options,
      .has_measured_body = scenario->has_measured_body,
      .good = has_twin ? session_keep_game(attempt->script->session, attempt->good_build) : NULL};
  if (options->on_run_end) options->on_run_end(options->context, &ended);
}

/* With no plan it is a bug build, which the record names. Returns whether it failed by a catch. */
static bool run_once(script_t *script, size_t index, verdict_plan_t *plan, const char *good_build,
                     result_run_t *record) {
  attempt_t attempt = {.scenario = {.file = script->path,
                                    .name = script->entries[index].name,
                                    .line = script->entries[index].line,
                                    .index = index,
                                    .reports = script->options->reports,
                                    .record = record,
                                    .is_bug_build = !plan,
                                    .may_update = plan && script->options->update},
                       .script = script,
                       .plan = plan,
                       .good_build = good_build};
  bool is_catch = runtime_execute(script->runtime, &attempt.scenario, run_body, &attempt, record);
  if (attempt.readings) finish(&attempt);
  runtime_rewind(script->runtime);
  return is_catch;
}

/* ---- The verdict ---- */

static void judge_known_bug(bool is_catch, result_t *result) {
  if (result->run.status == RESULT_FAILED && is_catch) {
    result->status = RESULT_KNOWN_BUG;
    return;
  }
  buffer_t reason = result->reason;
  result->reason = (buffer_t){0};
  if (result->run.status == RESULT_PASSED) {
    result->status = RESULT_FAILED;
    buffer_printf(&result->reason, "passed, but is marked as a known bug: %s",
                  buffer_text(&reason));
  }
  buffer_free(&reason);
}

static void judge_catch(const result_run_t *run, result_t *result) {
  if (run->status == RESULT_FAILED) return;
  result_status_t status = run->status == RESULT_PASSED ? RESULT_FAILED : run->status;
  if (status > result->status) result->status = status;
  buffer_printf(&result->reason, "%sdid not catch %s: %s", result->reason.size ? "\n" : "",
                buffer_text(&run->firmware),
                run->status == RESULT_PASSED  ? "the scenario passes there too"
                : run->status == RESULT_ERROR ? "an error in the script is not a catch"
                                              : "it cannot be run");
}

static void run_bug_builds(script_t *script, size_t index, const verdict_plan_t *plan,
                           result_t *result) {
  for (size_t i = 0; i < plan->catches.count; i++) {
    result_run_t *record = result_add_catch(result);
    if (!record) {
      result->status = RESULT_ERROR;
      buffer_printf(&result->reason, "out of memory");
      return;
    }
    buffer_printf(&record->firmware, "%s", buffer_text(&plan->catches.items[i]));
    run_once(script, index, NULL, buffer_text(&result->run.firmware), record);
    judge_catch(record, result);
  }
}

void script_run(script_t *script, size_t index, result_t *result) {
  /* What the top level printed is shown once, whichever workers load the file. */
  if (index == 0 && script->opening_output.size)
    buffer_append(&result->run.output, script->opening_output.data, script->opening_output.size);

  verdict_plan_t plan = {.reason = &result->reason};
  bool is_catch = run_once(script, index, &plan, NULL, &result->run);
  result->status = result->run.status;
  if (plan.is_skipped)
    result->status = RESULT_SKIPPED;
  else if (plan.is_known_bug)
    judge_known_bug(is_catch, result);
  else if (result->status == RESULT_PASSED)
    run_bug_builds(script, index, &plan, result);
  texts_free(&plan.catches);
}
