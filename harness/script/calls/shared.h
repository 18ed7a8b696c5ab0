/* What one group of calls offers to the others. */
#pragma once

#include "game/measure/profile.h"
#include "script/runtime/runtime.h"

/* ---- screen.c and goldens.c ---- */

#define SCREEN_CLASS "screen"

/* The screen that a method was called on. */
const picture_t *screen_check(lua_State *lua);
/* A greyscale screen as 0.1.0 blended it, so that its goldens still match; or NULL. */
const picture_t *screen_older_form(lua_State *lua, int index);
/* Fails an expectation that the second screen equal the first. */
_Noreturn void goldens_fail_unequal(lua_State *lua, const picture_t *expected,
                                    const picture_t *actual);

/* ---- inputs.c ---- */

/* Pushes empty inputs, of the kind that game:play takes. */
keys_t *inputs_push(lua_State *lua);
/* The argument is a recording, a file's name, or the text of a file, told by its line break. */
const keys_t *inputs_push_argument(lua_State *lua, int index);
/* Once they are filled, counts them towards the script's memory. */
void inputs_charge(lua_State *lua, keys_t *keys);

/* ---- board.c ---- */

/* Sets `where`, in the table on top of the stack, to the function and line at `pc`. */
void record_where(lua_State *lua, uint16_t pc, const probe_callers_t *callers);
/* The same for `calls`, the whole backtrace. */
void record_calls(lua_State *lua, uint16_t pc, const probe_callers_t *callers);

/* ---- rules.c ---- */

bool rules_exist(lua_State *lua);
/* The name of the rule that last stopped a run. */
const char *rules_last_broken(lua_State *lua);

/* ---- stopping.c ---- */

/* As scenario_end_running, for a call that may have run by time and so may end inside a frame. */
void stopping_end_timed_run(lua_State *lua, bool failed);
/* Before the game's present state is left: fails or warns if the game has stopped. */
void stopping_check(lua_State *lua, bool may_be_meant);
void stopping_finish(lua_State *lua);

/* ---- updating.c ---- */

typedef enum { UPDATE_KEPT, UPDATE_WROTE, UPDATE_DISAGREES, UPDATE_REFUSED } update_outcome_t;

/* `settle` compares the file with what the check has and, if it `may_write`, writes that. It runs
 * under a lock, so it must not raise; when it refuses, it sets the problem. */
typedef struct update {
  const char *path;
  void *wanted;
  update_outcome_t (*settle)(const struct update *update, bool may_write, problem_t *problem);
} update_t;

/* Fails if another check of this run has wanted something else there. */
void updating_apply(lua_State *lua, const update_t *update);
/* What follows "the golden is missing; ". */
const char *updating_advice(lua_State *lua);

/* ---- memo.c ---- */

bool memo_is(lua_State *lua, int index);

/* `game.memo` as bytes. Equal contents give equal bytes, and an empty table gives none. The first
 * replaces what `bytes` holds; the second refills the table in place. */
void memo_save(lua_State *lua, buffer_t *bytes);
void memo_restore(lua_State *lua, const void *bytes, size_t size);

/* ---- measure.c ---- */

typedef struct {
  uint64_t frames, work_mean, work_max, worst_frame;
  /* The span to replay for the profile. A body that went back in time has no `end`. */
  jig_t *jig;
  uint64_t from_cycle;
  jig_snapshot_t *end;
  bool is_profiled;
  profile_t profile;
} measurement_t;

/* The measurement behind the result of game:measure, or behind its `work`; otherwise NULL. */
measurement_t *measurement_test(lua_State *lua, int index);

/* Made on first use. NULL if the span cannot be replayed. */
const profile_t *measurement_profile(lua_State *lua, measurement_t *measurement);
