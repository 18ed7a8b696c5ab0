/* W25Q128, the 16 MB serial flash of the Arduboy FX. Knows nothing of the AVR but its clock.
 *
 *   CS ──▶┌─────────┐
 * byte ──▶│ w25q128 │──▶ byte
 *         └─────────┘
 *
 * The chip's state holds no pointers. Its contents are separate, so that snapshots share them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "machine/parts/overlay.h"

enum { W25Q128_RELEASE_POWER_DOWN = 0xAB };
enum { W25Q128_PAGE_BYTES = 256, W25Q128_SECTOR_BYTES = OVERLAY_PAGE_BYTES };

typedef struct {
  /* `original` gives the chip from `start`, a whole number of sectors. Below that it is erased,
   * but for `first_sector`, which may be NULL. */
  const uint8_t *original, *first_sector;
  uint32_t start;
  overlay_t *changed;
  bool out_of_memory;
} w25q128_contents_t;

/* All zeros is the state at power-on. */
typedef struct {
  bool write_enabled, powered_down;
  uint64_t busy_until; /* In cycles. */

  uint8_t command;   /* 0 while the bytes on the bus are being ignored. */
  uint32_t received; /* Bytes since it was selected. */
  uint32_t address;
  uint8_t page[W25Q128_PAGE_BYTES];
} w25q128_t;

/* The sector that holds the address; NULL if it is erased. */
const uint8_t *w25q128_sector_at(const w25q128_contents_t *contents, uint32_t address);

/* Takes one byte while selected, and returns the one that it sends meanwhile. */
uint8_t w25q128_exchange(w25q128_t *chip, const w25q128_contents_t *contents, uint8_t byte,
                         uint64_t cycle);

/* Whether it would ignore the command, because it is still writing or erasing. */
bool w25q128_is_too_busy_for(const w25q128_t *chip, uint8_t command, uint64_t cycle);

/* Whether this next byte is a command to read or write, which is lost on a chip that sleeps. */
bool w25q128_sleeps_through(const w25q128_t *chip, uint8_t byte);
/* Whether the next byte's value matters, as it does not while the chip answers. */
bool w25q128_listens(const w25q128_t *chip);
/* Whether the last byte completed the address of a read, a write or an erase. */
bool w25q128_has_new_address(const w25q128_t *chip);
bool w25q128_is_reading(const w25q128_t *chip);

/* As by its command, with the chip deselected. */
void w25q128_power_down(w25q128_t *chip);

/* CS goes high, which starts a write or an erase. */
void w25q128_deselect(w25q128_t *chip, w25q128_contents_t *contents, uint64_t cycle);
