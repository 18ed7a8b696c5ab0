#include "machine/parts/w25q128.h"

#include <string.h>

#include "base/arduboy.h"

enum {
  IGNORED = 0x00,
  PAGE_PROGRAM = 0x02,
  READ = 0x03,
  WRITE_DISABLE = 0x04,
  READ_STATUS = 0x05,
  WRITE_ENABLE = 0x06,
  FAST_READ = 0x0B,
  SECTOR_ERASE = 0x20,
  JEDEC_ID = 0x9F,
  RELEASE_POWER_DOWN = W25Q128_RELEASE_POWER_DOWN,
  POWER_DOWN = 0xB9,
};

enum {
  HEADER_BYTES = 4, /* A command and three bytes of address. */
  STATUS_BUSY = 1,
  STATUS_WRITE_ENABLED = 2,
  DEVICE_ID = 0x17,
  NO_REPLY = 0x00,
  /* The datasheet's typical times. */
  PAGE_PROGRAM_CYCLES = CYCLES_PER_MS * 7 / 10,
  SECTOR_ERASE_CYCLES = CYCLES_PER_MS * 45,
};

const uint8_t *w25q128_sector_at(const w25q128_contents_t *contents, uint32_t address) {
  uint32_t index = address / W25Q128_SECTOR_BYTES;
  const uint8_t *changed = contents->changed ? overlay_find(contents->changed, index) : NULL;
  if (changed) return changed;
  if (!contents->original || address < contents->start)
    return index == 0 ? contents->first_sector : NULL;
  return contents->original + (index * W25Q128_SECTOR_BYTES - contents->start);
}

static uint8_t read_next(w25q128_t *chip, const w25q128_contents_t *contents) {
  uint32_t address = chip->address++ % FX_BYTES;
  const uint8_t *sector = w25q128_sector_at(contents, address);
  return sector ? sector[address % W25Q128_SECTOR_BYTES] : 0xFF;
}

bool w25q128_is_too_busy_for(const w25q128_t *chip, uint8_t command, uint64_t cycle) {
  return cycle < chip->busy_until && command != READ_STATUS;
}

static bool is_read(uint8_t command) { return command == READ || command == FAST_READ; }

static bool takes_address(uint8_t command) {
  return is_read(command) || command == PAGE_PROGRAM || command == SECTOR_ERASE;
}

bool w25q128_sleeps_through(const w25q128_t *chip, uint8_t byte) {
  return chip->powered_down && chip->received == 0 && takes_address(byte);
}

bool w25q128_listens(const w25q128_t *chip) {
  return chip->received == 0 || chip->command == PAGE_PROGRAM ||
         (takes_address(chip->command) && chip->received < HEADER_BYTES);
}

bool w25q128_has_new_address(const w25q128_t *chip) {
  return takes_address(chip->command) && chip->received == HEADER_BYTES;
}

bool w25q128_is_reading(const w25q128_t *chip) { return is_read(chip->command); }

void w25q128_power_down(w25q128_t *chip) {
  *chip = (w25q128_t){.powered_down = true, .busy_until = chip->busy_until};
}

static void begin(w25q128_t *chip, uint8_t command, uint64_t cycle) {
  bool ignores = (chip->powered_down && command != RELEASE_POWER_DOWN) ||
                 w25q128_is_too_busy_for(chip, command, cycle);
  chip->command = ignores ? IGNORED : command;
  chip->address = 0;
  if (chip->command == PAGE_PROGRAM) memset(chip->page, 0xFF, sizeof chip->page);
}

uint8_t w25q128_exchange(w25q128_t *chip, const w25q128_contents_t *contents, uint8_t byte,
                         uint64_t cycle) {
  static const uint8_t jedec_id[] = {0xEF, 0x40, 0x18};
  uint32_t position = chip->received++;
  if (position == 0) {
    begin(chip, byte, cycle);
    return NO_REPLY;
  }
  if (chip->command == READ_STATUS) {
    if (cycle < chip->busy_until) return STATUS_BUSY | STATUS_WRITE_ENABLED;
    return chip->write_enabled ? STATUS_WRITE_ENABLED : 0;
  }
  if (position < HEADER_BYTES) {
    chip->address = chip->address << 8 | byte;
    return chip->command == JEDEC_ID ? jedec_id[position - 1] : NO_REPLY;
  }

  switch (chip->command) {
  case READ: return read_next(chip, contents);
  case FAST_READ: return position == HEADER_BYTES ? NO_REPLY : read_next(chip, contents);
  case RELEASE_POWER_DOWN: return DEVICE_ID;
  case PAGE_PROGRAM:
    chip->page[(chip->address + position - HEADER_BYTES) % W25Q128_PAGE_BYTES] = byte;
    return NO_REPLY;
  default: return NO_REPLY;
  }
}

static void write_sector(w25q128_t *chip, w25q128_contents_t *contents, uint64_t cycle) {
  bool erasing = chip->command == SECTOR_ERASE;
  chip->write_enabled = false;
  chip->busy_until = cycle + (erasing ? SECTOR_ERASE_CYCLES : PAGE_PROGRAM_CYCLES);

  const uint8_t *before = w25q128_sector_at(contents, chip->address);
  if (erasing && !before) return;
  uint8_t *sector = overlay_edit(&contents->changed, chip->address / W25Q128_SECTOR_BYTES, before);
  if (!sector) {
    contents->out_of_memory = true;
    return;
  }
  if (erasing || !before) memset(sector, 0xFF, W25Q128_SECTOR_BYTES);
  if (erasing) return;

  /* Programming can only clear bits. */
  uint8_t *page = sector + (chip->address % W25Q128_SECTOR_BYTES & ~(W25Q128_PAGE_BYTES - 1U));
  for (int i = 0; i < W25Q128_PAGE_BYTES; i++) page[i] &= chip->page[i];
}

void w25q128_deselect(w25q128_t *chip, w25q128_contents_t *contents, uint64_t cycle) {
  switch (chip->command) {
  case WRITE_ENABLE:
  case WRITE_DISABLE: chip->write_enabled = chip->command == WRITE_ENABLE; break;
  case POWER_DOWN:
  case RELEASE_POWER_DOWN: chip->powered_down = chip->command == POWER_DOWN; break;
  case PAGE_PROGRAM:
  case SECTOR_ERASE:
    if (chip->write_enabled && chip->received >= HEADER_BYTES) write_sector(chip, contents, cycle);
    break;
  default: break;
  }
  chip->command = IGNORED;
  chip->received = 0;
}
