/* The watchdog timer, at its nominal 128 kHz. */
#include "machine/board/peripherals.h"

enum {
  TIMED_OUT = 0x80, /* WDTCSR */
  INTERRUPT_ENABLE = 0x40,
  LONG_PERIODS = 0x20,
  CHANGE_ENABLE = 0x10,
  RESET_ENABLE = 0x08,
  PERIOD = 0x07,
  GUARDED = LONG_PERIODS | RESET_ENABLE | PERIOD,
};

enum { UNLOCKED_CYCLES = 4, SHORTEST_PERIOD_CYCLES = 16 * CYCLES_PER_MS, LONGEST_PERIOD = 9 };

static void update(board_t *board) {
  uint8_t control = board->io[WDTCSR];
  unsigned period = (control & PERIOD) | (control & LONG_PERIODS ? 8U : 0U);
  if (period > LONGEST_PERIOD) period = LONGEST_PERIOD;
  uint64_t due =
      board->state.chip.watchdog.restarted_at + ((uint64_t)SHORTEST_PERIOD_CYCLES << period);
  if (due < board_now(board)) due = board_write_time(board);
  cpu_request(board->cpu, VECTOR_WATCHDOG, control & TIMED_OUT && control & INTERRUPT_ENABLE);
  board_schedule(board, EVENT_WATCHDOG,
                 control & (INTERRUPT_ENABLE | RESET_ENABLE) ? due : CPU_NEVER);
}

void watchdog_restart(board_t *board) {
  board->state.chip.watchdog.restarted_at = board_now(board);
  update(board);
}

/* A program that resets the chip on purpose leaves a key for the bootloader: Caterina's, to stay in
 * charge, or the other that some cores' button combinations write to start the game again. */
static reset_reason_t reason_for_reset(const board_t *board) {
  enum { STAY = 0x77, RESTART = 0x27 };
  const uint8_t *key = &board->io[BOOT_KEY_ADDRESS];
  if (key[0] != key[1]) return RESET_UNPLANNED;
  return key[0] == STAY ? RESET_TO_BOOTLOADER : key[0] == RESTART ? RESET_TO_GAME : RESET_UNPLANNED;
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  uint8_t control = board->io[WDTCSR];
  bool interrupts_first = control & INTERRUPT_ENABLE && !(control & TIMED_OUT);
  if (interrupts_first || !(control & RESET_ENABLE)) {
    board->io[WDTCSR] |= TIMED_OUT;
    board->state.chip.watchdog.restarted_at = board->state.chip.events[EVENT_WATCHDOG];
    update(board);
    return;
  }
  cpu_fault(board->cpu, (fault_t){FAULT_WATCHDOG_RESET, .subject = reason_for_reset(board)});
  board_reset_chip(board);
}

static void write_control(board_t *board, UNUSED unsigned address, uint8_t value) {
  uint64_t *unlocked_until = &board->state.chip.watchdog.unlocked_until;
  uint8_t old = board->io[WDTCSR];
  bool unlocked = board_now(board) < *unlocked_until;
  unsigned guarded = unlocked ? value & GUARDED : (old & GUARDED) | (value & RESET_ENABLE);
  board->io[WDTCSR] = (uint8_t)(guarded | (value & INTERRUPT_ENABLE) | (old & TIMED_OUT & ~value));

  bool unlocks = value & CHANGE_ENABLE && value & RESET_ENABLE;
  *unlocked_until = unlocks ? board_write_time(board) + UNLOCKED_CYCLES : 0;
  if (!(old & (INTERRUPT_ENABLE | RESET_ENABLE)))
    board->state.chip.watchdog.restarted_at = board_write_time(board);
  update(board);
}

/* With both enabled, the interrupt comes once and the next time-out resets. */
static void acknowledge(board_t *board, UNUSED vector_t vector) {
  uint8_t *control = &board->io[WDTCSR];
  *control &= (uint8_t) ~(TIMED_OUT | (*control & RESET_ENABLE ? INTERRUPT_ENABLE : 0));
  update(board);
}

void watchdog_init(board_t *board) {
  cpu_hook(board->cpu, WDTCSR, NULL, write_control);
  board->on_event[EVENT_WATCHDOG] = serve_event;
  board->on_interrupt[VECTOR_WATCHDOG] = acknowledge;
}
