/* The calls that attach a probe: `game:writes`, `game:last_write` and `game:record_sound`. */
#include <stdlib.h>

#include "base/array.h"
#include "formats/wav.h"
#include "game/measure/last_change.h"
#include "script/calls/shared.h"
#include "script/views/views.h"

enum { BODY = 3 };

static void check_body(lua_State *lua) {
  if (!lua_isfunction(lua, BODY))
    script_refuse(lua, BODY, "the second argument", "a function that runs the game");
}

/* ---- Writes ---- */

enum { MOST_WRITES = 500000 };

typedef struct {
  probe_write_t write;
  probe_callers_t callers;
} logged_write_t;

typedef struct {
  jig_t *jig;
  view_range_t range;
  logged_write_t *writes;
  size_t count, capacity;
  bool is_full;
  probes_t outer; /* One game:writes may be inside another. */
} write_log_t;

static void release_log(void *log) { free(((write_log_t *)log)->writes); }

static void log_write(void *context, const probe_write_t *write) {
  write_log_t *log = context;
  if (log->outer.on_write) log->outer.on_write(log->outer.write_context, write);
  if (write->space != log->range.space || write->address - log->range.address >= log->range.size)
    return;
  logged_write_t logged = {.write = *write};
  /* Only a library routine is named with its caller, and finding that takes time. */
  const symbols_t *symbols = jig_symbols(log->jig);
  if (symbols_file_count(symbols) > 0 && !symbols_line_at(symbols, write->pc).file)
    logged.callers = jig_callers(log->jig);
  log->is_full |= log->count == MOST_WRITES ||
                  !array_add(&log->writes, &log->count, &log->capacity, &logged, sizeof logged);
}

static void push_write(lua_State *lua, const logged_write_t *logged) {
  const probe_write_t *write = &logged->write;
  lua_createtable(lua, 0, 4);
  script_set_integer(lua, "address", write->address);
  script_set_integer(lua, "value", write->value);
  script_set_integer(lua, "cycle", write->cycle);
  record_where(lua, write->pc, &logged->callers);
  script_seal_record(lua);
}

static int writes(lua_State *lua) {
  static const resource_kind_t kind = {"write log", sizeof(write_log_t), release_log};
  const scenario_t *scenario = scenario_check_driver(lua);
  view_range_t range = view_check_range(lua, 2);
  if (range.space == SPACE_FLASH) script_error(lua, "the target is in flash, not RAM or EEPROM");
  check_body(lua);
  if (!jig_symbols(scenario->jig)) script_error(lua, "out of memory");
  probes_t *probes = jig_probes(scenario->jig);
  write_log_t *log = resource_push(lua, &kind);
  *log = (write_log_t){.jig = scenario->jig, .range = range, .outer = *probes};

  probes->on_write = log_write;
  probes->write_context = log;
  bool returned = scenario_call_body(lua, BODY);
  probes->on_write = log->outer.on_write;
  probes->write_context = log->outer.write_context;
  if (!returned) lua_error(lua);
  if (log->is_full)
    script_error(lua, "there were more than %d writes; watch less, or for less time", MOST_WRITES);

  lua_createtable(lua, (int)log->count, 0);
  for (size_t i = 0; i < log->count; i++) {
    push_write(lua, &log->writes[i]);
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
  resource_charge(lua, log, log->capacity * sizeof *log->writes);
  return 1;
}

static void push_change(lua_State *lua, const object_t *place, const char *name,
                        const change_t *change) {
  jig_t *jig = scenario_of(lua)->jig;
  bool is_by_game = change->by == CHANGED_BY_GAME;
  lua_createtable(lua, 0, 8);
  script_set_integer(lua, "frame", change->frame - !is_by_game);
  script_set_integer(lua, "cycle", change->cycle);
  script_set_integer(lua, "address", change->part.address);
  view_push_scalar(lua, &change->part, change->before);
  lua_setfield(lua, -2, "before");
  view_push_scalar(lua, &change->part, change->after);
  lua_setfield(lua, -2, "after");
  if (is_by_game) {
    record_where(lua, change->pc, &change->callers);
    record_calls(lua, change->pc, &change->callers);
  } else {
    lua_pushstring(lua, last_change_other_changer(change));
    lua_setfield(lua, -2, "where");
    lua_pushliteral(lua, "");
    lua_setfield(lua, -2, "calls");
  }
  buffer_t *text = script_text(lua);
  last_change_describe(jig, place, name, change, text);
  lua_pushstring(lua, buffer_text(text));
  lua_setfield(lua, -2, "message");
  script_seal_record(lua);
}

static int last_write(lua_State *lua) {
  const scenario_t *scenario = scenario_check_driver(lua);
  view_range_t range = view_check_range(lua, 2);
  if (range.space == SPACE_FLASH || (range.space == SPACE_DATA && range.address < RAM_START))
    script_error(lua, "the target is not in RAM or the EEPROM");
  const type_t bytes = {"bytes", TYPE_OPAQUE, .size = range.size};
  object_t place = {range.space, range.address, .type = range.type ? range.type : &bytes,
                    range.bit_offset, range.bit_size};
  problem_t problem;
  script_check(lua, object_check(&place, &problem), &problem);
  const char *name = luaL_testudata(lua, 2, VIEW_CLASS) ? view_path(lua, 2)
                     : range.type                       ? lua_tostring(lua, 2)
                                                        : "a byte of it";
  change_t change;
  if (!last_change_find(scenario->jig, &place, UINT64_MAX, scenario->heartbeat, &change))
    script_error(lua, "out of memory");
  change.by ? push_change(lua, &place, name, &change) : lua_pushnil(lua);
  return 1;
}

/* ---- Sound ---- */

static int record_sound(lua_State *lua) {
  const scenario_t *scenario = scenario_check_driver(lua);
  check_body(lua);
  const char *path = script_push_path(lua, 2);
  probes_t *probes = jig_probes(scenario->jig);
  if (probes->on_sample) script_error(lua, "the sound is being recorded already");
  buffer_t *wav = resource_push_buffer(lua);

  probes->on_sample = wav_add_sample;
  probes->sample_context = wav;
  bool returned = scenario_call_body(lua, BODY);
  probes->on_sample = NULL;
  if (!returned) lua_error(lua);

  resource_charge(lua, wav, wav->size);
  if (scenario->is_bug_build) return 0;
  problem_t problem;
  bool is_saved = wav_save(wav, PROBE_SAMPLES_PER_SECOND, path, &problem);
  return scenario_check_saved(lua, is_saved, path, &problem);
}

static const luaL_Reg methods[] = {{"last_write(target)", last_write},
                                   {"writes(target, body)", writes},
                                   {"record_sound(wav, body)", record_sound},
                                   {NULL, NULL}};

const script_module_t watching_module = {.methods = methods};
