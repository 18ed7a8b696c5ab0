#include "front/play/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/jig/timeline.h"
#include "game/measure/sources.h"
#include "os/path.h"

enum {
  SILENT_PIECE_MS = 16,
  MOST_STATES = 1000,
  MOST_DELAY = 3,          /* Replays have their first press late by 1 piece, and so on to this. */
  IDLE_PIECES = 3,         /* After these with no button, nothing should remember one. */
  FEW_CHANGES = 6,         /* A state changes this often, */
  PIECES_PER_CHANGE = 100, /* and once more in each of these. */
  STEADY_PIECES = 8,       /* What changes sooner than this, again and again, is a counter. */
  CALM_PIECES = 4,         /* Between one new picture and the next. */
  LEAST_NEW_PIXELS = 100,
  LEAST_PATTERN_PIXELS = 32,
  PATTERN_PIECES = 64, /* A new picture is what stays as it is for this long. */
  MOST_LOOSE_PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT / 16,
};

typedef struct {
  route_t *route;
  jig_t *jig;
  size_t first_press;
  picture_t screen, before;
  size_t scene_began, idle_for;
  golden_t *pattern; /* Of the present scene, while it is being learnt. */
} replay_t;

#define ADD(route, name, item)                                                                     \
  ((route)->failed |= !array_add(&(route)->name##s, &(route)->name##_count,                        \
                                 &(route)->name##_capacity, item, sizeof *(item)))

void route_free(route_t *route) {
  free(route->pieces);
  free(route->cues);
  free(route->states);
  arena_free(&route->arena);
}

/* ---- States ---- */

static void add_states(route_t *route, const char *path, const object_t *object) {
  const type_t *type = object->type;
  for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
    object_t member = object_part_at(object, i), named;
    const char *name = type->members[i].name;
    if (object_member(object, name, &named, &(problem_t){0}) && named.address == member.address)
      add_states(route, arena_printf(&route->arena, "%s.%s", path, name), &member);
  }
  bool is_small = type->kind == TYPE_ENUM || type->kind == TYPE_BOOL ||
                  (type->kind == TYPE_INTEGER && type->size <= 2);
  route_state_t state = {.path = path, .object = *object};
  if (is_small && route->state_count < MOST_STATES) ADD(route, state, &state);
}

static void list_states(route_t *route, jig_t *jig) {
  path_t root = path_resolve(".");
  const variable_t *variable;
  for (size_t i = 0; (variable = symbols_variable(jig_symbols(jig), i)); i++) {
    object_t object;
    if (variable->object.space == SPACE_DATA && variable->declared.file &&
        !source_is_of_library(variable->declared.file->path, root.text) &&
        scope_find(jig_scope(jig), variable->name, &object, &(problem_t){0}) &&
        object.address == variable->object.address)
      add_states(route, variable->name, &object);
  }
}

static int64_t read_state(jig_t *jig, const route_state_t *state) {
  uint8_t bytes[SCALAR_MOST_BYTES] = {0};
  jig_read(jig, SPACE_DATA, state->object.address, bytes, object_size(&state->object));
  return object_get_integer(&state->object, bytes);
}

static size_t most_changes(const route_t *route) {
  return FEW_CHANGES + route->piece_count / PIECES_PER_CHANGE;
}

static void watch_states(replay_t *replay, size_t done) {
  route_t *route = replay->route;
  replay->idle_for = route->pieces[done - 1].buttons ? 0 : replay->idle_for + 1;
  for (size_t i = 0; i < route->state_count; i++) {
    route_state_t *state = &route->states[i];
    int64_t value = read_state(replay->jig, state);
    if (replay->idle_for >= IDLE_PIECES) {
      state->outlasts_presses |= state->has_been_idle && value != state->idle_value;
      state->has_been_idle = true;
      state->idle_value = value;
    }
    if (done > 1 && value == state->value) continue;
    cue_t cue = {CUE_VARIABLE, done, state->changed_after, i, .value = value};
    if (done > 1 && ++state->changes <= most_changes(route)) ADD(route, cue, &cue);
    state->quick_changes += done > 1 && done - state->changed_after < STEADY_PIECES;
    state->value = value;
    state->changed_after = done;
  }
}

/* ---- Pictures ---- */

static golden_t *add_picture(replay_t *replay, cue_kind_t kind, size_t done) {
  route_t *route = replay->route;
  cue_t cue = {kind, done, done - CALM_PIECES,
               .picture = arena_allocate(&route->arena, 1, sizeof(golden_t))};
  if (!cue.picture) return NULL;
  jig_screen(replay->jig, &cue.picture->picture);
  ADD(route, cue, &cue);
  return cue.picture;
}

/* Returns how many pixels match anything afterwards. */
static int loosen(golden_t *golden, const picture_t *other) {
  int loose = 0;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      loose += golden->matches_anything[y][x] |= golden->picture.shade[y][x] != other->shade[y][x];
  return loose;
}

/* Those that must be lit. */
static int count_needed(const golden_t *pattern, const picture_t *unless_lit_in) {
  int count = 0;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      count += !pattern->matches_anything[y][x] && picture_is_lit(&pattern->picture, x, y) &&
               !picture_is_lit(unless_lit_in, x, y);
  return count;
}

/* A scene begins where most of what is lit is new. */
static void watch_scenes(replay_t *replay, size_t done) {
  replay->before = replay->screen;
  golden_t now = {0};
  jig_screen(replay->jig, &now.picture);
  replay->screen = now.picture;
  int fresh = count_needed(&now, &replay->before);
  bool is_new = fresh >= LEAST_NEW_PIXELS && 2 * fresh > picture_count_lit(&now.picture);
  if (!is_new) {
    if (replay->pattern && done - replay->scene_began < PATTERN_PIECES &&
        2 * picture_count_lit(&now.picture) > picture_count_lit(&replay->pattern->picture))
      loosen(replay->pattern, &now.picture);
    return;
  }
  bool was_calm = done - replay->scene_began > CALM_PIECES;
  replay->pattern = was_calm ? add_picture(replay, CUE_PICTURE, done) : NULL;
  replay->scene_began = done;
}

/* ---- Replaying ---- */

static void run_piece(jig_t *jig, keys_step_t piece) {
  jig_set_buttons(jig, piece.buttons);
  jig_run_piece(jig, piece);
}

static void cut_into_pieces(route_t *route, const keys_t *keys) {
  for (const keys_step_t *step = keys->steps; step < keys->steps + keys->count; step++) {
    keys_step_t piece = *step;
    uint32_t longest = step->unit == KEYS_MS ? SILENT_PIECE_MS : 1;
    for (uint32_t left = step->length; left > 0; left -= piece.length) {
      piece.length = left < longest ? left : longest;
      ADD(route, piece, &piece);
    }
  }
}

static void replay_on_time(replay_t *replay, const uint64_t *golden_cycles, size_t golden_count) {
  const route_t *route = replay->route;
  const uint64_t *next = golden_cycles, *end = golden_cycles + golden_count;
  for (size_t done = 1; done <= route->piece_count; done++) {
    run_piece(replay->jig, route->pieces[done - 1]);
    if (route->state_count)
      watch_states(replay, done);
    else
      watch_scenes(replay, done);
    const uint64_t *due = next;
    while (next < end && *next <= jig_cycle(replay->jig)) next++;
    if (next > due) add_picture(replay, CUE_GOLDEN, done);
  }
}

/* Calls `look` for each cue, just before it is due and when it is. */
typedef void look_t(replay_t *replay, cue_t *cue, bool is_due);

static void replay_late(replay_t *replay, size_t delay, look_t *look) {
  const route_t *route = replay->route;
  cue_t *first = route->cues, *end = route->cues + route->cue_count;
  for (size_t done = 1; first < end; done++) {
    run_piece(replay->jig, route->pieces[done - 1]);
    for (; first < end && first->after == done; first++) look(replay, first, true);
    for (size_t i = 0; done == replay->first_press && i < delay; i++)
      run_piece(replay->jig, route->pieces[done - 1]);
    for (cue_t *cue = first; cue < end && cue->after <= done + CALM_PIECES; cue++)
      if (cue->after == done + 1 || cue->kind == CUE_PICTURE) look(replay, cue, false);
  }
}

static void try_wait(replay_t *replay, cue_t *cue, bool is_due) {
  if (cue->kind == CUE_VARIABLE) {
    route_state_t *state = &replay->route->states[cue->state];
    cue->is_unsteady |= (read_state(replay->jig, state) == cue->value) != is_due;
    state->is_a_timer |= cue->is_unsteady;
  } else if (cue->kind == CUE_PICTURE) {
    jig_screen(replay->jig, &replay->screen);
    if (is_due) loosen(cue->picture, &replay->screen);
  }
}

/* With no delay, it checks that a loosened pattern is still new when it is due. */
static void check_pattern(replay_t *replay, cue_t *cue, bool is_due) {
  if (cue->kind != CUE_PICTURE || is_due) return;
  jig_screen(replay->jig, &replay->screen);
  cue->is_unsteady |= count_needed(cue->picture, &replay->screen) < LEAST_PATTERN_PIXELS;
}

static void try_golden(replay_t *replay, cue_t *cue, bool is_due) {
  if (cue->kind != CUE_GOLDEN || !is_due || cue->is_unsteady) return;
  jig_screen(replay->jig, &replay->screen);
  cue->is_unsteady = loosen(cue->picture, &replay->screen) > MOST_LOOSE_PIXELS;
  if (cue->is_unsteady)
    memset(cue->picture->matches_anything, 0, sizeof cue->picture->matches_anything);
}

/* ---- Choosing ---- */

static bool is_enum(const route_t *route, const cue_t *cue) {
  return route->states[cue->state].object.type->kind == TYPE_ENUM;
}

static bool is_good_wait(const route_t *route, const cue_t *cue) {
  if (cue->is_unsteady || route->pieces[cue->after - 1].unit != KEYS_FRAMES) return false;
  if (cue->kind == CUE_PICTURE) return true;
  const route_state_t *state = &route->states[cue->state];
  bool is_steady = state->outlasts_presses && !state->is_a_timer && state->quick_changes < 2;
  return state->changes <= most_changes(route) && (is_steady || is_enum(route, cue));
}

/* An enum reads best, and then what changes least. */
static bool is_better(const route_t *route, const cue_t *cue, const cue_t *other) {
  if (is_enum(route, cue) != is_enum(route, other)) return is_enum(route, cue);
  return route->states[cue->state].changes < route->states[other->state].changes;
}

/* Keeps one wait for each moment, which may be two frames long. Returns whether any follows the
 * first press. */
static bool choose_waits(route_t *route, size_t first_press) {
  size_t kept = 0;
  bool follows_press = false;
  for (const cue_t *cue = route->cues; cue < route->cues + route->cue_count; cue++) {
    if (cue->kind != CUE_GOLDEN && !is_good_wait(route, cue)) continue;
    follows_press |= cue->kind != CUE_GOLDEN && cue->after > first_press;
    cue_t *last = kept ? &route->cues[kept - 1] : NULL;
    if (cue->kind != CUE_VARIABLE || !last || last->kind != CUE_VARIABLE ||
        last->after + 1 < cue->after)
      route->cues[kept++] = *cue;
    else if (is_better(route, cue, last))
      *last = *cue;
  }
  route->cue_count = kept;
  return follows_press;
}

static void find_cues(replay_t *replay, const jig_snapshot_t *power_on,
                      const uint64_t *golden_cycles, size_t golden_count) {
  route_t *route = replay->route;
  while (replay->first_press < route->piece_count && !route->pieces[replay->first_press].buttons)
    replay->first_press++;
  replay_on_time(replay, golden_cycles, golden_count);
  jig_restore(replay->jig, power_on);
  replay_late(replay, 1, try_wait);
  jig_restore(replay->jig, power_on);
  if (!route->state_count) replay_late(replay, 0, check_pattern);
  /* If nothing waits for the first press, a late one plays another game, and says nothing. */
  bool game_waits = choose_waits(route, replay->first_press);
  for (size_t delay = 1; game_waits && golden_count && delay <= MOST_DELAY; delay++) {
    jig_restore(replay->jig, power_on);
    replay_late(replay, delay, try_golden);
  }
}

bool route_find(route_t *route, jig_t *jig, const uint64_t *golden_cycles, size_t golden_count) {
  scoped_keys_t keys = {0};
  if (!jig_scope(jig) || !jig_inputs(jig, &keys, &(bool){0})) return false;
  cut_into_pieces(route, &keys);
  list_states(route, jig);
  timeline_t *timeline = timeline_open(jig);
  jig_snapshot_t *power_on = timeline ? jig_save(jig) : NULL;
  if (power_on && !route->failed)
    find_cues(&(replay_t){.route = route, .jig = jig}, power_on, golden_cycles, golden_count);
  route->failed |= !power_on || route->arena.failed;
  jig_snapshot_free(power_on);
  timeline_close(timeline);
  return !route->failed;
}
