/* Finds the end of static data from a program's start-up code, for games that have no symbols. */
#pragma once

#include <stdint.h>

/* One past the last byte of RAM that avr-libc's start-up copies or clears, which is where static
 * data ends. RAM_START if it does neither. */
uint16_t startup_static_end(const uint8_t *flash);
