/* The external interrupts, of which button A is INT6, and the pin-change interrupt of port B,
 * which has button B. */
#include "machine/board/peripherals.h"

typedef enum { ON_LOW_LEVEL, ON_ANY_EDGE, ON_FALLING_EDGE, ON_RISING_EDGE } sense_t;

/* INTn is bit n of its port, of EIMSK and of EIFR. */
enum { LINES_ON_PORT_D = 0x0F, LINES_ON_PORT_E = 0x40, LINE_COUNT = 7, PIN_CHANGE = 0x01 };

static sense_t sense_of(const board_t *board, unsigned line) {
  return (sense_t)(cpu_word(board->cpu, EICRA) >> 2 * line & 3);
}

static uint8_t line_levels(const board_t *board) {
  const uint8_t *levels = board->state.chip.pin_levels;
  return (levels[PORT_D] & LINES_ON_PORT_D) | (levels[PORT_E] & LINES_ON_PORT_E);
}

static void update_requests(board_t *board) {
  uint8_t *io = board->io;
  for (unsigned line = 0; line < LINE_COUNT; line++) {
    if (!(BIT(line) & (LINES_ON_PORT_D | LINES_ON_PORT_E))) continue;
    bool on_level = sense_of(board, line) == ON_LOW_LEVEL;
    unsigned active = on_level ? ~(unsigned)line_levels(board) : io[EIFR];
    cpu_request(board->cpu, (vector_t)(VECTOR_INT0 + line), active & io[EIMSK] & BIT(line));
  }
  cpu_request(board->cpu, VECTOR_PCINT0, io[PCIFR] & io[PCICR] & PIN_CHANGE);
}

void pin_interrupts_sense(board_t *board, port_t port, uint8_t changed) {
  static const uint8_t lines_on[PORT_COUNT] = {
      [PORT_D] = LINES_ON_PORT_D, [PORT_E] = LINES_ON_PORT_E};
  bool pin_changed = port == PORT_B && changed & board->io[PCMSK0];
  changed &= lines_on[port];
  if (!pin_changed && !changed) return;

  if (pin_changed) board->io[PCIFR] |= PIN_CHANGE;
  for (unsigned line = 0; line < LINE_COUNT; line++) {
    sense_t edge = line_levels(board) & BIT(line) ? ON_RISING_EDGE : ON_FALLING_EDGE;
    sense_t sense = sense_of(board, line);
    if (changed & BIT(line) && (sense == edge || sense == ON_ANY_EDGE))
      board->io[EIFR] |= (uint8_t)BIT(line);
  }
  update_requests(board);
}

static void write_register(board_t *board, unsigned address, uint8_t value) {
  bool clears_flags = address == EIFR || address == PCIFR;
  board->io[address] = clears_flags ? board->io[address] & (uint8_t)~value : value;
  update_requests(board);
}

static void acknowledge(board_t *board, vector_t vector) {
  if (vector == VECTOR_PCINT0)
    board->io[PCIFR] = 0;
  else
    board->io[EIFR] &= (uint8_t)~BIT(vector - VECTOR_INT0);
  update_requests(board);
}

void pin_interrupts_init(board_t *board) {
  for (unsigned address = PCIFR; address <= EIMSK; address++)
    cpu_hook(board->cpu, address, NULL, write_register);
  for (unsigned address = PCICR; address <= EICRB; address++)
    cpu_hook(board->cpu, address, NULL, write_register);
  for (vector_t vector = VECTOR_INT0; vector <= VECTOR_PCINT0; vector++)
    board->on_interrupt[vector] = acknowledge;
}
