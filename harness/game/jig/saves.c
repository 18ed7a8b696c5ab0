#include "game/jig/saves.h"

#include <string.h>

#include "formats/replacing.h"
#include "game/jig/internal.h"
#include "os/file.h"

enum { SECTOR_BYTES = 4096, ERASED = 0xFF };

uint8_t jig_read_fx(const jig_t *jig, uint32_t address) {
  const uint8_t *sector = board_fx_sector(jig->board, address);
  return sector ? sector[address % SECTOR_BYTES] : ERASED;
}

static bool is_erased(const jig_t *jig, uint32_t address) {
  const uint8_t *sector = board_fx_sector(jig->board, address);
  return !sector || (sector[0] == ERASED && memcmp(sector, sector + 1, SECTOR_BYTES - 1) == 0);
}

static fx_save_t without_erased_end(const jig_t *jig, fx_save_t save) {
  while (save.size > SECTOR_BYTES && is_erased(jig, save.address + save.size - SECTOR_BYTES))
    save.size -= SECTOR_BYTES;
  return save;
}

/* For a game that has not said where its save is. The first sector holds the cart's header. */
static uint32_t first_written(const jig_t *jig) {
  uint32_t address = SECTOR_BYTES;
  for (; address < FX_BYTES; address += SECTOR_BYTES) {
    bool is_loaded = jig->fx && address >= jig->fx_start;
    if (board_fx_sector(jig->board, address) !=
        (is_loaded ? jig->fx + (address - jig->fx_start) : NULL))
      break;
  }
  return address;
}

/* It reaches to the data or to the chip's end. On a cart, other games would come between. */
fx_save_t jig_find_fx_save(const jig_t *jig) {
  const fx_layout_t *layout = &jig->fx_layout;
  uint32_t address = layout->save_at < FX_BYTES ? layout->save_at : first_written(jig);
  uint32_t end = layout->data_at > address && layout->data_bytes ? layout->data_at : FX_BYTES;
  fx_save_t save = {address, (end - address) / SECTOR_BYTES * SECTOR_BYTES};
  return jig->fx_pages.are_from_cart ? without_erased_end(jig, save) : save;
}

static void copy_save(const jig_t *jig, fx_save_t save, buffer_t *bytes) {
  uint8_t sector[SECTOR_BYTES];
  for (uint32_t at = 0; at < save.size; at += SECTOR_BYTES) {
    for (uint32_t i = 0; i < SECTOR_BYTES; i++) sector[i] = jig_read_fx(jig, save.address + at + i);
    buffer_append(bytes, sector, sizeof sector);
  }
}

bool jig_save_flash(const jig_t *jig, const char *path, problem_t *problem) {
  fx_save_t save = jig_find_fx_save(jig);
  if (save.size == 0)
    return problem_set(problem, "%s: cannot write: %s has no FX save", path, jig->path);
  if (!replacing_is_safe(path, ".bin", problem)) return false;
  if (file_status(path).kind == FILE_REGULAR && file_status(path).size > save.size)
    return problem_set(problem,
                       "%s: cannot write: it would replace a file that is larger than the save, "
                       "such as the FX data",
                       path);
  buffer_t bytes = {0};
  copy_save(jig, save, &bytes);
  return file_write_buffer(path, &bytes, problem);
}

bool jig_start_after(jig_t *jig, jig_t *before, const game_options_t *options, problem_t *problem) {
  /* A game that knows where its save begins needs no more of it than has been written. */
  fx_save_t save = jig_find_fx_save(before);
  if (jig->fx_pages.save) save = without_erased_end(before, save);
  if (save.size) {
    buffer_free(&jig->image.fx_save);
    copy_save(before, save, &jig->image.fx_save);
    jig->fx_is_from_image = false;
    if (jig->image.fx_save.failed) return problem_out_of_memory(problem);
  }
  game_options_t own = *options;
  own.eeprom = own.flash_save = NULL;
  if (!jig_start(jig, &own, problem)) return false;

  jig_read(before, SPACE_EEPROM, 0, jig->eeprom, EEPROM_BYTES);
  if (!jig_power_on(jig, problem)) return false;
  jig_reset(jig); /* So that its history is not taken for buttons that alone repeat the run. */
  jig_set_buttons(jig, jig_buttons(before));
  jig->attached.budget = before->attached.budget;
  jig->attached.observers = before->attached.observers;
  before->attached.observers = NULL;
  return true;
}
