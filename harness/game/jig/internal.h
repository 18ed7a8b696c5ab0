/* The inside of a jig. */
#pragma once

#include "game/jig/history.h"
#include "game/jig/jig.h"
#include "machine/board/board.h"

/* What a snapshot keeps beside the board. */
typedef struct {
  probe_frame_t last_frame;
  bool has_waited; /* In any frame so far. */
  uint8_t buttons;
  uint64_t buttons_since;
  uint64_t overshoot; /* Cycles by which the last run went past its milliseconds. */
} progress_t;

struct jig {
  char *path;
  image_t image;
  symbols_t *symbols;
  board_t *board;

  uint8_t *fx; /* The end of the FX flash, as the board reads it. */
  uint32_t fx_start;
  bool fx_is_from_image;

  uint64_t start_id; /* Tells this start's snapshots from all others. */
  board_snapshot_t *at_power_on;
  progress_t progress;
  history_t *history;
  bool history_lost; /* Memory ran out. */
  uint32_t tag;

  jig_budget_t budget;
  jig_observer_t *observers;
  jig_failure_t failure;
  buffer_t serial;
};

/* Runs to the end of a frame or to `until`, and checks the frame. Adds nothing to the history. */
jig_stop_t jig_advance(jig_t *jig, uint64_t until);

/* Adds an entry that ends now. */
void jig_remember(jig_t *jig, history_entry_t entry);

/* Lays out the FX data and save of the setup or of the image. */
bool jig_load_fx(jig_t *jig, const jig_setup_t *setup, problem_t *problem);
