#include "suite/trace/lanes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "game/jig/retrace.h"

double lane_value(jig_t *jig, const reading_t *lane) {
  const object_t *object = &lane->object;
  uint8_t bytes[SCALAR_MOST_BYTES];
  uint32_t size = object_size(object);
  if (size > sizeof bytes || !jig_read(jig, object->space, object->address, bytes, size))
    return NAN;
  return object_get_number(object, bytes);
}

/* ---- The scalars inside a copy ---- */

typedef void scalar_visitor_t(void *context, const reading_t *scalar);

static void visit_scalars(const reading_t *whole, scalar_visitor_t *visit, void *context) {
  const type_t *type = whole->object.type;
  if (type_is_scalar(type)) visit(context, whole);
  for (uint32_t i = 0; type_has_parts(type) && !type_is_text(type) && i < type->count; i++) {
    reading_t part = {.object = object_part_at(&whole->object, i)};
    int size =
        type->kind == TYPE_ARRAY
            ? snprintf(part.path, sizeof part.path, "%s[%u]", whole->path, i)
            : snprintf(part.path, sizeof part.path, "%s.%s", whole->path, type->members[i].name);
    if (size > 0) visit_scalars(&part, visit, context);
  }
}

static void visit_copies(const readings_t *readings, scalar_visitor_t *visit, void *context) {
  for (size_t i = 0; i < MOST_COPIES && readings->copies[i].object.type; i++)
    visit_scalars(&readings->copies[i], visit, context);
}

/* A copy is a plain table, so the part that failed is known only by its name and its value. */
typedef struct {
  const script_run_t *run;
  reading_t best;
  int score;
} guess_t;

static void weigh_part(void *context, const reading_t *part) {
  guess_t *guess = context;
  const part_clue_t *clue = &guess->run->suspects->clue;
  size_t size = strlen(part->path), ending = strlen(clue->ending);
  bool is_named = ending && ending < size && strcmp(part->path + size - ending, clue->ending) == 0;
  int score = 2 * is_named + (lane_value(guess->run->jig, part) == clue->value);
  if (score > guess->score) *guess = (guess_t){guess->run, *part, score};
}

/* ---- Choosing ---- */

typedef struct {
  lanes_t *lanes;
  const readings_t *readings;
} chooser_t;

static void add_lane(void *context, const reading_t *reading) {
  const chooser_t *chooser = context;
  lanes_t *lanes = chooser->lanes;
  if (!reading || !type_is_scalar(reading->object.type)) return;
  for (size_t i = 0; i < lanes->count; i++)
    if (objects_start_alike(&lanes->items[i].object, &reading->object)) return;
  bool is_counted = readings_is_left_out(chooser->readings, &reading->object);
  if (lanes->count == MOST_LANES) {
    lanes->left_out += !is_counted;
    return;
  }
  lanes->left_out -= is_counted;
  lanes->items[lanes->count++] = *reading;
}

static void add_failing(const script_run_t *run, chooser_t *chooser) {
  const suspects_t *suspects = run->suspects;
  if (run->record->status == RESULT_PASSED || !suspects->has_failed) return;
  for (size_t i = 0; suspects->cycle == jig_cycle(run->jig) && i < suspects->named_count; i++)
    add_lane(chooser, &suspects->named[suspects->named_count - 1 - i]);
  guess_t guess = {run, .score = 0};
  if (suspects->clue.is_given && !chooser->lanes->count)
    visit_copies(run->readings, weigh_part, &guess);
  if (guess.score) add_lane(chooser, &guess.best);
  for (size_t i = 0; i < suspects->recent_count; i++)
    add_lane(chooser, readings_find(run->readings, &suspects->recent[i]));
}

void lanes_choose(const script_run_t *run, lanes_t *lanes) {
  const readings_t *readings = run->readings;
  *lanes = (lanes_t){.left_out = readings->left_out};
  chooser_t chooser = {lanes, readings};
  if (run->suspects) add_failing(run, &chooser);
  lanes->failing = lanes->count;
  for (size_t i = readings->count; i-- > 0;) add_lane(&chooser, &readings->items[i]);
  visit_copies(readings, add_lane, &chooser);
}

void lanes_in_build(const lanes_t *lanes, jig_t *own, jig_t *other, lanes_t *twins) {
  *twins = (lanes_t){0};
  for (const reading_t *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
    reading_t twin = *lane;
    object_t named;
    if (jig_scope(other) && scope_find(jig_scope(other), lane->path, &named, &(problem_t){0}))
      twin.object = named;
    else if (!jig_same_place(own, other, twin.object.space, &twin.object.address))
      continue;
    if (type_is_scalar(twin.object.type) && twin.object.type->kind != TYPE_POINTER)
      twins->items[twins->count++] = twin;
  }
}
