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

static inline uint64_t cycle_after(const chip_timer_t *timer, uint64_t ticks) {
  const timer_clock_t *clock = &timer->clock;
  if (ticks == COUNTER_NEVER || clock->rate == 0) return CPU_NEVER;
  uint64_t source_ticks = (timer_ticks_at(clock, timer->synced) + ticks) << clock->shift;
  if (clock->rate == TIMER_RATE_OF_CPU) return clock->origin + source_ticks;
  return clock->origin + (source_ticks * TIMER_RATE_OF_CPU + clock->rate - 1) / clock->rate;
}

static uint64_t cycle_of_next_flag(const chip_timer_t *timer, uint8_t flags) {
  if (!flags || timer->clock.rate == 0) return CPU_NEVER;
  return cycle_after(timer, counter_ticks_until(&timer->counter, flags));
}

void timer_changed(board_t *board, timer_id_t id) {
  chip_timer_t *timer = &board->state.chip.timers[id];
  uint8_t enabled = board->io[interrupts[id].mask_register];
  uint8_t raised = timer->counter.flags;
  for (unsigned changed = (raised & enabled) ^ timer->requested; changed; changed &= changed - 1) {
    int bit = __builtin_ctz(changed);
    cpu_request(board->cpu, interrupts[id].vectors[bit], raised & enabled & BIT(bit));
  }
  timer->requested = raised & enabled;
  timer->flags_valid_until = 0;
  uint64_t due = cycle_of_next_flag(timer, enabled & ~raised);
  if (board_is_steady(board))
    timer->steady_due = due;
  else
    board_schedule(board, (board_event_t)(EVENT_TIMER0 + id), due);
}

static void serve_event(board_t *board, board_event_t event) {
  timer_id_t id = (timer_id_t)(event - EVENT_TIMER0);
  timer_sync(board, id, board_now(board));
  timer_changed(board, id);
}

uint64_t timer_next_tick(const chip_timer_t *timer) { return cycle_after(timer, 1); }

double timer_hertz(const board_t *board, timer_id_t id, unsigned channel) {
  const chip_timer_t *timer = &board->state.chip.timers[id];
  uint64_t source_ticks = (uint64_t)counter_wave_ticks(&timer->counter, channel)
                          << timer->clock.shift;
  if (source_ticks == 0) return 0;
  return (double)CYCLES_PER_SECOND * timer->clock.rate / TIMER_RATE_OF_CPU / (double)source_ticks;
}

/* Both kinds of register are in order, with a gap where timer 2's would be. */
static timer_id_t timer_at(unsigned address) {
  unsigned number = address - (address < TIMSK0 ? TIFR0 : TIMSK0);
  return (timer_id_t)(number - (number > 2));
}

static __attribute__((noinline)) void cache_flags(board_t *board, timer_id_t id) {
  chip_timer_t *timer = timer_sync(board, id, board_now(board));
  timer->cached_flags = timer->counter.flags & interrupts[id].flags;
  timer->flags_valid_until =
      cycle_of_next_flag(timer, interrupts[id].flags & ~timer->counter.flags);
}

static uint8_t read_flags(board_t *board, unsigned address) {
  const chip_timer_t *timer = &board->state.chip.timers[timer_at(address)];
  if (timer_time(board, board_now(board)) >= timer->flags_valid_until)
    cache_flags(board, timer_at(address));
  waiting_steady_until(board_waiting(board), timer->flags_valid_until);
  uint8_t flags = timer->cached_flags;
  if (board_is_steady(board)) steady_clock_read(board, timer->flags_valid_until);
  return flags;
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

static timer_id_t timer_of(vector_t vector) {
  if (vector >= VECTOR_TIMER3_CAPTURE) return vector >= VECTOR_TIMER4_A ? TIMER4 : TIMER3;
  return vector >= VECTOR_TIMER0_A ? TIMER0 : TIMER1;
}

static void acknowledge(board_t *board, vector_t vector) {
  timer_id_t id = timer_of(vector);
  unsigned bit = 0;
  while (interrupts[id].vectors[bit] != vector) bit++;
  timer_sync(board, id, board_now(board))->counter.flags &= (uint8_t)~BIT(bit);
  timer_changed(board, id);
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
