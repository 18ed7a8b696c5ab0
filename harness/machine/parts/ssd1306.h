/* SSD1306 OLED controller on 4-wire SPI, mounted as in the Arduboy. Knows nothing of the AVR.
 *
 *   RES ──▶┌─────────┐
 *   D/C ──▶│ ssd1306 │──▶ 128×64 picture
 *  byte ──▶└─────────┘
 *
 * Holds no pointers: copying the struct is a snapshot. */
#pragma once

#include "formats/picture.h"

enum { SSD1306_PAGES = SCREEN_HEIGHT / 8 };

typedef enum __attribute__((packed)) {
  SSD1306_HORIZONTAL,
  SSD1306_VERTICAL,
  SSD1306_PAGED
} ssd1306_addressing_t;

typedef struct {
  uint8_t at, first, last;
} ssd1306_pointer_t;

typedef struct {
  ssd1306_addressing_t addressing;
  ssd1306_pointer_t column, page;
  uint8_t paged_first_column;
  bool segments_remapped, scan_reversed, inverted, all_on, on, charge_pump;
  uint8_t start_line, offset, rows, contrast;

  /* Greyscale libraries "park" the scan on a few rows while they load the next plane. */
  bool parked_in_this_picture, parked_in_last_picture;
  uint8_t pages_written;

  /* Some libraries set the address for each row, and never fill a window. A sweep is one pass down
   * the screen; once two in a row have ended at the same place, pictures are taken to end there.
   * A place is a byte's position in display RAM, from 1; 0 is none. */
  bool readdressed;
  uint16_t last_place, last_sweep_end, usual_sweep_end;

  uint8_t command[7], command_size;
} ssd1306_registers_t;

typedef struct {
  ssd1306_registers_t registers;
  bool has_been_on, has_been_pumped;        /* Since power-on. */
  uint8_t ram[SSD1306_PAGES][SCREEN_WIDTH]; /* By segment: remapping acts as bytes arrive. */
} ssd1306_t;

/* The RES pin. Display RAM is kept. */
void ssd1306_reset(ssd1306_t *display);

void ssd1306_receive_command(ssd1306_t *display, uint8_t byte);

/* Returns true if the byte completes a picture. */
bool ssd1306_receive_data(ssd1306_t *display, uint8_t byte);

void ssd1306_render(const ssd1306_t *display, picture_t *picture);

/* A quick ssd1306_receive_data for a byte that only moves on one column. Returns false, and takes
 * nothing, for any other. */
static inline bool ssd1306_receive_mid_page(ssd1306_t *display, uint8_t byte) {
  ssd1306_registers_t *registers = &display->registers;
  unsigned column = registers->column.at, page = registers->page.at;
  uint16_t place = (uint16_t)(page * SCREEN_WIDTH + column + 1);
  if (registers->addressing == SSD1306_VERTICAL || registers->readdressed ||
      column == registers->column.last || column == SCREEN_WIDTH - 1 ||
      place == registers->usual_sweep_end)
    return false;
  display->ram[page][registers->segments_remapped ? SCREEN_WIDTH - 1 - column : column] = byte;
  registers->pages_written |= (uint8_t)(1U << page);
  registers->last_place = place;
  registers->column.at = (uint8_t)(column + 1);
  return true;
}
