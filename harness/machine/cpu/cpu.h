/* simavr's AVR core, with the interrupt logic, checks and frame accounting that all engines
 * share. The board around it supplies every peripheral, through hooks on the I/O registers.
 *
 * Time: an instruction reads I/O at its first cycle, and its write takes effect one cycle later.
 * Events and interrupts are served between instructions. */
#pragma once

#include <sim_avr.h>
#include <stddef.h>

#include "machine/cpu/engine.h"
#include "machine/cpu/program.h"
#include "machine/probe/fault.h"
#include "machine/probe/probe.h"
#include "machine/probe/waiting.h"
#include "program/isa/registers.h"

#define CPU_NEVER UINT64_MAX

enum { CPU_ADDRESS_SPACE = 0x10000, RETURN_ADDRESS_BYTES = 2 };

/* The calls that the CPU makes to the board. */
typedef struct board board_t;
typedef struct {
  void (*serve_events)(board_t *board);
  void (*acknowledge)(board_t *board, vector_t vector);
  /* Returns the vectors that can wake the chip, one bit each. */
  uint64_t (*fall_asleep)(board_t *board);
  /* Returns the cycles that the clock takes to start. */
  unsigned (*wake_up)(board_t *board);
  /* At each poll, while the clock is steady. It may advance the cycle. */
  void (*poll)(board_t *board, bool has_ended_iteration);
  void (*restart_watchdog)(board_t *board);
  void (*store_program)(board_t *board);
  /* May change the byte that LPM read. Called only before `reference_only_until`. */
  void (*load_program)(board_t *board, uint16_t address, uint8_t *byte);
} cpu_callbacks_t;

/* Called in place of a read or write of an I/O register. A read hook whose value can change between
 * events must say when, with waiting_steady_until or waiting_use_bus. */
typedef uint8_t (*cpu_read_hook_t)(board_t *board, unsigned address);
typedef void (*cpu_write_hook_t)(board_t *board, unsigned address, uint8_t value);

/* The addresses that watch.h monitors, fixed from power-on. Each is 0 when not in use. */
typedef struct {
  uint16_t static_end, heap_pointer;
  uint16_t frame_end;
  uint16_t clock; /* Not 0 if the board's is steady. */
  uint16_t work_flag, work_flag_size;
  uint8_t work_flag_skips[2]; /* Bits of its first and last byte that belong to its neighbours. */
} cpu_watches_t;

typedef struct {
  uint16_t limit;   /* The lowest address that the stack may use. */
  uint16_t deepest; /* The lowest SP of this frame. */
  /* SP needs no check between these. The ceiling is lowered inside the frame_end function. */
  uint16_t floor, ceiling;
  bool in_frame_end;
  uint8_t heap_bytes_written; /* A bit for each byte of the heap pointer, until both are in. */
} cpu_stack_t;

/* Saved in snapshots, along with the registers that simavr holds. */
typedef struct {
  uint64_t requests;             /* Vectors whose flag and enable bit are set. */
  uint64_t next_event;           /* The cycle of the board's next event. */
  uint64_t interrupts_held_at;   /* No interrupt is taken at this cycle: I has just been set. */
  uint64_t reference_only_until; /* No other engine may run before this cycle. */
  uint64_t spi_busy_until;       /* SPIF reads as 0 before this cycle. */
  uint64_t breakpoint_cycle;     /* The cycle of the last stop at a breakpoint. */
  uint64_t wake_vectors;         /* Those that can end the sleep; 0 while awake. */
  cpu_stack_t stack;
  uint16_t heap_peak; /* In bytes, since power-on. */

  /* In cycles, but for `number`. `flagged` is the time for which the work flag has been set. */
  struct {
    uint64_t number, began, slept, flagged, flagged_since;
    bool flag_set;
  } frame;
  waiting_t waiting;
} cpu_state_t;

/* Why a run stopped, as bits. With none set, it reached its time limit. */
enum { CPU_FRAME_ENDED = 1, CPU_FAULTED = 2, CPU_AT_BREAKPOINT = 4, CPU_ALARM = 8 };

typedef struct portable portable_t;
typedef struct fast fast_t;
typedef struct backend backend_t;

/* One allocation, so that translated code reaches all of it from one register. */
typedef struct cpu {
  avr_t avr; /* First, so that simavr's pointer to it is also one to the cpu_t. */
  cpu_state_t state;

  uint64_t deadline;   /* The run loop has something to do at this cycle. */
  uint64_t slice_end;  /* The cycle that the portable engine counts down to. */
  bool exit_requested; /* The engine must return to the run loop after this instruction. */
  unsigned stops;
  uint64_t step_began; /* The first cycle that on_step has not been told of. */

  cpu_watches_t watches;
  probes_t probes;
  fault_log_t faults;
  const cpu_callbacks_t *callbacks;
  board_t *board;
  portable_t *portable;       /* NULL under the reference engine. */
  fast_t *fast;               /* NULL under the portable engine too. */
  uint64_t translated_cycles; /* Spent in translated code, since cpu_create. */

  /* simavr indexes both with any 16-bit address. Data past RAM_END stays zero, and the flash
   * repeats, as its top address bit is not decoded. */
  uint8_t data[CPU_ADDRESS_SPACE], flash[CPU_ADDRESS_SPACE];
  uint8_t access[CPU_ADDRESS_SPACE]; /* See guard.h. */
  bool is_stale; /* The flash or the watches have changed since the engines last ran. */
  program_t program;
  cpu_read_hook_t read_hooks[RAM_START];
  cpu_write_hook_t write_hooks[RAM_START];
  max_align_t fast_memory[]; /* Holds `fast`. */
} cpu_t;

typedef struct {
  uint8_t data[RAM_END], sreg[8];
  uint32_t pc;
  uint64_t cycle;
  cpu_state_t state;
} cpu_snapshot_t;

/* The fast engine needs a backend and executable memory. Without, it is the portable engine. */
cpu_t *cpu_create(const cpu_callbacks_t *callbacks, board_t *board, engine_t engine,
                  const backend_t *backend);
engine_t cpu_engine(const cpu_t *cpu);
void cpu_destroy(cpu_t *cpu);

/* Either hook may be NULL. Translated code has them built in, so they must not change later. */
void cpu_hook(cpu_t *cpu, unsigned address, cpu_read_hook_t read, cpu_write_hook_t write);

/* Replaces the flash, and with it the decoded program and its translations. */
void cpu_load_flash(cpu_t *cpu, const uint8_t *flash);

/* Back to cycle 0. The board must then clear the RAM and reset the CPU. */
void cpu_start(cpu_t *cpu, const cpu_watches_t *watches);
/* Clears the I/O registers and starts the program again. RAM and the counts are kept. */
void cpu_reset(cpu_t *cpu);

void cpu_save(const cpu_t *cpu, cpu_snapshot_t *snapshot);
void cpu_restore(cpu_t *cpu, const cpu_snapshot_t *snapshot);

/* Runs to a stop, or to the first instruction boundary at or past `until`. Returns the stops. */
unsigned cpu_run(cpu_t *cpu, uint64_t until);

/* Closes the frame that just ended, and opens the next. */
probe_frame_t cpu_finish_frame(cpu_t *cpu);

static inline uint8_t cpu_sreg(const cpu_t *cpu) {
  unsigned sreg = 0;
#pragma GCC unroll 8
  for (unsigned flag = 0; flag < 8; flag++) sreg |= (unsigned)cpu->avr.sreg[flag] << flag;
  return (uint8_t)sreg;
}

static inline void cpu_set_sreg(cpu_t *cpu, uint8_t sreg) {
#pragma GCC unroll 8
  for (unsigned flag = 0; flag < 8; flag++) cpu->avr.sreg[flag] = sreg >> flag & 1;
}

static inline uint16_t cpu_word(const cpu_t *cpu, unsigned address) {
  return (uint16_t)(cpu->data[address] | cpu->data[address + 1] << 8);
}

static inline uint16_t cpu_sp(const cpu_t *cpu) { return cpu_word(cpu, SPL); }

/* The board's hooks for an address in data space, or NULL. */
static inline cpu_read_hook_t cpu_read_hook(const cpu_t *cpu, unsigned address) {
  return address < RAM_START ? cpu->read_hooks[address] : NULL;
}

static inline cpu_write_hook_t cpu_write_hook(const cpu_t *cpu, unsigned address) {
  return address < RAM_START ? cpu->write_hooks[address] : NULL;
}

/* The address that a load or a store is about to use. */
static inline uint16_t cpu_data_address(const cpu_t *cpu, const instruction_t *instruction) {
  if (instruction->operation == OP_LOAD || instruction->operation == OP_STORE)
    return instruction->k;
  return (uint16_t)(cpu_word(cpu, instruction->r) + instruction_displacement(instruction));
}

/* Whether SBI and CBI write 0 to a register's other bits, which leaves those as they are. */
static inline bool cpu_changes_one_bit(const cpu_t *cpu, unsigned address) {
  return register_is_signal(address) && cpu_write_hook(cpu, address);
}

/* The byte that an SBI or a CBI is about to write. */
static inline uint8_t cpu_with_bit_changed(const cpu_t *cpu, const instruction_t *instruction) {
  unsigned mask = 1U << instruction->bit;
  unsigned others =
      cpu_changes_one_bit(cpu, instruction->k) ? 0 : cpu->data[instruction->k] & ~mask;
  return (uint8_t)(instruction->operation == OP_SBI ? others | mask : others);
}

/* ---- For I/O hooks. A read hook may withdraw a request, but may not request an exit. ---- */

static inline void cpu_stop(cpu_t *cpu, unsigned reason) {
  cpu->stops |= reason;
  cpu->exit_requested = true;
}

static inline void cpu_request(cpu_t *cpu, vector_t vector, bool wanted) {
  uint64_t bit = (uint64_t)1 << vector;
  if (wanted && !(cpu->state.requests & bit)) cpu->exit_requested = true;
  cpu->state.requests = wanted ? cpu->state.requests | bit : cpu->state.requests & ~bit;
}

static inline void cpu_schedule(cpu_t *cpu, uint64_t cycle) {
  if (cycle < cpu->state.next_event) cpu->exit_requested = true;
  cpu->state.next_event = cycle;
}

static inline void cpu_stall(cpu_t *cpu, unsigned cycles) {
  cpu->avr.cycle += cycles;
  cpu->exit_requested = true;
}

/* The calls that led to the current instruction. */
probe_callers_t cpu_callers(const cpu_t *cpu);
/* Logs a fault at the current instruction and cycle, and stops the run if it is fatal. */
void cpu_fault(cpu_t *cpu, fault_t fault);
/* The same for one that has its place and callers. Returns what fault_log_add does. */
fault_t *cpu_log_fault(cpu_t *cpu, const fault_t *fault);
void cpu_report_write(cpu_t *cpu, space_t space, unsigned address, uint8_t value);
