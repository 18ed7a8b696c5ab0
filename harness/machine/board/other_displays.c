/* Notices a program that was built for another wiring or display, which would otherwise only show a
 * dark or shifted screen. */
#include "machine/board/peripherals.h"

enum {
  DISPLAY_ON = 0xAF,        /* On all of the usual controllers. */
  HOMEMADE_SELECT = BIT(3), /* Port D */
  SH1106_FIRST_COLUMN = 2,  /* It has 132, of which the middle ones show. */
};

static void warn(board_t *board, wrong_display_t cause) {
  cpu_fault(board->cpu, (fault_t){FAULT_WRONG_DISPLAY, .subject = cause});
}

static bool drives(const board_t *board, uint8_t high, uint8_t low) {
  return (board->io[DDRD] & (high | low)) == (high | low) &&
         (board->io[PORTD] & (high | low)) == high;
}

void other_displays_see_command(board_t *board, uint8_t byte) {
  if (byte != DISPLAY_ON || board->state.display.has_been_on) return;
  if (drives(board, DISPLAY_SELECT, DISPLAY_RESET))
    warn(board, WIRED_AS_DEVKIT);
  else if (drives(board, 0, HOMEMADE_SELECT) && !(board->io[DDRD] & DISPLAY_SELECT))
    warn(board, WIRED_AS_HOMEMADE);
  else if (drives(board, 0, DISPLAY_RESET))
    warn(board, HELD_IN_RESET);
}

void other_displays_see_picture(board_t *board) {
  const ssd1306_t *display = &board->state.display;
  const ssd1306_registers_t *registers = &display->registers;
  if (!registers->on) return;
  if (!display->has_been_pumped)
    warn(board, NO_CHARGE_PUMP);
  else if (registers->addressing == SSD1306_PAGED && registers->page.at == 0 &&
           registers->paged_first_column == SH1106_FIRST_COLUMN &&
           registers->column.at == SCREEN_WIDTH - 1)
    warn(board, ADDRESSED_AS_SH1106);
}
