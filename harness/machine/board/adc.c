/* The analogue-to-digital converter. Every input pin floats, and reads as seeded noise. */
#include "machine/board/peripherals.h"

enum {
  ENABLE = 0x80, /* ADCSRA */
  START = 0x40,
  AUTO_TRIGGER = 0x20,
  DONE = 0x10,
  INTERRUPT_ENABLE = 0x08,
  PRESCALER = 0x07,
  HIGH_CHANNELS = 0x20, /* ADCSRB */
  TRIGGER_SOURCE = 0x0F,
  LEFT_ADJUST = 0x20, /* ADMUX */
  CHANNEL = 0x1F,
  POWER_OFF = 0x01, /* PRR0 */
};

enum {
  CLOCKS = 13,
  FIRST_CLOCKS = 25,
  CHANNEL_BANDGAP = 0x1E,
  CHANNEL_GROUND = 0x1F,
  BANDGAP_READING = 1024 * 11 / 37, /* 1.1 V against a 3.7 V battery. */
};

static void update_request(board_t *board) {
  uint8_t control = board->io[ADCSRA];
  cpu_request(board->cpu, VECTOR_ADC, control & DONE && control & INTERRUPT_ENABLE);
}

static void start(board_t *board, uint64_t cycle) {
  unsigned prescaler = board->io[ADCSRA] & PRESCALER;
  unsigned clocks = board->state.chip.adc.warmed_up ? CLOCKS : FIRST_CLOCKS;
  board->state.chip.adc.warmed_up = true;
  board->io[ADCSRA] |= START;
  board_schedule(board, EVENT_ADC, cycle + (clocks << (prescaler ? prescaler : 1)));
}

static bool has_clock(const board_t *board) { return !(board->io[PRR0] & POWER_OFF); }

void adc_start_if_enabled(board_t *board) {
  if (has_clock(board) && (board->io[ADCSRA] & (ENABLE | START)) == ENABLE)
    start(board, board_now(board));
}

/* Without its clock the converter stands as it is, and its registers cannot be written. */
void adc_follow_power(board_t *board) {
  uint64_t due = board->state.chip.events[EVENT_ADC], now = board_now(board);
  uint64_t *left = &board->state.chip.adc.cycles_left;
  if (!has_clock(board) && due != CPU_NEVER) {
    *left = due > now ? due - now : 1;
    board_schedule(board, EVENT_ADC, CPU_NEVER);
  } else if (has_clock(board) && *left) {
    board_schedule(board, EVENT_ADC, now + *left);
    *left = 0;
  }
}

static void write_selection(board_t *board, unsigned address, uint8_t value) {
  if (has_clock(board)) board->io[address] = value;
}

static unsigned convert(board_t *board) {
  unsigned channel = (board->io[ADMUX] & CHANNEL) | (board->io[ADCSRB] & HIGH_CHANNELS);
  if (channel == CHANNEL_GROUND) return 0;
  if (channel == CHANNEL_BANDGAP) return BANDGAP_READING + random_below(&board->state.noise, 2);
  return random_below(&board->state.noise, 1024);
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  uint8_t *io = board->io;
  unsigned result = convert(board) << (io[ADMUX] & LEFT_ADJUST ? 6 : 0);
  io[ADCL] = (uint8_t)result;
  io[ADCH] = (uint8_t)(result >> 8);
  io[ADCSRA] = (uint8_t)((io[ADCSRA] & ~START) | DONE);
  update_request(board);

  bool free_running =
      io[ADCSRA] & ENABLE && io[ADCSRA] & AUTO_TRIGGER && !(io[ADCSRB] & TRIGGER_SOURCE);
  if (free_running)
    start(board, board->state.chip.events[EVENT_ADC]);
  else
    board_schedule(board, EVENT_ADC, CPU_NEVER);
}

/* A conversion ends even if the converter is off: shipped games wait for one. */
static void write_control(board_t *board, UNUSED unsigned address, uint8_t value) {
  if (!has_clock(board)) return;
  uint8_t old = board->io[ADCSRA];
  bool switched_off = old & ENABLE && !(value & ENABLE), converting = old & START && !switched_off;
  board->io[ADCSRA] =
      (uint8_t)((value & ~(START | DONE)) | (old & DONE & ~value) | (converting ? START : 0));
  if (switched_off) {
    board->state.chip.adc.warmed_up = false;
    board_schedule(board, EVENT_ADC, CPU_NEVER);
  } else if (value & START && !converting) {
    start(board, board_write_time(board));
  }
  update_request(board);
}

static void acknowledge(board_t *board, UNUSED vector_t vector) {
  board->io[ADCSRA] &= (uint8_t)~DONE;
  update_request(board);
}

void adc_init(board_t *board) {
  cpu_hook(board->cpu, ADCSRA, board_read_bus_status, write_control);
  cpu_hook(board->cpu, ADCSRB, NULL, write_selection);
  cpu_hook(board->cpu, ADMUX, NULL, write_selection);
  board->on_event[EVENT_ADC] = serve_event;
  board->on_interrupt[VECTOR_ADC] = acknowledge;
}
