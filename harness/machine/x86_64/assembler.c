#include "machine/x86_64/assembler.h"

#include <string.h>

enum { REX = 0x40, REX_WIDE = 8, REX_FIELD = 4, REX_INDEX = 2, REX_BASE = 1, HAS_SIB = 4 };

static void put(code_area_t *code, uint64_t value, unsigned bytes) {
  for (unsigned i = 0; i < bytes; i++) code_put(code, (uint8_t)(value >> 8 * i));
}

static bool fits_byte(int32_t value) { return value == (int8_t)value; }
static unsigned low_bits(unsigned name) { return name == AH ? 4 : name & 7; }
static bool is_extended(unsigned name) { return name & 8; }

static void put_address(code_area_t *code, unsigned field, x86_operand_t operand) {
  unsigned base = low_bits(operand.base);
  if (operand.kind == X86_REGISTER) {
    put(code, 0xC0 | field << 3 | base, 1);
    return;
  }
  bool is_short = fits_byte(operand.value), has_sib = operand.kind == X86_INDEXED || base == RSP;
  put(code, (is_short ? 0x40U : 0x80U) | field << 3 | (has_sib ? HAS_SIB : base), 1);
  if (has_sib) {
    unsigned index = operand.kind == X86_INDEXED ? low_bits(operand.index) : RSP;
    put(code, (unsigned)operand.scale_log2 << 6 | index << 3 | base, 1);
  }
  put(code, (uint32_t)operand.value, is_short ? 1 : 4);
}

/* `field` is a register or an opcode extension. An opcode above 0xFF has an escape byte. */
static void encode(code_area_t *code, x86_size_t size, unsigned opcode, unsigned field,
                   x86_operand_t operand) {
  unsigned rex = (size == QWORD ? REX_WIDE : 0U) | (is_extended(field) ? REX_FIELD : 0U) |
                 (is_extended(operand.index) ? REX_INDEX : 0U) |
                 (is_extended(operand.base) ? REX_BASE : 0U);
  /* Without a prefix, the byte registers after BL would be AH to BH. */
  bool wants_low_bytes = size == BYTE && field != AH && operand.base != AH &&
                         (field > RBX || (operand.kind == X86_REGISTER && operand.base > RBX));
  code->last = code->next;
  if (size == WORD) put(code, 0x66, 1);
  if (rex || wants_low_bytes) put(code, REX | rex, 1);
  if (opcode > 0xFF) put(code, opcode >> 8, 1);
  put(code, opcode, 1);
  put_address(code, low_bits(field), operand);
}

/* Most opcodes come in pairs: one for bytes, and the next for the other sizes. */
static unsigned sized(unsigned opcode, x86_size_t size) {
  return size == BYTE ? opcode : opcode + 1;
}

static void put_constant(code_area_t *code, x86_size_t size, int32_t value) {
  put(code, (uint32_t)value, size == QWORD ? 4 : size);
}

static void encode_either_way(code_area_t *code, x86_size_t size, unsigned opcode, x86_operand_t to,
                              x86_operand_t from) {
  if (from.kind == X86_REGISTER)
    encode(code, size, sized(opcode, size), from.base, to);
  else
    encode(code, size, sized(opcode + 2, size), to.base, from);
}

void x86_move(code_area_t *code, x86_size_t size, x86_operand_t to, x86_operand_t from) {
  if (from.kind != X86_CONSTANT) {
    encode_either_way(code, size, 0x88, to, from);
    return;
  }
  encode(code, size, sized(0xC6, size), 0, to);
  put_constant(code, size, from.value);
}

void x86_load_unsigned(code_area_t *code, x86_size_t size, x86_register_t to, x86_operand_t from) {
  encode(code, size == BYTE ? BYTE : DWORD, sized(0x0FB6, size), to, from);
}

void x86_load_signed_byte(code_area_t *code, x86_register_t to, x86_operand_t from) {
  encode(code, BYTE, 0x0FBE, to, from);
}

void x86_load_pointer(code_area_t *code, x86_register_t to, uintptr_t pointer) {
  put(code, REX | REX_WIDE | (is_extended(to) ? REX_BASE : 0), 1);
  put(code, 0xB8 + low_bits(to), 1);
  put(code, pointer, 8);
}

void x86_lea(code_area_t *code, x86_size_t size, x86_register_t to, x86_operand_t address) {
  encode(code, size, 0x8D, to, address);
}

void x86_move_if(code_area_t *code, x86_condition_t condition, x86_register_t to,
                 x86_operand_t from) {
  encode(code, DWORD, 0x0F40 + condition, to, from);
}

void x86_set_if(code_area_t *code, x86_condition_t condition, x86_operand_t byte) {
  encode(code, BYTE, 0x0F90 + condition, 0, byte);
}

void x86_lahf(code_area_t *code) { put(code, 0x9F, 1); }

static void encode_in_opcode(code_area_t *code, unsigned opcode, x86_register_t name) {
  if (is_extended(name)) put(code, REX | REX_BASE, 1);
  put(code, opcode + low_bits(name), 1);
}

void x86_push(code_area_t *code, x86_register_t name) { encode_in_opcode(code, 0x50, name); }
void x86_pop(code_area_t *code, x86_register_t name) { encode_in_opcode(code, 0x58, name); }

void x86_arithmetic(code_area_t *code, x86_arithmetic_t operation, x86_size_t size,
                    x86_operand_t to, x86_operand_t from) {
  if (from.kind != X86_CONSTANT) {
    encode_either_way(code, size, 8 * operation, to, from);
    return;
  }
  bool shortened = size != BYTE && fits_byte(from.value);
  encode(code, size, shortened ? 0x83 : sized(0x80, size), operation, to);
  put_constant(code, shortened ? BYTE : size, from.value);
}

void x86_unary(code_area_t *code, x86_unary_t operation, x86_operand_t byte) {
  encode(code, BYTE, operation >> 8, operation & 7, byte);
}

void x86_shift(code_area_t *code, x86_shift_t operation, x86_size_t size, x86_operand_t operand,
               uint8_t count) {
  encode(code, size, sized(count == 1 ? 0xD0 : 0xC0, size), operation, operand);
  if (count != 1) put(code, count, 1);
}

void x86_test(code_area_t *code, x86_operand_t byte, uint8_t mask) {
  encode(code, BYTE, 0xF6, 0, byte);
  put(code, mask, 1);
}

void x86_test_self(code_area_t *code, x86_size_t size, x86_register_t name) {
  encode(code, size, sized(0x84, size), name, reg(name));
}

void x86_multiply(code_area_t *code, x86_size_t size, x86_register_t to, x86_operand_t by) {
  encode(code, size, 0x0FAF, to, by);
}

void x86_multiply_constant(code_area_t *code, x86_register_t to, x86_operand_t from, int32_t by) {
  encode(code, DWORD, 0x69, to, from);
  put_constant(code, DWORD, by);
}

void x86_link(uint8_t *after_jump, const void *target) {
  int32_t distance = (int32_t)((const uint8_t *)target - after_jump);
  memcpy(after_jump - sizeof distance, &distance, sizeof distance);
}

static uint8_t *put_distance(code_area_t *code, const void *target) {
  put(code, 0, 4);
  if (target) x86_link(code->next, target);
  return code->next;
}

/* Many Intel processors decode a jump slowly if it reaches the end of a 32-byte line. A conditional
 * one counts from the instruction before it, unless a NOP parts the two. */
static void keep_within_line(code_area_t *code, unsigned bytes, bool is_conditional) {
  enum { LINE = 32 };
  static const uint64_t nops[] = {0, 0x90, 0x9066, 0x001F0F, 0x00401F0F, 0x441F0F, 0x441F0F66};
  unsigned room = LINE - (uintptr_t)code->next % LINE;
  if (room <= bytes)
    put(code, nops[room], room);
  else if (is_conditional && (uintptr_t)code->last / LINE != (uintptr_t)code->next / LINE)
    put(code, nops[1], 1);
}

uint8_t *x86_jump(code_area_t *code, x86_condition_t condition, const void *target) {
  keep_within_line(code, condition == ALWAYS ? 5 : 6, condition != ALWAYS);
  if (condition != ALWAYS) put(code, 0x0F, 1);
  put(code, condition == ALWAYS ? 0xE9 : 0x80 + condition, 1);
  return put_distance(code, target);
}

void x86_call(code_area_t *code, const void *target) {
  put(code, 0xE8, 1);
  put_distance(code, target);
}

void x86_jump_to_register(code_area_t *code, x86_register_t target) {
  keep_within_line(code, 2, false);
  encode(code, DWORD, 0xFF, 4, reg(target));
}
void x86_call_register(code_area_t *code, x86_register_t target) {
  encode(code, DWORD, 0xFF, 2, reg(target));
}
void x86_return(code_area_t *code) { put(code, 0xC3, 1); }
