/* What other_board.c does, which the byte that fills its EEPROM chooses. */
#pragma once

typedef enum {
  AS_ARDUBOY,
  AS_DEVKIT,
  AS_HOMEMADE,
  IN_RESET,
  AS_SSD1309,
  AS_SH1106,
  WITH_NO_SPI,
  PUMPED_LAST,
  AT_PACE_16,
  AT_PACE_17,
  AT_PACE_18,
  LEAVING,
} other_board_t;
