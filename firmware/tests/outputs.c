/* Drives the LED, the speaker and the display in the way that `act` names. */
#include "tests/outputs.h"
#include "tests/program.h"

volatile act_t act;
volatile uint16_t half_period; /* In ticks of 8 cycles. */
uint8_t boots;

ISR(TIMER3_COMPA_vect) { PINC = _BV(PC6) | _BV(PC7); }

static void start_timer3(uint8_t outputs) {
  OCR3A = half_period - 1;
  TCCR3A = outputs;
  TCCR3B = _BV(WGM32) | _BV(CS31);
}

static void start(act_t chosen) {
  DDRB |= _BV(PB5) | _BV(PB6) | _BV(PB7);
  PORTB |= _BV(PB5) | _BV(PB6) | _BV(PB7);
  DDRC = _BV(PC6) | _BV(PC7);
  TCCR3A = TCCR3B = TIMSK3 = TCCR4A = 0;

  if (chosen == LED_BY_PINS) PORTB &= ~_BV(PB6);
  if (chosen == LED_BY_PWM) {
    TCCR0A = _BV(COM0A1) | _BV(WGM01) | _BV(WGM00);
    TCCR0B = _BV(CS01);
    OCR0A = 255 - 200;
  }
  if (chosen == TONE_BY_TIMER3) start_timer3(_BV(COM3A0));
  if (chosen == TONE_BY_INTERRUPT) {
    PORTC = _BV(PC7);
    TIMSK3 = _BV(OCIE3A);
    start_timer3(0);
  }
  if (chosen == TONE_BY_TIMER4) {
    OCR4C = half_period / 16 - 1;
    TCCR4A = _BV(COM4A0);
    TCCR4B = _BV(CS43);
  }
  if (chosen == LEVEL_BY_PWM) {
    OCR4A = 204;
    TCCR4A = _BV(COM4A0) | _BV(PWM4A);
    TCCR4B = _BV(CS40);
  }
}

/* Two planes, the second twice as bright, light four columns in their four combinations. */
static void prepare_plane(uint8_t plane) {
  for (uint8_t x = 0; x < 4; x++) canvas[x] = x >> plane & 1;
  display_command(0x81);
  display_command(plane ? 255 : 127);
  display_command(0xA8);
  display_command(0);
}

int main(void) {
  start_board();
  boots = eeprom_read_byte((uint8_t *)20) + 1;
  eeprom_write_byte((uint8_t *)20, boots);
  sei();
  act_t started = QUIET;
  for (uint8_t frame = 0;; frame++) {
    if (act != started) start(started = act);
    if (started == GREY_PLANES) prepare_plane(frame & 1);
    if (started == CHATTER)
      for (uint16_t i = 0; i < 3000; i++) UEDATX = a_held() ? 'a' : '.';
    await_frame();
    send_canvas();
  }
}
