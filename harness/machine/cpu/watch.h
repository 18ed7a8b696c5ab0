/* The monitoring that is always on: the stack's depth, the end of each frame, and how much of the
 * frame was work. The engines call these functions as the program runs. */
#pragma once

#include <string.h>

#include "machine/cpu/cpu.h"

void watch_reset(cpu_t *cpu);

/* SP may have moved down, and both of its bytes have been written. */
void watch_stack_grown(cpu_t *cpu);
/* The frame_end function is about to start. */
void watch_frame_end_entered(cpu_t *cpu);
/* After RET or RETI. Ends the frame if that was the return from the frame_end function. */
void watch_returned(cpu_t *cpu);

/* Whether a store there is one that watch_stored must see. */
static inline bool watch_covers(const cpu_watches_t *watches, unsigned address) {
  return address - watches->work_flag < watches->work_flag_size ||
         (watches->heap_pointer && address - watches->heap_pointer < 2);
}
void watch_stored(cpu_t *cpu, unsigned address);

/* After RETI, waking or a reset, when the main program may be running again. */
void watch_resume(cpu_t *cpu);

/* Before a poll. A wait loop that has come back to the very same state will keep doing so until
 * something outside it changes, so this may advance the cycle, though not to the deadline. */
void watch_poll_and_skip(cpu_t *cpu);
/* The same with no skipping. A steady clock may still advance the cycle, even past the deadline. */
void watch_poll(cpu_t *cpu);

static inline waiting_cpu_state_t watch_cpu_state(const cpu_t *cpu) {
  waiting_cpu_state_t now = {.data = cpu->data,
                             .cycle = cpu->avr.cycle,
                             .pc = (uint16_t)cpu->avr.pc,
                             .sp = cpu_sp(cpu),
                             .deepest_sp = cpu->state.stack.deepest};
  memcpy(&now.flags, cpu->avr.sreg, sizeof now.flags);
  return now;
}

/* The cycles spent waiting in the frame so far. */
uint64_t watch_waited(const cpu_t *cpu);

/* The most bytes of stack used in the frame so far. */
static inline uint16_t watch_stack_peak(const cpu_t *cpu) {
  return (uint16_t)(RAM_END - 1 - cpu->state.stack.deepest);
}
