/* Idle detection: counts the cycles that a program spends waiting, without needing its symbols.
 *
 * These count as waiting:
 *   - sleep;
 *   - a loop that returns to the same registers and RAM without using a bus;
 *   - the interrupts served during either;
 *   - the few instructions between two such waits, if they too change nothing.
 *
 * The engine reports sleep, interrupts and polls, so other instructions cost nothing. A poll is an
 * instruction where a wait loop may test its condition. The main program is whatever runs
 * outside interrupt handlers.
 *
 * Holds no pointers: copying the struct is a snapshot. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arduboy.h"

/* The machine between two instructions. */
typedef struct {
  const uint8_t *data; /* Registers, I/O and RAM. */
  uint64_t flags;      /* SREG, in any fixed form. */
  uint64_t cycle;
  uint16_t pc, sp;
  uint16_t deepest_sp; /* RAM up to here is not stack. */
} waiting_cpu_state_t;

/* `clock` counts only the cycles of the main program: neither sleep nor interrupts. */
typedef struct {
  uint64_t cycle, clock;
} waiting_time_t;

/* One execution of a poll. */
typedef struct {
  uint64_t signature; /* A hash of the PC, the caller and the registers. */
  waiting_time_t at;
} waiting_poll_t;

enum { WAITING_RECENT_POLLS = 16 };

typedef struct {
  uint64_t waited; /* The result: cycles of waiting so far. */

  /* The machine updates these. A loop that makes `bus_uses` grow is work. `steady_until` is the
   * first cycle at which an I/O access of this iteration could go differently. */
  uint64_t bus_uses, steady_until;

  /* The machine sets this at every store to RAM but a push. While it is clear, the variables in
   * `data` are known to be current, which saves comparing and copying them at each interrupt. */
  bool ram_written;

  uint64_t cycles_outside_main, left_main_at;
  bool outside_main, sleeping; /* Sleeping lasts from SLEEP until the main program runs again. */
  uint16_t main_sp;

  /* The end of the last wait, and whether the main program has changed nothing since. */
  waiting_time_t wait_end;
  uint64_t wait_end_bus_uses;
  bool idle_since_wait;

  /* A poll that repeated with the same registers. The next iteration shows if RAM repeats too. */
  struct {
    bool suspected, confirmed;
    waiting_poll_t last;
    waiting_time_t first;
    uint64_t period, flags;
  } loop;

  uint64_t last_poll_cycle;
  waiting_poll_t
      recent_polls[WAITING_RECENT_POLLS]; /* The latest since the last wait, in a ring. */
  uint64_t poll_count;
  uint8_t data[RAM_END]; /* What `idle_since_wait` and `loop` compare with. */
} waiting_t;

/* Returns the loop's period in cycles if the machine is exactly as it was one iteration ago, or
 * else 0. Such iterations repeat, and may be skipped, until `*steady_until` or an interrupt. */
uint64_t waiting_poll(waiting_t *waiting, const waiting_cpu_state_t *now, uint64_t *steady_until);
void waiting_skip_iterations(waiting_t *waiting, uint64_t cycles);

void waiting_sleep(waiting_t *waiting, const waiting_cpu_state_t *now);
/* Before an interrupt pushes its return address. */
void waiting_interrupt(waiting_t *waiting, const waiting_cpu_state_t *now);
/* After RETI, or on waking with no interrupt to serve. */
void waiting_resume(waiting_t *waiting, const waiting_cpu_state_t *now);

/* Brings `waited` up to date and forgets every loop, as at the end of a frame. */
void waiting_flush(waiting_t *waiting, uint64_t cycle);

/* The next iteration of the loop may go differently from this one, so none may be skipped. */
static inline void waiting_prevent_skip(waiting_t *waiting) { waiting->steady_until = 0; }

/* The program is talking to a peripheral, which is work even if it is done by polling. */
static inline void waiting_use_bus(waiting_t *waiting) {
  waiting->bus_uses += !waiting->outside_main;
  waiting_prevent_skip(waiting);
}

/* What was just read stays the same until this cycle. */
static inline void waiting_steady_until(waiting_t *waiting, uint64_t cycle) {
  if (cycle < waiting->steady_until) waiting->steady_until = cycle;
}
