#include "game/explore/whereabouts.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { AXES = 2 };
enum {
  TURNS_BETWEEN_REVIEWS = 1024,
  LEAST_TURNS_BETWEEN_REVIEWS = 128,
  LEAST_AGREEMENT = 32,
  LONGEST_STEP = 16, /* Of a coordinate, in one turn. A byte that moves further is a fraction. */
  STEPS_IN_CELL = 16,
  LARGEST_CELL = 64,
  /* For the surroundings. */
  LEAST_TURNS_A_CHANGE = 64,
  FEW_CHANGES = 16,
  MOST_VALUES = 16,
};

typedef struct {
  int32_t agreement[AXES]; /* Changes that went the way of the buttons, less those against. */
  uint32_t changes, distance;
  uint64_t values; /* A bit for each that it has had, hashed. */
  uint32_t event;  /* The turn of its first change. */
  bool is_ruled_out;
} byte_record_t;

typedef struct {
  size_t at;
  unsigned cell_size; /* 0 if none is known. */
} coordinate_t;

struct whereabouts {
  jig_t *jig;
  size_t size;
  uint8_t ram[RAM_BYTES + sizeof(uint64_t)], start[RAM_BYTES]; /* As last seen, and at first. */
  byte_record_t records[RAM_BYTES];
  uint32_t turns, reviewed_at;
  bool has_found_canvas, is_stale;
  coordinate_t coordinates[AXES];
  uint16_t surroundings[RAM_BYTES]; /* In the order of their first change. */
  size_t surrounding_count;
};

whereabouts_t *whereabouts_open(jig_t *jig) {
  whereabouts_t *whereabouts = calloc(1, sizeof *whereabouts);
  if (!whereabouts) return NULL;
  whereabouts->jig = jig;
  whereabouts->size = jig_static_size(jig);
  whereabouts_restart(whereabouts);
  memcpy(whereabouts->start, whereabouts->ram, RAM_BYTES);
  return whereabouts;
}

void whereabouts_restart(whereabouts_t *whereabouts) {
  jig_read(whereabouts->jig, SPACE_DATA, RAM_START, whereabouts->ram, whereabouts->size);
}

/* The game's copy of the picture follows the player too, so it is found and ruled out. */
static void find_canvas(whereabouts_t *whereabouts) {
  enum { LEAST_LIT = 64 };
  picture_t picture;
  uint8_t packed[SCREEN_BYTES] = {0};
  jig_screen(whereabouts->jig, &picture);
  if (picture_count_lit(&picture) < LEAST_LIT) return;
  picture_pack(&picture, packed);
  for (size_t at = 0; at + SCREEN_BYTES <= whereabouts->size; at++) {
    if (memcmp(whereabouts->ram + at, packed, SCREEN_BYTES) != 0) continue;
    for (size_t i = 0; i < SCREEN_BYTES; i++) whereabouts->records[at + i].is_ruled_out = true;
    whereabouts->has_found_canvas = true;
  }
}

/* Returns whether it is another than before. */
static bool choose_coordinate(whereabouts_t *whereabouts, int axis) {
  coordinate_t *chosen = &whereabouts->coordinates[axis], before = *chosen;
  int best = LEAST_AGREEMENT;
  for (size_t at = 0; at < whereabouts->size; at++) {
    const byte_record_t *record = &whereabouts->records[at];
    if (abs(record->agreement[axis]) <= best || record->distance > LONGEST_STEP * record->changes)
      continue;
    best = abs(record->agreement[axis]);
    chosen->at = at;
    unsigned size = STEPS_IN_CELL;
    while (size < LARGEST_CELL && 2 * size * record->changes <= STEPS_IN_CELL * record->distance)
      size *= 2;
    chosen->cell_size = size;
  }
  return chosen->at != before.at || chosen->cell_size != before.cell_size;
}

bool whereabouts_are_stale(const whereabouts_t *whereabouts) { return whereabouts->is_stale; }

bool whereabouts_review(whereabouts_t *whereabouts) {
  uint32_t turns = whereabouts->is_stale ? LEAST_TURNS_BETWEEN_REVIEWS : TURNS_BETWEEN_REVIEWS;
  if (whereabouts->turns < whereabouts->reviewed_at + turns) return false;
  whereabouts->is_stale = false;
  whereabouts->reviewed_at = whereabouts->turns;
  bool has_changed = false;
  if (!whereabouts->has_found_canvas) find_canvas(whereabouts);
  for (int axis = 0; axis < AXES; axis++) has_changed |= choose_coordinate(whereabouts, axis);
  size_t kept = 0;
  for (size_t i = 0; i < whereabouts->surrounding_count; i++) {
    byte_record_t *record = &whereabouts->records[whereabouts->surroundings[i]];
    if (!record->is_ruled_out) whereabouts->surroundings[kept++] = whereabouts->surroundings[i];
  }
  has_changed |= kept < whereabouts->surrounding_count;
  whereabouts->surrounding_count = kept;
  return has_changed;
}

static void note_change(whereabouts_t *whereabouts, size_t at, uint8_t value,
                        const int steering[AXES], bool is_still) {
  byte_record_t *record = &whereabouts->records[at];
  int step = (int)(int8_t)(value - whereabouts->ram[at]);
  record->values |= 1ULL << random_mix(value) % 64;
  if (record->changes++ == 0) {
    whereabouts->surroundings[whereabouts->surrounding_count++] = (uint16_t)at;
    record->event = whereabouts->turns;
  }
  record->distance += (unsigned)abs(step);
  bool is_restless = record->changes > FEW_CHANGES + whereabouts->turns / LEAST_TURNS_A_CHANGE ||
                     __builtin_popcountll(record->values) > MOST_VALUES;
  whereabouts->is_stale |= !record->is_ruled_out && (is_still || is_restless);
  record->is_ruled_out |= is_still || is_restless;
  for (int axis = 0; axis < AXES; axis++)
    record->agreement[axis] += step > 0 ? steering[axis] : -steering[axis];
}

static bool knows_coordinate(const whereabouts_t *whereabouts) {
  return whereabouts->coordinates[0].cell_size || whereabouts->coordinates[1].cell_size;
}

/* It may be one byte of a larger number. */
static bool has_moved(const coordinate_t *coordinate, const uint8_t *before, const uint8_t *now) {
  return coordinate->cell_size && memcmp(before + coordinate->at, now + coordinate->at, 2) != 0;
}

void whereabouts_learn(whereabouts_t *whereabouts) {
  whereabouts->turns++;
  enum { STRIDE = sizeof(uint64_t) };
  uint8_t ram[sizeof whereabouts->ram] = {0}, *before = whereabouts->ram;
  jig_read(whereabouts->jig, SPACE_DATA, RAM_START, ram, whereabouts->size);
  int held = jig_buttons(whereabouts->jig);
  int steering[AXES] = {(held >> BUTTON_RIGHT & 1) - (held >> BUTTON_LEFT & 1),
                        (held >> BUTTON_DOWN & 1) - (held >> BUTTON_UP & 1)};
  /* A new game may begin with no direction held, but it moves the player. */
  bool is_still = knows_coordinate(whereabouts) && !steering[0] && !steering[1];
  for (int axis = 0; axis < AXES; axis++)
    is_still &= !has_moved(&whereabouts->coordinates[axis], before, ram);
  for (size_t from = 0; from < whereabouts->size; from += STRIDE) {
    if (memcmp(ram + from, before + from, STRIDE) == 0) continue;
    for (size_t at = from; at < from + STRIDE; at++)
      if (ram[at] != before[at]) note_change(whereabouts, at, ram[at], steering, is_still);
  }
  memcpy(before, ram, sizeof ram);
}

guess_t whereabouts_read(const whereabouts_t *whereabouts) {
  guess_t guess = {0};
  uint32_t event = 0;
  /* A byte that still has its first value counts for nothing, so its joining changes no cell. */
  for (size_t i = 0; i < whereabouts->surrounding_count; i++) {
    size_t at = whereabouts->surroundings[i];
    if (whereabouts->ram[at] == whereabouts->start[at]) continue;
    guess.surroundings += random_mix(at << 8 | whereabouts->ram[at]);
    guess.progress += whereabouts->records[at].event != event;
    event = whereabouts->records[at].event;
  }
  if (!knows_coordinate(whereabouts)) return guess;
  guess.cell = guess.surroundings;
  for (const coordinate_t *axis = whereabouts->coordinates; axis < whereabouts->coordinates + AXES;
       axis++)
    if (axis->cell_size)
      guess.cell = random_mix(guess.cell + 1) + whereabouts->ram[axis->at] / axis->cell_size;
  return guess;
}
