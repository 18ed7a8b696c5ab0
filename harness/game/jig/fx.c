/* Puts a game's data and save where it will look for them in the FX flash, and says when they are
 * missing or are not its own. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "game/jig/internal.h"
#include "os/file.h"
#include "program/isa/fx_vectors.h"

enum {
  SECTOR_BYTES = 4096, /* The first holds the cart's header. */
  BLANK_SAVE_BYTES = 16 * SECTOR_BYTES,
};

static uint32_t rounded_up(size_t size, uint32_t unit) {
  return (uint32_t)(size + unit - 1) / unit * unit;
}

static uint32_t address_of(uint16_t page) { return (uint32_t)page * FX_PAGE_BYTES; }
static uint16_t page_of(uint32_t address) { return (uint16_t)(address / FX_PAGE_BYTES); }

/* ---- Where they go ---- */

/* The size of the data that the game was built with, in whole pages. */
static uint32_t built_size(const fx_pages_t *pages) {
  return (pages->save >= pages->data ? address_of(pages->save) : FX_BYTES) -
         address_of(pages->data);
}

/* The save may be joined to the data, as in fxdata.bin. A game that does not say where its save is
 * may still have left whole sectors for one. */
static bool is_built_for(const fx_pages_t *pages, uint32_t data_size) {
  uint32_t room = FX_BYTES - address_of(pages->data);
  return data_size == built_size(pages) || data_size == room ||
         (!pages->save && data_size < room && (room - data_size) % SECTOR_BYTES == 0);
}

/* In development, the save is at the chip's end and the data just before it. */
static void place_at_end(fx_layout_t *layout, uint32_t data_size, uint32_t save_size) {
  layout->save_at = FX_BYTES - save_size;
  layout->data_at = layout->save_at - data_size;
}

static void place_at_own_pages(fx_layout_t *layout, const fx_pages_t *pages) {
  if (pages->data) layout->data_at = address_of(pages->data);
  if (pages->save) layout->save_at = address_of(pages->save);
}

/* Tells the game through its vectors, as a cart builder does. */
static void tell_game(fx_layout_t *layout, uint32_t save_size) {
  if (!save_size && layout->data_at >= SECTOR_BYTES + BLANK_SAVE_BYTES)
    layout->save_at = layout->data_at / SECTOR_BYTES * SECTOR_BYTES - BLANK_SAVE_BYTES;
  layout->cart.data_page = page_of(layout->data_at);
  layout->cart.save_page = page_of(layout->save_at);
}

static void place(fx_layout_t *layout, const fx_pages_t *pages, uint32_t data_size,
                  uint32_t save_size) {
  place_at_end(layout, data_size, save_size);
  bool suits_own_pages = pages->data && (!data_size || is_built_for(pages, data_size)) &&
                         address_of(pages->save) + save_size <= FX_BYTES;
  if (pages->are_from_cart || suits_own_pages)
    place_at_own_pages(layout, pages);
  else if (pages->reads_vectors && data_size + save_size > 0)
    tell_game(layout, save_size);
}

bool jig_is_for_fx(const jig_t *jig) {
  return jig->fx_pages.reads_vectors || jig->fx_layout.data_bytes;
}

/* ---- What is wrong with them ---- */

static void doubt(fx_layout_t *layout, uint32_t from, uint32_t size) {
  layout->cart.doubtful_from = from;
  layout->cart.doubtful_to = from + size;
}

/* Data that came in the game's own package is never doubted. */
static void find_doubts(fx_layout_t *layout, const fx_pages_t *pages, bool is_packaged) {
  uint32_t data_size = rounded_up(layout->data_bytes, FX_PAGE_BYTES);
  uint32_t lowest = layout->data_at < layout->save_at ? layout->data_at : layout->save_at;
  if (data_size && is_packaged) return;
  if (!pages->data) {
    if (lowest > SECTOR_BYTES) doubt(layout, SECTOR_BYTES, lowest - SECTOR_BYTES);
  } else if (!data_size) {
    doubt(layout, address_of(pages->data), built_size(pages));
  } else if (!pages->are_from_cart && !is_built_for(pages, data_size)) {
    doubt(layout, layout->data_at, data_size);
  }
}

void jig_describe_fx_data(const jig_t *jig, const fault_t *fault, buffer_t *text) {
  const fx_layout_t *layout = &jig->fx_layout;
  uint32_t built = built_size(&jig->fx_pages);
  if (!layout->data_bytes)
    buffer_printf(text, "read the FX flash at 0x%06" PRIX32 ", but no FX data was given",
                  fault->subject);
  else if (jig->fx_pages.data)
    buffer_printf(text,
                  "the FX data has %zu bytes, but the game was built with %" PRIu32 " to %" PRIu32
                  ", so it is another game's or another version's",
                  layout->data_bytes, built ? built - FX_PAGE_BYTES + 1 : 0, built);
  else
    buffer_printf(text,
                  "read the FX flash at 0x%06" PRIX32
                  ", outside the FX data, which starts at 0x%06" PRIX32
                  " and so may not be this game's",
                  fault->subject, layout->data_at);
  buffer_printf(text, "; name the game's own fxdata.bin with --flash, or with flash = in the "
                      "scenario");
}

/* ---- Loading ---- */

static bool lay_out(jig_t *jig, const buffer_t *data, const buffer_t *save, problem_t *problem) {
  uint32_t save_size = rounded_up(save->size, SECTOR_BYTES),
           data_size = rounded_up(data->size, FX_PAGE_BYTES);
  fx_layout_t layout = {.data_bytes = data->size};
  place(&layout, &jig->fx_pages, data_size, save_size);
  if (data_size + save_size > FX_BYTES || layout.data_at + data_size > FX_BYTES ||
      layout.save_at + save_size > FX_BYTES)
    return problem_set(problem,
                       "%s: its FX data (%zu bytes) and save (%zu) do not fit the 16 MB flash",
                       jig->path, data->size, save->size);
  find_doubts(&layout, &jig->fx_pages, data == &jig->image.fx_data);

  uint32_t lowest = layout.data_at < layout.save_at ? layout.data_at : layout.save_at;
  uint32_t start = lowest / SECTOR_BYTES * SECTOR_BYTES;
  uint8_t *contents = NULL;
  if (data_size + save_size > 0) {
    contents = malloc(FX_BYTES - start);
    if (!contents) return problem_out_of_memory(problem);
    memset(contents, 0xFF, FX_BYTES - start);
    memcpy(contents + (layout.data_at - start), buffer_text(data), data->size);
    memcpy(contents + (layout.save_at - start), buffer_text(save), save->size);
  }
  free(jig->fx);
  jig->fx = contents;
  jig->fx_start = start;
  jig->fx_layout = layout;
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
