/* What the files of the x86-64 backend share. Translated code uses the host's registers as follows:
 *
 *   RBX            data space; the cpu_t and the translation_t are at fixed distances from it
 *   R15            cycles left before the margin, not yet reduced by `pending_cycles`
 *   RAX, RCX       scratch
 *   RDX            the pointer last used, or the Z flag along a chain of subtractions
 *   the other ten  the AVR's most used registers, zero-extended
 *
 * The AVR's flags stay in the host's for as long as they can, and are saved only if they are live.
 */
#pragma once

#include "machine/cpu/guard.h"
#include "machine/x86_64/assembler.h"
#include "machine/x86_64/backend.h"

#define DATA RBX
#define CYCLES_LEFT R15

/* The backend's part of the translation_t. A set of flags is a byte for each, as in simavr. */
typedef struct {
  uint64_t flags; /* C to H, so that one store sets them all. T and I stay in simavr's array. */
  uint32_t zero;
  /* Routines. Each takes the AVR's program counter in EAX, and `exit` the word just run in EDX. */
  const uint8_t *hand_over, *exit, *poll;
  /* The flags for each SREG; for what LAHF gives, plus 8 after an overflow; for the result of a
   * logical operation; and for twice the result of a shift, plus its carry. */
  uint64_t of_sreg[256], of_host[256], of_logic[256], of_shift[512];
} shared_t;

typedef enum { SAVE_FROM_HOST, SAVE_FROM_LOGIC, SAVE_FROM_SHIFT } flag_source_t;

typedef struct {
  translation_t *translation;
  const cpu_t *cpu;
  shared_t *shared;
  code_area_t *code, *cold;
  const block_step_t *step;
  const block_step_t *last_store; /* The latest that set `ram_written`, or followed one that did. */
  int pending_cycles;             /* Run before this step, but not yet subtracted from R15. */
  const uint8_t *hand_over;       /* This step's exit to the portable engine, once emitted. */
  uint32_t written;               /* The AVR registers that the block has changed so far. */

  /* The flags that an earlier step of this block left in the host. */
  struct {
    const block_step_t *step;
    flag_source_t source;
    uint8_t testable, unsaved; /* Those that a host condition gives, and those not yet in memory. */
    bool zero_in_dl;
  } flags;

  /* With `step` set, the AVR's pointer `pair` is RDX + `moved`. */
  struct {
    const block_step_t *step;
    unsigned pair;
    int moved;
  } pointer;
} emitter_t;

static inline x86_operand_t field_at(const cpu_t *cpu, const void *field) {
  return at(DATA, (int32_t)((const uint8_t *)field - cpu->data));
}

#define CPU_FIELD(member) field_at(emitter->cpu, &emitter->cpu->member)
#define SHARED_FIELD(member) field_at(emitter->cpu, &emitter->shared->member)

/* The bit of a flag's byte that counts. C and H may be stored just as LAHF gives them. */
enum { HALF_CARRY_BIT = 4 };
static inline uint8_t flag_mask(flag_t flag) { return flag == FLAG_H ? 1 << HALF_CARRY_BIT : 1; }

static inline x86_operand_t data_at(unsigned address) { return at(DATA, (int32_t)address); }

/* runtime.c */
emitter_t emitter_for(translation_t *translation);
void emit_runtime(translation_t *translation);
/* Where an AVR register is kept: in a host register, or in data space. */
x86_operand_t guest(unsigned number);
/* `from` is a byte anywhere, or a constant. May use ECX; keeps the flags. */
void emit_set_guest(emitter_t *emitter, unsigned number, x86_operand_t from);
/* Returns an AVR register's host register. One that has none is loaded into `scratch`. */
x86_operand_t emit_get_guest(emitter_t *emitter, unsigned number, x86_register_t scratch);
/* Both may use ECX. Setting is from EAX, and keeps the flags. */
void emit_get_pair(emitter_t *emitter, unsigned low, x86_register_t to);
void emit_set_pair(emitter_t *emitter, unsigned low);
/* Calls function(first, second, EDX) as it would be called `cycles` into this step. The AVR's
 * registers are not stored. A result is left in EAX. */
void emit_c_call(emitter_t *emitter, uintptr_t function, const void *first, unsigned second,
                 int cycles);

/* control.c. Returns an exit that has the portable engine run this step. Jump to it only before
 * the step has changed anything. */
const uint8_t *hand_over(emitter_t *emitter);
/* Before I is set. If an interrupt is pending, the run loop must take it. */
void emit_check_no_requests(emitter_t *emitter);
/* This step uses what an earlier one left in the host, so there is no resuming between them. */
void emit_depend_on(emitter_t *emitter, const block_step_t *earlier);

/* flags.c */
void flags_fill_tables(shared_t *shared);
x86_operand_t flag_byte(const emitter_t *emitter, flag_t flag);
/* The step just emitted has set its flags, of which the host can test some. */
void emit_flags_set(emitter_t *emitter, flag_source_t source, unsigned testable);
/* Puts these flags in memory, if they are not there yet. Uses RAX and RCX, and keeps the host's. */
void emit_save_flags(emitter_t *emitter, unsigned flags);
/* The same, before code that spoils the host's flags. */
void emit_release_flags(emitter_t *emitter, unsigned flags);
/* Before a step that changes the registers in `written` and leaves the host's flags alone. */
void emit_keep_flags(emitter_t *emitter, uint32_t written);
/* Returns the condition under which a flag is set. May release all but those in `live`. */
x86_condition_t emit_test_flag(emitter_t *emitter, flag_t flag, unsigned live);
/* Before arithmetic: releases what it leaves live, and loads the carry and DL if it reads them. */
void emit_load_flags(emitter_t *emitter);
/* SREG to and from EAX. */
void emit_pack_flags(emitter_t *emitter);
void emit_unpack_flags(emitter_t *emitter);

/* arithmetic.c. False if the step is not of its kind. */
bool emit_arithmetic(emitter_t *emitter);

/* memory.c */
bool emit_memory_access(emitter_t *emitter);
/* Where the byte at an address is, after any read hook has run. */
x86_operand_t emit_read(emitter_t *emitter, unsigned address);
/* Checks that SP may move this far, and leaves what it will be in EAX. May use ECX. */
void emit_check_stack(emitter_t *emitter, int bytes);

/* probes.c. Each emits nothing unless its probe is attached, and uses RAX and RCX. */
void emit_count_execution(emitter_t *emitter, code_area_t *code, int change);
void emit_note_direction(emitter_t *emitter, unsigned word, bool taken);
void emit_note_comparison(emitter_t *emitter, x86_operand_t right);
/* On going to the word `next`, `cycles` into this step. This one uses RDX too. */
enum { NEXT_IN_EDX = FLASH_WORDS };
void emit_end_step(emitter_t *emitter, unsigned next, int cycles, unsigned live_flags);
