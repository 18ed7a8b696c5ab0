/* Tracks which of the AVR's flags the host's hold, and moves them to and from memory. */
#include "machine/x86_64/emitter.h"

enum { C = 1 << FLAG_C, Z = 1 << FLAG_Z, H = 1 << FLAG_H };
enum { HOST_OVERFLOW = 8 }; /* A bit that LAHF leaves clear. */

static const x86_condition_t host_conditions[] = {[FLAG_C] = IF_CARRY,
                                                  [FLAG_Z] = IF_ZERO,
                                                  [FLAG_N] = IF_SIGN,
                                                  [FLAG_V] = IF_OVERFLOW,
                                                  [FLAG_S] = IF_LESS};

static uint64_t flag_in_set(flag_t flag, bool is_set) {
  return is_set ? (uint64_t)flag_mask(flag) << 8 * flag : 0;
}

static uint64_t flag_set(bool carry, bool zero, bool negative, bool overflow, bool half_carry) {
  const bool flags[] = {carry, zero, negative, overflow, negative != overflow, half_carry};
  uint64_t set = 0;
  for (flag_t flag = FLAG_C; flag <= FLAG_H; flag++) set |= flag_in_set(flag, flags[flag]);
  return set;
}

void flags_fill_tables(shared_t *shared) {
  for (unsigned byte = 0; byte < 256; byte++) {
    bool negative = byte >> 7;
    shared->of_sreg[byte] = 0;
    for (flag_t flag = FLAG_C; flag <= FLAG_I; flag++)
      shared->of_sreg[byte] |= flag_in_set(flag, byte >> flag & 1);
    shared->of_host[byte] = flag_set(byte & 0x01, byte & 0x40, negative, byte & HOST_OVERFLOW,
                                     byte & flag_mask(FLAG_H));
    shared->of_logic[byte] = flag_set(false, byte == 0, negative, false, false);
    for (unsigned carry = 0; carry < 2; carry++)
      shared->of_shift[2 * byte + carry] =
          flag_set(carry, byte == 0, negative, negative != carry, false);
  }
}

static x86_operand_t moved_by(x86_operand_t memory, unsigned bytes) {
  memory.value += (int32_t)bytes;
  return memory;
}

x86_operand_t flag_byte(const emitter_t *emitter, flag_t flag) {
  return moved_by(flag <= FLAG_H ? SHARED_FIELD(flags) : CPU_FIELD(avr.sreg), flag);
}

void emit_flags_set(emitter_t *emitter, flag_source_t source, unsigned testable) {
  emitter->flags.step = emitter->step;
  emitter->flags.source = source;
  emitter->flags.unsaved = instruction_flags_written(emitter->step->instruction);
  emitter->flags.testable = (uint8_t)(testable & emitter->flags.unsaved & ~(unsigned)H);
}

/* ---- Saving ---- */

/* Returns where the table has all the flags of the step that set them. Uses RAX and RCX. */
static x86_operand_t look_up_flags(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  if (emitter->flags.source == SAVE_FROM_HOST) {
    x86_lahf(code);
    x86_load_unsigned(code, BYTE, RAX, reg(AH));
    x86_lea(code, DWORD, RCX, at(RAX, HOST_OVERFLOW));
    x86_move_if(code, IF_OVERFLOW, RAX, reg(RCX));
    return indexed(SHARED_FIELD(of_host), RAX, 3);
  }
  x86_register_t result = emit_get_guest(emitter, emitter->flags.step->instruction->d, RAX).base;
  if (emitter->flags.source == SAVE_FROM_LOGIC) return indexed(SHARED_FIELD(of_logic), result, 3);
  x86_lea(code, DWORD, RCX, indexed(at(result, 1), result, 0));
  x86_lea(code, DWORD, RAX, at(RCX, -1));
  x86_move_if(code, IF_CARRY, RAX, reg(RCX));
  return indexed(SHARED_FIELD(of_shift), RAX, 3);
}

static void copy_flags(emitter_t *emitter, x86_size_t size, flag_t first, x86_operand_t set) {
  x86_move(emitter->code, size, reg(RCX), moved_by(set, first));
  x86_move(emitter->code, size, flag_byte(emitter, first), reg(RCX));
}

static void save_from_table(emitter_t *emitter) {
  unsigned written = instruction_flags_written(emitter->flags.step->instruction);
  x86_operand_t set = look_up_flags(emitter);
  if (written & H) {
    copy_flags(emitter, QWORD, FLAG_C, set);
  } else {
    if (written & C && emitter->flags.source != SAVE_FROM_LOGIC)
      copy_flags(emitter, BYTE, FLAG_C, set);
    copy_flags(emitter, DWORD, FLAG_Z, set);
  }
  emitter->flags.unsaved = emitter->flags.zero_in_dl ? Z : 0;
}

static void save_carries(emitter_t *emitter, unsigned carry) {
  x86_lahf(emitter->code);
  x86_move(emitter->code, BYTE, flag_byte(emitter, FLAG_H), reg(AH));
  if (carry) x86_move(emitter->code, BYTE, flag_byte(emitter, FLAG_C), reg(AH));
  emitter->flags.unsaved &= (uint8_t) ~(carry | H);
}

void emit_save_flags(emitter_t *emitter, unsigned flags) {
  if (!(flags & emitter->flags.unsaved)) return;
  emit_depend_on(emitter, emitter->flags.step);
  unsigned in_dl = emitter->flags.zero_in_dl ? Z : 0,
           wanted = flags & emitter->flags.unsaved & ~in_dl;
  if (wanted & H && __builtin_popcount(wanted & ~(unsigned)(C | H)) <= 1) {
    save_carries(emitter, wanted & C);
    wanted &= emitter->flags.unsaved;
  }
  int most_singly = emitter->flags.source == SAVE_FROM_LOGIC ? 1 : 3;
  if (wanted & ~emitter->flags.testable || __builtin_popcount(wanted) > most_singly) {
    flags |= in_dl & ~emitter->flags.unsaved; /* The table's Z is only that of the last byte. */
    save_from_table(emitter);
  }
  for (flag_t flag = FLAG_C; flag <= FLAG_S; flag++) {
    if (!((flags & emitter->flags.unsaved) >> flag & 1)) continue;
    if (in_dl >> flag & 1)
      x86_move(emitter->code, BYTE, flag_byte(emitter, flag), reg(RDX));
    else
      x86_set_if(emitter->code, host_conditions[flag], flag_byte(emitter, flag));
  }
  emitter->flags.unsaved &= (uint8_t)~flags;
}

void emit_release_flags(emitter_t *emitter, unsigned flags) {
  emit_save_flags(emitter, flags);
  emitter->flags.testable = emitter->flags.unsaved = 0;
  emitter->flags.zero_in_dl = false;
}

void emit_keep_flags(emitter_t *emitter, uint32_t written) {
  bool needs_result = emitter->flags.unsaved && emitter->flags.source != SAVE_FROM_HOST;
  if (needs_result && written >> emitter->flags.step->instruction->d & 1)
    emit_save_flags(emitter, emitter->step->live_before);
}

/* ---- Using ---- */

static bool host_has(emitter_t *emitter, unsigned flags) {
  bool has = (emitter->flags.testable | (emitter->flags.zero_in_dl ? Z : 0)) & flags;
  if (has) emit_depend_on(emitter, emitter->flags.step);
  return has;
}

x86_condition_t emit_test_flag(emitter_t *emitter, flag_t flag, unsigned live) {
  bool in_host = host_has(emitter, 1U << flag);
  if (emitter->flags.testable >> flag & 1) return host_conditions[flag];
  emit_release_flags(emitter, in_host ? live : live | 1U << flag);
  if (in_host)
    x86_test_self(emitter->code, BYTE, RDX);
  else
    x86_test(emitter->code, flag_byte(emitter, flag), flag_mask(flag));
  return IF_NOT_ZERO;
}

void emit_load_flags(emitter_t *emitter) {
  const block_step_t *step = emitter->step;
  unsigned read = instruction_flags_read(step->instruction) & (C | (step->live_after & Z));
  bool has_carry = host_has(emitter, read & C), has_zero = host_has(emitter, read & Z);
  bool zero_was_in_dl = emitter->flags.zero_in_dl;
  emit_release_flags(emitter, step->live_before & ~(has_carry ? C : 0U) & ~(has_zero ? Z : 0U));

  if (read & Z) {
    if (!has_zero) x86_load_unsigned(emitter->code, BYTE, RDX, flag_byte(emitter, FLAG_Z));
    if (has_zero && !zero_was_in_dl) x86_set_if(emitter->code, IF_ZERO, reg(RDX));
    emitter->flags.zero_in_dl = true;
    emitter->pointer.step = NULL;
  }
  if (read & C && !has_carry) {
    x86_load_unsigned(emitter->code, BYTE, RAX, flag_byte(emitter, FLAG_C));
    x86_shift(emitter->code, SHR, DWORD, reg(RAX), 1);
  }
}

/* ---- SREG ---- */

/* One multiplication moves each flag's bit to its place in the top byte, and another T and I. */
void emit_pack_flags(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  uint64_t bits = 0, gather = 0;
  for (flag_t flag = FLAG_C; flag <= FLAG_H; flag++) {
    bits |= flag_in_set(flag, true);
    gather |= ((uint64_t)1 << (56 + flag)) / flag_in_set(flag, true);
  }
  x86_load_pointer(code, RAX, bits);
  x86_arithmetic(code, AND, QWORD, reg(RAX), flag_byte(emitter, FLAG_C));
  x86_load_pointer(code, RCX, gather);
  x86_multiply(code, QWORD, RAX, reg(RCX));
  x86_shift(code, SHR, QWORD, reg(RAX), 56);

  x86_load_unsigned(code, WORD, RCX, flag_byte(emitter, FLAG_T));
  x86_multiply_constant(code, RCX, reg(RCX), 1 << (8 + FLAG_T) | 1 << FLAG_I);
  x86_shift(code, SHR, DWORD, reg(RCX), 8);
  x86_arithmetic(code, OR, BYTE, reg(RAX), reg(RCX));
}

void emit_unpack_flags(emitter_t *emitter) {
  x86_operand_t set = indexed(SHARED_FIELD(of_sreg), RAX, 3);
  copy_flags(emitter, QWORD, FLAG_C, set);
  copy_flags(emitter, WORD, FLAG_T, set);
}
