#include "script/views/suspects.h"

#include <math.h>
#include <stdio.h>

#include "game/measure/last_change.h"
#include "script/views/views.h"

/* So that a failure's cost does not grow with the length of its run. */
enum { FRAMES_LOOKED_BACK = 8192 };

suspects_t *suspects_of(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(suspects_t));
}

static suspects_t *fresh_suspects(lua_State *lua) {
  suspects_t *suspects = suspects_of(lua);
  if (suspects->moves != scenario_of(lua)->moves) suspects->recent_count = 0;
  suspects->moves = scenario_of(lua)->moves;
  return suspects;
}

void suspects_note_reading(lua_State *lua, const object_t *scalar) {
  suspects_t *suspects = fresh_suspects(lua);
  size_t at = 0;
  while (at < suspects->recent_count && !objects_start_alike(&suspects->recent[at], scalar)) at++;
  if (at == MOST_SUSPECTS) at--;
  if (at == suspects->recent_count) suspects->recent_count++;
  for (; at > 0; at--) suspects->recent[at] = suspects->recent[at - 1];
  suspects->recent[0] = *scalar;
}

void suspects_forget_readings(lua_State *lua) {
  suspects_t *suspects = suspects_of(lua);
  suspects->recent_count = 0;
  suspects->has_failed = suspects->clue.is_given = false;
}

static suspects_t *begin_naming(lua_State *lua) {
  suspects_t *suspects = fresh_suspects(lua);
  suspects->named_count = 0;
  suspects->has_failed = true;
  suspects->cycle = scenario_of(lua)->jig ? jig_cycle(scenario_of(lua)->jig) : 0;
  return suspects;
}

static void name(suspects_t *suspects, const object_t *object, const char *path) {
  bool is_port = object->space == SPACE_DATA && object->address < RAM_START;
  if (!object->type || object->space == SPACE_FLASH || is_port ||
      !object_check(object, &(problem_t){0}))
    return;
  reading_t *named = &suspects->named[suspects->named_count++];
  named->object = *object;
  snprintf(named->path, sizeof named->path, "%s", path);
}

void suspects_name_view(lua_State *lua, int index) {
  name(begin_naming(lua), &((view_t *)lua_touserdata(lua, index))->object, view_path(lua, index));
}

void suspects_name_readings(lua_State *lua) {
  suspects_t *suspects = begin_naming(lua);
  for (size_t i = suspects->recent_count; i-- > 0;) {
    const reading_t *reading = readings_find(readings_of(lua), &suspects->recent[i]);
    if (reading) name(suspects, &reading->object, reading->path);
  }
}

void suspects_give_clue(lua_State *lua, int value, const char *ending) {
  part_clue_t *clue = &suspects_of(lua)->clue;
  int type = lua_type(lua, value);
  *clue = (part_clue_t){.is_given = true,
                        .value = type == LUA_TNUMBER    ? lua_tonumber(lua, value)
                                 : type == LUA_TBOOLEAN ? (double)lua_toboolean(lua, value)
                                                        : (double)NAN};
  suspects_of(lua)->has_failed = true;
  snprintf(clue->ending, sizeof clue->ending, "%s", ending);
}

void suspects_describe(const suspects_t *suspects, const scenario_t *scenario, buffer_t *text) {
  jig_t *jig = scenario->jig;
  bool is_thorough = suspects->named_count == 1 && !scenario->is_bug_build;
  for (size_t i = 0; suspects->cycle == jig_cycle(jig) && i < suspects->named_count; i++) {
    const reading_t *suspect = &suspects->named[i];
    change_t change;
    if (!last_change_find(jig, &suspect->object,
                          is_thorough ? FRAMES_LOOKED_BACK : LAST_CHANGE_EXACT_FRAMES,
                          (heartbeat_t){0}, &change))
      return;
    if (change.by) {
      buffer_printf(text, "\n");
      last_change_describe(jig, &suspect->object, suspect->path, &change, text);
    } else if (is_thorough && jig_frame(jig) <= FRAMES_LOOKED_BACK) {
      buffer_printf(text, "\n%s has not changed since power-on", suspect->path);
    } else if (is_thorough) {
      buffer_printf(text,
                    "\n%s has not changed in the last %d frames; game:last_write looks further",
                    suspect->path, FRAMES_LOOKED_BACK);
    }
  }
}
