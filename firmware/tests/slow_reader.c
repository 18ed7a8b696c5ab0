/* Counts presses of A, which it reads once in `gap` frames, and not at all for `deaf` frames. */
#include <avr/sleep.h>

#include "tests/presses.h"

volatile uint8_t gap = 1, deaf, deaf_after_press, presses;
volatile bool glances; /* It reads A in the other frames too, and ignores it. */

EMPTY_INTERRUPT(TIMER1_COMPA_vect)

int main(void) {
  start_board();
  TIMSK1 = _BV(OCIE1A);
  sei();
  for (uint8_t frame = 0;; frame++) {
    sleep_mode();
    if (glances) (void)PINE;
    if (deaf) {
      deaf--;
    } else if (frame % gap == 0 && (buttons_pressed() & A)) {
      presses++;
      deaf = deaf_after_press;
    }
    send_canvas();
  }
}
