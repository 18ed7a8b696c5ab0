/* The state of a jig, which the files of this folder share. */
#pragma once

#include "game/jig/history.h"
#include "game/jig/jig.h"
#include "machine/board/board.h"

/* A serial of 0 leads nowhere. */
typedef struct {
  uint64_t serial;
  size_t slot;
} waypoint_link_t;

/* What a snapshot keeps beside the board. */
typedef struct {
  probe_frame_t last_frame;
  bool has_waited; /* In any frame so far. */
  uint8_t buttons, buttons_before;
  uint64_t buttons_since;
  uint64_t overshoot;      /* Cycles by which the last run went past its milliseconds. */
  uint64_t silent_since;   /* The cycle of the last frame's end, or of a reset. */
  uint64_t silence_judged; /* How long that silence was when it was last found to be harmless. */
  waypoint_link_t waypoint;
} progress_t;

/* The game at the end of a frame. Together they reach back further than a trace does. */
enum { MOST_WAYPOINTS = 48 };
typedef struct {
  uint64_t serial;
  board_snapshot_t *board;
  progress_t progress;
} waypoint_t;

struct jig_snapshot {
  uint64_t start_id;
  board_snapshot_t *board;
  progress_t progress;
  history_t *history;
};

/* What the jig's user has attached, and what the last run told them. A detour sets it aside. */
typedef struct {
  uint32_t tag;
  jig_budget_t budget;
  jig_observer_t *observers;
  jig_failure_t failure;
  bool is_on_detour;
} attached_t;

/* The pages of the FX flash at which a game looks for its data and save; 0 if not known. */
typedef struct {
  uint16_t data, save;
  bool are_from_cart; /* Written into the program by a cart builder, not compiled in. */
  bool reads_vectors; /* It can be told other pages. */
} fx_pages_t;

/* Where they have been put. With no save and no page for one, `save_at` is the chip's end. */
typedef struct {
  uint32_t data_at, save_at;
  size_t data_bytes;
  board_cart_t cart;
} fx_layout_t;

struct jig {
  char *path;
  image_t image;
  symbols_t *symbols;
  scope_t *scope;
  board_t *board;
  checker_t *checker; /* NULL unless this start asked for it. It may be detached for a while. */

  uint8_t *fx; /* The end of the FX flash, as the board reads it. */
  uint32_t fx_start;
  bool fx_is_from_image;
  fx_pages_t fx_pages;
  fx_layout_t fx_layout;

  board_setup_t setup;
  uint8_t eeprom[EEPROM_BYTES]; /* At power-on. */
  uint64_t start_id;            /* Tells this start's snapshots from all others. */
  board_snapshot_t *at_power_on;
  progress_t progress;
  history_t *history;
  bool history_lost; /* Memory ran out. */
  attached_t attached;

  waypoint_t waypoints[MOST_WAYPOINTS];
  uint64_t waypoints_taken;
};

/* Between these two the game has no budget, observers or probes. The second brings back the
 * present, with its warnings, and does nothing if the first ran out of memory. */
typedef struct {
  jig_snapshot_t *present;
  attached_t attached;
  probes_t probes;
  fault_log_t faults;
} detour_t;

bool detour_begin(jig_t *jig, detour_t *detour);
void detour_end(jig_t *jig, detour_t *detour);

/* Call it as each frame ends. */
void waypoints_add_if_due(jig_t *jig);
/* The last one before `end` that is past neither that frame nor that cycle; or NULL. */
const waypoint_t *waypoints_find(const jig_t *jig, const progress_t *end, uint64_t frame,
                                 uint64_t cycle);
void waypoints_free(jig_t *jig);

/* Runs to the end of a frame or to `until`, and checks the frame. Adds nothing to the history. */
jig_stop_t jig_advance(jig_t *jig, uint64_t until);

/* Starts the board again from the jig's setup and EEPROM. */
bool jig_power_on(jig_t *jig, problem_t *problem);

/* Adds an entry that ends now. */
void jig_remember(jig_t *jig, history_entry_t entry);

/* What went wrong, for a kind of fault that the checker finds. */
void jig_describe_finding(jig_t *jig, const fault_t *fault, buffer_t *text);

/* Adds a line if the display has never been on. */
void jig_describe_unused_display(const jig_t *jig, buffer_t *text);

/* False when memory runs out. */
bool jig_find_fx_pages(const jig_t *jig, fx_pages_t *pages);
void jig_describe_fx_data(const jig_t *jig, const fault_t *fault, buffer_t *text);
/* Lays out the FX data and save of the options or of the image. */
bool jig_load_fx(jig_t *jig, const game_options_t *options, problem_t *problem);
