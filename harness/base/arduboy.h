/* The clock rate, memory sizes, screen size and buttons of the Arduboy and its ATmega32U4. */
#pragma once

enum {
  CYCLES_PER_SECOND = 16000000,
  CYCLES_PER_MS = CYCLES_PER_SECOND / 1000,

  FLASH_BYTES = 32768,
  FLASH_WORDS = FLASH_BYTES / 2,
  RAM_START = 0x100,
  RAM_END = 0xB00, /* One past the last byte, and the size of data space. */
  RAM_BYTES = RAM_END - RAM_START,
  BOOT_KEY_ADDRESS = 0x800, /* Two bytes that tell the bootloader to stay, after a reset. */
  EEPROM_BYTES = 1024,
  EEPROM_SYSTEM_BYTES = 16,
  FX_BYTES = 16 << 20,

  SCREEN_WIDTH = 128,
  SCREEN_HEIGHT = 64,
  SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT / 8,
};

/* The chip's three address spaces. Data space holds the registers, the I/O and the RAM. */
typedef enum { SPACE_DATA, SPACE_EEPROM, SPACE_FLASH } space_t;

/* Bit numbers in a set of buttons. */
typedef enum {
  BUTTON_UP,
  BUTTON_DOWN,
  BUTTON_LEFT,
  BUTTON_RIGHT,
  BUTTON_A,
  BUTTON_B,
  BUTTON_COUNT
} button_t;

enum { ALL_BUTTONS = (1 << BUTTON_COUNT) - 1 };
