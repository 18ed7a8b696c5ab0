/* The I/O ports: computes the level of each pin, and passes changes on to the peripherals. */
#include "base/array.h"
#include "machine/board/peripherals.h"

enum { DIRECTION = 1, OUTPUT = 2, REGISTERS_PER_PORT = 3 }; /* Offsets from PINx. */
enum { SPEAKER_1 = BIT(6), SPEAKER_2 = BIT(7), TIMER1_CAPTURE = BIT(4), TIMER3_CAPTURE = BIT(7) };

static const struct {
  port_t port;
  uint8_t mask;
} button_pins[BUTTON_COUNT] = {
    [BUTTON_UP] = {PORT_F, BIT(7)},   [BUTTON_DOWN] = {PORT_F, BIT(4)},
    [BUTTON_LEFT] = {PORT_F, BIT(5)}, [BUTTON_RIGHT] = {PORT_F, BIT(6)},
    [BUTTON_A] = {PORT_E, BIT(6)},    [BUTTON_B] = {PORT_B, BIT(4)},
};

typedef struct {
  port_t port;
  unsigned bit;
  timer_id_t timer;
  unsigned channel;
  bool inverse;
} compare_pin_t;

/* The timers' compare outputs that are wired to something: the LED or the speaker. */
static const compare_pin_t compare_pins[] = {
    {PORT_B, 5, TIMER1, 0, false}, {PORT_B, 6, TIMER1, 1, false}, {PORT_B, 6, TIMER4, 1, false},
    {PORT_B, 7, TIMER0, 0, false}, {PORT_B, 7, TIMER1, 2, false}, {PORT_C, 6, TIMER3, 0, false},
    {PORT_C, 6, TIMER4, 0, true},  {PORT_C, 7, TIMER4, 0, false},
};

static const uint8_t *registers_of(const board_t *board, port_t port) {
  return &board->io[PINB + REGISTERS_PER_PORT * port];
}

static port_t port_at(unsigned address) { return (port_t)((address - PINB) / REGISTERS_PER_PORT); }

bool pins_is_output(const board_t *board, port_t port, unsigned bit) {
  return registers_of(board, port)[DIRECTION] >> bit & 1;
}

static bool is_connected(const board_t *board, const compare_pin_t *pin) {
  return board->state.chip.timers[pin->timer].counter.mode.output[pin->channel] != OUTPUT_OFF &&
         pins_is_output(board, pin->port, pin->bit) &&
         (!pin->inverse || timer4_drives_inverse_pin(board));
}

/* NULL if the PORT register drives the pin. */
static const compare_pin_t *driver_of(const board_t *board, port_t port, unsigned bit) {
  for (const compare_pin_t *pin = compare_pins; pin < compare_pins + COUNT_OF(compare_pins); pin++)
    if (pin->port == port && pin->bit == bit && is_connected(board, pin)) return pin;
  return NULL;
}

static uint8_t with_bits(unsigned levels, unsigned mask, bool high) {
  return (uint8_t)(high ? levels | mask : levels & ~mask);
}

static uint8_t with_compare_outputs(board_t *board, port_t port, uint8_t levels) {
  for (const compare_pin_t *pin = compare_pins; pin < compare_pins + COUNT_OF(compare_pins);
       pin++) {
    if (pin->port != port || !is_connected(board, pin)) continue;
    const counter_t *counter = &timer_sync(board, pin->timer, board_now(board))->counter;
    levels = with_bits(levels, BIT(pin->bit), counter->level[pin->channel] != pin->inverse);
    waiting_prevent_skip(board_waiting(board));
  }
  return levels;
}

/* An input with nothing on it follows its pull-up. */
static uint8_t levels_of(board_t *board, port_t port) {
  const uint8_t *registers = registers_of(board, port);
  uint8_t levels = registers[OUTPUT];
  if (port <= PORT_C) levels = with_compare_outputs(board, port, levels);

  /* The speaker is a capacitor, so a floating end follows the driven one. */
  if (port == PORT_C && !((registers[DIRECTION] | registers[OUTPUT]) & SPEAKER_2))
    levels = with_bits(levels, SPEAKER_2, levels & registers[DIRECTION] & SPEAKER_1);

  for (unsigned button = 0; button < BUTTON_COUNT; button++) {
    bool pressed = board->state.buttons >> button & 1;
    if (button_pins[button].port == port &&
        (pressed || !(registers[DIRECTION] & button_pins[button].mask)))
      levels = with_bits(levels, button_pins[button].mask, !pressed);
  }
  return levels;
}

bool pins_level(board_t *board, port_t port, unsigned bit) {
  return levels_of(board, port) >> bit & 1;
}

double pins_duty(board_t *board, port_t port, unsigned bit) {
  const compare_pin_t *pin = driver_of(board, port, bit);
  if (!pin) return registers_of(board, port)[OUTPUT] >> bit & 1;
  double duty =
      counter_duty(&timer_sync(board, pin->timer, board_now(board))->counter, pin->channel);
  return pin->inverse ? 1 - duty : duty;
}

double pins_hertz(const board_t *board, port_t port, unsigned bit) {
  const compare_pin_t *pin = driver_of(board, port, bit);
  return pin ? timer_hertz(board, pin->timer, pin->channel) : 0;
}

void pins_update(board_t *board, port_t port) {
  uint8_t *known = &board->state.chip.pin_levels[port];
  uint8_t levels = levels_of(board, port), changed = levels ^ *known;
  *known = levels;
  if (port == PORT_D || port == PORT_E) spi_follow_pins(board);
  if (!changed) return;

  pin_interrupts_sense(board, port, changed);
  if (port == PORT_C) speaker_follow_pins(board, changed & levels);
  if (port == PORT_C && changed & TIMER3_CAPTURE)
    timer013_capture(board, TIMER3, levels & TIMER3_CAPTURE);
  if (port == PORT_D && changed & TIMER1_CAPTURE)
    timer013_capture(board, TIMER1, levels & TIMER1_CAPTURE);
}

void board_set_buttons(board_t *board, uint8_t buttons) {
  uint8_t changed = buttons ^ board->state.buttons;
  if (!changed) return;
  board->state.buttons = buttons;
  if (changed & buttons && board_checker(board)) checker_button_pressed(board_checker(board));
  waiting_prevent_skip(board_waiting(board));
  for (unsigned button = 0; button < BUTTON_COUNT; button++)
    if (changed >> button & 1) pins_update(board, button_pins[button].port);
}

static uint8_t read_pins(board_t *board, unsigned address) {
  port_t port = port_at(address);
  return port <= PORT_C ? levels_of(board, port) : board->state.chip.pin_levels[port];
}

static void toggle_outputs(board_t *board, unsigned address, uint8_t value) {
  board->io[address + OUTPUT] ^= value;
  pins_update(board, port_at(address));
}

static void write_register(board_t *board, unsigned address, uint8_t value) {
  if (board->io[address] == value) return;
  if (address == DDRC) speaker_note_timer_pitch(board);
  board->io[address] = value;
  pins_update(board, port_at(address));
}

void pins_init(board_t *board) {
  for (unsigned address = PINB; address <= PINF; address += REGISTERS_PER_PORT) {
    cpu_hook(board->cpu, address, read_pins, toggle_outputs);
    cpu_hook(board->cpu, address + DIRECTION, NULL, write_register);
    cpu_hook(board->cpu, address + OUTPUT, NULL, write_register);
  }
  for (port_t port = PORT_B; port < PORT_COUNT; port++)
    board->state.chip.pin_levels[port] = levels_of(board, port);
}
