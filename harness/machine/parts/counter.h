/* The counting and waveform logic that the AVR's four timers share. Knows nothing of their
 * registers or clocks: time is in ticks.
 *
 *           ┌─────────┐──▶ flags
 *  ticks ──▶│ counter │──▶ three compare outputs
 *           └─────────┘
 *
 * Everything happens on the tick that leaves a count, as in the datasheet's timing diagrams. The
 * counter skips from one match or turning point to the next, so the ticks between cost nothing.
 *
 * Holds no pointers: copying the struct is a snapshot. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
  COUNTER_CHANNELS = 3,
  COUNTER_TOP = COUNTER_CHANNELS, /* A fourth compare value, for a TOP that is no channel's. */
};

#define COUNTER_NEVER UINT64_MAX

typedef enum __attribute__((packed)) {
  LOAD_AT_ONCE,
  LOAD_AT_TOP,
  LOAD_AT_BOTTOM,
  LOAD_NEVER,
} counter_load_t;

/* The first four are numbered as the COMnx bits choose them outside the PWM modes. */
typedef enum __attribute__((packed)) {
  OUTPUT_OFF,
  OUTPUT_TOGGLE,
  OUTPUT_CLEAR,
  OUTPUT_SET,
  OUTPUT_PWM, /* High while the count is below the compare value. */
  OUTPUT_PWM_INVERTED,
} counter_output_t;

typedef struct {
  uint16_t max;
  uint8_t top_from; /* Which compare value is TOP. */
  /* The bits to set in `flags` on leaving TOP, on overflow, and on each channel's match. */
  uint8_t top_flags, overflow_flag, match_flags[COUNTER_CHANNELS];
  bool dual_slope;
  bool turns_above_top; /* Otherwise a count past TOP runs on to MAX. */
  counter_load_t load;  /* When `buffered` is copied to `compare`. */
  counter_output_t output[COUNTER_CHANNELS];
} counter_mode_t;

typedef struct {
  counter_mode_t mode;
  uint16_t count;
  uint16_t compare[COUNTER_CHANNELS + 1], buffered[COUNTER_CHANNELS + 1];
  uint16_t known_plain_ticks; /* At least this many ticks change nothing but the count. */
  bool falling;
  bool matches_blocked; /* For one tick after the count is written. */
  uint8_t flags;
  bool level[COUNTER_CHANNELS];
} counter_t;

void counter_set_mode(counter_t *counter, const counter_mode_t *mode);
void counter_set_count(counter_t *counter, uint16_t count);
void counter_set_compare(counter_t *counter, unsigned which, uint16_t value);

/* Acts on an output as a match would, and sets no flag. */
void counter_force_match(counter_t *counter, unsigned channel);

/* Use counter_advance, which serves the commonest case without a call. */
void counter_advance_far(counter_t *counter, uint64_t ticks);

static inline void counter_advance(counter_t *counter, uint64_t ticks) {
  if (ticks > counter->known_plain_ticks) {
    counter_advance_far(counter, ticks);
    return;
  }
  counter->known_plain_ticks -= (uint16_t)ticks;
  counter->count = (uint16_t)(counter->falling ? counter->count - ticks : counter->count + ticks);
}

/* Ticks until one of `flags` is next raised, or COUNTER_NEVER. */
uint64_t counter_ticks_until(const counter_t *counter, uint8_t flags);

/* Ticks in one cycle of an output's wave, or 0 if the output is steady. */
uint32_t counter_wave_ticks(const counter_t *counter, unsigned channel);

/* How much of the time an output is high, from 0 to 1. */
double counter_duty(const counter_t *counter, unsigned channel);
