/* Counts its starts, in the EEPROM and in the last sector of the FX flash. */
#pragma once

#include "tests/program.h"

#define SAVE 0xFFF000UL

struct {
  uint8_t in_eeprom, in_flash;
} starts;

static void command(uint8_t byte) {
  PORTD |= _BV(PD1);
  PORTD &= (uint8_t)~_BV(PD1);
  spi_exchange(byte);
}

static void command_at(uint8_t byte, uint32_t address) {
  command(byte);
  for (int8_t shift = 16; shift >= 0; shift -= 8) spi_exchange((uint8_t)(address >> shift));
}

/* Each start adds one byte to a log. */
static void count_in_flash(void) {
  enum { PROGRAM = 0x02, READ = 0x03, WRITE_ENABLE = 0x06, WAKE = 0xAB };
  PORTD |= _BV(PD6);
  command(WAKE);
  __builtin_avr_delay_cycles(100);
  command_at(READ, SAVE);
  while (spi_exchange(0) != 0xFF) starts.in_flash++;
  command(WRITE_ENABLE);
  command_at(PROGRAM, SAVE + starts.in_flash++);
  spi_exchange(VERSION);
  PORTD = (PORTD | _BV(PD1)) & (uint8_t)~_BV(PD6);
}

int main(void) {
  start_board();
  count_in_flash();
  starts.in_eeprom = (uint8_t)(eeprom_read_byte((uint8_t *)FIRST_CELL) + 2);
  eeprom_write_byte((uint8_t *)FIRST_CELL, starts.in_eeprom - 1);
  for (;;) {
    await_frame();
    send_canvas();
  }
}
