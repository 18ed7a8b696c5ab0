/* Every way of calling that a profiler has to follow, each a known number of times a frame.
 * A makes more calls, B makes longer ones, down calls something new, and up draws nothing. */
#include <avr/sleep.h>
#include <setjmp.h>

#include "tests/program.h"

#define WHOLE __attribute__((noinline, noclone))

volatile uint8_t sink, frame_is_due, busy;
volatile uint16_t laps = 1000;
static jmp_buf escape;

ISR(TIMER1_COMPA_vect) { frame_is_due = 1; }

/* 4 cycles a lap, 1 fewer in the last, and 4 to return. */
WHOLE void burn(uint16_t count) { __asm__ volatile("1: sbiw %0, 1\n brne 1b" : "+w"(count)); }

WHOLE void tail_caller(void) { burn(10); }

WHOLE void recurse(uint8_t depth) {
  if (depth > 0) recurse(depth - 1);
  sink = depth;
}

WHOLE void leap(void) { longjmp(escape, 1); }

WHOLE void before_leap(void) {
  leap();
  sink = 1;
}

WHOLE void catch_leap(void) {
  if (setjmp(escape) == 0) before_leap();
  sink = 2;
}

static inline __attribute__((always_inline)) void inlined(void) {
  sink = 3;
  burn(100);
  sink = 4;
}

WHOLE void draw_tile(void) {
  burn(50);
  sink = 5;
}

WHOLE void draw_level(void) {
  for (uint8_t tiles = a_held() ? 100 : 2; tiles > 0; tiles--) draw_tile();
}

WHOLE void dig(void) { burn(5000); }

WHOLE void build_chunk(void) {
  dig();
  sink = 6;
}

WHOLE void never_called(void) { sink = 7; }

/* A dense switch jumps to a helper of libgcc's, which jumps back. */
WHOLE void choose(uint8_t way) {
  switch (way) {
  case 0: GPIOR0 = 1; break;
  case 1: GPIOR1 = 1; break;
  case 2: GPIOR2 = 1; break;
  case 3: sink = GPIOR0; break;
  case 4: sink = GPIOR1; break;
  case 5: sink = GPIOR2; break;
  case 6: GPIOR0 = sink; break;
  case 7: GPIOR1 = sink; break;
  default: break;
  }
}

WHOLE void update(void) {
  for (uint8_t i = 0; i < 3; i++) {
    __asm__("" : "+r"(i)); /* Keeps it a loop. */
    inlined();
  }
  tail_caller();
  recurse(4);
  catch_leap();
  choose(sink);
  if (down_held()) build_chunk();
  if (sink == 99) never_called();
  burn(b_held() ? 5000 : laps);
  sink = 0;
}

WHOLE void show(void) { send_canvas(); }

int main(void) {
  start_board();
  TIMSK1 = _BV(OCIE1A);
  sleep_enable();
  sei();
  for (;;) {
    while (!frame_is_due) sleep_cpu();
    busy = 1;
    frame_is_due = 0;
    update();
    draw_level();
    canvas[0]++;
    busy = 0;
    if (!up_held()) show();
  }
}
