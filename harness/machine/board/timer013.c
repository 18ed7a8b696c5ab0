/* The registers of timers 0, 1 and 3, which share one prescaler. Timer 0 is treated as a 16-bit
 * timer with half the modes, two channels and no TEMP register. */
#include "machine/board/peripherals.h"

enum {
  SYNCHRONISE = 0x80, /* GTCCR */
  RESET_PRESCALER = 0x01,
  CLOCK_SELECT = 0x07, /* TCCRnB */
  CAPTURE_RISING = 0x40,
  FORCE_A = 0x80, /* TCCRnC, or TCCR0B */
  TIMER0_FORCE_BITS = 0xC0,
  OVERFLOW = 0x01, /* TIFRn */
  MATCH_A = 0x02,
  CAPTURE = 0x20,
  TIMER3_OFFSET = TCCR3A - TCCR1A,
};

static const struct {
  unsigned control, power_register, power_bit;
  port_t port; /* Of its compare outputs. */
} connections[] = {
    [TIMER0] = {TCCR0A, PRR0, BIT(5), PORT_B},
    [TIMER1] = {TCCR1A, PRR0, BIT(3), PORT_B},
    [TIMER3] = {TCCR3A, PRR1, BIT(3), PORT_C},
};

typedef enum { NON_PWM, FAST_PWM, PHASE_CORRECT, PHASE_AND_FREQUENCY_CORRECT } waveform_kind_t;
enum { TOP_IS_MAX, TOP_IS_OCRA, TOP_IS_ICR }; /* Any other value is TOP itself. */

typedef struct {
  waveform_kind_t kind;
  uint16_t top;
} waveform_t;

/* By WGMn3:0. */
static const waveform_t waveforms[16] = {
    [0] = {NON_PWM, TOP_IS_MAX},
    [1] = {PHASE_CORRECT, 0xFF},
    [2] = {PHASE_CORRECT, 0x1FF},
    [3] = {PHASE_CORRECT, 0x3FF},
    [4] = {NON_PWM, TOP_IS_OCRA},
    [5] = {FAST_PWM, 0xFF},
    [6] = {FAST_PWM, 0x1FF},
    [7] = {FAST_PWM, 0x3FF},
    [8] = {PHASE_AND_FREQUENCY_CORRECT, TOP_IS_ICR},
    [9] = {PHASE_AND_FREQUENCY_CORRECT, TOP_IS_OCRA},
    [10] = {PHASE_CORRECT, TOP_IS_ICR},
    [11] = {PHASE_CORRECT, TOP_IS_OCRA},
    [12] = {NON_PWM, TOP_IS_ICR},
    [14] = {FAST_PWM, TOP_IS_ICR},
    [15] = {FAST_PWM, TOP_IS_OCRA},
};

static waveform_t waveform_of(const board_t *board, timer_id_t id) {
  static const uint8_t as_16_bit_mode[] = {0, 1, 4, 5, 0, 11, 0, 15};
  const uint8_t *control = &board->io[connections[id].control];
  unsigned mode = (control[0] & 0x03U) | (control[1] >> 1 & 0x0CU);
  return waveforms[id == TIMER0 ? as_16_bit_mode[mode % 8] : mode];
}

static counter_output_t output_of(waveform_t waveform, unsigned channel, unsigned compare_mode) {
  static const counter_output_t pwm[] = {OUTPUT_OFF, OUTPUT_OFF, OUTPUT_PWM, OUTPUT_PWM_INVERTED};
  bool may_toggle = channel == 0 && (waveform.top == TOP_IS_OCRA || waveform.top == TOP_IS_ICR);
  bool is_non_pwm = waveform.kind == NON_PWM || (may_toggle && compare_mode == 1);
  return is_non_pwm ? (counter_output_t)compare_mode : pwm[compare_mode];
}

static void apply_mode(board_t *board, timer_id_t id) {
  static const counter_load_t loads[] = {LOAD_AT_ONCE, LOAD_AT_TOP, LOAD_AT_TOP, LOAD_AT_BOTTOM};
  chip_timer_t *timer = &board->state.chip.timers[id];
  waveform_t waveform = waveform_of(board, id);
  counter_mode_t mode = {
      .max = id == TIMER0 ? 0xFF : 0xFFFF,
      .top_from = waveform.top == TOP_IS_OCRA ? 0 : COUNTER_TOP,
      .top_flags = (uint8_t)((waveform.kind == FAST_PWM ? OVERFLOW : 0) |
                             (waveform.top == TOP_IS_ICR ? CAPTURE : 0)),
      .overflow_flag = OVERFLOW,
      .match_flags = {MATCH_A, MATCH_A << 1, MATCH_A << 2},
      .dual_slope = waveform.kind >= PHASE_CORRECT,
      .load = loads[waveform.kind],
  };
  for (unsigned channel = 0; channel < (id == TIMER0 ? 2U : 3U); channel++)
    mode.output[channel] =
        output_of(waveform, channel, board->io[connections[id].control] >> (6 - 2 * channel) & 3);

  uint16_t top = waveform.top > TOP_IS_ICR ? waveform.top : mode.max;
  if (waveform.top == TOP_IS_ICR) top = timer->capture;
  timer->counter.compare[COUNTER_TOP] = timer->counter.buffered[COUNTER_TOP] = top;
  counter_set_mode(&timer->counter, &mode);
}

/* The external clock pins have nothing on them, so those two settings stop the timer. */
static timer_clock_t clock_of(const board_t *board, timer_id_t id) {
  static const uint8_t shifts[] = {0, 0, 3, 6, 8, 10, 0, 0};
  const chip_t *chip = &board->state.chip;
  unsigned select = board->io[connections[id].control + 1] & CLOCK_SELECT;
  bool prescaler_held = board->io[GTCCR] & RESET_PRESCALER;
  bool running = (select == 1 || (shifts[select] && !prescaler_held)) && !chip->io_clock_stopped &&
                 !(board->io[connections[id].power_register] & connections[id].power_bit);
  return (timer_clock_t){chip->prescaler.origin, running ? TIMER_RATE_OF_CPU : 0, shifts[select]};
}

/* The prescaler keeps its phase while none of its timers runs. */
void timer013_reclock(board_t *board) {
  chip_t *chip = &board->state.chip;
  uint64_t now = timer_time(board, board_write_time(board));
  if (chip->prescaler.paused) chip->prescaler.origin = now - chip->prescaler.phase;
  chip->prescaler.phase = now - chip->prescaler.origin;
  chip->prescaler.paused = true;

  for (timer_id_t id = TIMER0; id <= TIMER3; id++) {
    chip_timer_t *timer = timer_sync(board, id, now);
    timer->clock = clock_of(board, id);
    if (timer->clock.rate) chip->prescaler.paused = false;
    timer_changed(board, id);
  }
}

void timer013_capture(board_t *board, timer_id_t id, bool rising) {
  bool wants_rising = board->io[connections[id].control + 1] & CAPTURE_RISING;
  if (rising != wants_rising || waveform_of(board, id).top == TOP_IS_ICR) return;
  chip_timer_t *timer = timer_sync(board, id, board_write_time(board));
  timer->capture = timer->counter.count;
  if (timer->counter.flags & CAPTURE) return;
  timer->counter.flags |= CAPTURE;
  timer_changed(board, id);
}

static timer_id_t timer_at(unsigned address) {
  if (address < TCCR1A) return TIMER0;
  return address < TCCR3A ? TIMER1 : TIMER3;
}

/* The address of the same register in timer 1. */
static unsigned as_timer1(unsigned address) {
  switch (address) {
  case TCNT0: return TCNT1L;
  case OCR0A: return OCR1AL;
  case OCR0B: return OCR1BL;
  default: return address < TCCR3A ? address : address - TIMER3_OFFSET;
  }
}

static void write_control(board_t *board, unsigned address, uint8_t value) {
  timer_id_t id = timer_at(address);
  counter_t *counter = &timer_sync(board, id, board_write_time(board))->counter;
  speaker_note_timer_pitch(board);
  unsigned force_bits = as_timer1(address) == TCCR1C ? 0xFF
                        : address == TCCR0B          ? TIMER0_FORCE_BITS
                                                     : 0;
  board->io[address] = (uint8_t)(value & ~force_bits);
  apply_mode(board, id);

  for (unsigned channel = 0; channel < COUNTER_CHANNELS; channel++)
    if (value & force_bits & FORCE_A >> channel && counter->mode.load == LOAD_AT_ONCE)
      counter_force_match(counter, channel);
  timer013_reclock(board);
  if (board_checker(board)) checking_timer_changed(board, id, false);
  pins_update(board, connections[id].port);
}

static void write_low_byte(board_t *board, unsigned address, uint8_t value) {
  timer_id_t id = timer_at(address);
  chip_timer_t *timer = timer_sync(board, id, board_write_time(board));
  uint16_t word = (uint16_t)(timer->high_byte << 8 | value);
  unsigned role = as_timer1(address);
  if (role == TCNT1L) {
    counter_set_count(&timer->counter, word);
  } else if (role == ICR1L) {
    timer->capture = word;
    apply_mode(board, id);
  } else {
    counter_set_compare(&timer->counter, (role - OCR1AL) / 2, word);
    board->io[address] = value; /* Compare registers are read directly, without TEMP. */
    if (id != TIMER0) board->io[address + 1] = timer->high_byte;
  }
  timer_changed(board, id);
  if (board_checker(board)) checking_timer_changed(board, id, role == OCR1AL || role == ICR1L);
}

static uint8_t read_low_byte(board_t *board, unsigned address) {
  timer_id_t id = timer_at(address);
  chip_timer_t *timer = timer_sync(board, id, board_now(board));
  uint16_t word = as_timer1(address) == ICR1L ? timer->capture : timer->counter.count;
  timer_count_read(board, id);
  timer->high_byte = (uint8_t)(word >> 8);
  return (uint8_t)word;
}

static uint8_t read_timer0_count(board_t *board, UNUSED unsigned address) {
  uint8_t count = (uint8_t)timer_sync(board, TIMER0, board_now(board))->counter.count;
  timer_count_read(board, TIMER0);
  return count;
}

static uint8_t *temp_at(board_t *board, unsigned address) {
  return &board->state.chip.timers[timer_at(address)].high_byte;
}

static void write_high_byte(board_t *board, unsigned address, uint8_t value) {
  *temp_at(board, address) = value;
}

static uint8_t read_high_byte(board_t *board, unsigned address) {
  waiting_prevent_skip(board_waiting(board));
  return *temp_at(board, address);
}

static void write_prescaler_control(board_t *board, UNUSED unsigned address, uint8_t value) {
  if ((board->io[GTCCR] | value) & RESET_PRESCALER) {
    board->state.chip.prescaler.paused = true;
    board->state.chip.prescaler.phase = 0;
  }
  /* In synchronisation mode the reset stays asserted. */
  board->io[GTCCR] = value & SYNCHRONISE ? value & (SYNCHRONISE | RESET_PRESCALER) : 0;
  timer013_reclock(board);
}

void timer013_init(board_t *board) {
  cpu_hook(board->cpu, GTCCR, NULL, write_prescaler_control);
  cpu_hook(board->cpu, TCCR0A, NULL, write_control);
  cpu_hook(board->cpu, TCCR0B, NULL, write_control);
  cpu_hook(board->cpu, TCNT0, read_timer0_count, write_low_byte);
  cpu_hook(board->cpu, OCR0A, NULL, write_low_byte);
  cpu_hook(board->cpu, OCR0B, NULL, write_low_byte);

  for (unsigned offset = 0; offset <= TIMER3_OFFSET; offset += TIMER3_OFFSET) {
    for (unsigned control = TCCR1A; control <= TCCR1C; control++)
      cpu_hook(board->cpu, control + offset, NULL, write_control);
    for (unsigned low = TCNT1L; low <= OCR1CL; low += 2) {
      bool reads_through_temp = low < OCR1AL;
      cpu_hook(board->cpu, low + offset, reads_through_temp ? read_low_byte : NULL, write_low_byte);
      cpu_hook(board->cpu, low + offset + 1, reads_through_temp ? read_high_byte : NULL,
               write_high_byte);
    }
  }

  board->state.chip.prescaler.paused = true;
  for (timer_id_t id = TIMER0; id <= TIMER3; id++) apply_mode(board, id);
}
