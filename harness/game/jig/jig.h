/* A jig is one running game, with its frames, inputs, faults, budgets and snapshots. The layers
 * that follow use this header; users of the C API have ardujig.h.
 *
 * Opening loads and translates the game. Starting, restoring and replaying never do so again. */
#pragma once

#include "base/heartbeat.h"
#include "formats/keys.h"
#include "formats/picture.h"
#include "game/jig/options.h"
#include "machine/probe/probe.h"
#include "program/image/image.h"
#include "program/scope/scope.h"

typedef struct jig jig_t;

/* ---- Opening and starting ---- */

/* The options need not outlive either call. */
jig_t *jig_open(const char *path, const game_options_t *options, problem_t *problem);
void jig_close(jig_t *jig);

/* Begins afresh, paused at power-on, with no history, warnings, budget, observers, probes or
 * declared names. The engine stays the one that it was opened with. */
bool jig_start(jig_t *jig, const game_options_t *options, problem_t *problem);
/* Those two options by themselves, for a caller that first declares names in jig_scope. Call them
 * before the game has run. */
bool jig_set_frame_end(jig_t *jig, const char *function, problem_t *problem);
bool jig_set_work_while(jig_t *jig, const char *place, problem_t *problem);

const char *jig_path(const jig_t *jig);
const image_t *jig_image(const jig_t *jig);
/* Whether it has FX data, or code that looks for some. */
bool jig_is_for_fx(const jig_t *jig);
/* What really runs: the fast engine gives way where it cannot. */
jig_engine_t jig_engine(const jig_t *jig);
/* Cycles that have been spent in translated code since it was opened. */
uint64_t jig_translated_cycles(const jig_t *jig);
/* Read on first use. A game without symbols has an empty set; NULL means out of memory. */
symbols_t *jig_symbols(jig_t *jig);
/* The names of its variables, until the next start. NULL means out of memory. */
scope_t *jig_scope(jig_t *jig);
/* Bytes of static data, from the ELF or the start-up code. At most RAM_BYTES. */
uint16_t jig_static_size(const jig_t *jig);

/* ---- Running ---- */

typedef enum {
  JIG_FRAME,      /* A frame ended. */
  JIG_TIME,       /* The time was up. */
  JIG_BREAKPOINT, /* See probes_t. */
  JIG_FAILED,     /* See jig_failure. The game can still be inspected, and can run on. */
} jig_stop_t;

/* Bit n is button_t n. The game sees them from its next instruction on. */
void jig_set_buttons(jig_t *jig, uint8_t buttons);
uint8_t jig_buttons(const jig_t *jig);
/* The frame count when the buttons last changed, and those that were held until then. */
uint64_t jig_buttons_since(const jig_t *jig);
uint8_t jig_buttons_before(const jig_t *jig);
/* As keys_describe_holding. */
void jig_describe_buttons(const jig_t *jig, buffer_t *text);

/* Runs to the end of a frame. Five emulated seconds without one is a failure. */
jig_stop_t jig_run_frame(jig_t *jig);
/* Runs through any frames. Spans add up exactly: twice 8 ms ends where 16 ms does. */
jig_stop_t jig_run_ms(jig_t *jig, uint32_t ms);
/* Runs to the end of a frame or for `ms`, whichever is sooner. */
jig_stop_t jig_run_frame_or_ms(jig_t *jig, uint32_t ms);
/* Runs to the end of a frame or to the first instruction boundary at or past `cycle`. */
jig_stop_t jig_run_frame_or_cycle(jig_t *jig, uint64_t cycle);
/* Runs to an instruction whose word is flagged, which gives JIG_BREAKPOINT, or for `within` frames.
 */
jig_stop_t jig_run_to(jig_t *jig, const bool flags[FLASH_WORDS], uint64_t within);
/* Plays the steps, then puts back the buttons that were held before. False on a failure, which
 * leaves the failing step's buttons held. */
bool jig_play(jig_t *jig, const keys_t *keys);
/* The same, but `advance` runs the game, a frame or at most `longest_ms` at a time, and returns
 * whether to go on. */
typedef bool jig_advance_t(void *context, keys_step_t piece);
bool jig_play_by(jig_t *jig, const keys_t *keys, uint32_t longest_ms, jig_advance_t *advance,
                 void *context);
/* Runs one such piece, as jig_play does. */
jig_stop_t jig_run_piece(jig_t *jig, keys_step_t piece);

/* A tap is one frame down and one up, unless the game reads those buttons only every few frames.
 * Then it is down until they have been read, and up until they have been read again. */
typedef struct {
  unsigned frames_down, frames_up;
  bool is_too_late; /* It begins inside a frame in which the game has read its buttons already. */
} jig_tap_t;

jig_tap_t jig_plan_tap(jig_t *jig, uint8_t buttons);
/* False on a failure. */
bool jig_tap(jig_t *jig, uint8_t buttons, jig_tap_t tap);

/* Power off and on. The EEPROM, FX saves and the counts of frames and cycles carry on. */
void jig_reset(jig_t *jig);

/* ---- Failures and warnings ---- */

typedef enum {
  JIG_FAULT,
  JIG_NO_PICTURE,
  JIG_OVER_WORK,
  JIG_OVER_PERIOD,
  JIG_OVER_STACK,
  JIG_OBSERVER, /* The observer knows why. */
  JIG_OUT_OF_MEMORY,
  JIG_STOPPED, /* Under a budget for the period; see silence.h. */
} jig_failure_kind_t;

typedef struct {
  jig_failure_kind_t kind;
  fault_t fault;          /* For JIG_FAULT. */
  uint64_t limit, actual; /* For a budget. */
  bool is_unfinished;     /* It was broken by the frame in progress. */
} jig_failure_t;

/* Why the last run ended in JIG_FAILED. */
const jig_failure_t *jig_failure(const jig_t *jig);
/* The same in words, with functions and lines where known. Slow: not for a search's inner loop. */
void jig_describe_failure(jig_t *jig, buffer_t *text);

/* What it has noted are the warnings and allowed faults since the start. */
const fault_log_t *jig_faults(const jig_t *jig);
void jig_describe_fault(jig_t *jig, const fault_t *fault, buffer_t *text);
/* Appends "\ncalls: ..." if the calls that led to it say more than its place does. */
void jig_describe_backtrace(jig_t *jig, const fault_t *fault, buffer_t *text);
/* "load_save (save.c:10)", or "0x01A4" without symbols. */
void jig_describe_pc(jig_t *jig, uint16_t pc, buffer_t *text);
/* The same, and for a library routine ", called from save (save.c:4)". */
void jig_describe_site(jig_t *jig, uint16_t pc, const probe_callers_t *callers, buffer_t *text);
/* The same with every call that led there, inlined or not, and any interrupt:
 * "floor_bar (draw.c:13) < draw_hud (draw.c:40) < main (game.c:9)". */
void jig_describe_calls(jig_t *jig, uint16_t pc, const probe_callers_t *callers, buffer_t *text);
/* That for where the program is now. */
void jig_describe_here(jig_t *jig, buffer_t *text);

/* ---- Checks on every frame ---- */

/* Cycles, cycles and bytes; 0 is no limit. */
typedef struct {
  uint64_t work, period, stack;
} jig_budget_t;

void jig_set_budget(jig_t *jig, jig_budget_t budget);
jig_budget_t jig_budget(const jig_t *jig);
bool jig_has_budget(const jig_t *jig);
/* If it does not, `failure` says which limit the frame broke. */
bool jig_budget_allows(jig_budget_t budget, const probe_frame_t *frame, jig_failure_t *failure);

/* Called after every frame, in the order added and before the budget is checked, with the machine
 * at rest. It may inspect the game but not run it, and must return normally. False fails the run.
 * The caller owns the struct and keeps it in place until it is removed or the jig restarts. */
typedef struct jig_observer {
  bool (*on_frame)(void *context, const probe_frame_t *frame);
  void *context;
  struct jig_observer *next;
} jig_observer_t;

void jig_observe(jig_t *jig, jig_observer_t *observer);
void jig_unobserve(jig_t *jig, jig_observer_t *observer);

/* The attached probes. Change them between runs, or from an observer. */
probes_t *jig_probes(jig_t *jig);
/* Removes every observer and probe, but not the checker. */
void jig_detach(jig_t *jig);

/* Whether it was started with the `check` option. */
bool jig_is_checked(const jig_t *jig);
/* Runs at full speed for a while. To go on checking, restore a snapshot from before the pause. */
void jig_pause_checker(jig_t *jig, bool is_paused);
/* Appends a sentence on what the checker cannot see in this game file, if there is anything. */
void jig_describe_unchecked(jig_t *jig, buffer_t *text);
/* Takes one out of jig_faults. */
void jig_forget_warning(jig_t *jig, size_t index);
/* Makes the warning with this fault_signature fail a run, as a fault does. 0 is none. */
void jig_stop_at_warning(jig_t *jig, uint64_t signature);

/* ---- Looking and poking ---- */

uint64_t jig_frame(const jig_t *jig);
uint64_t jig_cycle(const jig_t *jig);
const probe_frame_t *jig_last_frame(const jig_t *jig);
/* The peak of the frame in progress, in bytes. */
uint16_t jig_stack_peak(const jig_t *jig);
/* The most that malloc has taken since power-on, in bytes. It is 0 without symbols. */
uint16_t jig_heap_peak(const jig_t *jig);

void jig_screen(const jig_t *jig, picture_t *picture);
uint8_t jig_contrast(const jig_t *jig);
/* Whether recent frames came as greyscale planes do, with the panel's scan parked between them. */
bool jig_is_greyscale(const jig_t *jig);
/* Appends what the game has printed: the first MiB, which may hold zero bytes. */
void jig_serial(const jig_t *jig, buffer_t *text);
/* The same for a person to read: some games stream their screen, so only the end of a long text,
 * after a line that says so. */
void jig_serial_excerpt(const jig_t *jig, buffer_t *text);
/* Red, green and blue, from 0 to 255. */
void jig_led(jig_t *jig, uint8_t rgb[3]);
/* Hertz during the last frame, or 0. */
double jig_tone(const jig_t *jig);

/* No side effects on the chip. False if the range leaves the space; flash cannot be written. */
bool jig_read(jig_t *jig, space_t space, uint32_t address, void *bytes, size_t size);
bool jig_write(jig_t *jig, space_t space, uint32_t address, const void *bytes, size_t size);

/* What a place in RAM or the EEPROM held at power-on. */
void jig_read_at_power_on(const jig_t *jig, const object_t *place, uint8_t *bytes);

/* Writes an image for the `eeprom` option. */
bool jig_save_eeprom(jig_t *jig, const char *path, problem_t *problem);
/* Registers, SREG and SP are in data space, at 0x00, 0x5F and 0x5D. */
uint16_t jig_pc(const jig_t *jig);
/* The calls that led to the PC. An `on_write` probe may ask too. */
probe_callers_t jig_callers(const jig_t *jig);
void jig_set_pc(jig_t *jig, uint16_t pc);

/* ---- Snapshots and history ---- */

/* The whole machine, the held buttons and the history that led to it. Not the budget, observers,
 * probes or warnings. It fits only the jig that made it, until that restarts, but may be freed at
 * any time. */
typedef struct jig_snapshot jig_snapshot_t;

/* NULL when memory runs out. */
jig_snapshot_t *jig_save(jig_t *jig);
/* False if the snapshot does not fit. */
bool jig_restore(jig_t *jig, const jig_snapshot_t *snapshot);
void jig_snapshot_free(jig_snapshot_t *snapshot);
/* Roughly the bytes that one snapshot holds. */
size_t jig_snapshot_size(const jig_snapshot_t *snapshot);

/* Marks the runs that follow, say with a line of the script. A replay gives it back. */
void jig_set_tag(jig_t *jig, uint32_t tag);
uint32_t jig_tag(const jig_t *jig);

/* Appends the inputs from power-on to now, which replay to the same cycle or, after a failure
 * inside a frame, to the same failure. `exact` is cleared if the history holds what keys cannot:
 * a poke, a reset, or buttons changed at a breakpoint. False when memory runs out. */
bool jig_inputs(const jig_t *jig, keys_t *keys, bool *exact);
