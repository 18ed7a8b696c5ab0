/* The game as a debugger sees it: one address space, breakpoints, watchpoints and steps. */
#pragma once

#include "game/jig/timeline.h"

/* Where avr-gdb puts each memory. Flash is at 0. */
enum { TARGET_DATA = 0x800000, TARGET_EEPROM = 0x810000 };

/* r0 to r31, and then these. */
enum { TARGET_SREG = 32, TARGET_SP, TARGET_PC, TARGET_REGISTERS };

/* Set `jig`, and leave zeros in the rest. */
typedef struct {
  jig_t *jig;
  timeline_t *timeline; /* While the game is in its past. */
  bool breakpoints[FLASH_WORDS];
  size_t breakpoint_count;
  /* How many watchpoints cover each byte. */
  uint8_t watched_data[RAM_END], watched_eeprom[EEPROM_BYTES];
  size_t watchpoint_count;
  /* By SP after the return: the debugger has called a function, which returns to address 0. */
  bool call_returns_at[RAM_END];
  bool has_set_pc;
  uint16_t pc_before;

  /* Since target_resume: */
  bool is_stepping, has_stepped;
  uint16_t interrupted_sp; /* Inside an interrupt that broke into a step; otherwise 0. */
  uint32_t written;        /* A watched address that was written, or 0. */
  bool stops[FLASH_WORDS]; /* The breakpoints; or everywhere, to stop after a write. */
} target_t;

/* Returns the bytes read, which are fewer at the end of a memory. */
size_t target_read(target_t *target, uint32_t address, uint8_t *bytes, size_t size);
bool target_write(target_t *target, uint32_t address, const uint8_t *bytes, size_t size);

/* Registers are little-endian. */
size_t target_register_size(unsigned number);
void target_read_register(target_t *target, unsigned number, uint8_t bytes[4]);
void target_write_register(target_t *target, unsigned number, const uint8_t *bytes);

/* False if nothing can be stopped at, or watched, there. */
bool target_set_breakpoint(target_t *target, uint32_t address, bool is_set);
bool target_set_watchpoint(target_t *target, uint32_t address, uint32_t size, bool is_set);

/* The address written, if it is watched; otherwise 0. */
uint32_t target_watched_address(target_t *target, const probe_write_t *write);

/* The handler has returned once the stack pointer is back here, above the return address. */
static inline uint16_t target_sp_before_interrupt(const probe_step_t *entry) {
  return (uint16_t)(entry->sp + 2);
}

/* A step is one instruction, with any sleep and any whole interrupts that come before it. */
void target_resume(target_t *target, bool is_stepping);
/* As jig_run_frame_or_cycle, but it may return JIG_TIME early. Attaches its probes meanwhile. */
jig_stop_t target_run(target_t *target, uint64_t cycle);
