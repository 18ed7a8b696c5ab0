#include "game/measure/last_change.h"

#include <inttypes.h>
#include <string.h>

#include "game/jig/timeline.h"
#include "program/layout/extent.h"

/* The bytes of one value are stored back to back, or by one line with an interrupt or a write to
 * the EEPROM between them. */
enum { MOST_CYCLES_OF_STORE = 16, MOST_CYCLES_OF_LINE = 4 * CYCLES_PER_MS };
enum { FIRST_WINDOW = 4, WINDOW_GROWTH = 8 };

typedef struct {
  jig_t *jig;
  const object_t *place;
  uint64_t first, last;   /* The frames to look at. */
  bool is_exact;          /* Otherwise only the frame of the change is found. */
  uint8_t known[RAM_END]; /* What the place holds, from its first byte. */
  change_t change;
  unsigned stored; /* The bytes of `change.part` that it has stored to, as bits. */
  uint64_t stored_at;
} search_t;

static object_t scalar_at(object_t object, uint32_t address) {
  while (type_has_parts(object.type)) {
    uint32_t index = 0, count = object.type->count;
    if (object.type->kind == TYPE_ARRAY && object.type->target->size)
      index = (address - object.address) / object.type->target->size;
    object_t part = {0};
    for (; index < count && !(part.type && object_holds(&part, address)); index++)
      part = object_part_at(&object, index);
    if (!part.type || !object_holds(&part, address)) break;
    object = part;
  }
  if (type_is_scalar(object.type)) return object;
  problem_t none;
  return (object_t){object.space, address, .type = type_builtin("u8", &none)};
}

/* A bit-field shares its bytes with its neighbours. */
static bool is_changed(const search_t *search, const object_t *part, const uint8_t *a,
                       const uint8_t *b) {
  if (search->place->bit_size) return object_get_integer(part, a) != object_get_integer(part, b);
  return memcmp(a, b, object_size(part)) != 0;
}

static bool continues_store(const search_t *search, const change_t *next, unsigned byte) {
  const change_t *last = &search->change;
  if (last->by != next->by || last->part.address != next->part.address ||
      search->stored >> byte & 1)
    return false;
  const symbols_t *symbols = jig_symbols(search->jig);
  uint64_t gap = next->cycle - search->stored_at;
  return gap <= MOST_CYCLES_OF_STORE ||
         (gap <= MOST_CYCLES_OF_LINE && source_lines_equal(symbols_line_at(symbols, last->pc),
                                                           symbols_line_at(symbols, next->pc)));
}

static void note_byte(search_t *search, change_t next, uint32_t address, uint8_t value) {
  const object_t *place = search->place;
  next.part = scalar_at(*place, address);
  unsigned byte = address - next.part.address, size = object_size(&next.part);
  uint8_t *held = &search->known[next.part.address - place->address];
  memcpy(next.before, held, size);
  held[byte] = value;
  memcpy(next.after, held, size);

  if (continues_store(search, &next, byte)) {
    memcpy(search->change.after, held, size);
    search->stored |= 1U << byte;
  } else if (is_changed(search, &next.part, next.before, next.after)) {
    next.frame = jig_frame(search->jig) + 1;
    if (next.by == CHANGED_BY_GAME) next.callers = jig_callers(search->jig);
    search->change = next;
    search->stored = 1U << byte;
  } else {
    return;
  }
  search->stored_at = next.cycle;
}

static void on_write(void *context, const probe_write_t *write) {
  search_t *search = context;
  if (write->space == search->place->space && object_holds(search->place, write->address))
    note_byte(search, (change_t){CHANGED_BY_GAME, .cycle = write->cycle, .pc = write->pc},
              write->address, write->value);
}

/* Puts any difference from what is known down to `by`. */
static void compare(search_t *search, changer_t by) {
  const object_t *place = search->place;
  uint8_t now[RAM_END];
  jig_read(search->jig, place->space, place->address, now, object_size(place));
  for (uint32_t i = 0; i < object_size(place); i++)
    if (now[i] != search->known[i])
      note_byte(search, (change_t){by, .cycle = jig_cycle(search->jig)}, place->address + i,
                now[i]);
}

static void begin_window(search_t *search) {
  const object_t *place = search->place;
  jig_read(search->jig, place->space, place->address, search->known, object_size(place));
  if (!search->is_exact) return;
  jig_probes(search->jig)->on_write = on_write;
  jig_probes(search->jig)->write_context = search;
}

static void on_poke(void *context, bool is_reset) {
  search_t *search = context;
  if (jig_frame(search->jig) + 1 >= search->first)
    compare(search, is_reset ? CHANGED_BY_RESET : CHANGED_BY_POKE);
}

static bool on_frame(void *context, const probe_frame_t *frame) {
  search_t *search = context;
  if (frame->number + 1 == search->first) begin_window(search);
  if (frame->number >= search->first && !search->is_exact) {
    uint64_t stored_at = search->stored_at;
    compare(search, CHANGED_BY_GAME);
    if (search->stored_at != stored_at) search->change.frame = frame->number;
  }
  return frame->number < search->last;
}

/* The observer begins a window, but for the one that starts at power-on. */
static bool look_at(search_t *search, uint64_t first, uint64_t last, bool is_exact,
                    heartbeat_t heartbeat) {
  search->first = first;
  search->last = last;
  search->is_exact = is_exact;
  search->change = (change_t){.by = CHANGED_NEVER};
  search->stored_at = UINT64_MAX / 2;
  probes_t probes = {.on_write = on_write, .write_context = search};
  if (first == 1) jig_read_at_power_on(search->jig, search->place, search->known);
  return jig_replay(
      search->jig,
      &(jig_replay_t){.observer = &(jig_observer_t){on_frame, search, NULL},
                      .probes = first == 1 && is_exact ? &probes : NULL,
                      .heartbeat = heartbeat,
                      .may_skip = {first > 2 ? first - 2 : 0, first > 2 ? UINT64_MAX : 0},
                      .on_poke = on_poke});
}

bool last_change_find(jig_t *jig, const object_t *place, uint64_t reach, heartbeat_t heartbeat,
                      change_t *change) {
  search_t search = {.jig = jig, .place = place};
  uint64_t present = jig_frame(jig) + 1, last = present;
  bool is_fine = jig_symbols(jig);
  for (uint64_t back = FIRST_WINDOW; is_fine && !search.change.by && last > 0;
       back *= WINDOW_GROWTH) {
    if (back > reach) back = reach;
    uint64_t first = present > back ? present - back : 1;
    if (first > last) break;
    is_fine = look_at(&search, first, last, back <= LAST_CHANGE_EXACT_FRAMES, heartbeat);
    last = first - 1;
  }
  if (is_fine && search.change.by && !search.is_exact)
    is_fine = look_at(&search, search.change.frame, search.change.frame, true, heartbeat);
  *change = search.change;
  return is_fine;
}

const char *last_change_other_changer(const change_t *change) {
  return change->by == CHANGED_BY_RESET ? "a reset" : "the scenario";
}

void last_change_describe(jig_t *jig, const object_t *place, const char *name,
                          const change_t *change, buffer_t *text) {
  extent_t whole = {
      EXTENT_GLOBAL, place->space, (uint16_t)place->address, (uint16_t)object_size(place),
      name,          place->type};
  extent_format_path(&whole, change->part.address, NULL, text);
  bool is_by_game = change->by == CHANGED_BY_GAME;
  buffer_printf(text, " was last changed %s frame %" PRIu64 ", from ", is_by_game ? "in" : "after",
                change->frame - !is_by_game);
  object_format(&change->part, change->before, text);
  buffer_printf(text, " to ");
  object_format(&change->part, change->after, text);
  buffer_printf(text, ", by ");
  if (is_by_game)
    jig_describe_calls(jig, change->pc, &change->callers, text);
  else
    buffer_printf(text, "%s", last_change_other_changer(change));
}
