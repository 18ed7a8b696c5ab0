/* Encodes the few x86-64 instructions that the backend needs. Knows nothing of the AVR. */
#pragma once

#include "machine/cpu/code_memory.h"

/* clang-format off */
typedef enum {
  RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
  AH, /* Cannot appear beside RSP or later ones. */
} x86_register_t;

typedef enum {
  IF_OVERFLOW = 0x0, IF_CARRY = 0x2, IF_NOT_CARRY, IF_ZERO, IF_NOT_ZERO, IF_ABOVE = 0x7,
  IF_SIGN, IF_LESS = 0xC, IF_NOT_GREATER = 0xE, ALWAYS = 0x10,
} x86_condition_t;

typedef enum { ADD, OR, ADC, SBB, AND, SUB, XOR, CMP } x86_arithmetic_t;
typedef enum { ROL, ROR, RCR = 3, SHL, SHR, SAR = 7 } x86_shift_t;
typedef enum { INC = 0xFE00, DEC, NOT = 0xF602, NEG } x86_unary_t; /* Opcode and extension. */
typedef enum { BYTE = 1, WORD = 2, DWORD = 4, QWORD = 8 } x86_size_t;
/* clang-format on */

typedef struct {
  enum { X86_REGISTER, X86_MEMORY, X86_INDEXED, X86_CONSTANT } kind;
  x86_register_t base, index;
  uint8_t scale_log2;
  int32_t value; /* The displacement, or the constant. */
} x86_operand_t;

static inline x86_operand_t reg(x86_register_t name) {
  return (x86_operand_t){X86_REGISTER, .base = name};
}
static inline x86_operand_t constant(int32_t value) {
  return (x86_operand_t){X86_CONSTANT, .value = value};
}

static inline x86_operand_t at(x86_register_t base, int32_t displacement) {
  return (x86_operand_t){X86_MEMORY, .base = base, .value = displacement};
}

static inline x86_operand_t indexed(x86_operand_t memory, x86_register_t index,
                                    uint8_t scale_log2) {
  return (x86_operand_t){X86_INDEXED, memory.base, index, scale_log2, memory.value};
}

static inline x86_condition_t opposite(x86_condition_t condition) { return condition ^ 1; }

/* At most one operand of an instruction may be in memory. These leave the flags alone. */
void x86_move(code_area_t *code, x86_size_t size, x86_operand_t to, x86_operand_t from);
void x86_load_unsigned(code_area_t *code, x86_size_t size, x86_register_t to, x86_operand_t from);
void x86_load_signed_byte(code_area_t *code, x86_register_t to, x86_operand_t from);
void x86_load_pointer(code_area_t *code, x86_register_t to, uintptr_t pointer);
void x86_lea(code_area_t *code, x86_size_t size, x86_register_t to, x86_operand_t address);
void x86_move_if(code_area_t *code, x86_condition_t condition, x86_register_t to,
                 x86_operand_t from);
void x86_set_if(code_area_t *code, x86_condition_t condition, x86_operand_t byte);
void x86_lahf(code_area_t *code);
void x86_push(code_area_t *code, x86_register_t name);
void x86_pop(code_area_t *code, x86_register_t name);

void x86_arithmetic(code_area_t *code, x86_arithmetic_t operation, x86_size_t size,
                    x86_operand_t to, x86_operand_t from);
void x86_unary(code_area_t *code, x86_unary_t operation, x86_operand_t byte);
void x86_shift(code_area_t *code, x86_shift_t operation, x86_size_t size, x86_operand_t operand,
               uint8_t count);
void x86_test(code_area_t *code, x86_operand_t byte, uint8_t mask);
void x86_test_self(code_area_t *code, x86_size_t size, x86_register_t name);
void x86_multiply(code_area_t *code, x86_size_t size, x86_register_t to, x86_operand_t by);
void x86_multiply_constant(code_area_t *code, x86_register_t to, x86_operand_t from, int32_t by);

/* Returns the end of the jump, by which x86_link can patch it if `target` is not known yet. */
uint8_t *x86_jump(code_area_t *code, x86_condition_t condition, const void *target);
void x86_link(uint8_t *after_jump, const void *target);
void x86_call(code_area_t *code, const void *target);
void x86_jump_to_register(code_area_t *code, x86_register_t target);
void x86_call_register(code_area_t *code, x86_register_t target);
void x86_return(code_area_t *code);
