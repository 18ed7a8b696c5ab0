/* Counts presses of A, which it reads once in `gap` frames, and not at all for `deaf` frames. */
#include "tests/presses.h"

volatile uint8_t gap = 1, deaf, deaf_after_press, presses;

int main(void) {
  start_board();
  for (uint8_t frame = 0;; frame++) {
    await_frame();
    if (deaf) {
      deaf--;
    } else if (frame % gap == 0 && (buttons_pressed() & A)) {
      presses++;
      deaf = deaf_after_press;
    }
    send_canvas();
  }
}
