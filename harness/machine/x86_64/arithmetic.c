/* Translates the instructions that use only registers and flags. Most flags match the host's. */
#include "machine/x86_64/emitter.h"

enum { C = 1 << FLAG_C, Z = 1 << FLAG_Z };

static void set_flag_if_live(emitter_t *emitter, flag_t flag, bool set) {
  if (emitter->step->live_after >> flag & 1)
    x86_move(emitter->code, BYTE, flag_byte(emitter, flag), constant(set ? flag_mask(flag) : 0));
}

static void emit_move(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  emit_keep_flags(emitter, instruction_registers_written(instruction));
  if (instruction->operation == OP_LDI) {
    emit_set_guest(emitter, instruction->d, constant(instruction->k));
    return;
  }
  for (unsigned i = 0; i < (instruction->operation == OP_MOVW ? 2U : 1U); i++)
    emit_set_guest(emitter, instruction->d + i, guest(instruction->r + i));
}

static void emit_binary(emitter_t *emitter, x86_arithmetic_t operation) {
  const instruction_t *instruction = emitter->step->instruction;
  bool with_constant = instruction->operation >= OP_SUBI;
  x86_operand_t left = guest(instruction->d);
  x86_operand_t right = with_constant ? constant(instruction->k) : guest(instruction->r);
  if (operation == CMP) emit_note_comparison(emitter, right);

  if (instruction->operation == OP_CPC) {
    x86_load_unsigned(emitter->code, BYTE, RAX, left);
    left = reg(RAX);
  }
  if (!with_constant && left.kind != X86_REGISTER)
    right = emit_get_guest(emitter, instruction->r, RCX);
  x86_arithmetic(emitter->code, operation, BYTE, left, right);

  /* After a subtraction with carry, Z stays set only if it was set already. */
  if (emitter->flags.zero_in_dl) x86_move_if(emitter->code, IF_NOT_ZERO, RDX, SHARED_FIELD(zero));
  bool is_logic = operation == AND || operation == OR || operation == XOR;
  emit_flags_set(emitter, is_logic ? SAVE_FROM_LOGIC : SAVE_FROM_HOST,
                 operation == SBB ? ~(unsigned)Z : ALL_FLAGS);
}

/* `and r, r` only tests a register, and `eor r, r` clears it. */
static void emit_logic(emitter_t *emitter, x86_arithmetic_t operation) {
  const instruction_t *instruction = emitter->step->instruction;
  x86_operand_t operand = guest(instruction->d);
  if (instruction->d != instruction->r || operand.kind == X86_REGISTER) {
    emit_binary(emitter, operation);
  } else if (operation == XOR) {
    x86_move(emitter->code, BYTE, operand, constant(0));
    emit_flags_set(emitter, SAVE_FROM_LOGIC, 0);
  } else {
    x86_arithmetic(emitter->code, CMP, BYTE, operand, constant(0));
    emit_flags_set(emitter, SAVE_FROM_LOGIC, ALL_FLAGS);
  }
}

static void emit_unary(emitter_t *emitter, x86_unary_t operation) {
  x86_unary(emitter->code, operation, guest(emitter->step->instruction->d));
  emit_flags_set(emitter, SAVE_FROM_HOST, ALL_FLAGS);
}

static void emit_complement(emitter_t *emitter) {
  x86_arithmetic(emitter->code, XOR, BYTE, guest(emitter->step->instruction->d), constant(0xFF));
  emit_flags_set(emitter, SAVE_FROM_LOGIC, ~(unsigned)C);
  set_flag_if_live(emitter, FLAG_C, true);
  emitter->flags.unsaved &= (uint8_t)~C;
}

static void emit_shift(emitter_t *emitter, x86_shift_t operation) {
  x86_shift(emitter->code, operation, BYTE, guest(emitter->step->instruction->d), 1);
  emit_flags_set(emitter, SAVE_FROM_SHIFT, operation == RCR ? C : C | Z);
}

static void emit_word_arithmetic(emitter_t *emitter, bool adds) {
  const instruction_t *instruction = emitter->step->instruction;
  if (emitter->step->live_after & Z) {
    emit_get_pair(emitter, instruction->d, RAX);
    x86_arithmetic(emitter->code, adds ? ADD : SUB, WORD, reg(RAX), constant(instruction->k));
    emit_set_pair(emitter, instruction->d);
  } else {
    x86_arithmetic(emitter->code, adds ? ADD : SUB, BYTE, guest(instruction->d),
                   constant(instruction->k));
    x86_arithmetic(emitter->code, adds ? ADC : SBB, BYTE, guest(instruction->d + 1U), constant(0));
  }
  emit_flags_set(emitter, SAVE_FROM_HOST, ALL_FLAGS);
}

static void load_factor(code_area_t *code, x86_register_t to, unsigned number, bool is_signed) {
  if (is_signed)
    x86_load_signed_byte(code, to, guest(number));
  else
    x86_load_unsigned(code, BYTE, to, guest(number));
}

static void test_product(emitter_t *emitter, flag_t flag, x86_condition_t condition) {
  if (!(emitter->step->live_after >> flag & 1)) return;
  x86_test_self(emitter->code, WORD, RAX);
  x86_set_if(emitter->code, condition, flag_byte(emitter, flag));
}

static void emit_multiply(emitter_t *emitter, bool d_is_signed, bool r_is_signed) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  load_factor(code, RAX, instruction->d, d_is_signed);
  load_factor(code, RCX, instruction->r, r_is_signed);
  x86_multiply(code, DWORD, RAX, reg(RCX));
  test_product(emitter, FLAG_C, IF_SIGN);
  if (instruction->operation >= OP_FMUL) x86_shift(code, SHL, DWORD, reg(RAX), 1);
  emit_set_pair(emitter, 0);
  test_product(emitter, FLAG_Z, IF_ZERO);
}

static void emit_change_flag(emitter_t *emitter, bool set) {
  flag_t flag = emitter->step->instruction->bit;
  if (flag == FLAG_I && set) emit_check_no_requests(emitter);
  set_flag_if_live(emitter, flag, set);
}

static void emit_bit_transfer(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  uint8_t mask = (uint8_t)(1 << instruction->bit);
  if (instruction->operation == OP_BST) {
    x86_test(code, guest(instruction->d), mask);
    x86_set_if(code, IF_NOT_ZERO, flag_byte(emitter, FLAG_T));
  } else {
    x86_load_unsigned(code, BYTE, RAX, flag_byte(emitter, FLAG_T));
    x86_shift(code, SHL, DWORD, reg(RAX), instruction->bit);
    x86_arithmetic(code, AND, BYTE, guest(instruction->d), constant((uint8_t)~mask));
    x86_arithmetic(code, OR, BYTE, guest(instruction->d), reg(RAX));
  }
}

static void emit_operation(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  switch (instruction->operation) {
  case OP_ADD: emit_binary(emitter, ADD); break;
  case OP_ADC: emit_binary(emitter, ADC); break;
  case OP_SUB:
  case OP_SUBI: emit_binary(emitter, SUB); break;
  case OP_SBC:
  case OP_SBCI:
  case OP_CPC: emit_binary(emitter, SBB); break;
  case OP_CP:
  case OP_CPI: emit_binary(emitter, CMP); break;
  case OP_ANDI: emit_binary(emitter, AND); break;
  case OP_ORI: emit_binary(emitter, OR); break;
  case OP_AND: emit_logic(emitter, AND); break;
  case OP_OR: emit_logic(emitter, OR); break;
  case OP_EOR: emit_logic(emitter, XOR); break;
  case OP_ADIW:
  case OP_SBIW: emit_word_arithmetic(emitter, instruction->operation == OP_ADIW); break;
  case OP_INC: emit_unary(emitter, INC); break;
  case OP_DEC: emit_unary(emitter, DEC); break;
  case OP_NEG: emit_unary(emitter, NEG); break;
  case OP_COM: emit_complement(emitter); break;
  case OP_ASR: emit_shift(emitter, SAR); break;
  case OP_LSR: emit_shift(emitter, SHR); break;
  case OP_ROR: emit_shift(emitter, RCR); break;
  case OP_SWAP: x86_shift(emitter->code, ROL, BYTE, guest(instruction->d), 4); break;
  case OP_MUL:
  case OP_FMUL: emit_multiply(emitter, false, false); break;
  case OP_MULS:
  case OP_FMULS: emit_multiply(emitter, true, true); break;
  case OP_MULSU:
  case OP_FMULSU: emit_multiply(emitter, true, false); break;
  case OP_BSET:
  case OP_BCLR: emit_change_flag(emitter, instruction->operation == OP_BSET); break;
  default: emit_bit_transfer(emitter); break;
  }
}

bool emit_arithmetic(emitter_t *emitter) {
  operation_t operation = emitter->step->instruction->operation;
  if (operation > OP_BST || operation == OP_PUSH || operation == OP_POP) return false;
  if (operation == OP_MOV || operation == OP_MOVW || operation == OP_LDI) {
    emit_move(emitter);
  } else if (operation != OP_NOP) {
    emit_load_flags(emitter);
    emit_operation(emitter);
  }
  return true;
}
