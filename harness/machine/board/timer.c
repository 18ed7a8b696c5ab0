/* What the four timers share: turning cycles into ticks, and flags into interrupts. */
#include "machine/board/peripherals.h"

static const struct {
  unsigned flag_register, mask_register;
  uint8_t flags;       /* The bits that the two registers have. */
  vector_t vectors[8]; /* By bit. */
} interrupts[TIMER_COUNT] = {
    {TIFR0, TIMSK0, 0x07, {VECTOR_TIMER0_OVERFLOW, VECTOR_TIMER0_A, VECTOR_TIMER0_B}},
    {TIFR1,
     TIMSK1,
     0x2F,
     {VECTOR_TIMER1_OVERFLOW, VECTOR_TIMER1_A, VECTOR_TIMER1_B,
      VECTOR_TIMER1_C, [5] = VECTOR_TIMER1_CAPTURE}},
    {TIFR3,
     TIMSK3,
     0x2F,
     {VECTOR_TIMER3_OVERFLOW, VECTOR_TIMER3_A, VECTOR_TIMER3_B,
      VECTOR_TIMER3_C, [5] = VECTOR_TIMER3_CAPTURE}},
    {TIFR4,
     TIMSK4,
     0xE4,
     {[2] = VECTOR_TIMER4_OVERFLOW, [5] = VECTOR_TIMER4_B, VECTOR_TIMER4_A, VECTOR_TIMER4_D}},
};

static uint64_t ticks_at(const timer_clock_t *clock, uint64_t cycle) {
  if (clock->rate == TIMER_RATE_OF_CPU) return (cycle - clock->origin) >> clock->shift;
  return (cycle - clock->origin) * clock->rate / TIMER_RATE_OF_CPU >> clock->shift;
}

static uint64_t cycle_after(const chip_timer_t *timer, uint64_t ticks) {
  const timer_clock_t *clock = &timer->clock;
  if (ticks == COUNTER_NEVER || clock->rate == 0) return CPU_NEVER;
  uint64_t source_ticks = (ticks_at(clock, timer->synced) + ticks) << clock->shift;
  if (clock->rate == TIMER_RATE_OF_CPU) return clock->origin + source_ticks;
  return clock->origin + (source_ticks * TIMER_RATE_OF_CPU + clock->rate - 1) / clock->rate;
}

static uint64_t cycle_of_next_flag(const chip_timer_t *timer, uint8_t flags) {
  if (!flags || timer->clock.rate == 0) return CPU_NEVER;
  return cycle_after(timer, counter_ticks_until(&timer->counter, flags));
}

chip_timer_t *timer_sync(board_t *board, timer_id_t id, uint64_t cycle) {
  chip_timer_t *timer = &board->state.chip.timers[id];
  if (cycle <= timer->synced) return timer;
  counter_advance(&timer->counter,
                  ticks_at(&timer->clock, cycle) - ticks_at(&timer->clock, timer->synced));
  timer->synced = cycle;
  return timer;
}

void timer_changed(board_t *board, timer_id_t id) {
  chip_timer_t *timer = &board->state.chip.timers[id];
  uint8_t enabled = board->io[interrupts[id].mask_register];
  uint8_t raised = timer->counter.flags;
  for (unsigned bit = 0; interrupts[id].flags >> bit; bit++)
    if (interrupts[id].vectors[bit])
      cpu_request(board->cpu, interrupts[id].vectors[bit], raised & enabled & BIT(bit));
  timer->flags_valid_until = 0;
  board_schedule(board, (board_event_t)(EVENT_TIMER0 + id),
                 cycle_of_next_flag(timer, enabled & ~raised));
}

static void serve_event(board_t *board, board_event_t event) {
  timer_id_t id = (timer_id_t)(event - EVENT_TIMER0);
  timer_sync(board, id, board_now(board));
  timer_changed(board, id);
}

void timer_count_read(board_t *board, timer_id_t id) {
  if (board_waiting(board)->steady_until <= board_now(board)) return;
  waiting_steady_until(board_waiting(board), cycle_after(&board->state.chip.timers[id], 1));
}

double timer_hertz(const board_t *board, timer_id_t id, unsigned channel) {
  const chip_timer_t *timer = &board->state.chip.timers[id];
  uint64_t source_ticks = (uint64_t)counter_wave_ticks(&timer->counter, channel)
                          << timer->clock.shift;
  if (source_ticks == 0) return 0;
  return (double)CYCLES_PER_SECOND * timer->clock.rate / TIMER_RATE_OF_CPU / (double)source_ticks;
}

static timer_id_t timer_at(unsigned address) {
  timer_id_t id = TIMER0;
  while (address != interrupts[id].flag_register && address != interrupts[id].mask_register) id++;
  return id;
}

static uint8_t read_flags(board_t *board, unsigned address) {
  timer_id_t id = timer_at(address);
  chip_timer_t *timer = &board->state.chip.timers[id];
  if (board_now(board) >= timer->flags_valid_until) {
    timer_sync(board, id, board_now(board));
    timer->cached_flags = timer->counter.flags & interrupts[id].flags;
    timer->flags_valid_until =
        cycle_of_next_flag(timer, interrupts[id].flags & ~timer->counter.flags);
  }
  waiting_steady_until(board_waiting(board), timer->flags_valid_until);
  return timer->cached_flags;
}

static void clear_flags(board_t *board, unsigned address, uint8_t value) {
  timer_id_t id = timer_at(address);
  timer_sync(board, id, board_write_time(board))->counter.flags &= (uint8_t)~value;
  timer_changed(board, id);
}

static void write_mask(board_t *board, unsigned address, uint8_t value) {
  timer_id_t id = timer_at(address);
  timer_sync(board, id, board_write_time(board));
  board->io[address] = value & interrupts[id].flags;
  timer_changed(board, id);
}

static void acknowledge(board_t *board, vector_t vector) {
  for (timer_id_t id = TIMER0; id < TIMER_COUNT; id++) {
    for (unsigned bit = 0; bit < 8; bit++) {
      if (interrupts[id].vectors[bit] != vector) continue;
      timer_sync(board, id, board_now(board))->counter.flags &= (uint8_t)~BIT(bit);
      timer_changed(board, id);
      return;
    }
  }
}

void timer_init(board_t *board) {
  for (timer_id_t id = TIMER0; id < TIMER_COUNT; id++) {
    cpu_hook(board->cpu, interrupts[id].flag_register, read_flags, clear_flags);
    cpu_hook(board->cpu, interrupts[id].mask_register, NULL, write_mask);
    board->on_event[EVENT_TIMER0 + id] = serve_event;
    for (unsigned bit = 0; bit < 8; bit++)
      if (interrupts[id].vectors[bit])
        board->on_interrupt[interrupts[id].vectors[bit]] = acknowledge;
  }
}
