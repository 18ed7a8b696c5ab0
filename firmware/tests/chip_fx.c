/* The FX flash. Run with 300 bytes of data that count up from 0, and a save that starts "S". */
#include "tests/chip.h"

#define SAVE 0xFFF000UL
#define DATA (SAVE - 512)

static void begin(uint8_t command) {
  PORTD |= _BV(PD1);
  PORTD &= ~_BV(PD1);
  spi_exchange(command);
}

static void begin_at(uint8_t command, uint32_t address) {
  begin(command);
  for (int8_t shift = 16; shift >= 0; shift -= 8) spi_exchange(address >> shift);
}

static uint8_t read_at(uint32_t address) {
  begin_at(0x03, address);
  return spi_exchange(0);
}

/* In microseconds. */
static uint32_t time_busy(void) {
  begin(0x05);
  return 4UL * CYCLES_UNTIL(!(spi_exchange(0) & 1));
}

static void check_reading(void) {
  begin(0x9F);
  CHECK(spi_exchange(0), 0);
  begin(0xAB);
  begin(0x9F);
  CHECK(spi_exchange(0), 0xEF);
  CHECK(spi_exchange(0), 0x40);
  CHECK(spi_exchange(0), 0x18);
  CHECK(read_at(DATA + 5), 5);
  CHECK(spi_exchange(0), 6);
  CHECK(read_at(DATA + 300), 0xFF);
  CHECK(read_at(0), 'A');
  CHECK(spi_exchange(0), 'R');
  CHECK(read_at(0x1000), 0xFF);
  CHECK(read_at(SAVE), 'S');
  begin_at(0x0B, DATA + 9);
  spi_exchange(0);
  CHECK(spi_exchange(0), 9);

  begin(0xB9);
  CHECK(read_at(SAVE), 0);
  begin(0xAB);
  CHECK(read_at(SAVE), 'S');
}

static void program(uint32_t address, uint8_t first, uint8_t second) {
  begin_at(0x02, address);
  spi_exchange(first);
  spi_exchange(second);
}

static void check_writing(void) {
  program(SAVE, 0, 0);
  CHECK(read_at(SAVE), 'S');

  begin(0x06);
  program(SAVE + 255, 0x12, 0x0F);
  CHECK_BETWEEN(time_busy(), 680, 720);
  CHECK(read_at(SAVE + 255), 0x12);
  CHECK(read_at(SAVE), 'S' & 0x0F);

  begin(0x06);
  begin_at(0x20, SAVE + 1000);
  CHECK(read_at(DATA + 5), 0);
  CHECK_BETWEEN(time_busy(), 44900, 45010);
  CHECK(read_at(SAVE), 0xFF);
  CHECK(read_at(DATA + 5), 5);

  begin(0x06);
  program(0x1000, 0x34, 0x56);
  time_busy();
  CHECK(read_at(0x1001), 0x56);
  CHECK(read_at(0x1002), 0xFF);
}

int main(void) {
  start_board();
  PORTD |= _BV(PD6);
  TCCR3B = _BV(CS31) | _BV(CS30);
  DDRD &= ~_BV(PD1); /* As in a game that leaves this to the bootloader. */
  check_reading();
  DDRD |= _BV(PD1);
  check_writing();
  finish_checks();
}
