/* `body:check`: searches for snags, pops and tunnelling, or checks given inputs for them. */
#include "base/array.h"
#include "base/suggest.h"
#include "game/physics/flaw_search.h"
#include "script/calls/body.h"

/* The stack begins with the body and the options without their list. */
enum { KINDS = SEARCH_OPTIONS + 1 };

static unsigned possible_kinds(const body_t *body) {
  return (body->has_y ? 1U << FLAW_SNAG | 1U << FLAW_POP : 0) |
         (body->test_solid ? 1U << FLAW_TUNNELLING : 0);
}

static unsigned read_kind(lua_State *lua, int index) {
  problem_t problem;
  const char *name = script_check_string(lua, index, "a check", "a name such as \"snag\"");
  int kind = suggest_choose("check", name, flaw_names, FLAW_KIND_COUNT, &problem);
  script_check(lua, kind >= 0, &problem);
  return 1U << kind;
}

/* The argument is a kind, or a table that may list kinds among its options. */
static void split_argument(lua_State *lua) {
  static const char *const names[] = {"effort", "buttons", "depth", "shrink",
                                      "seed",   "blind",   "keys"};
  enum { GIVEN = SEARCH_OPTIONS, NAMED, KEYS };
  lua_settop(lua, GIVEN);
  bool is_table = lua_istable(lua, GIVEN);
  unsigned kinds = is_table || lua_isnil(lua, GIVEN) ? 0 : read_kind(lua, GIVEN);
  lua_newtable(lua);
  for (lua_Integer i = 1, count = is_table ? script_push_keys(lua, GIVEN) : 0; i <= count; i++) {
    bool is_listed = lua_rawgeti(lua, KEYS, i) == LUA_TNUMBER;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, GIVEN);
    if (is_listed) kinds |= read_kind(lua, -1);
    if (!is_listed) lua_rawset(lua, NAMED);
    lua_settop(lua, KEYS);
  }
  lua_settop(lua, NAMED);
  lua_replace(lua, GIVEN);
  script_check_keys(lua, SEARCH_OPTIONS, "option", names, COUNT_OF(names));
  lua_pushinteger(lua, kinds);
}

/* A check that cannot apply must not pass. */
static unsigned check_kinds(lua_State *lua, const body_t *body) {
  unsigned kinds = (unsigned)lua_tointeger(lua, KINDS), possible = possible_kinds(body);
  if (!possible) script_error(lua, "there is nothing to check: the body needs a 'y' or a 'solid'");
  for (flaw_kind_t kind = 0; kind < FLAW_KIND_COUNT; kind++)
    if ((kinds & ~possible) >> kind & 1)
      script_error(lua, "the check \"%s\" needs the body's '%s'", flaw_names[kind],
                   kind == FLAW_TUNNELLING ? "solid" : "y");
  return kinds ? kinds : possible;
}

static void check_starts_outside(script_body_t *body, unsigned kinds) {
  body_state_t state;
  bool has_ended = !body_read(&body->body, &state);
  bool is_inside = !has_ended && kinds >> FLAW_TUNNELLING & 1 && state.is_alive &&
                   body_is_inside(&body->body, state.x, state.y, &has_ended);
  script_body_check(body, !has_ended);
  if (is_inside)
    script_error(body->search.lua,
                 "by 'solid', the body is inside something already, at (%g, %g); check 'width', "
                 "'height' and 'centred'",
                 state.x, state.y);
}

/* ---- Playing ---- */

static void play_and_check(lua_State *lua, const keys_t *keys) {
  script_body_t body;
  script_body_open(lua, &body);
  flaw_replay_t *replay = lua_newuserdatauv(lua, sizeof *replay, 0);
  scenario_begin_running(lua, keys_frames(keys));
  script_body_check(&body,
                    flaw_replay(body.jig, &body.body, check_kinds(lua, &body.body), keys, replay));
  scenario_end_running(lua, replay->has_failed);
  if (!replay->has_flaw) return;

  problem_t problem;
  const char *path = scenario_push_report_path(lua, "finding.png");
  bool is_saved = flaw_save_picture(replay, &body.body, path, &problem);
  script_body_check(&body, true);
  scenario_check_saved(lua, is_saved, path, &problem);
  buffer_t *text = script_text(lua);
  flaw_describe(&replay->flaw, &body.body, text);
  scenario_fail(lua, "%s", buffer_text(text));
}

static int play_finding(lua_State *lua) {
  const search_memory_t *memory = lua_touserdata(lua, -1);
  play_and_check(lua, &memory->outcome.findings[0].keys);
  return 0;
}

/* ---- Searching ---- */

static void note_movement(void *context, const trail_t *trail) {
  bool *has_moved = context;
  *has_moved |= trail_length(trail) > 1 && (trail_ago(trail, 0)->x != trail_ago(trail, 1)->x ||
                                            trail_ago(trail, 0)->y != trail_ago(trail, 1)->y);
}

static void say_what_was_tried(lua_State *lua, unsigned kinds, const explore_tally_t *tally) {
  buffer_t *output = &scenario_of(lua)->record->output;
  buffer_printf(output, "no");
  for (flaw_kind_t kind = 0; kind < FLAW_KIND_COUNT; kind++)
    if (kinds >> kind & 1)
      buffer_printf(output, " %s%s", flaw_names[kind], kinds >> (kind + 1) ? " or" : "");
  buffer_printf(output, " was found, which is no proof. ");
  explore_describe_tally(tally, output);
  buffer_printf(output, "\n");
}

static void search_for_flaws(lua_State *lua, script_body_t *body, unsigned kinds) {
  explore_plan_t plan = {.depth = FLAW_USUAL_DEPTH,
                         .effort = FLAW_USUAL_EFFORT,
                         .failure_shrinking = FLAW_USUAL_SHRINKING,
                         .hooks = explore_hooks_for(&body->search)};
  explore_read_limits(lua, &plan);
  search_memory_t *memory = explore_push_memory(lua);
  bool has_moved = false;
  watcher_t watcher = {body->jig, &body->body, kinds, note_movement, .context = &has_moved};
  problem_t problem;
  script_body_check(body, flaw_search(&watcher, &plan, &memory->outcome, &problem));

  explore_keep_figures(lua, &memory->outcome.tally);
  if (memory->outcome.finding_count > 0) explore_fail(lua, memory, PASTE_CHECK, play_finding);
  if (!has_moved)
    scenario_fail(lua, "the body never moved in the search, so nothing was checked; is the game in "
                       "play, and are 'x' and 'y' right?");
  say_what_was_tried(lua, kinds, &memory->outcome.tally);
}

static int check(lua_State *lua) {
  script_body_check_self(lua);
  split_argument(lua);
  script_body_t body;
  script_body_open(lua, &body);
  unsigned kinds = check_kinds(lua, &body.body);
  check_starts_outside(&body, kinds);
  scenario_count_assertion(lua);
  if (lua_getfield(lua, SEARCH_OPTIONS, "keys") == LUA_TNIL)
    search_for_flaws(lua, &body, kinds);
  else
    play_and_check(lua, inputs_push_argument(lua, lua_gettop(lua)));
  return 0;
}

static void add_methods(lua_State *lua) {
  static const luaL_Reg methods[] = {{"check(options)", check}, {NULL, NULL}};
  class_define(lua, BODY_CLASS, NULL, methods, NULL);
}

const script_module_t body_check_module = {.open = add_methods};
