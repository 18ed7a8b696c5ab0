/* Clocks: the sleep modes, power reduction and the PLL. */
#include "machine/board/peripherals.h"

typedef enum { IDLE, ADC_NOISE_REDUCTION, POWER_DOWN, POWER_SAVE, STANDBY = 6 } sleep_mode_t;

enum {
  CRYSTAL_START_CYCLES = 16384, /* As the Arduboy's fuses choose. */
  STANDBY_START_CYCLES = 6,
  PLL_INPUT_DIVIDER = 0x10, /* PLLCSR */
  PLL_ENABLE = 0x02,
  PLL_LOCKED = 0x01,
  PLL_48_MHZ = 0x04, /* PLLFRQ */
};

#define VECTOR_BIT(vector) ((uint64_t)1 << (vector))

static sleep_mode_t sleep_mode(const board_t *board) {
  return (sleep_mode_t)(board->io[SMCR] >> 1 & 7);
}

static void set_io_clock(board_t *board, bool running) {
  speaker_note_timer_pitch(board);
  board->state.chip.io_clock_stopped = !running;
  timer013_reclock(board);
  timer4_reclock(board);
}

uint64_t power_fall_asleep(board_t *board) {
  if (board_is_steady(board)) steady_clock_sleep(board);
  if (sleep_mode(board) == IDLE) return UINT64_MAX;
  set_io_clock(board, false);

  /* The pins, USB and the watchdog come first in the table, and need no clock. */
  uint64_t wake_vectors = (VECTOR_BIT(VECTOR_WATCHDOG + 1) - 1) | VECTOR_BIT(VECTOR_TWI);
  if (sleep_mode(board) != ADC_NOISE_REDUCTION) return wake_vectors;
  adc_start_if_enabled(board);
  return wake_vectors | VECTOR_BIT(VECTOR_ADC) | VECTOR_BIT(VECTOR_EEPROM_READY) |
         VECTOR_BIT(VECTOR_SPM_READY);
}

unsigned power_wake_up(board_t *board) {
  sleep_mode_t mode = sleep_mode(board);
  if (board_is_steady(board)) steady_clock_stay_awake(board);
  if (!board->state.chip.io_clock_stopped) return 0;
  unsigned start_cycles = 0;
  if (mode >= POWER_DOWN)
    start_cycles = mode >= STANDBY ? STANDBY_START_CYCLES : CRYSTAL_START_CYCLES;

  /* The timers start again with the clock, not with the request. */
  board->cpu->avr.cycle += start_cycles;
  set_io_clock(board, true);
  board->cpu->avr.cycle -= start_cycles;
  return start_cycles;
}

uint8_t power_timer4_rate(const board_t *board) {
  static const uint8_t megahertz[16] = {[3] = 40, 48, 56, [7] = 72, 80, 88, 96};
  static const uint8_t halves_of_divider[] = {0, 2, 3, 4};
  unsigned halves = halves_of_divider[board->io[PLLFRQ] >> 4 & 3];
  if (halves == 0) return TIMER_RATE_OF_CPU;
  if (!(board->io[PLLCSR] & PLL_LOCKED)) return 0;
  return (uint8_t)(TIMER_RATE_OF_CPU * 2U * megahertz[board->io[PLLFRQ] & 0x0F] / (16 * halves));
}

static void write_pll(board_t *board, unsigned address, uint8_t value) {
  if (address == PLLCSR)
    value =
        (uint8_t)((value & PLL_INPUT_DIVIDER) | (value & PLL_ENABLE ? PLL_ENABLE | PLL_LOCKED : 0));
  board->io[address] = value;
  timer4_reclock(board);
}

static void write_power_reduction(board_t *board, unsigned address, uint8_t value) {
  board->io[address] = value;
  adc_follow_power(board);
  timer013_reclock(board);
}

void power_init(board_t *board) {
  cpu_hook(board->cpu, PLLCSR, NULL, write_pll);
  cpu_hook(board->cpu, PLLFRQ, NULL, write_pll);
  cpu_hook(board->cpu, PRR0, NULL, write_power_reduction);
  cpu_hook(board->cpu, PRR1, NULL, write_power_reduction);
  board->io[PLLFRQ] = PLL_48_MHZ;
}
