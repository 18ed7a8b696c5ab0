/* Stops with the LED white: as a flashlight if up is held at power-on, which is no hang; and when A
 * is pressed later, or at once if the first EEPROM byte is 0, both of which are. */
#include "tests/program.h"

static NOINLINE void stop_with_white_led(void) {
  DDRB |= _BV(PB5) | _BV(PB6) | _BV(PB7);
  for (;;) continue;
}

int main(void) {
  start_board();
  send_canvas();
  if (up_held() || eeprom_read_byte(0) == 0) stop_with_white_led();
  for (;;) {
    await_frame();
    send_canvas();
    if (a_held()) stop_with_white_led();
  }
}
