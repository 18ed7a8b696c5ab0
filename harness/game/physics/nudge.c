#include "game/physics/nudge.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "game/physics/ram_log.h"

typedef struct {
  bitmap_t screens[NUDGE_FRAMES];
  double values[NUDGE_FRAMES];
} sequel_t;

static bool watch(jig_t *jig, const object_t *number, sequel_t *sequel) {
  for (int frame = 0; frame < NUDGE_FRAMES; frame++) {
    if (!hold_for(jig, jig_buttons(jig), 1)) return false;
    bitmap_take(jig, &sequel->screens[frame]);
    sequel->values[frame] = body_read_number(jig, number);
  }
  return true;
}

static bool add_to(jig_t *jig, const object_t *number, double change) {
  uint8_t bytes[SCALAR_MOST_BYTES];
  uint32_t size = object_size(number);
  return jig_read(jig, number->space, number->address, bytes, size) &&
         object_set_number(number, bytes, object_get_number(number, bytes) + change,
                           &(problem_t){""}) &&
         jig_write(jig, number->space, number->address, bytes, size);
}

static bool is_kept(double kept, double change) {
  return kept / change > 0.4 && kept / change < 1.6;
}

bool nudge_shows(jig_t *jig, const jig_snapshot_t *here, const object_t *number, double step) {
  enum { LAST = NUDGE_FRAMES - 1 };
  static const int steps[] = {3, -3, 10};
  sequel_t usual, nudged;
  jig_restore(jig, here);
  if (!watch(jig, number, &usual)) return false;
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    double change = steps[i] * step;
    jig_restore(jig, here);
    if (!add_to(jig, number, change) || !watch(jig, number, &nudged) ||
        !is_kept(number_change(number, usual.values[LAST], nudged.values[LAST]), change))
      continue;
    uint32_t columns = 0;
    for (int x = 0; x < SCREEN_WIDTH; x++)
      columns += usual.screens[LAST].columns[x] != nudged.screens[LAST].columns[x];
    if (columns > (object_size(number) == 1 ? 1U : 2U)) return true;
  }
  return false;
}

/* A game may draw before it moves, so the last picture shows the last value or the one before. */
static void sight(const sequel_t *usual, const sequel_t *nudged, const object_t *number,
                  axis_t axis, double change, nudges_t *nudges) {
  enum { LAST = NUDGE_FRAMES - 1 };
  double kept = number_change(number, usual->values[LAST], nudged->values[LAST]);
  double kept_before = number_change(number, usual->values[LAST - 1], nudged->values[LAST - 1]);
  if (!is_kept(kept, change) || nudges->count == MOST_SIGHTINGS) return;
  shift_t shift = shift_between(&usual->screens[LAST], &nudged->screens[LAST], axis);
  shift_t before = shift_between(&usual->screens[LAST - 1], &nudged->screens[LAST - 1], axis);
  if (abs(shift.pixels) < 2 || abs(shift.pixels - before.pixels) > (kept != change) * 2) return;
  nudges->sightings[nudges->count++] = (sighting_t){(kept + kept_before) / 2, shift};
}

bool nudges_make(jig_t *jig, const object_t *number, axis_t axis, double step, nudges_t *nudges) {
  jig_snapshot_t *here = jig_save(jig);
  if (!here) return false;
  sequel_t usual, nudged;
  bool is_playing = watch(jig, number, &usual);
  double last = 0;
  for (int i = 0; i < NUDGE_SIZES && is_playing; i++) {
    double size = step / 4 * pow(1.45, i);
    if (number->type->kind == TYPE_INTEGER) size = ceil(size);
    for (int sign = 1; sign >= -1 && size > last; sign -= 2) {
      jig_restore(jig, here);
      if (add_to(jig, number, sign * size) && watch(jig, number, &nudged))
        sight(&usual, &nudged, number, axis, sign * size, nudges);
    }
    last = size;
  }
  jig_restore(jig, here);
  jig_snapshot_free(here);
  return true;
}

static scale_t count_votes(const nudges_t *nudges, double units, double *error) {
  scale_t scale = {.units = units};
  unsigned sizes = 0;
  *error = 0;
  for (const sighting_t *seen = nudges->sightings; seen < nudges->sightings + nudges->count;
       seen++) {
    double miss = fabs(seen->change / units - seen->shift.pixels);
    if (miss >= 1) continue;
    *error += miss;
    sizes |= 1U << abs(seen->shift.pixels);
    scale.votes++;
    if (!seen->shift.scrolled && scale.sprite_votes++ == 0) scale.box = seen->shift.box;
  }
  if (__builtin_popcount(sizes) < 3) scale.votes = 0;
  return scale;
}

scale_t nudges_judge(const nudges_t *nudges, double likely) {
  static const double usual[] = {1,   2,   3,   4,   5,    8,    10,   16,    20,    32,  50,  64,
                                 100, 128, 256, 512, 1000, 1024, 4096, 32768, 65536, 0.5, 0.25};
  scale_t best = {0};
  double least_error = 0;
  for (size_t i = 0; i < 2 * COUNT_OF(usual); i++) {
    double error;
    scale_t scale = count_votes(nudges, i % 2 ? -usual[i / 2] : usual[i / 2], &error);
    if (scale.votes < best.votes || (scale.votes == best.votes && error >= least_error)) continue;
    best = scale;
    least_error = error;
  }
  scale_t same = likely ? count_votes(nudges, copysign(likely, best.units), &least_error) : best;
  return 3 * same.votes >= 2 * best.votes ? same : best;
}
