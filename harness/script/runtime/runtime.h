/* All that the sandbox, the views and the groups of calls see of the Lua runtime: the scenario
 * being run, and how a call checks its arguments, fails, finds files and runs the game.
 *
 * Any function here that takes a lua_State may raise, which is a longjmp. So memory from malloc
 * belongs in a resource (below), and a jig observer or probe must never raise. There are no
 * finalizers: after a run the whole Lua heap is put back as the file's top level left it. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "game/jig/jig.h"
#include "script/runtime/result.h"

/* ---- The scenario ---- */

/* One run of one scenario, on its own game or on a bug build. */
typedef struct {
  const char *file, *name;
  int line;
  size_t index;        /* In its file. */
  const char *reports; /* The folder for its pictures and findings; NULL for none. */
  jig_t *jig;
  jig_t *first_jig; /* The same, until game:reset changes the firmware. */
  result_run_t *record;
  heartbeat_t heartbeat; /* For a slow replay. */
  uint64_t seed;
  const char *packed_options; /* Of its game, by game_options_transfer; NULL once it is replaced. */
  bool has_measured_body;
  bool is_bug_build; /* Then it writes no golden, baseline or other file of the user's. */
  bool is_known_bug;
  bool may_update; /* --update was given, and this is neither of those. */

  lua_State *caller;     /* The coroutine that is running the game. */
  const char *rule;      /* The name of the rule that is being checked, or NULL. */
  unsigned open_bodies;  /* Calls like game:measure(body) that are under way. */
  uint64_t moves;        /* Goes up whenever the game may have changed. */
  uint64_t unchecked;    /* Rules and budgets that count as assertions once a frame has ended. */
  uint64_t frames_ended; /* Unlike the game's own count, a snapshot does not turn it back. */
} scenario_t;

/* In Lua's registry: its `game`, and its table of options. */
#define GAME_KEY "ardujig.game"
#define OPTIONS_KEY "ardujig.options"

/* False at a file's top level, where all the others raise. */
bool scenario_is_running(lua_State *lua);
scenario_t *scenario_of(lua_State *lua);
/* The same for a method of the game, whose first argument it checks. */
scenario_t *scenario_check_game(lua_State *lua);
/* The same for a method that changes the game, and so is not for a rule. */
scenario_t *scenario_check_driver(lua_State *lua);
void scenario_check_may_drive(lua_State *lua);
symbols_t *scenario_symbols(lua_State *lua);
scope_t *scenario_scope(lua_State *lua);
void scenario_count_assertion(lua_State *lua);
/* A module's own state, which is zeros in each run. `key` is the address of anything of its own. */
void *scenario_state(lua_State *lua, const void *key, size_t size);

/* The scenario's seed, or at the top level the suite's. */
uint64_t script_seed(lua_State *lua);
/* Where `print` writes. */
buffer_t *script_output(lua_State *lua);
/* Whether this is a coroutine that the script made. */
bool script_is_coroutine(lua_State *lua);

/* ---- Adding calls ---- */

/* A group of calls, which scenario/modules.c lists. Any part may be NULL.
 *
 * Name each method and matcher by its signature, as in {"run_to(name, options)", run_to}: it then
 * refuses any further argument. A bare name, or one with "...", takes any number. */
typedef struct {
  const luaL_Reg *methods;        /* game:name(...), with arguments from index 2. */
  const luaL_Reg *fields;         /* game.name: pushes its value. */
  const luaL_Reg *setters;        /* game.name = value, which is at index 3. */
  const luaL_Reg *matchers;       /* expect(v):name(...); see calls/expect.h. */
  void (*open)(lua_State *lua);   /* Runs before the top level, to define classes. */
  void (*finish)(lua_State *lua); /* Runs when the scenario's function has returned. */
} script_module_t;

/* Objects of a class have the methods and fields that are added to it, and answer any other name
 * with suggestions. Each call adds to it, and any list may be NULL. */
void class_define(lua_State *lua, const char *name, const luaL_Reg *metamethods,
                  const luaL_Reg *methods, const luaL_Reg *fields);
/* The body of __index, for a class that has its own. */
int class_index(lua_State *lua);
/* Adds a global function, by its signature. */
void script_register(lua_State *lua, const char *signature, lua_CFunction function);

/* ---- Failing ---- */

enum { LONGEST_MESSAGE = 4096 };

/* A line of a script or helper. The file's name lasts until the run ends. */
typedef struct {
  const char *file;
  int line;
} place_t;

/* The innermost line that is running, in any file or in the script's own. */
place_t place_innermost(lua_State *lua);
int place_script_line(lua_State *lua);
/* Takes Lua's "file:line: " off the front of a message. The place is kept if there is none. */
const char *place_from_message(lua_State *lua, const char *message, place_t *place);

/* The game did wrong. This ends the run whatever pcall does, and is a catch on a bug build. The
 * message may have several lines; the script's line, the frame and the buttons are added. */
_Noreturn void scenario_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* The same for what an earlier line of the script led to. */
_Noreturn void scenario_fail_at(lua_State *lua, place_t place, const char *message);
/* The same for a missing golden or baseline, which is a failure but never a catch. */
_Noreturn void scenario_fail_uncaught(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* The script did wrong: an ordinary Lua error, as from luaL_error. */
_Noreturn void script_error(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* The same for what no script can mean, such as a misspelt matcher, which pcall may not hide. */
_Noreturn void script_mistake(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

/* Who raised the error that is on its way. Taking it starts afresh. */
typedef enum { RAISED_BY_A_CALL, RAISED_FOR_MISTAKE, RAISED_BY_ERROR, RAISED_BY_ASSERT } raised_t;
void script_set_raised(lua_State *lua, raised_t raised);
raised_t script_take_raised(lua_State *lua);

/* Raises the problem as such an error, unless `is_fine`. */
static inline void script_check(lua_State *lua, bool is_fine, const problem_t *problem) {
  if (!is_fine) script_error(lua, "%s", problem->message);
}
/* Ends the run with that status, at `place` if it has a file and otherwise at the present line. */
_Noreturn void script_end(lua_State *lua, result_status_t status, place_t place,
                          const char *message);
bool script_has_ended(lua_State *lua);
/* Whether it was scenario_fail that ended the run. */
bool scenario_has_failed(lua_State *lua);

/* The script may have done wrong. A line gives each kind of warning once. */
void script_warn(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* The same once for each key, at `place` if it has a file and otherwise at the scenario's line. */
void script_warn_at(lua_State *lua, place_t place, const char *key, const char *format, ...)
    PRINTF_LIKE(4);
/* Takes back the warning with that key, if there is one. `for_good` also stops a later one. */
void script_withdraw_warning(lua_State *lua, const char *key, bool for_good);
/* Appends "; did you mean ...?" if a global, or a local of the caller, has nearly that name. */
void script_suggest_name(lua_State *lua, const char *name, problem_t *problem);

/* Counts work done in C towards the limit on Lua instructions between two moves of the game. */
void script_spend(lua_State *lua, uint64_t steps);

/* ---- Files ---- */

enum { SCRIPT_LARGEST_FILE = 64 << 20 };

/* Pushes the path that the argument names, which is relative to the script, and returns it. */
const char *script_push_path(lua_State *lua, int index);
/* Pushes a path in the reports folder that is this run's alone, ending in "-" and `suffix`. */
const char *scenario_push_report_path(lua_State *lua, const char *suffix);
/* Pushes the text of a Lua file; or returns false, pushing the problem. */
bool script_push_source(lua_State *lua, const char *path);
/* Lists a file that the run wrote in its result. */
void scenario_note_written(lua_State *lua, const char *path);
/* The same if `is_saved`; otherwise raises the problem. Returns 0, for a method to return. */
int scenario_check_saved(lua_State *lua, bool is_saved, const char *path, const problem_t *problem);

/* ---- Arguments and results ---- */

/* Raises "`what` must be `wanted`, not" the value. */
_Noreturn void script_refuse(lua_State *lua, int index, const char *what, const char *wanted);
/* Raises, with suggestions, unless the value is a table whose keys are all among `names`. */
void script_check_keys(lua_State *lua, int index, const char *kind, const char *const *names,
                       size_t count);
/* For an argument such as "name" or { "name", keep = true }. Replaces it with a table of its
 * options, checked as above, and pushes the rest. Returns the index of that. */
int script_split_options(lua_State *lua, int index, const char *const *names, size_t count);
/* Raises unless the value is a whole number in the range. `what` names it in the message. */
lua_Integer script_check_integer(lua_State *lua, int index, const char *what, lua_Integer least,
                                 lua_Integer most);
const char *script_check_string(lua_State *lua, int index, const char *what, const char *wanted);
/* As script_check_integer for a field of a table, which gives `absent` if it is nil. */
lua_Integer script_integer_field(lua_State *lua, int table, const char *name, lua_Integer absent,
                                 lua_Integer least, lua_Integer most);
/* The set of buttons named by the arguments from `first` to the top. */
uint8_t script_check_buttons(lua_State *lua, int first);

/* Makes the table on top of the stack raise, with suggestions, for a name that it lacks. */
void script_seal_record(lua_State *lua);
bool script_is_record(lua_State *lua, int index);
/* Sets a field of the table on top of the stack. */
void script_set_integer(lua_State *lua, const char *name, uint64_t value);
/* Pushes the table kept in the registry under `key`, making it weak in `mode` if it is new. */
void script_push_weak_table(lua_State *lua, const char *key, const char *mode);

/* Pushes a sequence of the table's keys in the order of `pairs`, and returns its length. */
lua_Integer script_push_keys(lua_State *lua, int table);
bool script_key_precedes(lua_State *lua, int left, int right);

/* An emptied buffer for building a message. It is the script's: do not free it, and do not keep it
 * across a call that may use it too. It may be an argument of the functions that fail. */
buffer_t *script_text(lua_State *lua);
/* Appends the value as Lua source would spell it, shortened if it is long. */
void script_describe(lua_State *lua, int index, buffer_t *text);
/* The same, with nothing left out. */
void script_format_source(lua_State *lua, int index, buffer_t *text);
/* Replaces the value with such a text, which is shortened only past a screenful or two. */
void script_replace_with_contents(lua_State *lua, int index);
/* As luaL_tolstring, but with a number in place of an address. */
const char *script_push_text(lua_State *lua, int index, size_t *size);
bool script_shows_address(lua_State *lua, int index);
/* Whether the value is a string that could follow a dot. */
bool script_is_name(lua_State *lua, int index);

/* ---- Memory from malloc ---- */

typedef struct {
  const char *name; /* In messages: "snapshot". */
  size_t size;
  void (*release)(void *contents); /* Must not use Lua or the jig. */
} resource_kind_t;

/* Pushes a userdata with one user value, and returns its zeroed contents. They are released when it
 * is collected or the run ends, whichever is sooner. */
void *resource_push(lua_State *lua, const resource_kind_t *kind);
buffer_t *resource_push_buffer(lua_State *lua);
/* The contents of the value at `index`; NULL if it is not of that kind. */
void *resource_test(lua_State *lua, int index, const resource_kind_t *kind);
/* Counts what the contents hold towards the script's memory limit and the collector's pace. */
void resource_charge(lua_State *lua, void *contents, size_t bytes);

/* ---- Running the game ---- */

/* Every call that runs the game goes between these two. The first refuses a call from inside a
 * rule, applies the time limit to a call that asks for `frames`, and tags the run with the
 * script's line. The second fails the scenario, with the jig's reason or the rule's, if `failed`.
 */
void scenario_begin_running(lua_State *lua, uint64_t frames);
void scenario_end_running(lua_State *lua, bool failed);

/* For code that runs or restores the jig by itself, before it calls back into Lua: the script's
 * count of instructions starts again, and `game.screen` is read afresh. */
void scenario_game_moved(lua_State *lua);

/* Calls the function at `index` with the game, for calls like game:measure(body). Returns false,
 * with the error on the stack, if it raised: detach what was attached, then call lua_error. */
bool scenario_call_body(lua_State *lua, int index);

/* Calls the function below its arguments under lua_pcall. It may look at the game but not drive it.
 * False, with the error on the stack, if it raised. */
bool scenario_call_looking(lua_State *lua, int arguments);
/* The same from a jig observer, on the `caller`. An error then waits for
 * scenario_end_running, which raises it. */
bool scenario_check_frame(lua_State *lua, lua_CFunction check);
/* Forgets the failure that such a check left on the stack, so that a search can go on. Raises if
 * it was a script error instead. */
void scenario_forget_failure(lua_State *lua);
