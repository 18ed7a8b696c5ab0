/* One running game: frames, inputs, faults, budgets and snapshots. This is the private interface
 * for the modules above it; ardujig.h is the public one.
 *
 * Opening loads and translates the game. Starting, restoring and replaying never do so again. */
#pragma once

#include "formats/keys.h"
#include "formats/picture.h"
#include "machine/probe/fault.h"
#include "machine/probe/probe.h"
#include "program/image/image.h"

typedef struct jig jig_t;
typedef struct symbols symbols_t;

/* ---- Opening and starting ---- */

typedef enum { JIG_ENGINE_FAST, JIG_ENGINE_SIMAVR } jig_engine_t;

typedef enum { JIG_EEPROM_BLANK, JIG_EEPROM_FILL, JIG_EEPROM_RANDOM, JIG_EEPROM_FILE } jig_eeprom_t;

/* All zeros is the default. Nothing here has to outlive jig_start. */
typedef struct {
  uint64_t seed;
  fault_set_t allowed; /* Faults become warnings, and warnings are dropped. */
  jig_eeprom_t eeprom;
  uint8_t eeprom_fill;
  const char *eeprom_path;
  const char *fx_data_path, *fx_save_path; /* In place of a package's own. */
  uint16_t frame_end;                      /* Address of the function whose return ends a frame. */
  struct {
    uint16_t address, size;
  } work_while; /* The variable that is non-zero during work. */
} jig_setup_t;

/* Leaves the game started with the default setup. */
jig_t *jig_open(const char *path, jig_engine_t engine, problem_t *problem);
void jig_close(jig_t *jig);

/* Begins afresh, paused at power-on, with no history, warnings, budget, observers or probes. */
bool jig_start(jig_t *jig, const jig_setup_t *setup, problem_t *problem);

const char *jig_path(const jig_t *jig);
const image_t *jig_image(const jig_t *jig);
/* What really runs: the fast engine gives way where it cannot. */
jig_engine_t jig_engine(const jig_t *jig);
/* Read on first use. A game without symbols has an empty set; NULL means out of memory. */
symbols_t *jig_symbols(jig_t *jig);
/* Bytes of static data, from the ELF or the start-up code. */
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
/* The frame count when the buttons last changed. */
uint64_t jig_buttons_since(const jig_t *jig);

/* Runs to the end of a frame. Five emulated seconds without one is a failure. */
jig_stop_t jig_run_frame(jig_t *jig);
/* Runs through any frames. Spans add up exactly: twice 8 ms ends where 16 ms does. */
jig_stop_t jig_run_ms(jig_t *jig, uint32_t ms);
/* Runs to the end of a frame or for `ms`, whichever is sooner. */
jig_stop_t jig_run_frame_or_ms(jig_t *jig, uint32_t ms);
/* Runs to the end of a frame or to the first instruction boundary at or past `cycle`. */
jig_stop_t jig_run_frame_or_cycle(jig_t *jig, uint64_t cycle);
/* Plays the steps, then puts back the buttons that were held before. False on a failure, which
 * leaves the failing step's buttons held. */
bool jig_play(jig_t *jig, const keys_t *keys);
/* Runs that many frames and gives their mean, as the eye blends greyscale planes. */
bool jig_run_planes(jig_t *jig, unsigned planes, picture_t *picture);

/* Power off and on. The EEPROM, FX saves and the counts of frames and cycles carry on. */
void jig_reset(jig_t *jig);

/* ---- Failures and warnings ---- */

typedef enum {
  JIG_FAULT,
  JIG_NO_PICTURE,
  JIG_OVER_WORK,
  JIG_OVER_PERIOD,
  JIG_OVER_STACK,
  JIG_OBSERVER, /* Its owner knows why. */
  JIG_OUT_OF_MEMORY,
} jig_failure_kind_t;

typedef struct {
  jig_failure_kind_t kind;
  fault_t fault;          /* For JIG_FAULT. */
  uint64_t limit, actual; /* For a budget. */
} jig_failure_t;

/* Why the last run ended in JIG_FAILED. */
const jig_failure_t *jig_failure(const jig_t *jig);
/* The same in words, with functions and lines where known. Slow: not for a search's inner loop. */
void jig_describe_failure(jig_t *jig, buffer_t *text);

/* Warnings and allowed faults since the start, one for each kind and instruction. */
size_t jig_warnings(const jig_t *jig, const fault_t **warnings);
void jig_describe_fault(jig_t *jig, const fault_t *fault, buffer_t *text);
/* "load_save (save.c:10)", or "0x01A4" without symbols. */
void jig_describe_pc(jig_t *jig, uint16_t pc, buffer_t *text);
/* The same, and for a library routine ", called from save (save.c:4)". */
void jig_describe_site(jig_t *jig, uint16_t pc, const probe_callers_t *callers, buffer_t *text);

/* ---- Checks on every frame ---- */

/* Cycles, cycles and bytes; 0 is no limit. */
typedef struct {
  uint64_t work, period, stack;
} jig_budget_t;

void jig_set_budget(jig_t *jig, jig_budget_t budget);
jig_budget_t jig_budget(const jig_t *jig);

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

/* ---- Looking and poking ---- */

uint64_t jig_frame(const jig_t *jig);
uint64_t jig_cycle(const jig_t *jig);
const probe_frame_t *jig_last_frame(const jig_t *jig);
/* The peak of the frame in progress, in bytes. */
uint16_t jig_stack_peak(const jig_t *jig);

void jig_screen(const jig_t *jig, picture_t *picture);
uint8_t jig_contrast(const jig_t *jig);
/* Whether recent frames came as greyscale planes do, with the panel's scan parked between them. */
bool jig_is_greyscale(const jig_t *jig);
/* The first MiB of it, which may hold zero bytes. Lasts until the next call. */
const char *jig_serial(jig_t *jig, size_t *size);
/* The same for a person to read: some games stream their screen, so only the end of a long text,
 * after a line that says so. */
const char *jig_serial_excerpt(jig_t *jig, size_t *size);
/* Red, green and blue, from 0 to 255. */
void jig_led(jig_t *jig, uint8_t rgb[3]);
/* Hertz during the last frame, or 0. */
double jig_tone(const jig_t *jig);

/* No side effects on the chip. False if the range leaves the space; flash cannot be written. */
bool jig_read(jig_t *jig, probe_space_t space, uint32_t address, void *bytes, size_t size);
bool jig_write(jig_t *jig, probe_space_t space, uint32_t address, const void *bytes, size_t size);

/* Registers, SREG and SP are in data space, at 0x00, 0x5F and 0x5D. */
uint16_t jig_pc(const jig_t *jig);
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

/* Runs the history that led to `end` (NULL for now) again from power-on, then comes back to the
 * present. Only `observer` is called, and it may attach probes; budgets and faults stop nothing.
 * `probes` (or NULL) is attached from `probes_from`, a cycle at which a run or a frame ended.
 * The observer ends the replay early by returning false. False when memory runs out. */
typedef struct {
  const jig_snapshot_t *end;
  jig_observer_t *observer;
  const probes_t *probes;
  uint64_t probes_from;
} jig_replay_t;

bool jig_replay(jig_t *jig, const jig_replay_t *replay);
