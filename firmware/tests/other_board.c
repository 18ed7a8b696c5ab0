/* Draws a white screen, as a build for another board would, or at a pace of its own. */
#include "tests/other_board.h"

#include "tests/program.h"

#define SEND_AT_PACE(cycles)                                                                       \
  __asm__ volatile("ldi r24, 0\n ldi r25, 4\n 1: out 0x2E, %0\n .rept %1\n nop\n .endr\n"          \
                   "sbiw r24, 1\n brne 1b\n nop\n nop" ::"r"((uint8_t)0xFF),                       \
                   "n"((cycles)-5)                                                                 \
                   : "r24", "r25")

static void wire(other_board_t board) {
  DDRB = _BV(PB0) | _BV(PB1) | _BV(PB2);
  DDRD = _BV(PD4) | _BV(PD7) | (board == AS_HOMEMADE ? _BV(PD1) | _BV(PD3) : _BV(PD6));
  PORTD = board == AS_DEVKIT ? _BV(PD6) : board == AS_HOMEMADE ? _BV(PD1) : _BV(PD7);
  if (board == IN_RESET) PORTD = 0;
  SPCR = _BV(SPE) | _BV(MSTR);
  SPSR = _BV(SPI2X);
}

static void command_with(uint8_t opcode, uint8_t argument) {
  display_command(opcode);
  display_command(argument);
}

static void switch_on(other_board_t board) {
  if (board != AS_SSD1309 && board != PUMPED_LAST) command_with(0x8D, 0x14);
  if (board != AS_SH1106) command_with(0x20, 0x00);
  display_command(0xAF);
  if (board == PUMPED_LAST) command_with(0x8D, 0x14);
}

static void send_pages(other_board_t board) {
  for (uint8_t page = 0; page < 8; page++) {
    if (board == AS_SH1106) command_with(0xB0 + page, 0x10);
    if (board == AS_SH1106) display_command(0x02);
    for (uint8_t column = 0; column < 128; column++) spi_exchange(0xFF);
  }
}

static void leave_for_bootloader(void) {
  *(volatile uint16_t *)0x800 = 0x7777;
  WDTCSR = _BV(WDE);
  for (;;) continue;
}

int main(void) {
  other_board_t board = eeprom_read_byte((const uint8_t *)16);
  if (board == WITH_NO_SPI) return 0;
  wire(board);
  switch_on(board);
  for (;;) {
    switch (board) {
    case AT_PACE_16: SEND_AT_PACE(16); break;
    case AT_PACE_17: SEND_AT_PACE(17); break;
    case AT_PACE_18: SEND_AT_PACE(18); break;
    default: send_pages(board);
    }
    if (board == LEAVING) leave_for_bootloader();
  }
}
