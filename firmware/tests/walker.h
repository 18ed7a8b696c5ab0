/* A dot that walks left and right, with a little of everything else that a scenario can see. A
 * script asks for the rest by setting variables. The includer defines WALL, where the dot stops. */
#pragma once

#include <util/delay_basic.h>

#include "tests/program.h"

enum { START = 10, SAVE_ADDRESS = 100 };

volatile struct {
  uint8_t x;
  enum { STANDING, WALKING } state;
} dot = {.x = START};

volatile uint8_t frames, saved, busy, fx_byte;
volatile uint16_t burden; /* Extra work, in fours of cycles. */
volatile uint32_t fx_address;
volatile bool blinking, frozen, humming;
volatile uint8_t *volatile stray_read, *volatile stray_write;

static NOINLINE void save(void) {
  eeprom_write_byte((uint8_t *)SAVE_ADDRESS, dot.x);
  for (const char *letter = "saved\n"; *letter; letter++) UEDATX = (uint8_t)*letter;
}

static NOINLINE void walk(void) {
  dot.state = left_held() || right_held() ? WALKING : STANDING;
  if (left_held() && dot.x > 0) dot.x--;
  if (right_held() && dot.x < WALL) dot.x++;
}

static NOINLINE void toil(void) { _delay_loop_2(burden); }

static void read_fx(void) {
  PORTD = (uint8_t)((PORTD | _BV(PD6)) & ~_BV(PD1));
  spi_exchange(0xAB); /* Wakes it. */
  PORTD |= _BV(PD1);
  PORTD &= (uint8_t)~_BV(PD1);
  spi_exchange(0x03);
  for (int shift = 16; shift >= 0; shift -= 8) spi_exchange((uint8_t)(fx_address >> shift));
  fx_byte = spi_exchange(0);
  PORTD = (uint8_t)((PORTD | _BV(PD1)) & ~_BV(PD6));
}

/* Lights the red LED, and sounds 1000 Hz. */
static void hum(void) {
  PORTB |= _BV(PB5) | _BV(PB7);
  DDRB |= _BV(PB5) | _BV(PB6) | _BV(PB7);
  DDRC = _BV(PC6) | _BV(PC7);
  TCCR3A = _BV(COM3A0);
  OCR3A = F_CPU / 2 / 1000 - 1;
  TCCR3B = _BV(WGM32) | _BV(CS30);
}

static NOINLINE void play_frame(void) {
  busy = 1;
  frames++;
  canvas[dot.x] = 0;
  walk();
  canvas[dot.x] = blinking && frames % 2 ? 0x01 : 0x03;
  if (a_held()) save();
  if (burden) toil();
  if (humming) hum();
  if (fx_address) read_fx();
  if (stray_read) (void)*stray_read;
  if (stray_write) *stray_write = 1;
  busy = 0;
  if (!frozen) send_canvas();
}

static void run_walker(void) {
  start_board();
  saved = eeprom_read_byte((uint8_t *)SAVE_ADDRESS);
  for (;;) {
    await_frame();
    play_frame();
  }
}
