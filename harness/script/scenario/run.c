/* Runs a scenario on its game and on its bug builds, and comes to a verdict. */
#include "script/runtime/internal.h"

scenario_t *scenario_of(lua_State *lua) {
  script_t *script = script_of(lua);
  if (script->has_ended) script_check_alive(lua);
  if (!script->run) script_error(lua, "this can be used only inside a scenario");
  return &script->run->scenario;
}

void scenario_count_assertion(lua_State *lua) { scenario_of(lua)->record->checks++; }

/* ---- One run ---- */

static bool beat(void *context, const probe_frame_t *frame) {
  (void)frame;
  scenario_game_moved(context);
  return true;
}

static bool tally_frame(void *context, const probe_frame_t *frame) {
  run_t *run = context;
  result_run_t *record = run->scenario.record;
  record->checks += run->unchecked;
  run->unchecked = 0;
  /* The first frame holds the start-up, so it stands only until there is another. */
  if (++run->frames_seen == 2) run->work_sum = record->work_max = 0;
  run->work_sum += frame->work;
  if (frame->work > record->work_max) record->work_max = frame->work;
  if (frame->stack > record->stack_max) record->stack_max = frame->stack;
  return beat(run->caller, frame);
}

static void attach(lua_State *lua, run_t *run) {
  const scenario_t *scenario = &run->scenario;
  const script_options_t *options = scenario->options;
  run->started = true;
  run->caller = lua;
  run->tally = (jig_observer_t){.on_frame = tally_frame, .context = run};
  run->scenario.pulse = (jig_observer_t){.on_frame = beat, .context = lua};
  jig_observe(scenario->jig, &run->tally);
  if (options->coverage_for && !scenario->is_bug_build)
    jig_probes(scenario->jig)->coverage = options->coverage_for(options->context, scenario->jig);
}

/* Its argument is the plan to fill in, or NULL on a bug build. */
static int run_body(lua_State *lua) {
  enum { DECLARATION = 3, OPTIONS };
  plan_t *plan = lua_touserdata(lua, 1);
  run_t *run = run_of(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, DECLARATIONS_KEY);
  lua_rawgeti(lua, -1, (lua_Integer)run->index + 1);
  if (lua_getfield(lua, DECLARATION, "options") == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
  }
  if (plan) options_read_plan(lua, OPTIONS, plan);
  if (plan && plan->is_skipped) return 0;

  /* The `firmware` in force where the scenario stands, or else the file's last. */
  if (lua_getfield(lua, DECLARATION, "firmware") != LUA_TNIL)
    lua_setfield(lua, LUA_REGISTRYINDEX, FIRMWARE_KEY);
  options_start_game(lua, OPTIONS);
  attach(lua, run);
  sandbox_seed(lua, run->scenario.seed);
  lua_getfield(lua, DECLARATION, "body");
  game_push_new(lua);
  lua_call(lua, 1, 0);
  expect_check_all_matched(lua);
  return 0;
}

static void record_game(const run_t *run, result_run_t *record) {
  jig_t *jig = run->scenario.jig;
  record->frames = jig_frame(jig);
  record->cycles = jig_cycle(jig);
  record->work_mean = run->work_sum / (run->frames_seen > 1 ? run->frames_seen - 1 : 1);
  size_t size;
  const char *serial = jig_serial_excerpt(jig, &size);
  if (size) buffer_append(&record->serial, serial, size);

  const fault_t *warnings;
  for (size_t i = 0, count = jig_warnings(jig, &warnings); i < count; i++) {
    buffer_t *text = result_add_text(&record->warnings);
    if (text) jig_describe_fault(jig, &warnings[i], text);
  }
  if (record->status != RESULT_PASSED && jig_buttons(jig)) {
    buffer_printf(&record->held, "%s", keys_label(jig_buttons(jig)).text);
    record->held_since = jig_buttons_since(jig);
  }
}

static size_t catches_to_follow(const plan_t *plan, const result_run_t *record) {
  return plan && !plan->is_known_bug && record->status == RESULT_PASSED ? plan->catches.count : 0;
}

static void finish(run_t *run, const plan_t *plan) {
  const scenario_t *scenario = &run->scenario;
  const script_options_t *options = scenario->options;
  jig_unobserve(scenario->jig, &run->tally);
  if (run->rules.on_frame) jig_unobserve(scenario->jig, &run->rules);
  *jig_probes(scenario->jig) = (probes_t){0};
  record_game(run, scenario->record);
  script_run_t ended = {.jig = scenario->jig,
                        .record = scenario->record,
                        .is_bug_build = scenario->is_bug_build,
                        .catch_count = catches_to_follow(plan, scenario->record),
                        .views = scenario->views};
  if (options->on_run_end) options->on_run_end(options->context, &ended);
}

/* With no plan it is a bug build, which the record names. */
static void run_once(script_t *script, size_t index, plan_t *plan, result_run_t *record) {
  if (script->is_lost) {
    record->status = RESULT_ERROR;
    buffer_printf(&record->message, "out of memory");
    return;
  }
  const script_options_t *options = session_options(script->session);
  run_t run = {.scenario = {.options = options,
                            .file = script->path,
                            .name = script->entries[index].name,
                            .record = record,
                            .is_bug_build = !plan,
                            .may_update = plan && options->update},
               .index = index};
  script->run = &run;
  script_execute(script, run_body, plan, record);
  if (run.started) finish(&run, plan);
  if (run.scenario.views) views_close(script->lua, run.scenario.views);
  owners_release(&run);
  script->run = NULL;
  script->is_lost = !heap_rewind(script->heap);
}

/* ---- The verdict ---- */

static void judge_known_bug(const script_t *script, result_t *result) {
  if (result->run.status == RESULT_FAILED && script->is_catch) {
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

static void run_bug_builds(script_t *script, size_t index, const plan_t *plan, result_t *result) {
  for (size_t i = 0; i < plan->catches.count; i++) {
    result_run_t *record = result_add_catch(result);
    if (!record) {
      result->status = RESULT_ERROR;
      buffer_printf(&result->reason, "out of memory");
      return;
    }
    buffer_printf(&record->firmware, "%s", buffer_text(&plan->catches.items[i]));
    run_once(script, index, NULL, record);
    judge_catch(record, result);
  }
}

void script_run(script_t *script, size_t index, result_t *result) {
  /* What the top level printed is shown once, whichever workers load the file. */
  if (index == 0 && script->opening_output.size)
    buffer_append(&result->run.output, script->opening_output.data, script->opening_output.size);

  plan_t plan = {.reason = &result->reason};
  run_once(script, index, &plan, &result->run);
  result->status = result->run.status;
  if (plan.is_skipped)
    result->status = RESULT_SKIPPED;
  else if (plan.is_known_bug)
    judge_known_bug(script, result);
  else if (result->status == RESULT_PASSED)
    run_bug_builds(script, index, &plan, result);
  result_texts_free(&plan.catches);
}
