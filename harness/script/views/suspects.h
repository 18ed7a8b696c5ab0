/* The variables that a failed expectation or rule was about. Once the run has ended, its message
 * gains a line on who last changed each. */
#pragma once

#include "script/views/readings.h"

enum { MOST_SUSPECTS = MOST_LATE_READINGS };

/* What is known of the part of a copy that a check failed on. */
typedef struct {
  bool is_given;
  char ending[80]; /* Of its path, as C has it: ".x", "[3].x" or "". */
  double value;
} part_clue_t;

typedef struct {
  object_t recent[MOST_SUSPECTS]; /* The latest scalars read, newest first. */
  size_t recent_count;
  uint64_t moves; /* The game's, when they were read. */
  reading_t named[MOST_SUSPECTS];
  size_t named_count;
  uint64_t cycle;  /* Of the failure. */
  bool has_failed; /* A check or a wait, which is about what was read lately. */
  part_clue_t clue;
} suspects_t;

/* They last until the run ends. */
suspects_t *suspects_of(lua_State *lua);

void suspects_note_reading(lua_State *lua, const object_t *scalar);
/* A check begins or has passed, so what was read before is not its concern. */
void suspects_forget_readings(lua_State *lua);

/* A check is about to fail: on the variable of the view at `index`, or on those read lately. */
void suspects_name_view(lua_State *lua, int index);
void suspects_name_readings(lua_State *lua);
/* Or on the value at that index, which may be a part of a copy. */
void suspects_give_clue(lua_State *lua, int value, const char *ending);

/* Adds nothing unless the game still stands where they were named. */
void suspects_describe(const suspects_t *suspects, const scenario_t *scenario, buffer_t *text);
