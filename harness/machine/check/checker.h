/* The checker finds bugs that need no assertion: a pointer that leaves its object, a value that was
 * never set, misuse of the heap or of the hardware. It sees each instruction before it runs, and
 * keeps a shadow of every register and byte of RAM.
 *
 *   instruction ──▶ step.c ──▶ pointers.c: where each pointer came from
 *                     ├──────▶ memory.c ──▶ globals.c, arrays.c, heap.c: is it still inside?
 *                     └──────▶ unset.c: which bits were never set
 *
 * It only reads the machine, so it never changes a cycle. When in doubt it says nothing. */
#pragma once

#include "machine/probe/fault.h"
#include "program/isa/instruction.h"
#include "program/layout/layout.h"

/* What it sees of the machine. */
typedef struct {
  const uint8_t *data; /* Registers, I/O and RAM. */
  const uint64_t *cycle;
  uint16_t static_end;
  bool *exit_requested; /* Set when the checker becomes alert. */
  void (*report)(void *context, const fault_t *fault);
  void *context;
} checked_machine_t;

/* The layout, the flash and the machine must outlive it. NULL when memory runs out. */
checker_t *checker_create(const layout_t *layout, const uint8_t *flash, checked_machine_t machine);
void checker_destroy(checker_t *checker);
/* Forgets all that it has seen. */
void checker_start(checker_t *checker);

/* Called before each instruction that runs, while registers and RAM still hold what it will read.
 * The iterations of a wait loop that are skipped need no calls. Either may log a fault, so the
 * CPU's PC and cycle count must be those at which the instruction starts. */
void checker_step(checker_t *checker, const instruction_t *instruction, unsigned word);
/* Called before an interrupt pushes its return address, which is `pc`. */
void checker_interrupt(checker_t *checker, uint16_t pc);
/* The checker is alert while a register holds a value that is unset or was read out of bounds. The
 * first returns whether it still is. Until it next is, an engine may leave out the instructions for
 * which the second is false, which is most. */
bool checker_review_alert(checker_t *checker);
bool checker_always_needs(const checker_t *checker, const instruction_t *instruction,
                          unsigned word);
/* A script or a debugger has written a byte of data space. */
void checker_poked(checker_t *checker, unsigned address);

/* ---- The hardware, of which the board tells it during an instruction ---- */

void checker_button_pressed(checker_t *checker);
void checker_eeprom_written(checker_t *checker, unsigned cell);
void checker_fx_ignored(checker_t *checker, uint8_t command, uint64_t busy_cycles);

/* A timer, numbered as the datasheet does, whose count is above its TOP and must run on for
 * `stall` cycles. With no stall it has been put right. */
typedef struct {
  unsigned timer;
  uint16_t top, count;
  uint64_t stall;
  bool is_new_top; /* Otherwise the count or the mode was written. */
} timer_overrun_t;
void checker_timer_changed(checker_t *checker, timer_overrun_t overrun);
/* A frame has ended. */
void checker_finish_frame(checker_t *checker);

/* ---- Snapshots ---- */

typedef struct checker_state checker_state_t;

/* Free it with free(). NULL when memory runs out. */
checker_state_t *checker_save(const checker_t *checker);
/* With NULL it goes on from a moment that it has not seen, knowing less. */
void checker_restore(checker_t *checker, const checker_state_t *state);
size_t checker_state_size(void);
