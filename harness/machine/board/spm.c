/* Self-programming, and reading the signature and fuses, which goes through the same register. */
#include <string.h>

#include "base/array.h"
#include "machine/board/peripherals.h"

enum {
  ENABLE = 0x01, /* SPMCSR */
  ERASE_PAGE = 0x02,
  WRITE_PAGE = 0x04,
  FUSES = 0x08,
  RELEASE_APPLICATION = 0x10,
  SIGNATURE = 0x20,
  COMMAND = 0x3F,
  APPLICATION_BUSY = 0x40,
  INTERRUPT_ENABLE = 0x80,
};

enum {
  BOOT_START = 0x7000, /* SPM does nothing below here. */
  ARMED_CYCLES = 4,
  PROGRAMMING_CYCLES = 4 * CYCLES_PER_MS,
};

static void clear_page_buffer(board_t *board) {
  memset(board->state.chip.spm.page, 0xFF, sizeof board->state.chip.spm.page);
}

static void keep_command_until(board_t *board, uint64_t cycle) {
  board_schedule(board, EVENT_SPM, cycle);
  cpu_request(board->cpu, VECTOR_SPM_READY,
              (board->io[SPMCSR] & (INTERRUPT_ENABLE | ENABLE)) == INTERRUPT_ENABLE);
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  board->io[SPMCSR] &= (uint8_t)~COMMAND;
  board->state.chip.spm.programming = false;
  keep_command_until(board, CPU_NEVER);
}

static void program_page(board_t *board, unsigned address, bool erasing) {
  unsigned start = address / OVERLAY_PAGE_BYTES * OVERLAY_PAGE_BYTES;
  uint8_t *bytes =
      overlay_edit(&board->flash_changes, start / OVERLAY_PAGE_BYTES, board->image->flash + start);
  if (!bytes) {
    board->out_of_memory = true;
    return;
  }
  bytes += (address - start) / SPM_PAGE_BYTES * SPM_PAGE_BYTES;
  for (unsigned i = 0; i < SPM_PAGE_BYTES; i++)
    bytes[i] = erasing ? 0xFF : bytes[i] & board->state.chip.spm.page[i];
  if (!erasing) clear_page_buffer(board);
  board_load_flash(board);

  board->state.chip.spm.programming = true;
  keep_command_until(board, board_now(board) + PROGRAMMING_CYCLES);
  if (address >= BOOT_START)
    cpu_stall(board->cpu, PROGRAMMING_CYCLES);
  else
    board->io[SPMCSR] |= APPLICATION_BUSY;
}

void spm_store(board_t *board) {
  unsigned address = cpu_word(board->cpu, REGISTER_Z) % FLASH_BYTES;
  unsigned command = board->io[SPMCSR] & COMMAND;
  if (board->cpu->avr.pc < BOOT_START || board->state.chip.spm.programming) return;

  if (command == (ERASE_PAGE | ENABLE) || command == (WRITE_PAGE | ENABLE)) {
    program_page(board, address, command & ERASE_PAGE);
    return;
  }
  if (command == ENABLE)
    memcpy(&board->state.chip.spm.page[address % SPM_PAGE_BYTES & ~1U], board->io, 2);
  if (command == (RELEASE_APPLICATION | ENABLE)) {
    board->io[SPMCSR] &= (uint8_t)~APPLICATION_BUSY;
    clear_page_buffer(board);
  }
  serve_event(board, EVENT_SPM);
}

void spm_load(board_t *board, uint16_t address, uint8_t *byte) {
  static const uint8_t signature_row[] = {0x1E, 0x80, 0x95, 0xFF, 0x87};
  static const uint8_t fuses[] = {0xFF, 0xEF, 0xCB, 0xD8}; /* Low, lock, extended, high. */
  unsigned command = board->io[SPMCSR] & COMMAND;
  if (command == (SIGNATURE | ENABLE))
    *byte = address < COUNT_OF(signature_row) ? signature_row[address] : 0xFF;
  else if (command == (FUSES | ENABLE))
    *byte = fuses[address % COUNT_OF(fuses)];
  else
    return;
  serve_event(board, EVENT_SPM);
}

static void write_control(board_t *board, UNUSED unsigned address, uint8_t value) {
  bool programming = board->state.chip.spm.programming;
  unsigned kept = programming ? APPLICATION_BUSY | COMMAND : APPLICATION_BUSY;
  board->io[SPMCSR] = (uint8_t)((board->io[SPMCSR] & kept) | (value & ~kept));

  uint64_t armed_until = board_write_time(board) + ARMED_CYCLES;
  keep_command_until(board, programming ? board->state.chip.events[EVENT_SPM] : armed_until);
  board->cpu->state.reference_only_until = armed_until;
  board->cpu->exit_requested = true;
}

void spm_init(board_t *board) {
  cpu_hook(board->cpu, SPMCSR, NULL, write_control);
  board->on_event[EVENT_SPM] = serve_event;
  clear_page_buffer(board);
}
