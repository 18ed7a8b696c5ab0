#include "game/physics/locate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/jig/what_if.h"
#include "game/physics/nudge.h"
#include "game/physics/ram_log.h"

enum { MOST_CANDIDATES = 48, FRAMES_INTO_HOLD = 7 };

typedef enum { LOG_IDLE, LOG_LEFT, LOG_RIGHT, LOG_A, LOG_B, LOG_UP, LOG_DOWN, LOG_COUNT } hold_t;
static const uint8_t holds[LOG_COUNT] = {0,      HOLD_LEFT, HOLD_RIGHT, HOLD_A,
                                         HOLD_B, HOLD_UP,   HOLD_DOWN};

typedef struct {
  object_t number;
  hold_t hold; /* That moves it most. */
  double step;
  int way; /* Of x: 1 if right makes it greater. */
  scale_t scale;
  bool is_whole, is_beside_x;
} candidate_t;

typedef struct {
  candidate_t items[MOST_CANDIDATES];
  int count;
} candidates_t;

typedef struct {
  jig_t *jig;
  jig_snapshot_t *start;
  jig_snapshot_t *moving[LOG_COUNT]; /* Some way into each hold, or NULL. */
  int64_t *effort;
  /* Once x is known. If it is a float, so is y. */
  double x_units;
  bool x_is_float;
  bool has_memory;
  ram_log_t logs[LOG_COUNT];
  candidates_t xs, ys;
  nudges_t nudges;
} locator_t;

static void record(locator_t *locator, hold_t first, hold_t last) {
  for (hold_t hold = first; hold <= last; hold++) {
    jig_restore(locator->jig, locator->start);
    ram_log_record(locator->jig, holds[hold], &locator->logs[hold]);
    *locator->effort -= LOG_FRAMES + 2 * FRAMES_INTO_HOLD;
    jig_restore(locator->jig, locator->start);
    if (hold_for(locator->jig, holds[hold], 2 * FRAMES_INTO_HOLD))
      locator->moving[hold] = jig_save(locator->jig);
  }
}

/* ---- Candidates ---- */

static double first_value(const locator_t *locator, const object_t *number) {
  return object_get_number(number, &locator->logs[LOG_IDLE].ram[0][number->address - RAM_START]);
}

/* A hold may end in a death, so a short part of it will do. */
static const int spans[] = {LOG_FRAMES, LOG_FRAMES / 2, LOG_FRAMES / 4};

static response_t response_to(const locator_t *locator, hold_t hold, const object_t *number,
                              int span) {
  return ram_log_response(&locator->logs[hold], &locator->logs[LOG_IDLE], number, span);
}

/* One way may be blocked by a wall. */
static bool is_steered(const locator_t *locator, candidate_t *x) {
  for (size_t i = 0; i < COUNT_OF(spans); i++) {
    response_t left = response_to(locator, LOG_LEFT, &x->number, spans[i]);
    response_t right = response_to(locator, LOG_RIGHT, &x->number, spans[i]);
    if (!left.has_moved && !right.has_moved) return false;
    const response_t *clear = right.is_smooth ? &right : &left,
                     *other = right.is_smooth ? &left : &right;
    if (!clear->is_smooth || !clear->way || (other->has_moved && other->way != -clear->way))
      continue;
    x->hold = clear == &right ? LOG_RIGHT : LOG_LEFT;
    x->way = clear == &right ? right.way : -left.way;
    x->step = clear->step;
    return true;
  }
  return false;
}

static bool is_lifted(const locator_t *locator, candidate_t *y) {
  for (hold_t hold = LOG_A; hold < LOG_COUNT; hold++)
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
      response_t response = response_to(locator, hold, &y->number, spans[i]);
      if (!response.has_moved) break;
      if (!response.is_smooth) continue;
      y->hold = hold;
      y->step = response.step;
      return true;
    }
  return false;
}

/* Any bytes can be read as a float, and two neighbours as one wide number. */
static bool is_plausible(const locator_t *locator, const candidate_t *candidate) {
  const object_t *number = &candidate->number;
  double value = fabs(first_value(locator, number));
  if (number->type->kind == TYPE_FLOAT)
    return value < 1e4 && candidate->step > 1e-3 && candidate->step < 1e3;
  return number->type->size < 4 || (candidate->step < 1 << 20 && value < 4096 * candidate->step);
}

static bool is_spent(const locator_t *locator) { return *locator->effort <= 0; }

/* At the start, or some way into the hold. */
static bool shows(locator_t *locator, const candidate_t *candidate) {
  *locator->effort -= 8 * NUDGE_FRAMES;
  const jig_snapshot_t *moving = locator->moving[candidate->hold];
  return nudge_shows(locator->jig, locator->start, &candidate->number, candidate->step) ||
         (moving && nudge_shows(locator->jig, moving, &candidate->number, candidate->step));
}

/* The screen's buffer is nearly half of the RAM, and much of it changes smoothly. */
static uint32_t find_screen_buffer(locator_t *locator) {
  bitmap_t bitmap;
  uint8_t pages[SCREEN_BYTES], ram[RAM_BYTES];
  jig_restore(locator->jig, locator->start);
  bitmap_take(locator->jig, &bitmap);
  jig_read(locator->jig, SPACE_DATA, RAM_START, ram, sizeof ram);
  int lit = 0;
  for (int i = 0; i < SCREEN_BYTES; i++)
    lit += (pages[i] = (uint8_t)(bitmap.columns[i % SCREEN_WIDTH] >> i / SCREEN_WIDTH * 8)) != 0;
  for (uint32_t at = 0; lit && at + SCREEN_BYTES <= RAM_BYTES; at++)
    if (memcmp(ram + at, pages, SCREEN_BYTES) == 0) return RAM_START + at;
  return RAM_END;
}

static void gather(locator_t *locator, axis_t axis, candidates_t *candidates) {
  static const char *const types[] = {"f32", "i16", "u8", "i32"};
  uint32_t screen = find_screen_buffer(locator);
  for (size_t i = 0; i < (locator->x_is_float ? 1 : COUNT_OF(types)); i++) {
    const type_t *type = type_builtin(types[i], &(problem_t){""});
    int room = candidates->count + MOST_CANDIDATES / (int)COUNT_OF(types);
    for (uint32_t address = RAM_START; address + type->size <= RAM_END; address++) {
      candidate_t candidate = {.number = {SPACE_DATA, address, .type = type}};
      bool is_picture = address + type->size > screen && address < screen + SCREEN_BYTES;
      if (!is_picture && candidates->count < room && !is_spent(locator) &&
          (axis == AXIS_X ? is_steered : is_lifted)(locator, &candidate) &&
          is_plausible(locator, &candidate) && shows(locator, &candidate))
        candidates->items[candidates->count++] = candidate;
    }
  }
}

/* ---- Against the screen ---- */

/* An offset within a tile moves the background too, but keeps starting again. */
static bool is_only_a_scroll(const locator_t *locator, const candidate_t *candidate) {
  return !candidate->scale.sprite_votes &&
         !response_to(locator, candidate->hold, &candidate->number, LOG_FRAMES).is_smooth;
}

/* In mid-jump, a nudge does not change the hero's picture as it does on the ground. */
static void check_on_screen(locator_t *locator, axis_t axis, candidate_t *candidate) {
  jig_t *jig = locator->jig;
  enum { STAGES = 3, ENOUGH = 20 };
  locator->nudges.count = 0;
  for (int stage = 0; stage < STAGES && candidate->scale.votes < ENOUGH && !is_spent(locator);
       stage++) {
    *locator->effort -= NUDGES_FRAMES;
    jig_restore(jig, locator->start);
    if (!hold_for(jig, stage ? holds[candidate->hold] : 0, stage * FRAMES_INTO_HOLD)) break;
    locator->has_memory &=
        nudges_make(jig, &candidate->number, axis, candidate->step, &locator->nudges);
    candidate->scale = nudges_judge(&locator->nudges, locator->x_units);
  }
  if (candidate->way * candidate->scale.units < 0 || is_only_a_scroll(locator, candidate))
    candidate->scale.votes = 0;
  if (!candidate->scale.votes) return;
  jig_restore(jig, locator->start);
  candidate->is_whole = is_written_whole(jig, &candidate->number, holds[candidate->hold]);
}

static bool overlap(const object_t *a, const object_t *b) {
  return object_holds(a, b->address) || object_holds(b, a->address);
}

/* A camera can pass for the hero only by moving the background. And y is most often declared next
 * to x. */
static int strength(const candidate_t *candidate) {
  const scale_t *scale = &candidate->scale;
  return scale->votes ? (scale->votes + 2 * scale->sprite_votes) * (candidate->is_beside_x ? 4 : 1)
                      : 0;
}

static const candidate_t *strongest(const candidates_t *candidates, const object_t *avoided) {
  const candidate_t *best = NULL;
  for (const candidate_t *item = candidates->items; item < candidates->items + candidates->count;
       item++)
    if (strength(item) > (best ? strength(best) : 0) &&
        !(avoided && overlap(&item->number, avoided)))
      best = item;
  return best;
}

/* Part of a variable, or a variable and its neighbour, can move the hero as the variable does. The
 * variable is the widest of them that is written as one. */
static int fullness(const candidate_t *candidate) {
  int size = (int)object_size(&candidate->number);
  return candidate->is_whole ? 2 * size + (candidate->number.type->kind == TYPE_FLOAT) : -size;
}

static const candidate_t *whole_of(const candidates_t *candidates, const candidate_t *part,
                                   const object_t *avoided) {
  const candidate_t *best = part;
  for (const candidate_t *item = candidates->items; item < candidates->items + candidates->count;
       item++)
    if (2 * item->scale.votes >= part->scale.votes && overlap(&item->number, &part->number) &&
        !(avoided && overlap(&item->number, avoided)) && fullness(item) > fullness(best))
      best = item;
  return best;
}

static const candidate_t *narrowest_of(const candidates_t *candidates, const candidate_t *whole) {
  const candidate_t *best = whole;
  for (const candidate_t *item = candidates->items; item < candidates->items + candidates->count;
       item++)
    if (2 * item->scale.votes >= whole->scale.votes && overlap(&item->number, &whole->number) &&
        object_size(&item->number) < object_size(&best->number))
      best = item;
  return best;
}

/* ---- The two coordinates ---- */

/* Floats are checked first, and the parts of one would only be mistaken for fixed point. */
static bool is_in_a_float(const candidates_t *candidates, const object_t *number) {
  for (const candidate_t *item = candidates->items; item < candidates->items + candidates->count;
       item++)
    if (item->number.type->kind == TYPE_FLOAT && item->is_whole && overlap(&item->number, number))
      return true;
  return false;
}

static void check_all(locator_t *locator, axis_t axis, candidates_t *candidates) {
  for (int i = 0; i < candidates->count; i++)
    if (!is_in_a_float(candidates, &candidates->items[i].number))
      check_on_screen(locator, axis, &candidates->items[i]);
}

/* If no button moves y, as in an endless fall, it may still lie beside x. */
static void gather_beside(locator_t *locator, const candidate_t *x) {
  int size = (int)object_size(&x->number);
  for (int side = 1; side >= -1; side -= 2) {
    candidate_t y = {x->number, LOG_IDLE, .step = x->step};
    y.number.address += (uint32_t)(side * size);
    if (y.number.address >= RAM_START && y.number.address + (uint32_t)size <= RAM_END)
      locator->ys.items[locator->ys.count++] = y;
  }
}

/* A byte is signed if it goes below zero, and a wider number unsigned if it passes the middle. */
static object_t with_sign(const locator_t *locator, const candidate_t *candidate) {
  object_t number = candidate->number;
  if (number.type->kind != TYPE_INTEGER || number.type->size > 2) return number;
  bool wraps = false;
  for (hold_t hold = 0; hold < LOG_COUNT; hold++)
    wraps |= ram_log_wraps(&locator->logs[hold], &number);
  double value = first_value(locator, &number);
  if (wraps || (number.type->size == 2 && value < INT16_MIN / 2))
    number.type = type_builtin(number.type->size == 1 ? "i8" : "u16", &(problem_t){""});
  return number;
}

static void fill_in(const locator_t *locator, const candidate_t *found, coordinate_t *coordinate) {
  if (!found) return;
  if (!coordinate->variable.type) coordinate->variable = with_sign(locator, found);
  coordinate->is_on_screen = found->scale.votes > 0;
  if (coordinate->is_on_screen)
    coordinate->units =
        copysign(coordinate->units ? coordinate->units : found->scale.units, found->scale.units);
}

/* What is given is the only candidate, and stands whatever the screen shows. */
static const candidate_t *find_x(locator_t *locator, const coordinate_t *given) {
  candidates_t *xs = &locator->xs;
  if (given->variable.type) {
    xs->items[0].number = given->variable;
    xs->count = is_steered(locator, &xs->items[0]);
  } else {
    gather(locator, AXIS_X, xs);
  }
  check_all(locator, AXIS_X, xs);
  return given->variable.type && xs->count ? xs->items : strongest(xs, NULL);
}

static const candidate_t *find_y(locator_t *locator, const coordinate_t *given,
                                 const candidate_t *x) {
  candidates_t *ys = &locator->ys;
  if (given->variable.type) {
    ys->items[ys->count++] = (candidate_t){given->variable, .step = x->step};
    is_lifted(locator, ys->items);
  } else {
    gather(locator, AXIS_Y, ys);
  }
  check_all(locator, AXIS_Y, ys);
  if (given->variable.type) return ys->items;
  const object_t *core = &narrowest_of(&locator->xs, x)->number;
  const object_t *whole = &whole_of(&locator->xs, x, NULL)->number;
  for (candidate_t *y = ys->items; y < ys->items + ys->count; y++)
    y->is_beside_x = y->number.address == whole->address + object_size(whole) ||
                     y->number.address + object_size(&y->number) == whole->address;
  if (strongest(ys, core)) return strongest(ys, core);
  ys->count = 0;
  gather_beside(locator, narrowest_of(&locator->xs, x));
  gather_beside(locator, whole_of(&locator->xs, x, NULL));
  check_all(locator, AXIS_Y, ys);
  return strongest(ys, core);
}

/* Then play has not quite begun, or is about to begin again. */
static bool is_about_to_be_placed(const locator_t *locator, const candidate_t *x) {
  return x->scale.votes && ram_log_longest_step(&locator->logs[LOG_IDLE], &x->number) >
                               BODY_LONGEST_MOVE * fabs(x->scale.units);
}

static bool find_both(locator_t *locator, location_t *location) {
  record(locator, LOG_IDLE, LOG_RIGHT);
  const candidate_t *x = find_x(locator, &location->x);
  if (!x || is_about_to_be_placed(locator, x)) return false;
  const candidate_t *whole = whole_of(&locator->xs, x, NULL);
  locator->x_units = whole->scale.units;
  locator->x_is_float = whole->number.type->kind == TYPE_FLOAT && whole->is_whole;
  record(locator, LOG_A, LOG_DOWN);
  const candidate_t *y = find_y(locator, &location->y, x);
  const object_t *y_core = y ? &narrowest_of(&locator->ys, y)->number : NULL;
  x = whole_of(&locator->xs,
               y_core && overlap(&x->number, y_core) ? narrowest_of(&locator->xs, x) : x, y_core);
  if (y) y = whole_of(&locator->ys, y, &x->number);

  fill_in(locator, x, &location->x);
  fill_in(locator, y, &location->y);
  /* A camera that looks ahead blurs the scale of x, and near scales are surely the same one. */
  double ratio = y && location->y.is_on_screen ? fabs(location->x.units / location->y.units) : 0;
  if (ratio > 0.7 && ratio < 1.4)
    location->x.units = copysign(location->y.units, location->x.units);
  const candidate_t *drawn = x->scale.sprite_votes || !y ? x : y;
  location->has_box = drawn->scale.votes && drawn->scale.sprite_votes;
  location->box = drawn->scale.box;
  return true;
}

bool locate(jig_t *jig, location_t *location, int64_t *effort, bool *is_in_play) {
  locator_t *locator = calloc(1, sizeof *locator);
  if (!locator) return false;
  locator->jig = jig;
  locator->effort = effort;
  what_if_t *what_if = what_if_begin(jig);
  locator->start = what_if ? jig_save(jig) : NULL;
  locator->has_memory = locator->start;
  *is_in_play = locator->start && find_both(locator, location);
  what_if_end(what_if);
  bool has_memory = locator->has_memory;
  jig_snapshot_free(locator->start);
  for (hold_t hold = 0; hold < LOG_COUNT; hold++) jig_snapshot_free(locator->moving[hold]);
  free(locator);
  return has_memory;
}
