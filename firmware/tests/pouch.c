/* A picks up a gem, and B shares them out. Nothing stops a fourth gem, or a share among none. Down
 * saves the choice of sound where the Arduboy's libraries do, and up takes a little of the heap. */
#include <stdlib.h>

#include "program.h"

volatile struct { uint8_t lives, gems[3], count; } pouch = {.lives = 3};
volatile uint8_t share;
void *volatile scroll;

static NOINLINE void pick_up(void) { pouch.gems[share++] = 1; }

static NOINLINE void share_out(void) { canvas[0] = (uint8_t)(pouch.lives / share); }

int main(void) {
  start_board();
  for (bool was_held = false;;) {
    await_frame();
    if (a_held() && !was_held) pick_up();
    was_held = a_held();
    if (b_held()) share_out();
    if (down_held()) eeprom_update_byte((uint8_t *)2, 0);
    if (up_held() && !scroll) scroll = malloc(500);
    send_canvas();
  }
}
