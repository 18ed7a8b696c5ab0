/* The registers and flags that an instruction reads and writes. */
#include "base/array.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

static uint32_t pair(unsigned low) { return 3U << low; }

uint32_t instruction_registers_read(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  uint32_t d = 1U << instruction->d, r = 1U << instruction->r;
  switch (operation) {
  case OP_EOR:
  case OP_SUB:
  case OP_SBC: return d == r ? 0 : d | r; /* With itself, the register's value does not matter. */
  case OP_MOV: return r;
  case OP_MOVW:
  case OP_LOAD_INDIRECT:
  case OP_LPM:
  case OP_ELPM: return pair(instruction->r);
  case OP_STORE_INDIRECT: return d | pair(instruction->r);
  case OP_ADIW:
  case OP_SBIW: return pair(instruction->d);
  case OP_IJMP:
  case OP_ICALL: return pair(REGISTER_Z);
  case OP_SPM: return pair(0) | pair(REGISTER_Z);
  case OP_CPSE: return d | r;
  case OP_BLD:
  case OP_BST:
  case OP_STORE:
  case OP_SBRC:
  case OP_SBRS: return d;
  case OP_LDI: return 0;
  default:
    if (operation >= OP_ADD && operation <= OP_FMULSU) return d | r;
    return operation >= OP_SUBI && operation <= OP_PUSH ? d : 0;
  }
}

enum {
  ZC = 1 << FLAG_Z | 1 << FLAG_C,
  SVNZ = 1 << FLAG_S | 1 << FLAG_V | 1 << FLAG_N | 1 << FLAG_Z,
  SVNZC = SVNZ | 1 << FLAG_C,
  HSVNZC = SVNZC | 1 << FLAG_H,
};

uint8_t instruction_flags_read(const instruction_t *instruction) {
  switch (instruction->operation) {
  case OP_ADC:
  case OP_ROR: return 1 << FLAG_C;
  case OP_SBC:
  case OP_SBCI:
  case OP_CPC: return ZC;
  case OP_BLD: return 1 << FLAG_T;
  case OP_BRBS:
  case OP_BRBC: return (uint8_t)(1 << instruction->bit);
  case OP_LOAD: return instruction->k == SREG ? 0xFF : 0;
  default: return 0;
  }
}

uint8_t instruction_flags_written(const instruction_t *instruction) {
  static const uint8_t written[] = {
      [OP_ADD] = HSVNZC, [OP_ADC] = HSVNZC,      [OP_SUB] = HSVNZC,       [OP_SBC] = HSVNZC,
      [OP_CP] = HSVNZC,  [OP_CPC] = HSVNZC,      [OP_SUBI] = HSVNZC,      [OP_SBCI] = HSVNZC,
      [OP_CPI] = HSVNZC, [OP_NEG] = HSVNZC,      [OP_AND] = SVNZ,         [OP_OR] = SVNZ,
      [OP_EOR] = SVNZ,   [OP_ANDI] = SVNZ,       [OP_ORI] = SVNZ,         [OP_INC] = SVNZ,
      [OP_DEC] = SVNZ,   [OP_ADIW] = SVNZC,      [OP_SBIW] = SVNZC,       [OP_COM] = SVNZC,
      [OP_ASR] = SVNZC,  [OP_LSR] = SVNZC,       [OP_ROR] = SVNZC,        [OP_MUL] = ZC,
      [OP_MULS] = ZC,    [OP_MULSU] = ZC,        [OP_FMUL] = ZC,          [OP_FMULS] = ZC,
      [OP_FMULSU] = ZC,  [OP_BST] = 1 << FLAG_T, [OP_RETI] = 1 << FLAG_I,
  };
  operation_t operation = instruction->operation;
  if (operation == OP_BSET || operation == OP_BCLR) return (uint8_t)(1 << instruction->bit);
  if (operation == OP_STORE) return instruction->k == SREG ? 0xFF : 0;
  return operation < COUNT_OF(written) ? written[operation] : 0;
}

uint32_t instruction_registers_written(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  uint32_t d = 1U << instruction->d, pointer = instruction->step ? 3U << instruction->r : 0;
  if (operation >= OP_MUL && operation <= OP_FMULSU) return 3;
  switch (operation) {
  case OP_CP:
  case OP_CPC:
  case OP_CPI: return 0;
  case OP_MOVW:
  case OP_ADIW:
  case OP_SBIW: return 3 * d;
  case OP_POP:
  case OP_BLD:
  case OP_LOAD: return d;
  case OP_LOAD_INDIRECT:
  case OP_LPM:
  case OP_ELPM: return d | pointer;
  case OP_STORE_INDIRECT: return pointer;
  default: return operation >= OP_ADD && operation <= OP_ROR ? d : 0;
  }
}
