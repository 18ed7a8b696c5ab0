#include "machine/cpu/watch.h"

static void update_floor(cpu_stack_t *stack) {
  stack->floor = stack->deepest >= stack->limit ? stack->deepest : stack->limit - 1;
}

static void update_work_flag(cpu_t *cpu) {
  bool set = false;
  const uint8_t *skips = cpu->watches.work_flag_skips;
  for (unsigned i = 0, size = cpu->watches.work_flag_size; i < size; i++)
    set = set || cpu->data[cpu->watches.work_flag + i] & ~(i == 0 ? skips[0] : 0) &
                     ~(i + 1 == size ? skips[1] : 0);
  if (cpu->state.frame.flag_set)
    cpu->state.frame.flagged += cpu->avr.cycle - cpu->state.frame.flagged_since;
  cpu->state.frame.flagged_since = cpu->avr.cycle;
  cpu->state.frame.flag_set = set;
}

void watch_reset(cpu_t *cpu) {
  cpu_stack_t *stack = &cpu->state.stack;
  *stack = (cpu_stack_t){
      .limit = cpu->watches.static_end, .deepest = stack->deepest, .ceiling = RAM_END - 1};
  update_floor(stack);
  update_work_flag(cpu);
  watch_resume(cpu);
  waiting_flush(&cpu->state.waiting, cpu->avr.cycle);
}

void watch_stack_grown(cpu_t *cpu) {
  cpu_stack_t *stack = &cpu->state.stack;
  uint16_t sp = cpu_sp(cpu);
  /* A local array with a garbage length can take SP below 0, where it wraps to a high address. */
  if (sp >= RAM_END) cpu_fault(cpu, (fault_t){FAULT_STACK_OVERFLOW, .subject = sp});
  if (sp >= stack->floor) return;
  if (sp < stack->deepest) stack->deepest = sp;
  update_floor(stack);
  if (sp + 1 < stack->limit)
    cpu_fault(cpu,
              (fault_t){FAULT_STACK_OVERFLOW, .subject = sp + 1U, .stack_limit = stack->limit});
}

void watch_frame_end_entered(cpu_t *cpu) {
  cpu_stack_t *stack = &cpu->state.stack;
  if (stack->in_frame_end || cpu_sp(cpu) >= RAM_END) return;
  stack->in_frame_end = true;
  stack->ceiling = cpu_sp(cpu);
}

void watch_returned(cpu_t *cpu) {
  cpu_stack_t *stack = &cpu->state.stack;
  if (!stack->in_frame_end || cpu_sp(cpu) <= stack->ceiling) return;
  stack->in_frame_end = false;
  stack->ceiling = RAM_END - 1;
  cpu_stop(cpu, CPU_FRAME_ENDED);
}

/* malloc writes the heap's end a byte at a time, so it is read only after both bytes. */
static void heap_byte_stored(cpu_t *cpu, unsigned which) {
  cpu_stack_t *stack = &cpu->state.stack;
  stack->heap_bytes_written |= (uint8_t)(1U << which);
  if (stack->heap_bytes_written != 3) return;
  stack->heap_bytes_written = 0;

  uint16_t heap_end = cpu_word(cpu, cpu->watches.heap_pointer);
  bool has_heap = heap_end > cpu->watches.static_end && heap_end <= RAM_END;
  stack->limit = has_heap ? heap_end : cpu->watches.static_end;
  update_floor(stack);
  uint16_t heap_size = stack->limit - cpu->watches.static_end;
  if (heap_size > cpu->state.heap_peak) cpu->state.heap_peak = heap_size;
}

void watch_stored(cpu_t *cpu, unsigned address) {
  unsigned heap_byte = address - cpu->watches.heap_pointer;
  if (cpu->watches.heap_pointer && heap_byte < 2) heap_byte_stored(cpu, heap_byte);
  update_work_flag(cpu);
  waiting_prevent_skip(&cpu->state.waiting);
}

void watch_resume(cpu_t *cpu) {
  waiting_cpu_state_t now = watch_cpu_state(cpu);
  waiting_resume(&cpu->state.waiting, &now);
}

void watch_poll(cpu_t *cpu) {
  waiting_t *waiting = &cpu->state.waiting;
  waiting_cpu_state_t now = watch_cpu_state(cpu);
  uint64_t polled_at = waiting->last_poll_cycle;
  waiting_poll(waiting, &now, &(uint64_t){0});
  if (cpu->watches.clock && waiting->last_poll_cycle != polled_at)
    cpu->callbacks->poll(cpu->board, waiting->loop.suspected && waiting->loop.confirmed &&
                                         waiting->loop.last.at.cycle == now.cycle);
}

void watch_poll_and_skip(cpu_t *cpu) {
  if (cpu->watches.clock) {
    watch_poll(cpu);
    return;
  }
  waiting_cpu_state_t now = watch_cpu_state(cpu);
  uint64_t steady_until, period = waiting_poll(&cpu->state.waiting, &now, &steady_until);
  if (period == 0 || cpu->probes.coverage || cpu->probes.on_step) return;
  uint64_t end = steady_until < cpu->deadline ? steady_until : cpu->deadline - 1;
  if (end < now.cycle + period) return;
  uint64_t cycles = (end - now.cycle) / period * period;
  cpu->avr.cycle += cycles;
  waiting_skip_iterations(&cpu->state.waiting, cycles);
}

uint64_t watch_waited(const cpu_t *cpu) {
  const cpu_state_t *state = &cpu->state;
  if (cpu->watches.work_flag_size == 0) return state->waiting.waited;
  uint64_t end = state->frame.flag_set ? state->frame.flagged_since : cpu->avr.cycle;
  return end - state->frame.began - state->frame.flagged;
}

probe_frame_t cpu_finish_frame(cpu_t *cpu) {
  cpu_state_t *state = &cpu->state;
  waiting_flush(&state->waiting, cpu->avr.cycle);
  update_work_flag(cpu);

  uint64_t period = cpu->avr.cycle - state->frame.began;
  probe_frame_t frame = {
      .number = ++state->frame.number,
      .period = period,
      .awake = period - state->frame.slept,
      .work = period - watch_waited(cpu),
      .stack = watch_stack_peak(cpu),
      .waited = cpu->watches.work_flag_size > 0 || state->waiting.waited > 0,
  };

  state->frame.began = cpu->avr.cycle;
  state->frame.slept = state->frame.flagged = state->waiting.waited = 0;
  state->stack.deepest = cpu_sp(cpu) < RAM_END ? cpu_sp(cpu) : RAM_END - 1;
  update_floor(&state->stack);
  return frame;
}
