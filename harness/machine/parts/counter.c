#include "machine/parts/counter.h"

#include <string.h>

/* After this many returns to BOTTOM, the buffers are loaded and every flag that can be raised
 * has been. From then on the state repeats every two periods, as a toggled output needs both. */
enum { SETTLING_PERIODS = 3 };

static uint16_t top_of(const counter_t *counter) {
  return counter->compare[counter->mode.top_from];
}

static void load_buffers(counter_t *counter) {
  memcpy(counter->compare, counter->buffered, sizeof counter->compare);
}

void counter_set_mode(counter_t *counter, const counter_mode_t *mode) {
  counter->mode = *mode;
  counter->known_plain_ticks = 0;
  if (!mode->dual_slope) counter->falling = false;
  if (mode->load == LOAD_AT_ONCE) load_buffers(counter);
}

void counter_set_count(counter_t *counter, uint16_t count) {
  counter->count = count & counter->mode.max;
  counter->matches_blocked = true;
  counter->known_plain_ticks = 0;
}

void counter_set_compare(counter_t *counter, unsigned which, uint16_t value) {
  counter->buffered[which] = value;
  if (counter->mode.load != LOAD_AT_ONCE) return;
  counter->compare[which] = value;
  counter->known_plain_ticks = 0;
}

static bool is_pwm(counter_output_t output) { return output >= OUTPUT_PWM; }

static void drive_pwm(counter_t *counter, unsigned channel, bool high) {
  counter_output_t output = counter->mode.output[channel];
  if (is_pwm(output)) counter->level[channel] = high != (output == OUTPUT_PWM_INVERTED);
}

void counter_force_match(counter_t *counter, unsigned channel) {
  counter_output_t output = counter->mode.output[channel];
  if (output == OUTPUT_TOGGLE) counter->level[channel] = !counter->level[channel];
  if (output == OUTPUT_CLEAR || output == OUTPUT_SET)
    counter->level[channel] = output == OUTPUT_SET;
}

static inline void match_channels(counter_t *counter) {
  for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++) {
    if (counter->count != counter->compare[channel]) continue;
    counter->flags |= counter->mode.match_flags[channel];
    counter_force_match(counter, channel);
    drive_pwm(counter, channel, counter->falling);
  }
}

static void turn_at_top(counter_t *counter) {
  counter->flags |= counter->mode.top_flags;
  if (counter->mode.load == LOAD_AT_TOP) load_buffers(counter);
}

static inline bool is_at_top(const counter_t *counter) {
  if (counter->mode.turns_above_top) return counter->count >= top_of(counter);
  /* A TOP short of MAX is found by a compare unit, so a write to the count hides it too. */
  bool hidden = counter->matches_blocked && counter->mode.top_from != COUNTER_TOP;
  return counter->count == top_of(counter) && !hidden;
}

static inline void tick_single_slope(counter_t *counter) {
  bool at_top = is_at_top(counter), at_max = counter->count == counter->mode.max;
  if (!counter->matches_blocked) match_channels(counter);
  if (at_top) turn_at_top(counter);
  if (at_max) counter->flags |= counter->mode.overflow_flag;
  counter->count = at_top || at_max ? 0 : counter->count + 1;
  if (counter->count > 0) return;
  for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++)
    drive_pwm(counter, channel, true);
}

static void tick_dual_slope(counter_t *counter) {
  bool at_top = !counter->falling && is_at_top(counter);
  bool at_bottom = counter->count == 0 && (counter->falling || at_top);
  if (at_top || at_bottom) counter->falling = !at_bottom;
  if (!counter->matches_blocked) match_channels(counter);

  if (at_top) {
    turn_at_top(counter);
    /* Keeps the pulse symmetric about BOTTOM when a match was missed or moved. */
    for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++)
      drive_pwm(counter, channel, counter->compare[channel] >= counter->count);
  }
  if (at_bottom) {
    counter->flags |= counter->mode.overflow_flag;
    if (counter->mode.load == LOAD_AT_BOTTOM) load_buffers(counter);
    if (top_of(counter) == 0) return;
  }
  counter->count = (uint16_t)((counter->count + (counter->falling ? -1 : 1)) & counter->mode.max);
}

static void tick(counter_t *counter) {
  if (counter->mode.dual_slope)
    tick_dual_slope(counter);
  else
    tick_single_slope(counter);
  counter->matches_blocked = false;
}

/* How many of the next ticks change nothing but the count. */
static inline unsigned plain_ticks(const counter_t *counter) {
  unsigned count = counter->count;
  if (counter->matches_blocked) return 0;
  if (!counter->falling && counter->mode.turns_above_top && count >= top_of(counter)) return 0;

  unsigned nearest = counter->falling ? count : counter->mode.max - count;
  for (unsigned i = 0; i <= COUNTER_TOP; i++) {
    /* A value that lies behind the count wraps around to a huge distance. */
    unsigned distance =
        counter->falling ? count - counter->compare[i] : counter->compare[i] - count;
    if (distance < nearest) nearest = distance;
  }
  return nearest;
}

static void count_by(counter_t *counter, unsigned ticks) {
  counter->count = (uint16_t)(counter->falling ? counter->count - ticks : counter->count + ticks);
}

static uint32_t period_ticks(const counter_t *counter, uint32_t top) {
  if (!counter->mode.dual_slope) return top + 1;
  return top ? 2 * top : 1;
}

/* ---- A counter that rises to the same TOP again and again, worked out without ticking ---- */

static inline bool is_regular(const counter_t *counter) {
  return !counter->mode.dual_slope && !counter->matches_blocked &&
         counter->count <= top_of(counter) && top_of(counter) <= counter->mode.max &&
         memcmp(counter->compare, counter->buffered, sizeof counter->compare) == 0;
}

/* Ticks until it has left this count, which is at most TOP. */
static inline unsigned ticks_past(const counter_t *counter, unsigned count) {
  return count + 1 - counter->count + (count < counter->count ? top_of(counter) + 1U : 0);
}

static uint8_t flags_at_top(const counter_t *counter) {
  const counter_mode_t *mode = &counter->mode;
  return mode->top_flags | (top_of(counter) == mode->max ? mode->overflow_flag : 0);
}

static uint64_t regular_ticks_until(const counter_t *counter, uint8_t flags) {
  unsigned top = top_of(counter);
  uint64_t ticks = flags & flags_at_top(counter) ? ticks_past(counter, top) : COUNTER_NEVER;
  for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++) {
    if (!(flags & counter->mode.match_flags[channel]) || counter->compare[channel] > top) continue;
    unsigned to_match = ticks_past(counter, counter->compare[channel]);
    if (to_match < ticks) ticks = to_match;
  }
  return ticks;
}

static void advance_regular(counter_t *counter, uint64_t ticks) {
  unsigned top = top_of(counter),
           flags = ticks >= ticks_past(counter, top) ? flags_at_top(counter) : 0;
  for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++) {
    unsigned compare = counter->compare[channel];
    if (compare <= top && ticks >= ticks_past(counter, compare))
      flags |= counter->mode.match_flags[channel];
  }
  counter->flags |= (uint8_t)flags;
  uint64_t count = counter->count + ticks;
  if (count > top) count -= top + 1;
  counter->count = (uint16_t)(count > top ? count % (top + 1) : count);

  unsigned plain = top - counter->count;
  for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++) {
    unsigned distance = counter->compare[channel] - (unsigned)counter->count;
    if (distance < plain) plain = distance;
  }
  counter->known_plain_ticks = (uint16_t)plain;
}

static bool drives_outputs(const counter_t *counter) {
  const counter_output_t *output = counter->mode.output;
  return output[0] != OUTPUT_OFF || output[1] != OUTPUT_OFF || output[2] != OUTPUT_OFF;
}

/* ---- Any counter ---- */

void counter_advance_far(counter_t *counter, uint64_t ticks) {
  if (!drives_outputs(counter) && is_regular(counter)) {
    advance_regular(counter, ticks);
    return;
  }
  counter->known_plain_ticks = 0;
  for (unsigned periods = 0; ticks > 0;) {
    unsigned plain = plain_ticks(counter);
    if (plain >= ticks) {
      counter->known_plain_ticks = (uint16_t)(plain - ticks);
      count_by(counter, (unsigned)ticks);
      return;
    }
    count_by(counter, plain);
    bool leaves_bottom = counter->count == 0;
    tick(counter);
    ticks -= plain + 1;
    bool period_ended = counter->mode.dual_slope ? leaves_bottom : counter->count == 0;
    if (period_ended && ++periods == SETTLING_PERIODS)
      ticks %= 2 * period_ticks(counter, top_of(counter));
  }
}

uint64_t counter_ticks_until(const counter_t *counter, uint8_t flags) {
  enum { MOST_STOPS_IN_A_PERIOD = 2 * (COUNTER_TOP + 2) };
  if (is_regular(counter)) return regular_ticks_until(counter, flags);
  counter_t future = *counter;
  future.flags = 0;
  uint64_t ticks = 0;
  for (int stops = 0; stops < SETTLING_PERIODS * MOST_STOPS_IN_A_PERIOD; stops++) {
    unsigned plain = plain_ticks(&future);
    count_by(&future, plain);
    tick(&future);
    ticks += plain + 1;
    if (future.flags & flags) return ticks;
  }
  return COUNTER_NEVER;
}

uint32_t counter_wave_ticks(const counter_t *counter, unsigned channel) {
  counter_output_t output = counter->mode.output[channel];
  uint16_t top = counter->buffered[counter->mode.top_from], compare = counter->buffered[channel];
  if (output == OUTPUT_TOGGLE) return compare <= top ? 2 * period_ticks(counter, top) : 0;
  bool pulses = is_pwm(output) && compare < top && (compare > 0 || !counter->mode.dual_slope);
  return pulses ? period_ticks(counter, top) : 0;
}

double counter_duty(const counter_t *counter, unsigned channel) {
  counter_output_t output = counter->mode.output[channel];
  if (!is_pwm(output)) return counter_wave_ticks(counter, channel) ? 0.5 : counter->level[channel];
  uint16_t top = counter->buffered[counter->mode.top_from], compare = counter->buffered[channel];
  double duty = compare < top ? (double)compare / top : 1;
  return output == OUTPUT_PWM ? duty : 1 - duty;
}
