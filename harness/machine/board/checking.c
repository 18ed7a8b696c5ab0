/* Connects the checker, and tells it what it cannot see from the instructions. */
#include "machine/board/peripherals.h"

static void log_fault(void *cpu, const fault_t *fault) { cpu_log_fault(cpu, fault); }

checker_t *board_start_checker(board_t *board, const symbols_t *symbols) {
  cpu_t *cpu = board->cpu;
  if (!board->layout) board->layout = layout_open(board->image, symbols);
  if (board->layout && !board->checker)
    board->checker =
        checker_create(board->layout, board->image->flash,
                       (checked_machine_t){cpu->data, &cpu->avr.cycle, board->static_end,
                                           &cpu->exit_requested, log_fault, cpu});
  if (board->checker) checker_start(board->checker);
  return board->checker;
}

/* The usual sound libraries start each note without clearing the count, which can delay it by up
 * to 33 ms. Only a longer stall is worth a word, or one that breaks into a note. A TOP of 0 is a
 * timer that has not been given its period yet. */
void checking_timer_changed(board_t *board, timer_id_t id, bool is_new_top) {
  enum { LONG_STALL = 50 * CYCLES_PER_MS, STALL_IN_NOTE = 20 * CYCLES_PER_MS, MATCH_A = 0x02 };
  unsigned number = id == TIMER3 ? 3 : id;
  const chip_timer_t *timer = &board->state.chip.timers[id];
  const counter_t *counter = &timer->counter;
  timer_overrun_t overrun = {number, counter->compare[counter->mode.top_from], counter->count,
                             .is_new_top = is_new_top};
  uint64_t stall = (uint64_t)(counter->mode.max - counter->count) << timer->clock.shift;
  bool interrupts = board->io[TIMSK0 + number] & MATCH_A;
  if (timer->clock.rate && overrun.top > 0 && overrun.count > overrun.top &&
      !counter->mode.dual_slope && stall >= (interrupts ? STALL_IN_NOTE : LONG_STALL))
    overrun.stall = stall;
  checker_timer_changed(board_checker(board), overrun);
}

void checking_fx_byte(board_t *board, uint8_t byte) {
  const w25q128_t *fx = &board->state.fx;
  if (fx->received == 0 && w25q128_is_too_busy_for(fx, byte, board_now(board)))
    checker_fx_ignored(board_checker(board), byte, fx->busy_until - board_now(board));
}
