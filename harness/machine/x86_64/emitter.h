/* What the files of the x86-64 backend share. Translated code uses the host's registers as follows:
 *
 *   RBX            data space; the rest of the cpu_t is at fixed distances from it
 *   R15            cycles left before the deadline, not yet reduced by `pending_cycles`
 *   RAX, RCX, RDX  scratch
 *   the other ten  the AVR's most used registers, zero-extended
 *
 * Flags stay in simavr's array, a byte each. The half carry is kept there as LAHF gives it, in bit
 * 4, because isolating it would spoil the host's flags for the branch that follows. */
#pragma once

#include "machine/x86_64/assembler.h"
#include "machine/x86_64/backend.h"

#define DATA RBX
#define CYCLES_LEFT R15
#define CPU_FIELD(member)                                                                          \
  at(DATA, (int32_t)offsetof(cpu_t, member) - (int32_t)offsetof(cpu_t, data))

enum { HALF_CARRY_SHIFT = 4 };

/* Indexes of translation_t's `shared`. Each takes the AVR's program counter in EAX. */
enum { ROUTINE_HAND_OVER, ROUTINE_EXIT, ROUTINE_POLL };

typedef struct {
  translation_t *translation;
  code_area_t *code, *cold;
  const block_step_t *step, *next_step; /* The second is NULL at the end of a block. */
  int pending_cycles;                   /* Run before this step, but not yet subtracted from R15. */
  uint8_t host_flags;                   /* The AVR flags that the host's own flags hold just now. */
  bool zero_in_dl;                      /* The step before left the Z flag in DL. */
  const uint8_t *hand_over; /* This step's exit to the reference engine, once emitted. */
} emitter_t;

static inline x86_operand_t data_at(unsigned address) { return at(DATA, (int32_t)address); }

static inline x86_operand_t flag_byte(flag_t flag) {
  x86_operand_t first = CPU_FIELD(avr.sreg);
  return at(DATA, first.value + (int32_t)flag);
}

/* The bit of that byte that holds the flag. */
static inline uint8_t flag_mask(flag_t flag) { return flag == FLAG_H ? 1 << HALF_CARRY_SHIFT : 1; }

/* runtime.c. Where an AVR register is kept: in a host register, or in data space. */
x86_operand_t guest(unsigned number);
/* `from` is a byte anywhere, or a constant. May use ECX; keeps the flags. */
void emit_set_guest(emitter_t *emitter, unsigned number, x86_operand_t from);
/* Returns an AVR register's host register. One that has none is loaded into `scratch`. */
x86_operand_t emit_get_guest(emitter_t *emitter, unsigned number, x86_register_t scratch);
/* To and from EAX. Both use ECX; only setting keeps the flags. */
void emit_get_pair(emitter_t *emitter, unsigned low);
void emit_set_pair(emitter_t *emitter, unsigned low);
/* Calls the hook for an address; a write hook takes its value from EDX, and a read leaves AL. */
void emit_hook_call(emitter_t *emitter, unsigned address, bool writing);
void emit_runtime(translation_t *translation);

/* control.c. Returns an exit that has the reference engine run this step. Jump to it only before
 * the step has changed anything. */
const uint8_t *hand_over(emitter_t *emitter);
/* Before I is set. If an interrupt is pending, the reference engine must take it. */
void emit_check_no_requests(emitter_t *emitter);

/* arithmetic.c. False if the step is not of its kind. */
bool emit_arithmetic(emitter_t *emitter);
/* SREG to and from AL. */
void emit_pack_flags(emitter_t *emitter);
void emit_unpack_flags(emitter_t *emitter);
x86_condition_t host_condition(flag_t flag);

/* memory.c */
bool emit_memory_access(emitter_t *emitter);
/* Where the byte at an address is, after any read hook has run. */
x86_operand_t emit_read(emitter_t *emitter, unsigned address);
/* Check that this many bytes can be pushed or popped, and leave SP, not yet moved, in EAX. */
void emit_check_push(emitter_t *emitter, unsigned bytes);
void emit_check_pop(emitter_t *emitter, unsigned bytes);
void emit_move_sp(emitter_t *emitter, int bytes);

/* probes.c. Each emits nothing unless its probe is attached, and uses RCX and RDX. */
void emit_count_execution(emitter_t *emitter, code_area_t *code, int change);
void emit_note_direction(emitter_t *emitter, bool taken);
void emit_note_comparison(emitter_t *emitter, x86_operand_t right);
