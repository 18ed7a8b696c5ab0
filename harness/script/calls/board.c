/* The game's fields that only report: counts, serial text, the LED, the speaker and warnings. */
#include "script/calls/shared.h"
#include "script/views/uses.h"

static jig_t *jig_of(lua_State *lua) { return scenario_of(lua)->jig; }

static int push_frame(lua_State *lua) {
  lua_pushinteger(lua, (lua_Integer)jig_frame(jig_of(lua)));
  return 1;
}

static int push_cycle(lua_State *lua) {
  lua_pushinteger(lua, (lua_Integer)jig_cycle(jig_of(lua)));
  return 1;
}

static int push_last_frame(lua_State *lua) {
  if (jig_frame(jig_of(lua)) == 0) return 0;
  const probe_frame_t *frame = jig_last_frame(jig_of(lua));
  lua_createtable(lua, 0, 4);
  script_set_integer(lua, "work", frame->work);
  script_set_integer(lua, "awake", frame->awake);
  script_set_integer(lua, "period", frame->period);
  script_set_integer(lua, "stack", frame->stack);
  script_seal_record(lua);
  return 1;
}

static int push_held(lua_State *lua) {
  uint8_t buttons = jig_buttons(jig_of(lua));
  lua_createtable(lua, 0, BUTTON_COUNT);
  for (unsigned bit = 1; bit <= ALL_BUTTONS; bit <<= 1) {
    lua_pushstring(lua, keys_label((uint8_t)bit).text);
    lua_pushboolean(lua, (buttons & bit) != 0);
    lua_rawset(lua, -3);
  }
  script_seal_record(lua);
  return 1;
}

static int push_serial(lua_State *lua) {
  buffer_t *text = script_text(lua);
  jig_serial(jig_of(lua), text);
  lua_pushlstring(lua, buffer_text(text), text->size);
  return 1;
}

static int push_led(lua_State *lua) {
  uint8_t rgb[3];
  jig_led(jig_of(lua), rgb);
  lua_createtable(lua, 0, 3);
  script_set_integer(lua, "red", rgb[0]);
  script_set_integer(lua, "green", rgb[1]);
  script_set_integer(lua, "blue", rgb[2]);
  script_seal_record(lua);
  return 1;
}

static int push_tone(lua_State *lua) {
  uses_check_result(lua, "tone", GIVES_NUMBER_OR_NIL);
  double hertz = jig_tone(jig_of(lua));
  if (hertz <= 0) return 0;
  lua_pushnumber(lua, hertz);
  return 1;
}

static int push_size(lua_State *lua) {
  lua_createtable(lua, 0, 2);
  script_set_integer(lua, "flash", jig_image(jig_of(lua))->flash_used);
  script_set_integer(lua, "ram", jig_static_size(jig_of(lua)));
  script_seal_record(lua);
  return 1;
}

void record_where(lua_State *lua, uint16_t pc, const probe_callers_t *callers) {
  buffer_t *text = script_text(lua);
  jig_describe_site(jig_of(lua), pc, callers, text);
  lua_pushstring(lua, buffer_text(text));
  lua_setfield(lua, -2, "where");
}

void record_calls(lua_State *lua, uint16_t pc, const probe_callers_t *callers) {
  buffer_t *text = script_text(lua);
  jig_describe_calls(jig_of(lua), pc, callers, text);
  lua_pushstring(lua, buffer_text(text));
  lua_setfield(lua, -2, "calls");
}

static void push_warning(lua_State *lua, jig_t *jig, const fault_t *warning) {
  lua_createtable(lua, 0, 5);
  lua_pushstring(lua, fault_name(warning->kind));
  lua_setfield(lua, -2, "kind");
  script_set_integer(lua, "count", warning->count);
  script_set_integer(lua, "cycle", warning->cycle);
  record_where(lua, warning->pc, &warning->callers);
  record_calls(lua, warning->pc, &warning->callers);
  buffer_t *text = script_text(lua);
  jig_describe_fault(jig, warning, text);
  lua_pushstring(lua, buffer_text(text));
  lua_setfield(lua, -2, "message");
  script_seal_record(lua);
}

static int push_warnings(lua_State *lua) {
  const fault_log_t *log = jig_faults(jig_of(lua));
  lua_createtable(lua, (int)log->noted_count, 0);
  for (size_t i = 0; i < log->noted_count; i++) {
    push_warning(lua, jig_of(lua), &log->noted[i]);
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static const luaL_Reg fields[] = {
    {"frame", push_frame}, {"cycle", push_cycle},   {"last_frame", push_last_frame},
    {"held", push_held},   {"serial", push_serial}, {"led", push_led},
    {"tone", push_tone},   {"size", push_size},     {"warnings", push_warnings},
    {NULL, NULL}};

const script_module_t board_module = {.fields = fields};
