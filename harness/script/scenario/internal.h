/* What the files that open a script and run its scenarios share. */
#pragma once

#include "script/runtime/host.h"
#include "script/scenario/script.h"

/* In Lua's registry: a { body, options, firmware } for each scenario, and the game last named. */
#define DECLARATIONS_KEY "ardujig.declarations"
#define FIRMWARE_KEY "ardujig.firmware"

struct script {
  script_session_t *session;
  const script_options_t *options;
  char *path;
  runtime_t *runtime;
  script_entry_t *entries;
  size_t count, capacity;
  buffer_t opening_output; /* What the top level printed. */
};

/* The game at that path, which stays open at least until the next call. */
jig_t *session_open_game(script_session_t *session, const char *path, problem_t *problem);
/* The same if it is open already, and otherwise NULL. */
jig_t *session_keep_game(script_session_t *session, const char *path);

/* What a scenario's options ask for beyond one run. */
typedef struct {
  bool is_skipped, is_known_bug;
  buffer_t *reason;
  texts_t catches;
} verdict_plan_t;

/* `options` is the table's index on the stack. */
void options_read_plan(lua_State *lua, const script_t *script, int options, verdict_plan_t *plan);
/* Opens and starts the game, which is the record's if that names one. */
void options_start_game(lua_State *lua, const script_t *script, int options);
/* Makes `jig` the scenario's game, on the saves of the present one. `is_own` says that it is the
 * game that the scenario began with. */
void options_start_version(lua_State *lua, jig_t *jig, int options, bool is_own);
/* The game that the scenario or its file names, whatever stands in for it; or NULL. */
const char *options_push_declared_game(lua_State *lua);
/* Declares the names in the `vars` option. */
void options_declare_vars(lua_State *lua, int vars);

void run_record_warnings(jig_t *jig, result_run_t *record);

void modules_open(lua_State *lua);
void modules_finish(lua_State *lua);
