/* Draws until a script chooses its fate, or down is held. It then stops in one of several ways, or
 * only seems to. */
#include <avr/sleep.h>
#include <util/delay.h>

#include "tests/program.h"

volatile enum { DRAWING, HALTING, COUNTING, SLEEPING, AWAITING_A, AWAITING_B_ASLEEP, LOADING } fate;
volatile uint8_t count;

EMPTY_INTERRUPT(TIMER1_COMPA_vect)

static NOINLINE void count_for_ever(void) {
  while (count++ != 0 || fate == COUNTING) continue;
}

static void doze(void) {
  TIMSK1 = _BV(OCIE1A);
  sei();
  sleep_mode();
  cli();
}

static NOINLINE void meet_fate(void) {
  if (fate == HALTING || down_held())
    for (;;) continue;
  if (fate == COUNTING) count_for_ever();
  while (fate == SLEEPING || (fate == AWAITING_B_ASLEEP && !b_held())) doze();
  while (fate == AWAITING_A && !a_held()) continue;
  for (uint16_t ms = 0; fate == LOADING && ms < 3000; ms++, count++) _delay_ms(1);
  fate = DRAWING;
}

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    meet_fate();
    send_canvas();
  }
}
