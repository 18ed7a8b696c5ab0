#include "machine/probe/waiting.h"

#include <string.h>

#include "base/array.h"

#define ODD_MULTIPLIER 0x9E3779B97F4A7C15U

/* In cycles of the main program. A turn of Arduboy2's loop around nextFrame() takes about 100. */
enum { LONGEST_LAP = 2000, LONGEST_GAP = 512, LAPS_TO_RECOGNISE = 3 };

static waiting_time_t time_at(const waiting_t *waiting, uint64_t cycle) {
  return (waiting_time_t){cycle, (waiting->is_away ? waiting->away_since : cycle) - waiting->away};
}

static void count_waiting(waiting_t *waiting, uint64_t from_cycle, waiting_time_t to) {
  if (from_cycle < waiting->counted.cycle) from_cycle = waiting->counted.cycle;
  waiting->waited += to.cycle - from_cycle;
  waiting->counted = to;
  waiting->counted_bus_uses = waiting->bus_uses;
  waiting->calm = true;
  waiting->sighting_count = 0; /* So that it makes no difference whether laps are skipped. */
}

static unsigned ram_above(unsigned sp) {
  if (sp < RAM_START) return RAM_START;
  return sp < RAM_END ? sp + 1 : RAM_END;
}

static bool unchanged(const waiting_t *waiting, const waiting_moment_t *now, unsigned from,
                      unsigned to) {
  return memcmp(waiting->data + from, now->data + from, to - from) == 0;
}

static bool variables_unchanged(const waiting_t *waiting, const waiting_moment_t *now) {
  return unchanged(waiting, now, RAM_START, ram_above(now->deepest_sp));
}

static bool last_wait_is_within(const waiting_t *waiting, uint64_t clock, uint64_t gap) {
  return waiting->calm && waiting->counted_bus_uses == waiting->bus_uses &&
         clock - waiting->counted.clock <= gap;
}

/* Drops what has grown too old, or what the main program has disproved. */
static void review(waiting_t *waiting, const waiting_moment_t *now) {
  uint64_t clock = time_at(waiting, now->cycle).clock;
  waiting->calm =
      last_wait_is_within(waiting, clock, LONGEST_GAP + LAPS_TO_RECOGNISE * LONGEST_LAP);
  if (clock - waiting->loop.last.at.clock > LONGEST_LAP) waiting->loop.suspected = false;
  if ((waiting->calm || waiting->loop.suspected) && !variables_unchanged(waiting, now))
    waiting->calm = waiting->loop.suspected = false;
}

static uint64_t signature_of(const waiting_t *waiting, const waiting_moment_t *now) {
  uint64_t registers[4];
  memcpy(registers, now->data, sizeof registers);
  /* The top of the stack is often a return address, which tells two callers apart. */
  uint64_t caller = now->sp < RAM_END - 2 ? now->data[now->sp + 1] ^ now->data[now->sp + 2] : 0;
  uint64_t place = now->pc | (uint64_t)now->sp << 16 | caller << 32 | waiting->bus_uses << 40;
  uint64_t parts[] = {registers[0], registers[1], registers[2], registers[3], now->flags};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    place = (place ^ place >> 32 ^ parts[i]) * ODD_MULTIPLIER;
  return place ^ place >> 32;
}

static void begin_lap(waiting_t *waiting, const waiting_moment_t *now,
                      waiting_sighting_t sighting) {
  waiting->loop.last = sighting;
  waiting->loop.flags = now->flags;
  waiting->steady_until = UINT64_MAX;
}

static void suspect_loop(waiting_t *waiting, const waiting_moment_t *now, waiting_sighting_t first,
                         waiting_sighting_t second) {
  waiting->loop.suspected = false;
  review(waiting, now);
  waiting->loop.suspected = true;
  waiting->loop.confirmed = false;
  waiting->loop.first = first.at;
  waiting->loop.lap = second.at.clock - first.at.clock;
  memcpy(waiting->data, now->data, RAM_END);
  begin_lap(waiting, now, second);
}

/* RAM was not watched in the first lap, which counts if it was as long as the second. */
static uint64_t start_of_wait(const waiting_t *waiting, waiting_time_t now, uint64_t lap) {
  if (last_wait_is_within(waiting, now.clock, LONGEST_GAP + LAPS_TO_RECOGNISE * lap)) return 0;
  bool first_lap_counts = !waiting->loop.confirmed && lap == waiting->loop.lap;
  return first_lap_counts ? waiting->loop.first.cycle : waiting->loop.last.at.cycle;
}

static uint64_t end_lap(waiting_t *waiting, const waiting_moment_t *now,
                        waiting_sighting_t sighting, uint64_t *steady_until) {
  waiting_time_t before = waiting->loop.last.at;
  uint64_t lap = sighting.at.clock - before.clock;
  bool identical = unchanged(waiting, now, 0, RAM_END);
  bool idle = identical || (variables_unchanged(waiting, now) &&
                            unchanged(waiting, now, ram_above(now->sp), RAM_END));
  if (!idle || lap > LONGEST_LAP) {
    waiting->loop.suspected = false;
    return 0;
  }

  count_waiting(waiting, start_of_wait(waiting, sighting.at, lap), sighting.at);
  bool exact = identical && now->flags == waiting->loop.flags && now->cycle - before.cycle == lap;
  *steady_until = waiting->steady_until;
  if (!identical) memcpy(waiting->data, now->data, RAM_END);
  waiting->loop.confirmed = true;
  waiting->loop.lap = lap;
  begin_lap(waiting, now, sighting);
  return exact ? lap : 0;
}

static const waiting_sighting_t *find_earlier(const waiting_t *waiting,
                                              waiting_sighting_t sighting) {
  for (uint64_t back = 1; back <= waiting->sighting_count && back <= WAITING_SIGHTINGS; back++) {
    const waiting_sighting_t *earlier =
        &waiting->sightings[(waiting->sighting_count - back) % WAITING_SIGHTINGS];
    if (sighting.at.clock - earlier->at.clock > LONGEST_LAP) break;
    if (earlier->signature == sighting.signature) return earlier;
  }
  return NULL;
}

uint64_t waiting_poll(waiting_t *waiting, const waiting_moment_t *now, uint64_t *steady_until) {
  if (waiting->is_away) waiting_resume(waiting, now); /* A handler may leave without RETI. */
  if (waiting->is_away || now->cycle == waiting->last_poll_cycle) return 0;
  waiting->last_poll_cycle = now->cycle;

  waiting_sighting_t sighting = {signature_of(waiting, now), time_at(waiting, now->cycle)};
  if (waiting->loop.suspected && sighting.signature == waiting->loop.last.signature)
    return end_lap(waiting, now, sighting, steady_until);

  bool lap_under_way = waiting->loop.suspected &&
                       sighting.at.clock - waiting->loop.last.at.clock <= waiting->loop.lap;
  const waiting_sighting_t *earlier = lap_under_way ? NULL : find_earlier(waiting, sighting);
  if (earlier) suspect_loop(waiting, now, *earlier, sighting);
  waiting->sightings[waiting->sighting_count++ % WAITING_SIGHTINGS] = sighting;
  return 0;
}

void waiting_skip_laps(waiting_t *waiting, uint64_t cycles) {
  waiting_time_t end = time_at(waiting, waiting->counted.cycle + cycles);
  count_waiting(waiting, 0, end);
  waiting->loop.last.at = end;
  waiting->last_poll_cycle = end.cycle;
}

static void leave_main_program(waiting_t *waiting, const waiting_moment_t *now) {
  waiting->is_away = true;
  waiting->away_since = now->cycle;
  waiting->main_sp = now->sp;
}

void waiting_sleep(waiting_t *waiting, const waiting_moment_t *now) {
  waiting_resume(waiting, now);
  if (waiting->dozing) return;
  waiting->loop.suspected = false;
  waiting_time_t time = time_at(waiting, now->cycle);
  bool joins_last_wait = !waiting->is_away &&
                         last_wait_is_within(waiting, time.clock, LONGEST_GAP) &&
                         variables_unchanged(waiting, now);
  count_waiting(waiting, joins_last_wait ? 0 : now->cycle, time);
  waiting->dozing = true;
  if (!waiting->is_away) leave_main_program(waiting, now);
}

void waiting_interrupt(waiting_t *waiting, const waiting_moment_t *now) {
  if (waiting->is_away) return;
  review(waiting, now);
  leave_main_program(waiting, now);
}

void waiting_resume(waiting_t *waiting, const waiting_moment_t *now) {
  if (!waiting->is_away || now->sp < waiting->main_sp) return;
  waiting->away += now->cycle - waiting->away_since;
  waiting->is_away = false;
  if (waiting->dozing) count_waiting(waiting, 0, time_at(waiting, now->cycle));
  waiting->dozing = false;

  /* What a handler changed is not held against the main program. */
  if (waiting->calm || waiting->loop.suspected)
    memcpy(waiting->data + RAM_START, now->data + RAM_START,
           ram_above(now->deepest_sp) - RAM_START);
}

void waiting_settle(waiting_t *waiting, uint64_t cycle) {
  count_waiting(waiting, waiting->dozing ? 0 : cycle, time_at(waiting, cycle));
  waiting->calm = waiting->loop.suspected = false;
}
