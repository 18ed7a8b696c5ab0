/* What the four timers share: turning cycles into ticks, and flags into interrupts. */
#include "machine/board/peripherals.h"

typedef struct {
  uint8_t counter_flag, register_bit;
  vector_t vector;
} source_t;

typedef struct {
  unsigned flag_register, mask_register;
  source_t sources[6]; /* Ends with a zero. */
} interrupts_t;

enum { MATCH_A = COUNTER_MATCH_A, MATCH_B = MATCH_A << 1, MATCH_C = MATCH_A << 2 };

static const interrupts_t interrupts[TIMER_COUNT] = {
    {TIFR0,
     TIMSK0,
     {{COUNTER_OVERFLOW, 0x01, VECTOR_TIMER0_OVERFLOW},
      {MATCH_A, 0x02, VECTOR_TIMER0_A},
      {MATCH_B, 0x04, VECTOR_TIMER0_B}}},
    {TIFR1,
     TIMSK1,
     {{COUNTER_OVERFLOW, 0x01, VECTOR_TIMER1_OVERFLOW},
      {MATCH_A, 0x02, VECTOR_TIMER1_A},
      {MATCH_B, 0x04, VECTOR_TIMER1_B},
      {MATCH_C, 0x08, VECTOR_TIMER1_C},
      {COUNTER_CAPTURE, 0x20, VECTOR_TIMER1_CAPTURE}}},
    {TIFR3,
     TIMSK3,
     {{COUNTER_OVERFLOW, 0x01, VECTOR_TIMER3_OVERFLOW},
      {MATCH_A, 0x02, VECTOR_TIMER3_A},
      {MATCH_B, 0x04, VECTOR_TIMER3_B},
      {MATCH_C, 0x08, VECTOR_TIMER3_C},
      {COUNTER_CAPTURE, 0x20, VECTOR_TIMER3_CAPTURE}}},
    {TIFR4,
     TIMSK4,
     {{COUNTER_OVERFLOW, 0x04, VECTOR_TIMER4_OVERFLOW},
      {MATCH_A, 0x40, VECTOR_TIMER4_A},
      {MATCH_B, 0x20, VECTOR_TIMER4_B},
      {MATCH_C, 0x80, VECTOR_TIMER4_D}}},
};

static uint8_t counter_flags_of(timer_id_t id, unsigned register_bits) {
  uint8_t flags = 0;
  for (const source_t *source = interrupts[id].sources; source->vector; source++)
    if (register_bits & source->register_bit) flags |= source->counter_flag;
  return flags;
}

static uint8_t register_bits_of(timer_id_t id, unsigned counter_flags) {
  uint8_t bits = 0;
  for (const source_t *source = interrupts[id].sources; source->vector; source++)
    if (counter_flags & source->counter_flag) bits |= source->register_bit;
  return bits;
}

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
  uint8_t enabled = counter_flags_of(id, board->io[interrupts[id].mask_register]);
  uint8_t raised = timer->counter.flags;
  for (const source_t *source = interrupts[id].sources; source->vector; source++)
    cpu_request(board->cpu, source->vector, raised & enabled & source->counter_flag);
  timer->flags_steady = 0;
  board_schedule(board, (event_t)(EVENT_TIMER0 + id), cycle_of_next_flag(timer, enabled & ~raised));
}

static void serve_event(board_t *board, event_t event) {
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
  if (board_now(board) >= timer->flags_steady) {
    timer_sync(board, id, board_now(board));
    timer->flags_shown = register_bits_of(id, timer->counter.flags);
    timer->flags_steady =
        cycle_of_next_flag(timer, counter_flags_of(id, 0xFF) & ~timer->counter.flags);
  }
  waiting_steady_until(board_waiting(board), timer->flags_steady);
  return timer->flags_shown;
}

static void clear_flags(board_t *board, unsigned address, uint8_t value) {
  timer_id_t id = timer_at(address);
  timer_sync(board, id, board_write_time(board))->counter.flags &=
      (uint8_t)~counter_flags_of(id, value);
  timer_changed(board, id);
}

static void write_mask(board_t *board, unsigned address, uint8_t value) {
  timer_id_t id = timer_at(address);
  timer_sync(board, id, board_write_time(board));
  board->io[address] = value & register_bits_of(id, 0xFF);
  timer_changed(board, id);
}

static void acknowledge(board_t *board, vector_t vector) {
  for (timer_id_t id = TIMER0; id < TIMER_COUNT; id++) {
    for (const source_t *source = interrupts[id].sources; source->vector; source++) {
      if (source->vector != vector) continue;
      timer_sync(board, id, board_now(board))->counter.flags &= (uint8_t)~source->counter_flag;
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
    for (const source_t *source = interrupts[id].sources; source->vector; source++)
      board->on_interrupt[source->vector] = acknowledge;
  }
}
