/* `game:call`: Lua values as a function's arguments, and its result as Lua values. */
#include <string.h>

#include "base/array.h"
#include "game/jig/call.h"
#include "script/calls/shared.h"
#include "script/views/views.h"

enum { FUNCTION = 2, FIRST_ARGUMENT, DEFAULT_WITHIN_MS = 5000 };
enum { STEPS_PER_CALL = 100, CYCLES_PER_STEP = 32 };

typedef struct {
  call_t call;
  object_t targets[MOST_PARAMETERS]; /* What each argument points to, if that has a type. */
  type_t lists[MOST_PARAMETERS]; /* The type of a target that was given as a list or a string. */
} script_call_t;

/* ---- Arguments ---- */

static bool has_virtual_table(const type_t *type) {
  for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
    if (strcmp(type->members[i].name, "_vptr") == 0 || has_virtual_table(type->members[i].type))
      return true;
  return type->kind == TYPE_ARRAY && has_virtual_table(type->target);
}

static void check_format(lua_State *lua, const type_t *type, const char *what) {
  if (type->lost_fraction)
    script_error(lua,
                 "%s: link-time optimisation lost the format of this fixed-point number; declare "
                 "it by a name such as SQ7x8",
                 what);
}

/* What a table leaves out is zero, as in C. */
static void encode_copy(lua_State *lua, const type_t *type, uint8_t *bytes, int index,
                        const char *what) {
  check_format(lua, type, what);
  if (lua_istable(lua, index) && (has_virtual_table(type) || type_lost_bytes(type)))
    script_error(lua, "%s: %s has parts that a table cannot give; pass one from game.vars", what,
                 type->name);
  view_encode(lua, &(object_t){.type = type}, bytes, index, what);
}

static bool has_members_at(const type_t *whole, uint32_t first, const type_t *base) {
  for (uint32_t i = 0; i < base->count; i++)
    if (strcmp(whole->members[first + i].name, base->members[i].name) != 0) return false;
  return true;
}

/* A base class need not come first in what derives from it. False unless it has just one place. */
static bool find_base(const type_t *whole, const type_t *base, uint32_t *offset) {
  *offset = 0;
  bool is_same = !whole->tag_count || !base->tag_count || strcmp(*whole->tags, *base->tags) == 0;
  if (is_same || (base->kind == TYPE_STRUCT && base->count == 0 && base->size == 1)) return true;
  unsigned places = 0;
  for (uint32_t i = 0; base->count > 0 && i + base->count <= whole->count; i++) {
    if (!has_members_at(whole, i, base)) continue;
    *offset = whole->members[i].offset - base->members[0].offset;
    places++;
  }
  return places == 1;
}

static bool can_point_to(const type_t *found, const type_t *wanted) {
  if (!type_is_like(found, wanted)) return false;
  return wanted->kind == TYPE_OPAQUE || found->fraction_bits == wanted->fraction_bits;
}

/* An array stands for its first element, as in C. Returns the address to pass. */
static uint32_t point_to_view(lua_State *lua, const type_t *pointer, int index, const char *what,
                              object_t *target) {
  *target = view_target(lua, index);
  const type_t *found = target->type, *wanted = pointer->target;
  while (!can_point_to(found, wanted) && found->kind == TYPE_ARRAY) found = found->target;
  uint32_t offset;
  if (!can_point_to(found, wanted) || !find_base(found, wanted, &offset))
    script_error(lua, "%s: %s cannot be passed as %s; use game:cast if it can", what,
                 target->type->name, pointer->name);
  if (target->space != SPACE_DATA && pointer->kind == TYPE_REFERENCE)
    script_error(lua, "%s: %s is not in RAM", what, view_path(lua, index));
  return target->address + offset;
}

static bool is_list(lua_State *lua, int index, const type_t *target) {
  if (lua_type(lua, index) == LUA_TSTRING) return target->is_char;
  return lua_istable(lua, index) && lua_rawlen(lua, index) > 0 && target->kind != TYPE_ARRAY;
}

/* Copies the value to the game's stack, and returns its address. */
static uint32_t point_to_copy(lua_State *lua, script_call_t *calling, size_t number,
                              const char *what) {
  const type_t *pointer = calling->call.signature->parameters[number].type;
  const type_t *type = pointer->target;
  int index = FIRST_ARGUMENT + (int)number;
  if (type->kind == TYPE_OPAQUE)
    script_refuse(lua, index, what, "something from game.vars, an address or nil");
  if (pointer->kind == TYPE_POINTER && is_list(lua, index, type)) {
    size_t count = lua_rawlen(lua, index) + !lua_istable(lua, index);
    if (count > RAM_BYTES) script_error(lua, "%s: is too long for the game's RAM", what);
    calling->lists[number] = (type_t){.name = "the list",
                                      .kind = TYPE_ARRAY,
                                      .size = (uint32_t)count * type->size,
                                      .target = type,
                                      .count = (uint32_t)count};
    type = &calling->lists[number];
  }
  uint16_t address;
  problem_t problem;
  view_check(lua, call_reserve(&calling->call, type->size, &address, &problem), what, &problem);
  encode_copy(lua, type, calling->call.memory + address, index, what);
  calling->targets[number] = (object_t){.space = SPACE_DATA, .address = address, .type = type};
  return address;
}

static void encode_argument(lua_State *lua, script_call_t *calling, size_t number) {
  const signature_t *signature = calling->call.signature;
  const parameter_t *parameter = &signature->parameters[number];
  const type_t *type = parameter->type;
  uint8_t *bytes = calling->call.arguments[number];
  int index = FIRST_ARGUMENT + (int)number, given = lua_type(lua, index);
  const char *what = lua_pushfstring(lua, "argument %d of %s%s%s%s", (int)number + 1,
                                     signature->copy->function->name, *parameter->name ? " (" : "",
                                     parameter->name, *parameter->name ? ")" : "");
  bool is_view = luaL_testudata(lua, index, VIEW_CLASS);
  bool is_address = given == LUA_TNIL || given == LUA_TNUMBER;
  if (type->kind == TYPE_REFERENCE ||
      (type->kind == TYPE_POINTER && type->target->kind != TYPE_FUNCTION && !is_address)) {
    uint32_t address = is_view ? point_to_view(lua, type, index, what, &calling->targets[number])
                               : point_to_copy(lua, calling, number, what);
    object_set_integer(&(object_t){.type = type}, bytes, address, &(problem_t){0});
  } else {
    encode_copy(lua, type, bytes, index, what);
  }
  lua_pop(lua, 1);
}

/* ---- The result ---- */

static void set_copy(lua_State *lua, const call_t *call, const object_t *object, const char *name) {
  view_decode(lua, object, call->memory + object->address);
  lua_setfield(lua, -2, name);
}

static void push_outcome(lua_State *lua, const script_call_t *calling) {
  const call_t *call = &calling->call;
  lua_createtable(lua, 0, 3);
  script_set_integer(lua, "cycles", call->cycles);
  if (call->result.type) set_copy(lua, call, &call->result, "result");
  lua_newtable(lua);
  for (size_t i = 0; i < call->signature->parameter_count; i++) {
    const object_t *target = &calling->targets[i];
    const char *name = call->signature->parameters[i].name;
    if (*name && target->type && target->space == SPACE_DATA &&
        object_check(target, &(problem_t){0}))
      set_copy(lua, call, target, name);
  }
  script_seal_record(lua);
  lua_setfield(lua, -2, "after");
  script_seal_record(lua);
}

/* ---- The call ---- */

typedef struct {
  const char *name;
  bool keeps_effects;
  uint32_t within_ms;
} call_options_t;

static call_options_t check_function(lua_State *lua) {
  static const char *const names[] = {"keep", "within_ms"};
  if (lua_isnone(lua, FUNCTION)) lua_pushnil(lua);
  int name = script_split_options(lua, FUNCTION, names, COUNT_OF(names));
  if (lua_getfield(lua, FUNCTION, "keep") != LUA_TNIL && !lua_isboolean(lua, -1))
    script_refuse(lua, -1, "keep", "true or false");
  call_options_t options = {.keeps_effects = lua_toboolean(lua, -1)};
  options.name = script_check_string(lua, name, "the function",
                                     "a name, or a table such as { \"hurt\", keep = true }");
  options.within_ms =
      (uint32_t)script_integer_field(lua, FUNCTION, "within_ms", DEFAULT_WITHIN_MS, 1, UINT32_MAX);
  return options;
}

static _Noreturn void fail_unreturned(lua_State *lua, const call_options_t *options) {
  buffer_t *text = script_text(lua);
  buffer_printf(text, "%s did not return within %u ms; it is in ", options->name,
                options->within_ms);
  jig_describe_here(scenario_of(lua)->jig, text);
  scenario_fail(lua, "%s", buffer_text(text));
}

static int call(lua_State *lua) {
  jig_t *jig = scenario_check_driver(lua)->jig;
  size_t count = lua_isnone(lua, FUNCTION) ? 0 : (size_t)(lua_gettop(lua) - FUNCTION);
  call_options_t options = check_function(lua);
  problem_t problem;
  const signature_t *signature =
      symbols_find_callable(scenario_symbols(lua), options.name, count, &problem);
  script_check(lua, signature, &problem);
  if (signature->result) check_format(lua, signature->result, options.name);

  script_call_t *calling = lua_newuserdatauv(lua, sizeof *calling, 0);
  memset(calling->targets, 0, sizeof calling->targets);
  view_check(lua, call_prepare(jig, signature, &calling->call, &problem), options.name, &problem);
  for (size_t i = 0; i < count; i++) encode_argument(lua, calling, i);

  scenario_begin_running(lua, keys_frames_in_ms(options.within_ms));
  call_outcome_t outcome =
      call_run(jig, &calling->call, options.keeps_effects, options.within_ms, &problem);
  scenario_end_running(lua, outcome == CALL_FAILED);
  if (outcome == CALL_TIMED_OUT) fail_unreturned(lua, &options);
  view_check(lua, outcome == CALL_RETURNED, options.name, &problem);
  script_spend(lua, STEPS_PER_CALL + calling->call.cycles / CYCLES_PER_STEP);
  push_outcome(lua, calling);
  return 1;
}

static const luaL_Reg methods[] = {{"call(name, ...)", call}, {NULL, NULL}};

const script_module_t calling_module = {.methods = methods};
