/* Four levels of grey as newer ArduboyG makes them: level n is lit in the first n of three planes,
 * which have rising contrasts. Column n of the top page has level n. */
#include "tests/program.h"

enum { SET_CONTRAST = 0x81, SET_MULTIPLEX_RATIO = 0xA8 };

int main(void) {
  static const uint8_t contrasts[] = {25, 85, 255};
  start_board();
  for (uint8_t plane = 0;; plane = (plane + 1) % 3) {
    for (uint8_t level = 0; level < 4; level++) canvas[level] = level > plane ? 0xFF : 0;
    display_command(SET_CONTRAST);
    display_command(contrasts[plane]);
    display_command(SET_MULTIPLEX_RATIO);
    display_command(0);
    send_canvas();
  }
}
