/* What the files of the Lua API share: the scenario being run, and how a call fails, asserts, finds
 * files and runs the game. To add calls, define a script_module_t and list it in modules.c.
 *
 * Any function here that takes a lua_State may raise, which is a longjmp. So memory from malloc
 * belongs in an owner (below), and a jig observer or probe must never raise. There are no
 * finalizers: after a run the whole Lua heap is put back as the file's top level left it. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "game/jig/jig.h"
#include "script/scenario/script.h"
#include "script/views/views.h"

/* ---- The scenario ---- */

/* One run of one scenario, on its own game or on a bug build. */
typedef struct {
  const script_options_t *options;
  const char *file, *name;
  jig_t *jig;
  views_t *views;
  result_run_t *record;
  jig_observer_t pulse; /* For a slow replay, to show that the run is getting on. */
  uint64_t seed;
  bool is_bug_build; /* Then it writes no golden, baseline or other file of the user's. */
  bool may_update;   /* --update was given, and this is not a bug build. */
} scenario_t;

/* Raises at a file's top level, where no scenario is running. */
scenario_t *scenario_of(lua_State *lua);
/* The same for a method of the game, whose first argument it checks. */
scenario_t *scenario_check_game(lua_State *lua);
symbols_t *scenario_symbols(lua_State *lua);

/* ---- Adding calls ---- */

/* Any part may be NULL. A list ends with {NULL, NULL}. */
typedef struct {
  const luaL_Reg *methods;      /* game:name(...), with arguments from index 2. */
  const luaL_Reg *fields;       /* game.name: pushes its value. */
  const luaL_Reg *matchers;     /* expect(v):name(...), which starts with expect_push_value. */
  void (*open)(lua_State *lua); /* Runs before the top level, to define classes. */
} script_module_t;

/* Counts an assertion, and pushes v. The matcher's own arguments start at index 2. */
void expect_push_value(lua_State *lua);
/* Fails with the expectation's label in front. A matcher that is content returns `expect_met`. */
_Noreturn void expect_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
int expect_met(lua_State *lua);

/* ---- Failing ---- */

/* The game did wrong. This ends the run whatever pcall does, and is a catch on a bug build. The
 * message may have several lines; the script's line, the frame and the buttons are added. */
_Noreturn void scenario_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* The same for a missing golden or baseline, which is a failure but never a catch. */
_Noreturn void scenario_fail_uncaught(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
/* The script did wrong: an ordinary Lua error, as from luaL_error. */
_Noreturn void script_error(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

void scenario_count_assertion(lua_State *lua);
/* Lists a file that the run wrote in its result. */
void scenario_note_written(lua_State *lua, const char *path);
/* The same if `is_saved`; otherwise raises the problem. Returns 0, for a method to return. */
int scenario_check_saved(lua_State *lua, bool is_saved, const char *path, const problem_t *problem);
/* Counts work done in C towards the limit on Lua instructions between two moves of the game. */
void script_spend(lua_State *lua, uint64_t steps);

/* ---- Arguments ---- */

/* Pushes the path that the argument names, which is relative to the script, and returns it. */
const char *script_push_path(lua_State *lua, int index);
/* Pushes a path in the reports folder that is this run's alone, ending in "-" and `suffix`. */
const char *scenario_push_report_path(lua_State *lua, const char *suffix);

/* Raises "`what` must be `wanted`, not" the value. */
_Noreturn void script_refuse(lua_State *lua, int index, const char *what, const char *wanted);
/* Raises, with suggestions, unless the value is a table whose keys are all among `names`. */
void script_check_keys(lua_State *lua, int index, const char *kind, const char *const *names,
                       size_t count);
/* Raises unless the value is a whole number in the range. `what` names it in the message. */
lua_Integer script_check_integer(lua_State *lua, int index, const char *what, lua_Integer least,
                                 lua_Integer most);
/* The same for a field of a table, which gives `absent` if it is nil. */
lua_Integer script_integer_field(lua_State *lua, int table, const char *name, lua_Integer absent,
                                 lua_Integer least, lua_Integer most);
/* The set of buttons named by the arguments from `first` to the top. */
uint8_t script_check_buttons(lua_State *lua, int first);

/* Makes the table on top of the stack raise, with suggestions, when a name that it lacks is read.
 */
void script_seal_record(lua_State *lua);
/* Sets a field of the table on top of the stack. */
void script_set_integer(lua_State *lua, const char *name, uint64_t value);

/* An emptied buffer for building a message. It is the script's: do not free it, and do not keep it
 * across a call that may use it too. It may be an argument of the functions that fail. */
buffer_t *script_text(lua_State *lua);
/* Appends the value as Lua source would spell it, shortened if it is long. */
void script_describe(lua_State *lua, int index, buffer_t *text);

/* ---- Memory from malloc ---- */

typedef struct {
  const char *name; /* In messages: "snapshot". */
  size_t size;
  void (*release)(void *contents); /* Must not use Lua or the jig. */
} owner_kind_t;

/* Pushes a userdata with one user value, and returns its zeroed contents. They are released when it
 * is collected or the run ends, whichever is sooner. */
void *owner_push(lua_State *lua, const owner_kind_t *kind);
/* The contents of the value at `index`; NULL if it is not of that kind. */
void *owner_test(lua_State *lua, int index, const owner_kind_t *kind);
/* Counts what the contents hold towards the script's memory limit and the collector's pace. */
void owner_charge(lua_State *lua, void *contents, size_t bytes);

/* Pushes empty inputs, of the kind that game:play takes. */
keys_t *inputs_push(lua_State *lua);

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

/* Rules are a jig observer, so they are checked however the game is run. After a run that stopped
 * with JIG_OBSERVER, this gives the name of the rule that was broken and forgets the failure, so
 * that a search can go on. It raises if the rule had a script error instead. */
const char *rules_take_broken(lua_State *lua);

/* `game.memo` as bytes. Equal contents give equal bytes, and an empty table gives none. The first
 * replaces what `bytes` holds; the second refills the table in place. */
void memo_save(lua_State *lua, buffer_t *bytes);
void memo_restore(lua_State *lua, const void *bytes, size_t size);
