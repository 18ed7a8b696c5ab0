#include "game/compare/variables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/compare/changes.h"
#include "game/compare/values.h"
#include "game/measure/last_change.h"

enum { MOST_DESCRIBED = 8 };

/* A scalar, as it was when it first differed. */
typedef struct {
  twin_variable_t scalar;
  uint64_t frame;
  int64_t written_at; /* In cycles from the end of that frame. */
  buffer_t text;
} entry_t;

typedef struct {
  pair_t *pair;
  heartbeat_t heartbeat;
  twin_variable_t *variables;
  size_t variable_count, variable_capacity;
  entry_t entries[DIVERGENCE_MOST_VARIABLES];
  size_t count;
  bool has_memory;
} finder_t;

/* One of unknown type may hold pointers, and so differ for no reason but the layout. */
static bool list_variables(finder_t *finder) {
  jig_t **jigs = finder->pair->jigs;
  const variable_t *new;
  for (size_t i = 0; (new = symbols_variable(jig_symbols(jigs[NEW]), i)); i++) {
    if (new->object.space == SPACE_FLASH) continue;
    const variable_t *old = changes_find_namesake(jig_symbols(jigs[OLD]), new);
    twin_variable_t twin;
    problem_t untyped;
    snprintf(twin.name, sizeof twin.name, "%s", new->name);
    if (old && scope_resolve(jig_scope(jigs[OLD]), old, &twin.objects[OLD], &untyped) &&
        scope_resolve(jig_scope(jigs[NEW]), new, &twin.objects[NEW], &untyped) &&
        !array_add(&finder->variables, &finder->variable_count, &finder->variable_capacity, &twin,
                   sizeof twin))
      return false;
  }
  return true;
}

int64_t divergence_describe_writers(jig_t *const jigs[SIDES], const twin_variable_t *scalar,
                                    heartbeat_t heartbeat, buffer_t *text) {
  int64_t written_at = 0;
  for (side_t side = OLD; side < SIDES; side++) {
    jig_t *jig = jigs[side];
    change_t change;
    text->failed |= !last_change_find(jig, &scalar->objects[side], UINT64_MAX, heartbeat, &change);
    buffer_printf(text, "\n    %s ", side == OLD ? "old" : "new");
    values_format(jig, &scalar->objects[side], text);
    if (change.by != CHANGED_BY_GAME) {
      buffer_printf(text, ", as at power-on");
      continue;
    }
    if (change.frame < jig_frame(jig))
      buffer_printf(text, ", since frame %" PRIu64, change.frame);
    else
      written_at = (int64_t)change.cycle - (int64_t)jig_cycle(jig);
    buffer_printf(text, ", written by ");
    jig_describe_calls(jig, change.pc, &change.callers, text);
  }
  return written_at;
}

/* An array is listed once, by the element that differed first. */
static void note_scalar(void *context, const twin_variable_t *scalar) {
  finder_t *finder = context;
  size_t stem = strcspn(scalar->name, "[") + 1;
  for (size_t i = 0; i < finder->count; i++)
    if (strncmp(finder->entries[i].scalar.name, scalar->name, stem) == 0) return;
  if (finder->count == DIVERGENCE_MOST_VARIABLES) return;
  entry_t *entry = &finder->entries[finder->count++];
  *entry = (entry_t){*scalar, .frame = finder->pair->frame};
  buffer_printf(&entry->text, "\n  %s, in frame %" PRIu64, scalar->name, entry->frame);
  entry->written_at =
      divergence_describe_writers(finder->pair->jigs, scalar, finder->heartbeat, &entry->text);
  finder->has_memory &= !entry->text.failed;
}

/* Where one has failed or fallen behind, they stand at different points of the game. */
static bool on_turn(void *context) {
  finder_t *finder = context;
  pair_t *pair = finder->pair;
  if (pair_parts_by(pair, PART_FAULT) || jig_frame(pair->jigs[OLD]) != jig_frame(pair->jigs[NEW]))
    return true;
  for (size_t i = 0; i < finder->variable_count; i++)
    values_compare(pair->jigs, &finder->variables[i], note_scalar, finder);
  return finder->has_memory;
}

static int by_time(const void *first, const void *second) {
  const entry_t *a = first, *b = second;
  if (a->frame != b->frame) return COMPARE(a->frame, b->frame);
  return a->written_at != b->written_at ? COMPARE(a->written_at, b->written_at)
                                        : strcmp(a->scalar.name, b->scalar.name);
}

bool divergence_find(pair_t *pair, const keys_t *keys, heartbeat_t heartbeat,
                     divergence_t *divergence, buffer_t *text) {
  finder_t finder = {pair, .heartbeat = heartbeat};
  finder.has_memory = list_variables(&finder);
  pair_rewind(pair);
  pair_play(pair, keys, on_turn, &finder);
  qsort(finder.entries, finder.count, sizeof *finder.entries, by_time);

  if (finder.count) buffer_printf(text, "\nvariables that differ, earliest first:");
  for (size_t i = 0; i < finder.count; i++) {
    entry_t *entry = &finder.entries[i];
    divergence->scalars[i] = entry->scalar;
    if (i < MOST_DESCRIBED)
      buffer_printf(text, "%s", buffer_text(&entry->text));
    else
      buffer_printf(text, "%s%s", i == MOST_DESCRIBED ? "\n  later: " : ", ", entry->scalar.name);
    buffer_free(&entry->text);
  }
  divergence->count = finder.count;
  free(finder.variables);
  return finder.has_memory;
}
