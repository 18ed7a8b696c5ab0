/* The registers of timer 4, the 10-bit timer that the PLL can clock. Dead time, fault protection
 * and the PWM6 outputs are not modelled. */
#include "machine/board/peripherals.h"

enum {
  PWM_A = 0x02, /* TCCR4A */
  PWM_B = 0x01,
  FORCE_A = 0x08,
  FORCE_B = 0x04,
  INVERT_PWM = 0x80, /* TCCR4B */
  RESET_PRESCALER = 0x40,
  CLOCK_SELECT = 0x0F,
  SHADOWED_MODES = 0xF0, /* TCCR4C repeats these bits of TCCR4A. */
  FORCE_D = 0x02,
  PWM_D = 0x01,
  DUAL_SLOPE = 0x01, /* TCCR4D */
  LOCK = 0x80,       /* TCCR4E */
  ENHANCED = 0x40,
};

enum { MATCH_D = 0x80, MATCH_A = 0x40, MATCH_B = 0x20, OVERFLOW = 0x04 }; /* TIFR4 */

enum {
  MAX = 0x3FF,
  LEAST_TOP = 3,
  /* The timer has its own clock domain, and a write takes this long to cross and show. */
  WRITE_CYCLES = 4,
};

/* OCR4A, OCR4B, OCR4C and OCR4D, as the counter numbers them. */
static const uint8_t compare_index[] = {0, 1, COUNTER_TOP, 2};

static counter_output_t output_of(const uint8_t *io, unsigned compare_mode, bool is_pwm) {
  if (!is_pwm || compare_mode == 0) return (counter_output_t)compare_mode;
  bool inverted = (compare_mode == 3) != (bool)(io[TCCR4B] & INVERT_PWM);
  return inverted ? OUTPUT_PWM_INVERTED : OUTPUT_PWM;
}

bool timer4_drives_inverse_pin(const board_t *board) {
  return board->io[TCCR4A] & PWM_A && board->io[TCCR4A] >> 6 == 1;
}

static void apply_compare(board_t *board, unsigned index) {
  chip_t *chip = &board->state.chip;
  uint16_t value = chip->timer4.compare[index];
  if (index != COUNTER_TOP && board->io[TCCR4E] & ENHANCED) value /= 2;
  value &= MAX;
  if (index == COUNTER_TOP && value < LEAST_TOP) value = LEAST_TOP;
  counter_set_compare(&chip->timers[TIMER4].counter, index, value);
}

static void apply_mode(board_t *board) {
  const uint8_t *io = board->io;
  bool any_pwm = io[TCCR4A] & (PWM_A | PWM_B) || io[TCCR4C] & PWM_D;
  bool dual_slope = any_pwm && io[TCCR4D] & DUAL_SLOPE;
  counter_load_t pwm_load = dual_slope ? LOAD_AT_BOTTOM : LOAD_AT_TOP;
  counter_mode_t mode = {
      .max = MAX,
      .top_from = COUNTER_TOP,
      .top_flags = dual_slope ? 0 : OVERFLOW,
      .overflow_flag = OVERFLOW,
      .match_flags = {MATCH_A, MATCH_B, MATCH_D},
      .dual_slope = dual_slope,
      .turns_above_top = true,
      .load = any_pwm ? pwm_load : LOAD_AT_ONCE,
      .output = {output_of(io, io[TCCR4A] >> 6, io[TCCR4A] & PWM_A),
                 output_of(io, io[TCCR4A] >> 4 & 3, io[TCCR4A] & PWM_B),
                 output_of(io, io[TCCR4C] >> 2 & 3, io[TCCR4C] & PWM_D)},
  };
  if (io[TCCR4E] & LOCK) mode.load = LOAD_NEVER;
  counter_set_mode(&board->state.chip.timers[TIMER4].counter, &mode);
  for (unsigned index = 0; index <= COUNTER_TOP; index++) apply_compare(board, index);
}

/* The prescaler starts from zero along with the timer. */
static void apply_clock(board_t *board, bool reset_prescaler) {
  timer_clock_t *clock = &board->state.chip.timers[TIMER4].clock;
  unsigned select = board->io[TCCR4B] & CLOCK_SELECT;
  uint8_t rate = select && !board->state.chip.io_clock_stopped ? power_timer4_rate(board) : 0;
  if (reset_prescaler || rate != clock->rate)
    clock->origin = timer_time(board, board_write_time(board));
  clock->rate = rate;
  clock->shift = (uint8_t)(select ? select - 1 : 0);
}

/* Advances the timer to when a write takes effect, and keeps the counts that reads see earlier. */
static counter_t *begin_write(board_t *board) {
  uint64_t lands = board_now(board) + WRITE_CYCLES;
  uint16_t *in_transit = board->state.chip.timer4.count_in_transit;
  in_transit[1] = timer_sync(board, TIMER4, lands - 2)->counter.count;
  in_transit[0] = timer_sync(board, TIMER4, lands - 1)->counter.count;
  return &timer_sync(board, TIMER4, lands)->counter;
}

void timer4_reclock(board_t *board) {
  begin_write(board);
  apply_clock(board, false);
  timer_changed(board, TIMER4);
}

static void write_control(board_t *board, unsigned address, uint8_t value) {
  static const uint8_t strobes[] = {FORCE_A | FORCE_B, RESET_PRESCALER, FORCE_D, 0, 0};
  counter_t *counter = begin_write(board);
  speaker_note_timer_pitch(board);
  uint8_t *io = board->io, strobed = value & strobes[address - TCCR4A];
  io[address] = value ^ strobed;
  if (address == TCCR4A || address == TCCR4C) {
    uint8_t *shadow = &io[TCCR4A + TCCR4C - address];
    *shadow = (uint8_t)((*shadow & ~SHADOWED_MODES) | (value & SHADOWED_MODES));
  }
  apply_mode(board);
  apply_clock(board, strobed & RESET_PRESCALER);

  if (strobed & FORCE_A) counter_force_match(counter, 0);
  if (strobed & FORCE_B) counter_force_match(counter, 1);
  if (strobed & FORCE_D) counter_force_match(counter, 2);
  timer_changed(board, TIMER4);
  pins_update(board, PORT_B);
  pins_update(board, PORT_C);
}

static void write_value(board_t *board, unsigned address, uint8_t value) {
  counter_t *counter = begin_write(board);
  uint16_t word = (uint16_t)((board->io[TC4H] & 0x07) << 8 | value);
  if (address == TCNT4) {
    counter_set_count(counter, word);
  } else {
    board->state.chip.timer4.compare[compare_index[address - OCR4A]] = word;
    apply_compare(board, compare_index[address - OCR4A]);
  }
  timer_changed(board, TIMER4);
}

static uint16_t visible_count(board_t *board) {
  const chip_timer_t *timer = timer_sync(board, TIMER4, board_now(board));
  uint64_t ahead = timer->synced - timer_time(board, board_now(board));
  uint16_t count = timer->counter.count;
  timer_count_read(board, TIMER4);
  if (ahead == 0) return count;
  waiting_prevent_skip(board_waiting(board));
  return board->state.chip.timer4.count_in_transit[ahead > 1];
}

static uint8_t read_value(board_t *board, unsigned address) {
  uint16_t word = address == TCNT4
                      ? visible_count(board)
                      : board->state.chip.timer4.compare[compare_index[address - OCR4A]];
  board->io[TC4H] = (uint8_t)(word >> 8);
  return (uint8_t)word;
}

void timer4_init(board_t *board) {
  for (unsigned address = TCCR4A; address <= TCCR4E; address++)
    cpu_hook(board->cpu, address, NULL, write_control);
  for (unsigned address = OCR4A; address <= OCR4D; address++)
    cpu_hook(board->cpu, address, read_value, write_value);
  cpu_hook(board->cpu, TCNT4, read_value, write_value);
  board->state.chip.timer4.compare[COUNTER_TOP] = 0xFF;
  apply_mode(board);
}
