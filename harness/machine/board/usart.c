/* USART1, with nothing on its pins: bytes leave at the baud rate, and none arrives. */
#include "machine/board/peripherals.h"

enum {
  SENT = 0x40, /* UCSR1A; UCSR1B enables the two interrupts with the same bits. */
  EMPTY = 0x20,
  DOUBLE_SPEED = 0x02,
  SETTINGS = 0x03,
  TRANSMIT = 0x08,   /* UCSR1B */
  EIGHT_BITS = 0x06, /* UCSR1C */
  BITS_PER_BYTE = 10,
};

static void update_requests(board_t *board) {
  unsigned active = board->io[UCSR1A] & board->io[UCSR1B];
  cpu_request(board->cpu, VECTOR_USART_EMPTY, active & EMPTY);
  cpu_request(board->cpu, VECTOR_USART_SENT, active & SENT);
}

static void start_shifting(board_t *board, uint64_t cycle) {
  unsigned bit_cycles =
      ((cpu_word(board->cpu, UBRR1L) & 0xFFFU) + 1) * (board->io[UCSR1A] & DOUBLE_SPEED ? 8 : 16);
  board->io[UCSR1A] |= EMPTY;
  board_schedule(board, EVENT_USART, cycle + BITS_PER_BYTE * bit_cycles);
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  if (board->io[UCSR1A] & EMPTY) {
    board->io[UCSR1A] |= SENT;
    board_schedule(board, EVENT_USART, CPU_NEVER);
  } else {
    start_shifting(board, board->state.chip.events[EVENT_USART]);
  }
  update_requests(board);
}

static void write_register(board_t *board, unsigned address, uint8_t value) {
  uint8_t *status = &board->io[UCSR1A];
  if (address == UCSR1A)
    *status = (uint8_t)((*status & EMPTY) | (*status & SENT & ~value) | (value & SETTINGS));
  if (address == UCSR1B) board->io[UCSR1B] = value;
  if (address == UDR1 && board->io[UCSR1B] & TRANSMIT) {
    waiting_use_bus(board_waiting(board));
    *status &= (uint8_t)~EMPTY;
    if (board->state.chip.events[EVENT_USART] == CPU_NEVER)
      start_shifting(board, board_write_time(board));
  }
  update_requests(board);
}

static uint8_t read_status(board_t *board, UNUSED unsigned address) {
  if (!(board->io[UCSR1A] & EMPTY)) waiting_use_bus(board_waiting(board));
  return board->io[UCSR1A];
}

static void acknowledge(board_t *board, UNUSED vector_t vector) {
  board->io[UCSR1A] &= (uint8_t)~SENT;
  update_requests(board);
}

void usart_init(board_t *board) {
  cpu_hook(board->cpu, UCSR1A, read_status, write_register);
  cpu_hook(board->cpu, UCSR1B, NULL, write_register);
  cpu_hook(board->cpu, UDR1, NULL, write_register);
  board->on_event[EVENT_USART] = serve_event;
  board->on_interrupt[VECTOR_USART_SENT] = acknowledge;
  board->io[UCSR1A] = EMPTY;
  board->io[UCSR1C] = EIGHT_BITS;
}
