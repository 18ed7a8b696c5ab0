/* The insides of a script and of its present run, for the files that make up the core of the Lua
 * API. A file that only adds calls needs no more than scenario.h. */
#pragma once

#include "script/runtime/heap.h"
#include "script/runtime/runtime.h"

enum { MOST_OPEN_EXPECTATIONS = 32 };

/* Keys in Lua's registry. */
#define DECLARATIONS_KEY "ardujig.declarations"
#define FIRMWARE_KEY "ardujig.firmware"
#define GAME_KEY "ardujig.game"

/* A line of a script or helper. The file's name lasts until the run ends. */
typedef struct {
  const char *file;
  int line;
} place_t;

typedef struct {
  uint64_t number;
  place_t place;
} open_expectation_t;

typedef struct owner owner_t;

typedef struct {
  scenario_t scenario;
  size_t index; /* Of the scenario in its file. */
  bool started; /* Whether the jig has been started for this run. */
  const void *game;

  owner_t *owners;
  size_t owned_bytes;

  /* Calls of `expect` that have had no matcher yet, oldest first. */
  open_expectation_t open_expectations[MOST_OPEN_EXPECTATIONS];
  size_t open_expectation_count;
  uint64_t expectation_count;

  jig_observer_t tally, rules;
  uint64_t frames_seen, work_sum;
  lua_State *caller;     /* The coroutine that is running the game. */
  const char *rule_name; /* Of the rule being checked, or the last to fail. */
  bool in_rule, rule_has_failed;
  uint64_t unchecked; /* Rules and budgets that count as assertions once a frame has ended. */

  uint64_t moves; /* Goes up whenever the game may have changed. */
  uint64_t screen_read_at;
  uint64_t tag_changes;

  /* Emulated time, in cycles. `spent` leaves out the longest call and the present one. */
  struct {
    uint64_t limit, spent, longest_call, call, counted_to;
  } time;
} run_t;

struct script {
  script_session_t *session;
  char *path;
  heap_t *heap;
  lua_State *lua;
  bool is_lost; /* The heap could not be rewound. */

  script_entry_t *entries;
  size_t count, capacity;
  result_texts_t sources; /* The path of every file of Lua loaded so far. */
  buffer_t opening_output;
  buffer_t text;

  /* These serve the top level and then each run in turn. */
  result_run_t *record;
  run_t *run;        /* NULL at the top level. */
  lua_State *thread; /* Where the top level or the scenario's body runs. */
  bool has_ended;    /* The record holds the verdict, and no more Lua may run. */
  bool is_catch;
  uint64_t steps, step_limit;
};

static inline script_t *script_of(lua_State *lua) { return *(script_t **)lua_getextraspace(lua); }
static inline run_t *run_of(lua_State *lua) { return (run_t *)scenario_of(lua); }

/* ---- session.c ---- */

const script_options_t *session_options(const script_session_t *session);
/* The game at that path, which stays open at least until the next call. */
jig_t *session_open_game(script_session_t *session, const char *path, problem_t *problem);

/* ---- ending.c ---- */

/* Calls `function` with `context` as a light userdata, and puts any failure in `record`. */
void script_execute(script_t *script, lua_CFunction function, void *context, result_run_t *record);
/* Ends the run at the script's present line, or at `place` if it has a file. */
_Noreturn void script_end(lua_State *lua, result_status_t status, place_t place,
                          const char *message);
/* Raises if the run has ended. */
void script_check_alive(lua_State *lua);
/* Takes back the failure that ended the run. */
void script_revive(lua_State *lua);

/* ---- places.c ---- */

/* The innermost line that is running, in any file or in the script's own. */
place_t place_innermost(lua_State *lua);
int place_script_line(lua_State *lua);
/* Takes Lua's "file:line: " off the front of a message. The place is kept if there is none. */
const char *place_from_message(const script_t *script, const char *message, place_t *place);
/* Appends a line for each helper that `place` has called, and each caller that led to it. */
void place_describe_callers(lua_State *lua, place_t place, buffer_t *text);

/* ---- limits.c ---- */

enum { DEFAULT_STEP_LIMIT = 50000000, DEFAULT_TIME_LIMIT = 1800 };

/* Starts the coroutine's count of instructions or, if the run has ended, stops it at the next. */
void limits_watch(lua_State *lua);
void limits_begin_call(lua_State *lua, uint64_t frames);
void limits_count_time(lua_State *lua);

/* Where time must stand for frames, 16 ms counts as one. */
static inline uint64_t frames_in_ms(uint64_t ms) { return (ms + 15) / 16; }

/* ---- options.c ---- */

/* What a scenario's options ask for beyond one run. */
typedef struct {
  bool is_skipped, is_known_bug;
  buffer_t *reason;
  result_texts_t catches;
} plan_t;

/* `options` is the table's index on the stack. */
void options_read_plan(lua_State *lua, int options, plan_t *plan);
/* Opens and starts the game, which is the record's if that names one. */
void options_start_game(lua_State *lua, int options);

/* ---- The Lua environment ---- */

void sandbox_open(lua_State *lua);
void sandbox_seed(lua_State *lua, uint64_t seed);
/* Puts `function` in the place of library.name, with the original as its upvalue. */
void sandbox_replace(lua_State *lua, const char *library, const char *name, lua_CFunction function);
/* Passes the stack to the function that was replaced. */
int sandbox_call_original(lua_State *lua);

void costs_open(lua_State *lua);

void order_open(lua_State *lua);
/* Pushes a sequence of the table's keys in the order of `pairs`, and returns its length. */
lua_Integer order_push_keys(lua_State *lua, int table);

int sort_stably(lua_State *lua);

void printing_open(lua_State *lua);
/* As luaL_tolstring, but with no address. */
const char *printing_push_text(lua_State *lua, int index, size_t *size);

void loading_open(lua_State *lua);
/* Pushes the file as a function. */
void loading_push_file(lua_State *lua, const char *path);

void reading_open(lua_State *lua);
/* Pushes the file's contents less any byte order mark; or returns false, pushing the problem. */
bool reading_push_file(lua_State *lua, const char *path, bool is_text);

/* Pushes the table kept in the registry under `key`, making it weak in `mode` if it is new. */
void script_push_weak_table(lua_State *lua, const char *key, const char *mode);

/* ---- Classes ---- */

/* Makes the metatable `name`. Its objects have the methods and fields that are added to it, and
 * answer any other name with suggestions. `metamethods` may be NULL. */
void class_define(lua_State *lua, const char *name, const luaL_Reg *metamethods);
void class_add(lua_State *lua, const char *name, const luaL_Reg *methods, const luaL_Reg *fields);
/* The body of __index, for a class that has its own. */
int class_index(lua_State *lua);
/* Adds to the problem the names near `typed` among the keys of the tables from `first` to the
 * top of the stack. False if there are none. */
bool class_suggest(lua_State *lua, const char *typed, int first, problem_t *problem);

#define GAME_CLASS "game"
#define EXPECTATION_CLASS "expectation"
#define SCREEN_CLASS "screen"

/* ---- The API ---- */

void modules_open(lua_State *lua);
void game_open(lua_State *lua);
void game_push_new(lua_State *lua);
void expect_open(lua_State *lua);
/* Ends the run if an `expect` was left without a matcher. */
void expect_check_all_matched(lua_State *lua);
void owners_release(run_t *run);
/* Makes the table at `index` the memo. */
void memo_assign(lua_State *lua, int index);

/* As scenario_check_game, for a call that changes the game and so is not for a rule. */
scenario_t *scenario_check_driver(lua_State *lua);
/* Raises inside a rule. */
void rules_check_outside(lua_State *lua);
/* Raises what stopped the last check of the rules, if anything did. */
void rules_raise(lua_State *lua);
/* Appends a line with the present values of the variables that the script read last. */
void scenario_describe_readings(lua_State *lua, buffer_t *text);

/* Whether the value is a string that could follow a dot. */
bool script_is_name(lua_State *lua, int index);

/* The screen that a method was called on. */
const picture_t *screen_check(lua_State *lua);
/* Fails an expectation that the second screen equal the first. */
_Noreturn void goldens_fail_unequal(lua_State *lua, const picture_t *expected,
                                    const picture_t *actual);
int goldens_find(lua_State *lua);
int goldens_save(lua_State *lua);
