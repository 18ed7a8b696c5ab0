#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "game/jig/internal.h"
#include "program/dwarf/open.h"
#include "program/symbols/symbols.h"

static bool load(jig_t *jig, const char *path, const game_options_t *options, problem_t *problem) {
  if (!image_load(&jig->image, path, problem)) return false;
  jig->path = strdup(path);
  jig->board = board_create(&jig->image, (engine_t)options->engine);
  jig->start_id = random_mix((uintptr_t)jig);
  bool is_ready = jig->path && jig->board && jig_find_fx_pages(jig, &jig->fx_pages);
  return is_ready ? jig_start(jig, options, problem) : problem_out_of_memory(problem);
}

jig_t *jig_open(const char *path, const game_options_t *options, problem_t *problem) {
  jig_t *jig = calloc(1, sizeof *jig);
  if (jig ? load(jig, path, options, problem) : problem_out_of_memory(problem)) return jig;
  jig_close(jig);
  return NULL;
}

void jig_close(jig_t *jig) {
  if (!jig) return;
  history_assign(&jig->history, NULL);
  board_snapshot_free(jig->at_power_on);
  waypoints_free(jig);
  board_destroy(jig->board);
  scope_close(jig->scope);
  symbols_close(jig->symbols);
  image_free(&jig->image);
  free(jig->fx);
  free(jig->path);
  free(jig);
}

const char *jig_path(const jig_t *jig) { return jig->path; }
const image_t *jig_image(const jig_t *jig) { return &jig->image; }

jig_engine_t jig_engine(const jig_t *jig) { return (jig_engine_t)board_engine(jig->board); }

uint64_t jig_translated_cycles(const jig_t *jig) { return board_translated_cycles(jig->board); }

symbols_t *jig_symbols(jig_t *jig) {
  if (!jig->symbols) jig->symbols = symbols_open(&jig->image);
  return jig->symbols;
}

static bool read_memory(void *jig, space_t space, uint32_t address, void *bytes, size_t size) {
  return jig_read(jig, space, address, bytes, size);
}

scope_t *jig_scope(jig_t *jig) {
  if (!jig->scope && jig_symbols(jig))
    jig->scope = scope_open(jig->symbols, (memory_t){read_memory, jig});
  return jig->scope;
}

uint16_t jig_static_size(const jig_t *jig) {
  uint16_t size = board_static_end(jig->board) - RAM_START;
  return size < RAM_BYTES ? size : RAM_BYTES;
}
