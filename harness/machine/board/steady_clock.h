/* The steady clock: the timers stand still while the program works, and move only while it waits.
 * To the program the CPU seems infinitely fast, so two builds that differ only in speed read the
 * same times, and take each timer's interrupt at the same point of the game.
 *
 *   CPU     ──work──┬─wait─┬─wait─┬────work────┬─wait─
 *   timers  ────────┘ tick └ tick └────────────┘ tick
 *
 * The CPU's own count of cycles goes on as ever, so work can still be measured. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  CLOCK_REAL,
  CLOCK_STEADY,
  /* The same, but slower to give way to a loop. A game that plays differently under the two can
   * still sense its own speed. */
  CLOCK_STEADY_SLUGGISH,
} clock_kind_t;

/* What the steady clock saw of one frame. */
typedef struct {
  uint64_t length; /* In the timers' cycles. */
  uint64_t sound;  /* A hash of each change at the speaker, and of when it came; 0 if none did. */
} steady_frame_t;

/* Holds no pointers: copying the struct is a snapshot. */
typedef struct {
  uint64_t now, frame_began;
  uint64_t last_read_cycle;
  uint32_t reads;             /* Of a timer, since the last wait or frame. */
  uint32_t polls, iterations; /* Since the last tick. The iterations are those of a wait loop. */
  bool has_read_flags, has_waited_on_flags;
  uint32_t timeouts;  /* In this frame, and 1 more if the last had any. */
  bool has_timed_out; /* In this frame. */
  /* Ticks that had to come outside any wait, and the address at which the last one came. */
  uint32_t forced_ticks;
  uint16_t forced_at;
  uint64_t speaker; /* A hash of what it is doing now. */
  steady_frame_t frame, last_frame;
} steady_clock_t;
