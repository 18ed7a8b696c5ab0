/* Finds its FX data and save as the ArduboyFX library does, and reads the first byte of each. It is
 * built for two pages of data and one sector of save. Up held at the start leaves the flash asleep,
 * and down erases the data's place first. */
#include "tests/program.h"

enum { OWN_SAVE_PAGE = 0xFFF0, OWN_DATA_PAGE = OWN_SAVE_PAGE - 2, RETI = 0x9518 };

volatile uint16_t data_page, save_page;
volatile uint8_t first_of_data, first_of_save;

#define PAGE_AT(vector, own)                                                                       \
  (pgm_read_word(vector) == RETI ? __builtin_bswap16(pgm_read_word((vector) + 2)) : (own))

static void send_command(uint8_t command) {
  PORTD &= ~_BV(PD2);
  spi_exchange(command);
}

static void deselect(void) { PORTD |= _BV(PD2); }

static uint8_t at_page(uint8_t command, uint16_t page) {
  send_command(command);
  spi_exchange(page >> 8);
  spi_exchange(page);
  spi_exchange(0);
  uint8_t byte = spi_exchange(0);
  deselect();
  return byte;
}

int main(void) {
  start_board();
  data_page = PAGE_AT(0x14, OWN_DATA_PAGE);
  save_page = PAGE_AT(0x18, OWN_SAVE_PAGE);
  PORTD |= _BV(PD6);
  if (!up_held()) send_command(0xAB);
  deselect();
  if (down_held()) at_page(0x20, data_page);
  first_of_data = at_page(0x03, data_page);
  first_of_save = at_page(0x03, save_page);
  PORTD &= ~_BV(PD6);
  for (;;) {
    await_frame();
    send_canvas();
  }
}
