/* The calls of board.h that read or change the board's state between runs. */
#include <math.h>
#include <string.h>

#include "machine/board/peripherals.h"
#include "machine/cpu/watch.h"

engine_t board_engine(const board_t *board) { return cpu_engine(board->cpu); }
uint64_t board_translated_cycles(const board_t *board) { return board->cpu->translated_cycles; }
uint16_t board_static_end(const board_t *board) { return board->static_end; }
probes_t *board_probes(board_t *board) { return &board->cpu->probes; }
fault_log_t *board_faults(board_t *board) { return &board->cpu->faults; }
uint64_t board_cycle(const board_t *board) { return board_now(board); }
uint64_t board_time(const board_t *board) { return timer_time(board, board_now(board)); }
const steady_clock_t *board_steady_clock(const board_t *board) { return &board->state.clock; }
uint16_t board_pc(const board_t *board) { return (uint16_t)board->cpu->avr.pc; }
probe_callers_t board_callers(const board_t *board) { return cpu_callers(board->cpu); }
uint16_t board_stack_peak(const board_t *board) { return watch_stack_peak(board->cpu); }
uint16_t board_heap_peak(const board_t *board) { return board->cpu->state.heap_peak; }
bool board_is_asleep(const board_t *board) { return board->cpu->state.wake_vectors; }

void board_set_pc(board_t *board, uint16_t pc) {
  board->cpu->avr.pc = pc % FLASH_BYTES & ~1U;
  waiting_prevent_skip(board_waiting(board));
}

/* Read hooks may have side effects, so the state is saved first and restored afterwards. */
static void read_through_hooks(board_t *board, uint32_t address, uint8_t *bytes, size_t size) {
  cpu_t *cpu = board->cpu;
  cpu_snapshot_t cpu_before;
  board_state_t before = board->state;
  cpu_save(cpu, &cpu_before);
  for (uint32_t at = address; at < address + size && at < RAM_START; at++) {
    cpu_read_hook_t read = cpu_read_hook(cpu, at);
    if (read) bytes[at - address] = read(board, at);
    if (at == SREG) bytes[at - address] = cpu_sreg(cpu);
  }
  cpu_restore(cpu, &cpu_before);
  board->state = before;
}

void board_read(board_t *board, space_t space, uint32_t address, uint8_t *bytes, size_t size) {
  const uint8_t *spaces[] = {[SPACE_DATA] = board->io,
                             [SPACE_EEPROM] = board->state.eeprom,
                             [SPACE_FLASH] = board->cpu->flash};
  memcpy(bytes, spaces[space] + address, size);
  if (space == SPACE_DATA && address < RAM_START) read_through_hooks(board, address, bytes, size);
}

void board_write(board_t *board, space_t space, uint32_t address, uint8_t byte) {
  cpu_t *cpu = board->cpu;
  waiting_prevent_skip(board_waiting(board));
  if (space == SPACE_EEPROM) {
    board->state.eeprom[address] = byte;
    return;
  }

  if (board_checker(board)) checker_poked(board_checker(board), address);
  cpu_write_hook_t write = cpu_write_hook(cpu, address);
  if (write)
    write(board, address, byte);
  else
    board->io[address] = byte;
  board_waiting(board)->ram_written = true;
  if (address == SREG) cpu_set_sreg(cpu, byte);
  if (watch_covers(&cpu->watches, address)) watch_stored(cpu, address);
}

const uint8_t *board_fx_sector(const board_t *board, uint32_t address) {
  return w25q128_sector_at(&board->fx_contents, address);
}

void board_screen(const board_t *board, picture_t *picture) {
  ssd1306_render(&board->state.display, picture);
}

uint8_t board_contrast(const board_t *board) { return board->state.display.registers.contrast; }

bool board_is_greyscale(const board_t *board) {
  return board->state.display.registers.parked_in_last_picture;
}

bool board_display_has_been_on(const board_t *board) { return board->state.display.has_been_on; }

void board_serial(const board_t *board, buffer_t *text) {
  uint32_t size = board->state.serial_size;
  for (uint32_t at = 0; at < size; at += OVERLAY_PAGE_BYTES)
    buffer_append(text, overlay_find(board->serial, at / OVERLAY_PAGE_BYTES),
                  size - at < OVERLAY_PAGE_BYTES ? size - at : OVERLAY_PAGE_BYTES);
}

/* The LED has a common anode, so each colour is lit while its pin is low. */
void board_led(board_t *board, uint8_t rgb[3]) {
  static const unsigned bits[] = {6, 7, 5};
  for (int i = 0; i < 3; i++) {
    double lit = pins_is_output(board, PORT_B, bits[i]) ? 1 - pins_duty(board, PORT_B, bits[i]) : 0;
    rgb[i] = (uint8_t)lround(255 * lit);
  }
}

double board_tone(const board_t *board) { return board->state.speaker.last_frame_hertz; }
