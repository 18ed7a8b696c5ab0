/* Translates the instructions that use only registers and flags. Most flags match the host's. */
#include "machine/x86_64/emitter.h"

enum {
  C = 1 << FLAG_C,
  Z = 1 << FLAG_Z,
  N = 1 << FLAG_N,
  V = 1 << FLAG_V,
  S = 1 << FLAG_S,
  H = 1 << FLAG_H,
};

x86_condition_t host_condition(flag_t flag) {
  static const x86_condition_t conditions[] = {[FLAG_C] = IF_CARRY,
                                               [FLAG_Z] = IF_ZERO,
                                               [FLAG_N] = IF_SIGN,
                                               [FLAG_V] = IF_OVERFLOW,
                                               [FLAG_S] = IF_LESS};
  return conditions[flag];
}

static bool takes_carry(const instruction_t *instruction) {
  return instruction_flags_read(instruction) & instruction_flags_written(instruction) & C;
}

/* The flags that this step must write to memory. A carry that only the next step uses can stay in
 * the host's flag. */
static unsigned flags_wanted(const emitter_t *emitter, bool carry_is_in_host) {
  const block_step_t *next = emitter->next_step;
  bool passed_on = carry_is_in_host && next && !next->interpreted && takes_carry(next->instruction);
  unsigned written = instruction_flags_written(emitter->step->instruction);
  return emitter->step->live_flags & written & (passed_on ? ~(unsigned)C : ALL_FLAGS);
}

/* For flags that the host's last instruction has set just as the AVR would. Uses AH. */
static void save_host_flags(emitter_t *emitter, unsigned flags) {
  unsigned wanted = flags_wanted(emitter, flags & C) & flags;
  for (flag_t flag = FLAG_C; flag <= FLAG_S; flag++)
    if (wanted >> flag & 1) x86_set_if(emitter->code, host_condition(flag), flag_byte(flag));
  if (wanted & H) {
    x86_lahf(emitter->code);
    x86_move(emitter->code, BYTE, flag_byte(FLAG_H), reg(AH));
  }
  emitter->host_flags = (uint8_t)(flags & ~(unsigned)H);
}

static void save_flag(emitter_t *emitter, flag_t flag, x86_operand_t from) {
  if (emitter->step->live_flags >> flag & 1) x86_move(emitter->code, BYTE, flag_byte(flag), from);
}

static void load_carry(emitter_t *emitter) {
  if (emitter->host_flags & C) return;
  x86_load_unsigned(emitter->code, BYTE, RAX, flag_byte(FLAG_C));
  x86_shift(emitter->code, SHR, DWORD, reg(RAX), 1);
}

/* After a subtraction with carry, Z stays set only if it was set already. Along a chain of them it
 * is kept in DL. */
static bool passes_zero_on(const emitter_t *emitter) {
  const block_step_t *next = emitter->next_step;
  return next && !next->interpreted && !emitter->translation->options.coverage &&
         takes_carry(next->instruction) && instruction_flags_read(next->instruction) & Z;
}

static void save_zero(emitter_t *emitter, bool chained) {
  code_area_t *code = emitter->code;
  bool came_in_dl = emitter->zero_in_dl;
  emitter->zero_in_dl = emitter->step->live_flags & Z && passes_zero_on(emitter);
  if (!(emitter->step->live_flags & Z)) return;
  if (!chained) {
    x86_set_if(code, IF_ZERO, emitter->zero_in_dl ? reg(RDX) : flag_byte(FLAG_Z));
    emitter->host_flags |= Z;
    return;
  }
  if (!came_in_dl) x86_load_unsigned(code, BYTE, RDX, flag_byte(FLAG_Z));
  x86_move(code, DWORD, reg(RCX), constant(0));
  x86_move_if(code, IF_NOT_ZERO, RDX, reg(RCX));
  if (!emitter->zero_in_dl) x86_move(code, BYTE, flag_byte(FLAG_Z), reg(RDX));
}

static void emit_binary(emitter_t *emitter, x86_arithmetic_t operation) {
  const instruction_t *instruction = emitter->step->instruction;
  bool with_constant = instruction->operation >= OP_SUBI;
  x86_operand_t left = guest(instruction->d);
  x86_operand_t right = with_constant ? constant(instruction->k) : guest(instruction->r);
  if (operation == CMP) emit_note_comparison(emitter, right);
  if (operation == ADC || operation == SBB) load_carry(emitter);

  if (instruction->operation == OP_CPC) {
    x86_load_unsigned(emitter->code, BYTE, RAX, left);
    left = reg(RAX);
  }
  if (!with_constant && left.kind != X86_REGISTER)
    right = emit_get_guest(emitter, instruction->r, RCX);
  x86_arithmetic(emitter->code, operation, BYTE, left, right);

  save_host_flags(emitter, instruction_flags_written(instruction) & ~(unsigned)Z);
  save_zero(emitter, operation == SBB);
}

static void emit_unary(emitter_t *emitter, x86_unary_t operation) {
  x86_unary(emitter->code, operation, guest(emitter->step->instruction->d));
  save_host_flags(emitter, instruction_flags_written(emitter->step->instruction));
}

static void emit_complement(emitter_t *emitter) {
  x86_arithmetic(emitter->code, XOR, BYTE, guest(emitter->step->instruction->d), constant(0xFF));
  save_host_flags(emitter, S | V | N | Z);
  save_flag(emitter, FLAG_C, constant(1));
}

/* The AVR defines V as N xor C here, which makes S equal to C. */
static void emit_shift(emitter_t *emitter, x86_shift_t operation) {
  code_area_t *code = emitter->code;
  x86_operand_t operand = guest(emitter->step->instruction->d);
  if (operation == RCR) load_carry(emitter);
  x86_shift(code, operation, BYTE, operand, 1);
  if (!(emitter->step->live_flags & (S | V | N | Z))) {
    save_host_flags(emitter, C);
    return;
  }

  x86_set_if(code, IF_CARRY, reg(RCX));
  save_flag(emitter, FLAG_C, reg(RCX));
  save_flag(emitter, FLAG_S, reg(RCX));
  x86_arithmetic(code, CMP, BYTE, operand, constant(0));
  save_host_flags(emitter, N | Z);
  x86_set_if(code, IF_SIGN, reg(RAX));
  x86_arithmetic(code, XOR, BYTE, reg(RAX), reg(RCX));
  save_flag(emitter, FLAG_V, reg(RAX));
  emitter->host_flags = 0;
}

static void emit_word_arithmetic(emitter_t *emitter, x86_arithmetic_t operation) {
  const instruction_t *instruction = emitter->step->instruction;
  emit_get_pair(emitter, instruction->d);
  x86_arithmetic(emitter->code, operation, WORD, reg(RAX), constant(instruction->k));
  emit_set_pair(emitter, instruction->d);
  save_host_flags(emitter, S | V | N | Z | C);
}

static void load_factor(code_area_t *code, x86_register_t to, unsigned number, bool is_signed) {
  if (is_signed)
    x86_load_signed_byte(code, to, guest(number));
  else
    x86_load_unsigned(code, BYTE, to, guest(number));
}

static void emit_multiply(emitter_t *emitter, bool d_is_signed, bool r_is_signed) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  load_factor(code, RAX, instruction->d, d_is_signed);
  load_factor(code, RCX, instruction->r, r_is_signed);
  x86_multiply(code, RAX, reg(RCX));
  if (emitter->step->live_flags & C) {
    x86_arithmetic(code, CMP, WORD, reg(RAX), constant(0));
    x86_set_if(code, IF_SIGN, flag_byte(FLAG_C));
  }
  if (instruction->operation >= OP_FMUL) x86_shift(code, SHL, DWORD, reg(RAX), 1);
  emit_set_pair(emitter, 0);
  x86_arithmetic(code, CMP, WORD, reg(RAX), constant(0));
  save_host_flags(emitter, Z);
}

static void emit_change_flag(emitter_t *emitter, bool set) {
  flag_t flag = emitter->step->instruction->bit;
  if (flag == FLAG_I && set) emit_check_no_requests(emitter);
  save_flag(emitter, flag, constant(set ? flag_mask(flag) : 0));
  emitter->host_flags = 0;
}

static void emit_bit_transfer(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  uint8_t mask = (uint8_t)(1 << instruction->bit);
  if (instruction->operation == OP_BST) {
    x86_test(code, guest(instruction->d), mask);
    x86_set_if(code, IF_NOT_ZERO, flag_byte(FLAG_T));
  } else {
    x86_load_unsigned(code, BYTE, RAX, flag_byte(FLAG_T));
    x86_shift(code, SHL, DWORD, reg(RAX), instruction->bit);
    x86_arithmetic(code, AND, BYTE, guest(instruction->d), constant((uint8_t)~mask));
    x86_arithmetic(code, OR, BYTE, guest(instruction->d), reg(RAX));
  }
  emitter->host_flags = 0;
}

void emit_pack_flags(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  x86_load_unsigned(code, BYTE, RAX, flag_byte(FLAG_H));
  x86_arithmetic(code, AND, DWORD, reg(RAX), constant(flag_mask(FLAG_H)));
  x86_shift(code, SHL, DWORD, reg(RAX), FLAG_H - HALF_CARRY_SHIFT);
  for (flag_t flag = FLAG_C; flag <= FLAG_I; flag++) {
    if (flag == FLAG_H) continue;
    x86_load_unsigned(code, BYTE, RCX, flag_byte(flag));
    x86_shift(code, SHL, DWORD, reg(RCX), (uint8_t)flag);
    x86_arithmetic(code, OR, DWORD, reg(RAX), reg(RCX));
  }
}

void emit_unpack_flags(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  for (flag_t flag = FLAG_C; flag <= FLAG_I; flag++) {
    if (flag == FLAG_H) continue;
    x86_test(code, reg(RAX), (uint8_t)(1 << flag));
    x86_set_if(code, IF_NOT_ZERO, flag_byte(flag));
  }
  x86_shift(code, SHR, DWORD, reg(RAX), FLAG_H - HALF_CARRY_SHIFT);
  x86_move(code, BYTE, flag_byte(FLAG_H), reg(RAX));
}

bool emit_arithmetic(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  operation_t operation = instruction->operation;

  switch (operation) {
  case OP_NOP: break;
  case OP_LDI: emit_set_guest(emitter, instruction->d, constant(instruction->k)); break;
  case OP_MOV:
  case OP_MOVW:
    for (unsigned i = 0; i < (operation == OP_MOVW ? 2U : 1U); i++)
      emit_set_guest(emitter, instruction->d + i, guest(instruction->r + i));
    break;
  case OP_ADD: emit_binary(emitter, ADD); break;
  case OP_ADC: emit_binary(emitter, ADC); break;
  case OP_EOR: emit_binary(emitter, XOR); break;
  case OP_SUB:
  case OP_SUBI: emit_binary(emitter, SUB); break;
  case OP_SBC:
  case OP_SBCI:
  case OP_CPC: emit_binary(emitter, SBB); break;
  case OP_CP:
  case OP_CPI: emit_binary(emitter, CMP); break;
  case OP_AND:
  case OP_ANDI: emit_binary(emitter, AND); break;
  case OP_OR:
  case OP_ORI: emit_binary(emitter, OR); break;
  case OP_ADIW: emit_word_arithmetic(emitter, ADD); break;
  case OP_SBIW: emit_word_arithmetic(emitter, SUB); break;
  case OP_INC: emit_unary(emitter, INC); break;
  case OP_DEC: emit_unary(emitter, DEC); break;
  case OP_NEG: emit_unary(emitter, NEG); break;
  case OP_COM: emit_complement(emitter); break;
  case OP_ASR: emit_shift(emitter, SAR); break;
  case OP_LSR: emit_shift(emitter, SHR); break;
  case OP_ROR: emit_shift(emitter, RCR); break;
  case OP_SWAP:
    x86_shift(emitter->code, ROL, BYTE, guest(instruction->d), 4);
    emitter->host_flags = 0;
    break;
  case OP_MUL:
  case OP_FMUL: emit_multiply(emitter, false, false); break;
  case OP_MULS:
  case OP_FMULS: emit_multiply(emitter, true, true); break;
  case OP_MULSU:
  case OP_FMULSU: emit_multiply(emitter, true, false); break;
  case OP_BSET:
  case OP_BCLR: emit_change_flag(emitter, operation == OP_BSET); break;
  case OP_BLD:
  case OP_BST: emit_bit_transfer(emitter); break;
  default: return false;
  }
  return true;
}
