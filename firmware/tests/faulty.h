/* What faulty.c can be told to do. The tests that drive it include this too. */
#pragma once

typedef enum {
  NONE,
  READ_PAST_RAM,
  WRITE_PAST_RAM,
  READ_PAST_FLASH,
  TAKE_STACK,
  TAKE_HEAP_AND_STACK,
  RUN_DATA,
  CALL_POINTER,
  LOSE_RETURN_ADDRESS,
  STARVE_WATCHDOG,
  RUSH_SPI,
  WRITE_SYSTEM_EEPROM,
} misdeed_t;
