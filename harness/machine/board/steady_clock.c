/* What moves the steady clock. Each cause is a matter of the program's source, not of its speed:
 *   - sleep, or a wait loop, moves it to the next timer interrupt;
 *   - reading a timer again and again, as delay() does, moves it a little with each read;
 *   - polling its flags moves it to the next flag;
 *   - a frame that hardly waited is made up to a least length.
 * A loop that is none of these would never end, so at last a tick is forced on it. */
#include "machine/board/peripherals.h"

enum {
  LONGEST_TICK = 2 * CYCLES_PER_MS,
  SHORTEST_FRAME = 4 * CYCLES_PER_MS,
  FREE_READS = 64,      /* So that one more call of micros() changes nothing. */
  CYCLES_PER_READ = 64, /* One count of timer 0. With more, micros() could run backwards. */
  LONGEST_READ_LOOP = 512,
  ITERATIONS = 2, /* The first may have read its variable before the interrupt came. */
  ITERATIONS_IF_PENDING = 8,
  MOST_POLLS = 1024,
  /* For a loop with no poll: long at first, since it may be work, and at last real time. */
  PATIENCE = 4 * CYCLES_PER_SECOND,
  SHORT_PATIENCE = 20 * CYCLES_PER_MS,
  TIMEOUTS_TO_REAL_TIME = 32,
};

static uint64_t earlier(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint32_t limit_of(const board_t *board, uint32_t usual) {
  return board->cpu->watches.clock == CLOCK_STEADY_SLUGGISH ? usual + usual / 2 : usual;
}

static uint64_t next_interrupt(const board_t *board) {
  uint64_t time = CPU_NEVER;
  for (const chip_timer_t *timer = board->state.chip.timers;
       timer < board->state.chip.timers + TIMER_COUNT; timer++)
    if (timer->steady_due) time = earlier(time, timer->steady_due);
  return time;
}

static uint64_t next_tick(const board_t *board) {
  return earlier(next_interrupt(board), board->state.clock.now + LONGEST_TICK);
}

static void listen(board_t *board) {
  steady_clock_t *clock = &board->state.clock;
  uint64_t speaker = speaker_hash(board);
  if (speaker == clock->speaker) return;
  clock->speaker = speaker;
  clock->frame.sound = random_mix(clock->frame.sound + (clock->now - clock->frame_began)) ^ speaker;
}

static void move_to(board_t *board, uint64_t time) {
  steady_clock_t *clock = &board->state.clock;
  clock->now = time;
  clock->polls = clock->iterations = 0;
  for (timer_id_t id = TIMER0; id < TIMER_COUNT; id++) {
    uint64_t due = board->state.chip.timers[id].steady_due;
    if (!due || due > time) continue;
    timer_sync(board, id, time);
    timer_changed(board, id);
  }
  if (time >= board->alarm) cpu_stop(board->cpu, CPU_ALARM);
}

static void tick(board_t *board) {
  listen(board);
  move_to(board, next_tick(board));
  board->state.clock.reads = 0;
}

static void force_tick(board_t *board) {
  board->state.clock.forced_ticks++;
  board->state.clock.forced_at = (uint16_t)board->cpu->avr.pc;
  tick(board);
}

void steady_clock_stay_awake(board_t *board) {
  uint32_t timeouts = board->state.clock.timeouts;
  uint32_t patience = timeouts == 0                      ? PATIENCE
                      : timeouts < TIMEOUTS_TO_REAL_TIME ? SHORT_PATIENCE
                                                         : CYCLES_PER_MS;
  board_schedule(board, EVENT_STEADY_CLOCK, board_now(board) + limit_of(board, patience));
}

/* Wherever it waits, the CPU's count catches up with the timers, so frames keep their length. */
void steady_clock_sleep(board_t *board) {
  uint64_t time = next_tick(board);
  board_schedule(board, EVENT_STEADY_CLOCK, time > board_now(board) ? time : board_now(board) + 1);
}

static uint64_t skip_cycles(board_t *board) {
  uint64_t time = board->state.clock.now, behind = time - earlier(time, board_now(board));
  board->cpu->avr.cycle += behind;
  return behind;
}

static bool stays_asleep(const cpu_state_t *cpu) {
  return cpu->wake_vectors && !(cpu->requests & cpu->wake_vectors);
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  const cpu_state_t *cpu = &board->cpu->state;
  steady_clock_t *clock = &board->state.clock;
  if (clock->has_waited_on_flags) {
    uint64_t cycles = skip_cycles(board);
    if (!cpu->waiting.outside_main) board_waiting(board)->waited += cycles;
    clock->last_read_cycle += cycles;
    clock->has_waited_on_flags = false;
  } else if (stays_asleep(cpu)) {
    tick(board);
  } else if (!cpu->wake_vectors) {
    clock->timeouts++;
    clock->has_timed_out = true;
    force_tick(board);
  }
  (stays_asleep(cpu) ? steady_clock_sleep : steady_clock_stay_awake)(board);
}

void steady_clock_poll(board_t *board, bool has_ended_iteration) {
  steady_clock_t *clock = &board->state.clock;
  uint32_t iterations = board->cpu->state.requests ? ITERATIONS_IF_PENDING : ITERATIONS;
  clock->iterations += has_ended_iteration;
  if (has_ended_iteration && clock->iterations >= limit_of(board, iterations)) {
    tick(board);
    waiting_skip_iterations(board_waiting(board), skip_cycles(board));
  } else if (++clock->polls > limit_of(board, MOST_POLLS)) {
    force_tick(board);
  } else {
    return;
  }
  steady_clock_stay_awake(board);
}

void steady_clock_read(board_t *board, uint64_t flags_valid_until) {
  steady_clock_t *clock = &board->state.clock;
  waiting_t *waiting = board_waiting(board);
  uint64_t gap = board_now(board) - clock->last_read_cycle;
  clock->last_read_cycle = board_now(board);
  bool polls_flags = flags_valid_until && clock->has_read_flags;
  clock->has_read_flags = flags_valid_until;
  waiting_use_bus(waiting);
  if (++clock->reads <= FREE_READS) return;
  if (gap <= LONGEST_READ_LOOP && !waiting->outside_main) waiting->waited += gap;
  if (polls_flags) {
    listen(board);
    move_to(board, earlier(next_tick(board), flags_valid_until));
    clock->has_waited_on_flags = true;
    board_schedule(board, EVENT_STEADY_CLOCK, board_now(board));
    return;
  }
  if (clock->now + CYCLES_PER_READ >= next_interrupt(board)) listen(board);
  move_to(board, clock->now + CYCLES_PER_READ);
  steady_clock_stay_awake(board);
}

/* Each interrupt on the way must be taken before the next can be raised. */
void steady_clock_catch_up(board_t *board) {
  steady_clock_t *clock = &board->state.clock;
  while (clock->now < clock->frame_began && !board->cpu->state.requests) {
    listen(board);
    move_to(board, earlier(next_tick(board), clock->frame_began));
  }
}

void steady_clock_finish_frame(board_t *board) {
  steady_clock_t *clock = &board->state.clock;
  const speaker_pin_t *pins = board->state.speaker.pins;
  uint64_t end = clock->frame_began + SHORTEST_FRAME;
  if (end < clock->now) end = clock->now;
  listen(board);
  clock->frame.sound += pins[0].rises + ((uint64_t)pins[1].rises << 32);
  clock->frame.length = end - clock->frame_began;
  clock->last_frame = clock->frame;
  clock->frame.sound = clock->reads = clock->polls = 0;
  clock->frame_began = end;
  clock->timeouts = clock->has_timed_out;
  clock->has_timed_out = false;
  steady_clock_catch_up(board);
  steady_clock_stay_awake(board);
}

void steady_clock_init(board_t *board) {
  board->on_event[EVENT_STEADY_CLOCK] = serve_event;
  if (board_is_steady(board)) steady_clock_stay_awake(board);
}
