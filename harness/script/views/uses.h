/* Finds comparisons that cannot go both ways, such as an enum against a name that it lacks.
 *
 * A scalar reaches the script as a plain Lua value, whose `==` no code of ours sees. So each line
 * that reads one is looked at, once, for a constant that the variable can never equal. Bug builds
 * are left alone, since a changed type may be the bug. */
#pragma once

#include "script/views/views.h"

typedef enum {
  FIT_POSSIBLE,
  FIT_OUT_OF_RANGE, /* The right kind of value, so it may be meant. */
  FIT_NEVER,
} fit_t;

/* Whether the object could ever read as the value at `index`. If not, `why` completes a sentence
 * that begins with the object's name. */
fit_t view_fit(lua_State *lua, const object_t *object, int index, problem_t *why);

/* For the view of a scalar that has been read, with the value above it on top of the stack. */
void uses_note_reading(lua_State *lua);
/* The same for the view of a struct or an array, which is on top of the stack. */
void uses_note_view(lua_State *lua);
/* Pushes the view whose reading gave the value at `index`, if that was the last; or else nil. */
void uses_push_source(lua_State *lua, int index);
/* Whether the line gives that view's variable as the whole first argument of one of the calls,
 * whose names are parted by spaces. Otherwise the value may equal the last reading by chance. */
bool uses_is_argument(lua_State *lua, int view, place_t place, const char *calls);

/* The same check for what a field or a method of the API gives. */
typedef enum { GIVES_BOOLEAN, GIVES_NUMBER, GIVES_NUMBER_OR_NIL, GIVES_SCREEN } result_kind_t;
void uses_check_result(lua_State *lua, const char *name, result_kind_t kind);
/* For a method that has been looked up: raises if the line compares it and does not call it. */
void uses_check_called(lua_State *lua, const char *method);
