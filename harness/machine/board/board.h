/* A virtual Arduboy: the CPU, the ATmega32U4's peripherals, and the parts wired to its pins. This
 * is all that the modules above see of simavr. */
#pragma once

#include "formats/picture.h"
#include "machine/board/steady_clock.h"
#include "machine/cpu/engine.h"
#include "machine/probe/fault.h"
#include "machine/probe/probe.h"
#include "program/image/image.h"
#include "program/symbols/symbols.h"

typedef struct board board_t;
typedef struct board_snapshot board_snapshot_t;

typedef struct {
  uint16_t data_page, save_page; /* To write into the program's vectors; 0 leaves one alone. */
  uint32_t doubtful_from, doubtful_to; /* A read from here shows that the FX data is wrong. */
} board_cart_t;

typedef struct {
  uint64_t seed;
  clock_kind_t clock;
  const uint8_t *eeprom;
  uint16_t frame_end;                 /* A function's address, or 0 to end with each picture. */
  uint16_t work_flag, work_flag_size; /* Non-zero during work. Size 0 detects waiting instead. */
  uint8_t work_flag_skips[2]; /* For a bit-field, the other bits of its first and last byte. */
  /* The FX flash from `fx_start`, a whole number of sectors, to its end; or NULL. It must outlive
   * the run. */
  const uint8_t *fx;
  uint32_t fx_start;
  board_cart_t cart;
} board_setup_t;

/* The image must outlive the board. The fast engine gives way to the portable one if it has to. */
board_t *board_create(const image_t *image, engine_t engine);
void board_destroy(board_t *board);
engine_t board_engine(const board_t *board);
uint64_t board_translated_cycles(const board_t *board);
uint16_t board_static_end(const board_t *board);

/* Powers on at cycle 0, and discards everything that an earlier run wrote. */
void board_start(board_t *board, const board_setup_t *setup);
/* Power off and on. The EEPROM, the program flash and the FX flash keep their contents. */
void board_power_cycle(board_t *board);

/* Returns the board's checker, as new, to attach as a probe at power-on; or NULL when memory runs
 * out. A snapshot holds its state while it is attached. The symbols must outlive the board. */
checker_t *board_start_checker(board_t *board, const symbols_t *symbols);

typedef struct {
  bool frame_ended, faulted, at_breakpoint, out_of_memory;
  probe_frame_t frame;
} board_stop_t;

/* Runs to a stop, or to the first instruction boundary at or past `until`. */
board_stop_t board_run(board_t *board, uint64_t until);
/* The same by the timers' count of cycles, which is the CPU's unless the clock is steady. */
board_stop_t board_run_to_time(board_t *board, uint64_t time);
uint64_t board_time(const board_t *board);
const steady_clock_t *board_steady_clock(const board_t *board);

void board_set_buttons(board_t *board, uint8_t buttons);
probes_t *board_probes(board_t *board);
fault_log_t *board_faults(board_t *board);

uint64_t board_cycle(const board_t *board);
uint16_t board_pc(const board_t *board);
probe_callers_t board_callers(const board_t *board);
void board_set_pc(board_t *board, uint16_t pc);
uint16_t board_stack_peak(const board_t *board);
uint16_t board_heap_peak(const board_t *board);
bool board_is_asleep(const board_t *board);

/* Reading has no side effects. Writing a register does what the program's own write would. Both
 * expect a range that lies inside the space. */
void board_read(board_t *board, space_t space, uint32_t address, uint8_t *bytes, size_t size);
void board_write(board_t *board, space_t space, uint32_t address, uint8_t byte);

/* The 4 KB of the FX flash that hold the address; NULL if they are erased. */
const uint8_t *board_fx_sector(const board_t *board, uint32_t address);
void board_screen(const board_t *board, picture_t *picture);
uint8_t board_contrast(const board_t *board);
bool board_is_greyscale(const board_t *board);
bool board_display_has_been_on(const board_t *board);
void board_serial(const board_t *board, buffer_t *text);
void board_led(board_t *board, uint8_t rgb[3]);
double board_tone(const board_t *board);

/* See game/jig/likeness.h. */
bool board_shows_same(const board_t *board, const board_t *other);
uint32_t board_first_fx_difference(const board_t *board, const board_t *other);

/* NULL when memory runs out. A snapshot is valid only for its board, until the next board_start. */
board_snapshot_t *board_save(const board_t *board);
void board_restore(board_t *board, const board_snapshot_t *snapshot);
void board_snapshot_free(board_snapshot_t *snapshot);
size_t board_snapshot_size(const board_snapshot_t *snapshot);
