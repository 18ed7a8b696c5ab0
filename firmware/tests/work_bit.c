/* Works for 4,000 cycles a frame while one bit-field is set, between two that always are. */
#include <util/delay_basic.h>

#include "tests/program.h"

volatile struct { uint8_t below : 3, busy : 1, above : 4; } flags = {7, 0, 15};

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    flags.busy = 1;
    _delay_loop_2(1000);
    flags.busy = 0;
    send_canvas();
  }
}
