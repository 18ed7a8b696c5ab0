/* Where a game's data and save lie in the FX flash. */
#include <stdlib.h>
#include <string.h>

#include "game/jig/internal.h"
#include "os/file.h"

enum {
  PAGE_BYTES = 256,
  SECTOR_BYTES = 4096,
  /* A flashcart builder writes RETI and a page number over these two unused vectors. */
  DATA_PAGE_VECTOR = 0x14,
  SAVE_PAGE_VECTOR = 0x18,
  RETI = 0x9518,
};

static uint32_t rounded_up(size_t size, uint32_t unit) {
  return (uint32_t)(size + unit - 1) / unit * unit;
}

static uint32_t patched_address(const uint8_t *vector, uint32_t otherwise) {
  bool patched = (vector[0] | vector[1] << 8) == RETI;
  return patched ? (uint32_t)(vector[2] << 8 | vector[3]) * PAGE_BYTES : otherwise;
}

/* In development, the save is at the chip's end and the data just before it. */
static bool lay_out(jig_t *jig, const buffer_t *data, const buffer_t *save, problem_t *problem) {
  uint32_t save_size = rounded_up(save->size, SECTOR_BYTES),
           data_size = rounded_up(data->size, PAGE_BYTES);
  uint32_t save_at = patched_address(&jig->image.flash[SAVE_PAGE_VECTOR], FX_BYTES - save_size);
  uint32_t data_at =
      patched_address(&jig->image.flash[DATA_PAGE_VECTOR], FX_BYTES - save_size - data_size);
  if (data_size + save_size > FX_BYTES || data_at + data_size > FX_BYTES ||
      save_at + save_size > FX_BYTES)
    return problem_set(problem,
                       "%s: its FX data (%zu bytes) and save (%zu) do not fit the 16 MB flash",
                       jig->path, data->size, save->size);

  uint32_t start = (data_at < save_at ? data_at : save_at) / SECTOR_BYTES * SECTOR_BYTES;
  uint8_t *contents = NULL;
  if (data_size + save_size > 0) {
    contents = malloc(FX_BYTES - start);
    if (!contents) return problem_out_of_memory(problem);
    memset(contents, 0xFF, FX_BYTES - start);
    memcpy(contents + (data_at - start), buffer_text(data), data->size);
    memcpy(contents + (save_at - start), buffer_text(save), save->size);
  }
  free(jig->fx);
  jig->fx = contents;
  jig->fx_start = start;
  return true;
}

bool jig_load_fx(jig_t *jig, const game_options_t *options, problem_t *problem) {
  const char *data_path = options->flash, *save_path = options->flash_save;
  bool from_image = !data_path && !save_path;
  if (from_image && jig->fx_is_from_image) return true;

  scoped_buffer_t data = {0}, save = {0};
  bool loaded =
      (!data_path || file_read(data_path, FX_BYTES, &data, problem)) &&
      (!data_path || data.size || problem_set(problem, "%s: the FX data is empty", data_path)) &&
      (!save_path || file_read(save_path, FX_BYTES, &save, problem)) &&
      lay_out(jig, data_path ? &data : &jig->image.fx_data, save_path ? &save : &jig->image.fx_save,
              problem);
  if (loaded) jig->fx_is_from_image = from_image;
  return loaded;
}
