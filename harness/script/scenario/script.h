/* A scenario file, loaded once. Its scenarios can then be run in any order and any number of times:
 * each starts from the Lua state that the file's top level left, and none can see what another did.
 *
 *   session ──▶ script ──▶ scenario ──▶ a run on its game, then one on each bug build
 *
 * A session keeps the last few games open, so a worker wants one for its whole life. */
#pragma once

#include "script/views/suspects.h"

/* A run that has just ended. The jig stands where it stopped, with no observers, and may be
 * replayed or run on; jig_tag is the script's line, or 0. Nothing here outlasts the callback. */
typedef struct {
  jig_t *jig;
  result_run_t *record; /* Complete, but for what the callback adds. */
  bool is_bug_build;
  size_t catch_count; /* Runs on bug builds that will follow this one. */
  const readings_t *readings;
  const suspects_t *suspects;
  jig_t *covered; /* The game that it began with, which the counts of coverage are of. */
  /* For a bug build: the scenario's own game, started alike and free to use; or NULL. */
  jig_t *good;
  const char *packed_options; /* Those that both were started with. */
  bool has_measured_body;
} script_run_t;

/* All zeros is the default. */
typedef struct {
  const char *firmware; /* In place of every scenario's own; bug builds are then left out. */
  const char *reports;  /* The folder for actual and diff images; NULL writes none. */
  game_options_t game;  /* For scenarios that do not say otherwise. Allowed faults add up. */
  bool update;

  /* Any of these may be NULL. */
  void *context;
  probe_coverage_t *coverage; /* Each run that is not on a bug build counts here, from zero. */
  /* Called after every run, passed or not. */
  void (*on_run_end)(void *context, const script_run_t *run);
  /* Called often while the script or the game is getting on, so it must be quick. */
  void (*on_progress)(void *context);
  /* Called with each path that a script names, games and helpers included, to watch it. */
  void (*on_path)(void *context, const char *path);
} script_options_t;

/* A game and all its bug builds, as a rule. */
enum { MOST_OPEN_GAMES = 6 };

typedef struct {
  jig_t *jig;
  uint64_t version; /* Of its file. */
} open_game_t;

/* Set the options, and leave zeros in the rest. Close its scripts before it. */
typedef struct {
  script_options_t options;
  open_game_t games[MOST_OPEN_GAMES]; /* The last used comes first. */
} script_session_t;
void script_session_close(script_session_t *session);

typedef struct script script_t;

/* Runs the file's top level, and opens no game. The problem names the file and the line. */
script_t *script_open(script_session_t *session, const char *path, problem_t *problem);
void script_close(script_t *script);

/* The strings last until the script is closed. */
typedef struct {
  const char *name;
  int line;
} script_entry_t;

size_t script_count(const script_t *script);
script_entry_t script_entry(const script_t *script, size_t index);

/* Runs one scenario, counting from 0, and fills in what happened. Whatever goes wrong is in the
 * result. The caller sets which scenario it is (file, name, line), and the wall-clock time. */
void script_run(script_t *script, size_t index, result_t *result);
