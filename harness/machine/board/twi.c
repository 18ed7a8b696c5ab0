/* The two-wire interface, as the master of an empty bus: every byte gets a NACK. */
#include "machine/board/peripherals.h"

enum { DONE = 0x80, START = 0x20, STOP = 0x10, ENABLE = 0x04, INTERRUPT_ENABLE = 0x01 }; /* TWCR */

enum { /* TWSR */
       STARTED = 0x08,
       RESTARTED = 0x10,
       WRITE_ADDRESS_NACK = 0x20,
       DATA_NACK = 0x30,
       READ_ADDRESS_NACK = 0x48,
       BUS_IDLE = 0xF8,
       PRESCALER = 0x03,
};

static void set_status(board_t *board, unsigned status) {
  board->io[TWSR] = (uint8_t)(status | (board->io[TWSR] & PRESCALER));
}

static void update_request(board_t *board) {
  cpu_request(board->cpu, VECTOR_TWI, board->io[TWCR] & DONE && board->io[TWCR] & INTERRUPT_ENABLE);
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  set_status(board, board->state.chip.twi_next_status);
  board->io[TWCR] |= DONE;
  board_schedule(board, EVENT_TWI, CPU_NEVER);
  update_request(board);
}

static void finish_after(board_t *board, unsigned bits, uint8_t status) {
  unsigned bit_cycles = 16 + (2U * board->io[TWBR] << 2 * (board->io[TWSR] & PRESCALER));
  board->state.chip.twi_next_status = status;
  board_schedule(board, EVENT_TWI, board_write_time(board) + bits * bit_cycles);
}

static void take_next_step(board_t *board, uint8_t control) {
  if (control & STOP) set_status(board, BUS_IDLE);
  unsigned status = board->io[TWSR] & BUS_IDLE;
  if (control & START)
    finish_after(board, 1, status == BUS_IDLE ? STARTED : RESTARTED);
  else if (status == STARTED || status == RESTARTED)
    finish_after(board, 9, board->io[TWDR] & 1 ? READ_ADDRESS_NACK : WRITE_ADDRESS_NACK);
  else if (status != BUS_IDLE)
    finish_after(board, 9, DATA_NACK);
}

static void write_control(board_t *board, UNUSED unsigned address, uint8_t value) {
  board->io[TWCR] = (uint8_t)((value & ~(DONE | STOP)) | (board->io[TWCR] & DONE & ~value));
  if (value & DONE && value & ENABLE) take_next_step(board, value);
  update_request(board);
}

static void write_prescaler(board_t *board, UNUSED unsigned address, uint8_t value) {
  board->io[TWSR] = (board->io[TWSR] & BUS_IDLE) | (value & PRESCALER);
}

void twi_init(board_t *board) {
  cpu_hook(board->cpu, TWCR, board_read_bus_status, write_control);
  cpu_hook(board->cpu, TWSR, NULL, write_prescaler);
  board->on_event[EVENT_TWI] = serve_event;
  set_status(board, BUS_IDLE);
  board->io[TWDR] = 0xFF;
}
