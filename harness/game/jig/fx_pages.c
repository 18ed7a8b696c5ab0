/* Finds the FX pages that were compiled into a game, with no need of symbols. The game is started
 * twice, once with made-up pages in its vectors. Where those turn up in RAM, the other has its
 * own. */
#include <string.h>

#include "game/jig/internal.h"
#include "program/isa/fx_vectors.h"

enum {
  MARKED_DATA_PAGE = 0xDA7A,
  MARKED_SAVE_PAGE = 0x5AFE,
  LONGEST_START_MS = 10000,
  CYCLES_BETWEEN_PAGES = 200, /* Ample, for a game that has stored one and not yet the other. */
};

typedef struct {
  board_t *board;
  uint8_t ram[RAM_BYTES];
} trial_t;

static bool start(trial_t *trial, const jig_t *jig, board_cart_t cart) {
  uint8_t eeprom[EEPROM_BYTES];
  memset(eeprom, 0xFF, sizeof eeprom);
  trial->board = board_create(&jig->image, board_engine(jig->board));
  if (!trial->board) return false;
  board_faults(trial->board)->allowed = ~(fault_set_t)0;
  board_start(trial->board, &(board_setup_t){.eeprom = eeprom, .cart = cart});
  return true;
}

static void run_to(trial_t *trial, uint64_t cycle) {
  while (board_cycle(trial->board) < cycle) board_run(trial->board, cycle);
  board_read(trial->board, SPACE_DATA, RAM_START, trial->ram, RAM_BYTES);
}

static uint16_t word_at(const trial_t *trial, size_t at) {
  return (uint16_t)(trial->ram[at] | trial->ram[at + 1] << 8);
}

static bool find_mark(const trial_t *marked, const trial_t *plain, uint16_t mark, uint16_t *page) {
  for (size_t at = 0; at + 1 < RAM_BYTES; at++) {
    if (word_at(marked, at) != mark || word_at(plain, at) == mark) continue;
    *page = word_at(plain, at);
    return true;
  }
  return false;
}

static void compare_starts(trial_t *marked, trial_t *plain, fx_pages_t *pages) {
  for (uint64_t ms = 1; ms <= LONGEST_START_MS; ms++) {
    run_to(marked, ms * CYCLES_PER_MS);
    run_to(plain, ms * CYCLES_PER_MS);
    if (memcmp(marked->ram, plain->ram, RAM_BYTES) == 0) continue;
    run_to(marked, ms * CYCLES_PER_MS + CYCLES_BETWEEN_PAGES);
    run_to(plain, ms * CYCLES_PER_MS + CYCLES_BETWEEN_PAGES);
    if (!find_mark(marked, plain, MARKED_DATA_PAGE, &pages->data)) continue;
    find_mark(marked, plain, MARKED_SAVE_PAGE, &pages->save);
    return;
  }
}

bool jig_find_fx_pages(const jig_t *jig, fx_pages_t *pages) {
  const uint8_t *flash = jig->image.flash;
  *pages = (fx_pages_t){.data = fx_vector_page(flash, FX_DATA_VECTOR),
                        .save = fx_vector_page(flash, FX_SAVE_VECTOR),
                        .reads_vectors = fx_vector_is_read(flash, FX_DATA_VECTOR)};
  pages->are_from_cart = pages->data || pages->save;
  if (pages->are_from_cart || !pages->reads_vectors) return true;

  trial_t marked = {0}, plain = {0};
  board_cart_t marks = {.data_page = MARKED_DATA_PAGE, .save_page = MARKED_SAVE_PAGE};
  bool started = start(&marked, jig, marks) && start(&plain, jig, (board_cart_t){0});
  if (started) compare_starts(&marked, &plain, pages);
  board_destroy(marked.board);
  board_destroy(plain.board);
  return started;
}
