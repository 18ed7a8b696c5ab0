/* The EEPROM. A byte changes as its write starts, and the chip is then busy. */
#include "machine/board/peripherals.h"

enum { READ = 0x01, WRITE = 0x02, ARM = 0x04, INTERRUPT_ENABLE = 0x08, MODE = 0x30 }; /* EECR */
enum { ERASE_AND_WRITE = 0x00, ERASE_ONLY = 0x10, WRITE_ONLY = 0x20 };

enum {
  ARMED_CYCLES = 4,
  READ_STALL_CYCLES = 4,
  WRITE_STALL_CYCLES = 2,
  WHOLE_WRITE_CYCLES = CYCLES_PER_MS * 34 / 10,
  HALF_WRITE_CYCLES = CYCLES_PER_MS * 18 / 10,
};

static bool is_busy(const board_t *board) {
  return board_now(board) < board->state.chip.eeprom.busy_until;
}

static bool is_armed(const board_t *board) {
  return board_now(board) < board->state.chip.eeprom.armed_until;
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  bool enabled = board->io[EECR] & INTERRUPT_ENABLE;
  cpu_request(board->cpu, VECTOR_EEPROM_READY, enabled && !is_busy(board));
  board_schedule(board, EVENT_EEPROM,
                 enabled && is_busy(board) ? board->state.chip.eeprom.busy_until : CPU_NEVER);
}

static void start_write(board_t *board, unsigned address) {
  uint8_t *byte = &board->state.eeprom[address], mode = board->io[EECR] & MODE;
  if (mode != WRITE_ONLY) *byte = 0xFF;
  if (mode != ERASE_ONLY) *byte &= board->io[EEDR];
  cpu_report_write(board->cpu, SPACE_EEPROM, address, *byte);
  if (board_checker(board)) checker_eeprom_written(board_checker(board), address);
  if (address < EEPROM_SYSTEM_BYTES)
    cpu_fault(board->cpu, (fault_t){FAULT_SYSTEM_EEPROM, .subject = address});

  board->state.chip.eeprom.armed_until = 0;
  board->state.chip.eeprom.busy_until =
      board_write_time(board) + (mode == ERASE_AND_WRITE ? WHOLE_WRITE_CYCLES : HALF_WRITE_CYCLES);
  cpu_stall(board->cpu, WRITE_STALL_CYCLES);
}

static uint8_t read_control(board_t *board, UNUSED unsigned address) {
  waiting_use_bus(board_waiting(board));
  return (uint8_t)((board->io[EECR] & (MODE | INTERRUPT_ENABLE)) | (is_armed(board) ? ARM : 0) |
                   (is_busy(board) ? WRITE : 0));
}

static void write_control(board_t *board, UNUSED unsigned address, uint8_t value) {
  unsigned cell = cpu_word(board->cpu, EEARL) % EEPROM_BYTES;
  waiting_use_bus(board_waiting(board));
  uint8_t mode = (is_busy(board) ? board->io[EECR] : value) & MODE;
  board->io[EECR] = mode | (value & INTERRUPT_ENABLE);

  if (!is_busy(board)) {
    if (value & WRITE && is_armed(board)) {
      start_write(board, cell);
    } else if (value & READ) {
      board->io[EEDR] = board->state.eeprom[cell];
      cpu_stall(board->cpu, READ_STALL_CYCLES);
    } else if (value & ARM && !(value & WRITE) && !is_armed(board)) {
      board->state.chip.eeprom.armed_until = board_write_time(board) + ARMED_CYCLES;
    }
  }
  serve_event(board, EVENT_EEPROM);
}

void eeprom_init(board_t *board) {
  cpu_hook(board->cpu, EECR, read_control, write_control);
  board->on_event[EVENT_EEPROM] = serve_event;
}
