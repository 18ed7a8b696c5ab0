#include "machine/probe/waiting.h"

#include <string.h>

#include "base/array.h"

#define ODD_MULTIPLIER 0x9E3779B97F4A7C15U

/* In cycles of the main program. Arduboy2's loop around nextFrame() takes about 100. */
enum { LONGEST_ITERATION = 2000, LONGEST_GAP = 512, ITERATIONS_TO_RECOGNISE = 3 };

static waiting_time_t time_at(const waiting_t *waiting, uint64_t cycle) {
  return (waiting_time_t){cycle, (waiting->outside_main ? waiting->left_main_at : cycle) -
                                     waiting->cycles_outside_main};
}

static void count_waiting(waiting_t *waiting, uint64_t from_cycle, waiting_time_t to) {
  if (from_cycle < waiting->wait_end.cycle) from_cycle = waiting->wait_end.cycle;
  waiting->waited += to.cycle - from_cycle;
  waiting->wait_end = to;
  waiting->wait_end_bus_uses = waiting->bus_uses;
  waiting->idle_since_wait = true;
  waiting->poll_count = 0; /* So that skipping iterations makes no difference. */
}

static unsigned ram_above(unsigned sp) {
  if (sp < RAM_START) return RAM_START;
  return sp < RAM_END ? sp + 1 : RAM_END;
}

static bool unchanged(const waiting_t *waiting, const waiting_cpu_state_t *now, unsigned from,
                      unsigned to) {
  return memcmp(waiting->data + from, now->data + from, to - from) == 0;
}

static bool variables_unchanged(waiting_t *waiting, const waiting_cpu_state_t *now) {
  if (waiting->ram_written)
    waiting->ram_written = !unchanged(waiting, now, RAM_START, ram_above(now->deepest_sp));
  return !waiting->ram_written;
}

/* Not memcpy, which GCC would expand into a slow string instruction, knowing the size is small. */
static void copy(waiting_t *waiting, const waiting_cpu_state_t *now, unsigned from, unsigned to) {
  memmove(waiting->data + from, now->data + from, to - from);
}

static void copy_variables(waiting_t *waiting, const waiting_cpu_state_t *now) {
  if (waiting->ram_written) copy(waiting, now, RAM_START, ram_above(now->deepest_sp));
  waiting->ram_written = false;
}

static void copy_everything(waiting_t *waiting, const waiting_cpu_state_t *now) {
  copy(waiting, now, 0, RAM_START);
  copy_variables(waiting, now);
  copy(waiting, now, ram_above(now->deepest_sp), RAM_END);
}

static bool last_wait_is_within(const waiting_t *waiting, uint64_t clock, uint64_t gap) {
  return waiting->idle_since_wait && waiting->wait_end_bus_uses == waiting->bus_uses &&
         clock - waiting->wait_end.clock <= gap;
}

/* Forgets the last wait and the suspected loop if they are too old, or a variable has changed. */
static void drop_stale_state(waiting_t *waiting, const waiting_cpu_state_t *now) {
  uint64_t clock = time_at(waiting, now->cycle).clock;
  waiting->idle_since_wait = last_wait_is_within(
      waiting, clock, LONGEST_GAP + ITERATIONS_TO_RECOGNISE * LONGEST_ITERATION);
  if (clock - waiting->loop.last.at.clock > LONGEST_ITERATION) waiting->loop.suspected = false;
  if ((waiting->idle_since_wait || waiting->loop.suspected) && !variables_unchanged(waiting, now))
    waiting->idle_since_wait = waiting->loop.suspected = false;
}

static uint64_t signature_of(const waiting_t *waiting, const waiting_cpu_state_t *now) {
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

static void begin_iteration(waiting_t *waiting, const waiting_cpu_state_t *now,
                            waiting_poll_t poll) {
  waiting->loop.last = poll;
  waiting->loop.flags = now->flags;
  waiting->steady_until = UINT64_MAX;
}

static void suspect_loop(waiting_t *waiting, const waiting_cpu_state_t *now, waiting_poll_t first,
                         waiting_poll_t second) {
  waiting->loop.suspected = false;
  drop_stale_state(waiting, now);
  waiting->loop.suspected = true;
  waiting->loop.confirmed = false;
  waiting->loop.first = first.at;
  waiting->loop.period = second.at.clock - first.at.clock;
  copy_everything(waiting, now);
  begin_iteration(waiting, now, second);
}

/* RAM was not watched in the first iteration, which counts if it was as long as the second. */
static uint64_t start_of_wait(const waiting_t *waiting, waiting_time_t now, uint64_t period) {
  if (last_wait_is_within(waiting, now.clock, LONGEST_GAP + ITERATIONS_TO_RECOGNISE * period))
    return 0;
  bool first_counts = !waiting->loop.confirmed && period == waiting->loop.period;
  return first_counts ? waiting->loop.first.cycle : waiting->loop.last.at.cycle;
}

static uint64_t end_iteration(waiting_t *waiting, const waiting_cpu_state_t *now,
                              waiting_poll_t poll, uint64_t *steady_until) {
  waiting_time_t before = waiting->loop.last.at;
  uint64_t period = poll.at.clock - before.clock;
  bool idle = variables_unchanged(waiting, now);
  bool identical = idle && unchanged(waiting, now, ram_above(now->deepest_sp), RAM_END) &&
                   unchanged(waiting, now, 0, RAM_START);
  idle = identical || (idle && unchanged(waiting, now, ram_above(now->sp), RAM_END));
  if (!idle || period > LONGEST_ITERATION) {
    waiting->loop.suspected = false;
    return 0;
  }

  count_waiting(waiting, start_of_wait(waiting, poll.at, period), poll.at);
  bool exact =
      identical && now->flags == waiting->loop.flags && now->cycle - before.cycle == period;
  *steady_until = waiting->steady_until;
  if (!identical) copy_everything(waiting, now);
  waiting->loop.confirmed = true;
  waiting->loop.period = period;
  begin_iteration(waiting, now, poll);
  return exact ? period : 0;
}

static const waiting_poll_t *find_earlier(const waiting_t *waiting, waiting_poll_t poll) {
  for (uint64_t back = 1; back <= waiting->poll_count && back <= WAITING_RECENT_POLLS; back++) {
    const waiting_poll_t *earlier =
        &waiting->recent_polls[(waiting->poll_count - back) % WAITING_RECENT_POLLS];
    if (poll.at.clock - earlier->at.clock > LONGEST_ITERATION) break;
    if (earlier->signature == poll.signature) return earlier;
  }
  return NULL;
}

uint64_t waiting_poll(waiting_t *waiting, const waiting_cpu_state_t *now, uint64_t *steady_until) {
  if (waiting->outside_main) waiting_resume(waiting, now); /* A handler may leave without RETI. */
  if (waiting->outside_main || now->cycle == waiting->last_poll_cycle) return 0;
  waiting->last_poll_cycle = now->cycle;

  waiting_poll_t poll = {signature_of(waiting, now), time_at(waiting, now->cycle)};
  if (waiting->loop.suspected && poll.signature == waiting->loop.last.signature)
    return end_iteration(waiting, now, poll, steady_until);

  bool mid_iteration = waiting->loop.suspected &&
                       poll.at.clock - waiting->loop.last.at.clock <= waiting->loop.period;
  const waiting_poll_t *earlier = mid_iteration ? NULL : find_earlier(waiting, poll);
  if (earlier) suspect_loop(waiting, now, *earlier, poll);
  waiting->recent_polls[waiting->poll_count++ % WAITING_RECENT_POLLS] = poll;
  return 0;
}

void waiting_skip_iterations(waiting_t *waiting, uint64_t cycles) {
  waiting_time_t end = time_at(waiting, waiting->wait_end.cycle + cycles);
  count_waiting(waiting, 0, end);
  waiting->loop.last.at = end;
  waiting->last_poll_cycle = end.cycle;
}

static void leave_main_program(waiting_t *waiting, const waiting_cpu_state_t *now) {
  waiting->outside_main = true;
  waiting->left_main_at = now->cycle;
  waiting->main_sp = now->sp;
}

void waiting_sleep(waiting_t *waiting, const waiting_cpu_state_t *now) {
  waiting_resume(waiting, now);
  if (waiting->sleeping) return;
  waiting->loop.suspected = false;
  waiting_time_t time = time_at(waiting, now->cycle);
  bool joins_last_wait = !waiting->outside_main &&
                         last_wait_is_within(waiting, time.clock, LONGEST_GAP) &&
                         variables_unchanged(waiting, now);
  count_waiting(waiting, joins_last_wait ? 0 : now->cycle, time);
  waiting->sleeping = true;
  if (!waiting->outside_main) leave_main_program(waiting, now);
}

void waiting_interrupt(waiting_t *waiting, const waiting_cpu_state_t *now) {
  if (waiting->outside_main) return;
  drop_stale_state(waiting, now);
  leave_main_program(waiting, now);
}

void waiting_resume(waiting_t *waiting, const waiting_cpu_state_t *now) {
  if (!waiting->outside_main || now->sp < waiting->main_sp) return;
  waiting->cycles_outside_main += now->cycle - waiting->left_main_at;
  waiting->outside_main = false;
  if (waiting->sleeping) count_waiting(waiting, 0, time_at(waiting, now->cycle));
  waiting->sleeping = false;

  /* A handler's writes do not count as changes by the main program. */
  if (waiting->idle_since_wait || waiting->loop.suspected) copy_variables(waiting, now);
}

void waiting_flush(waiting_t *waiting, uint64_t cycle) {
  count_waiting(waiting, waiting->sleeping ? 0 : cycle, time_at(waiting, cycle));
  waiting->ram_written =
      true; /* The stack's depth is measured afresh, so there are more variables. */
  waiting->idle_since_wait = waiting->loop.suspected = false;
}
