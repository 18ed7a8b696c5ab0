/* A game to compare with builds of itself, each of which has one of the switches below. As real
 * games do, it seeds its random numbers from the time, and animates by it. */
#include <avr/sleep.h>
#include <stdlib.h>

#include "program.h"

volatile uint16_t ticks;
volatile uint8_t steps, gold, luck;
const uint8_t prices[4] PROGMEM = {1, 2, 3,
#ifdef TABLE
                                   5
#else
                                   4
#endif
};

ISR(TIMER0_OVF_vect) { ticks++; }

static NOINLINE void think(void) {
  for (volatile uint16_t i = 0; i < 500; i++) continue;
#ifdef SLOWER
  for (volatile uint16_t i = 0; i < 2000; i++) continue;
#endif
}

/* Every second step to the right. */
static NOINLINE void find_chest(void) {
  gold += pgm_read_byte(&prices[steps & 1]);
#if defined PICTURE
  canvas[200] = 3;
#elif defined VARIABLE
  luck = 7;
#elif defined SOUND
  PINC = _BV(PC6);
#elif defined SAVES
  eeprom_update_byte((uint8_t *)20, 1);
#elif defined LED
  PORTB ^= _BV(PB6);
#elif defined PACE
  OCR1A /= 2;
#elif defined FAULT
  *(volatile uint8_t *)(RAMEND + 1) = 0;
#elif defined STOP
  for (;;) sleep_mode();
#endif
}

static void wait(void) {
#ifdef SPIN
  for (uint16_t until = ticks + 4; ticks != until;)
    canvas[100] = canvas[100] < 200 ? canvas[100] + luck + 1 : 0;
#else
  await_frame();
#endif
}

int main(void) {
  start_board();
  DDRB |= _BV(PB6);
  DDRC = _BV(PC6) | _BV(PC7);
  TCCR0B = _BV(CS01) | _BV(CS00);
  TIMSK0 = _BV(TOIE0);
  sei();
  think();
  srand(ticks << 8 | TCNT0);
  for (bool was_held = false;;) {
    wait();
    think();
    if (right_held() && !was_held && ++steps % 2 == 0) find_chest();
    was_held = right_held();
    canvas[0] = (uint8_t)rand();
    canvas[1] = (uint8_t)ticks;
    canvas[2] = gold;
    send_canvas();
  }
}
