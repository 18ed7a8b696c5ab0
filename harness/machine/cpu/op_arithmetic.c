/* The portable engine's instructions that use only registers and flags. */
#include <string.h>

#include "base/array.h"
#include "machine/cpu/op.h"

#define D cpu->data[op->d]
#define R cpu->data[op->r]
#define K op->k
#define FLAG(name) cpu->avr.sreg[FLAG_##name]

/* ---- Flags ---- */

static inline void set_sign(cpu_t *cpu, bool negative, bool overflow) {
  FLAG(N) = negative;
  FLAG(V) = overflow;
  FLAG(S) = negative != overflow;
}

static inline uint8_t set_result(cpu_t *cpu, unsigned result, bool overflow) {
  FLAG(Z) = (uint8_t)result == 0;
  set_sign(cpu, result >> 7 & 1, overflow);
  return (uint8_t)result;
}

/* `carries` has the carry or borrow into each bit of the result. */
static inline uint8_t set_sum(cpu_t *cpu, unsigned result, unsigned carries, bool zero_so_far) {
  /* C, Z, N and V, by the carry out of bit 7, the carry into it, and the bit itself. */
  static const uint8_t lowest_flags[8][4] = {{0, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1},
                                             {0, 0, 1, 1}, {1, 0, 0, 1}, {1, 0, 1, 1},
                                             {1, 0, 0, 0}, {1, 0, 1, 0}};
  static const uint8_t signs[8] = {0, 1, 1, 0, 1, 0, 0, 1};
  unsigned top = (carries >> 6 & 6) | (result >> 7 & 1);
  memcpy(cpu->avr.sreg, lowest_flags[top], sizeof lowest_flags[top]);
  FLAG(S) = signs[top];
  FLAG(H) = carries >> 4 & 1;
  FLAG(Z) = zero_so_far & ((uint8_t)result == 0);
  return (uint8_t)result;
}

/* ---- Results ---- */

static inline uint8_t add(cpu_t *cpu, unsigned a, unsigned b, unsigned carry) {
  unsigned result = a + b + carry;
  return set_sum(cpu, result, a ^ b ^ result, true);
}

static inline uint8_t subtract(cpu_t *cpu, unsigned a, unsigned b) {
  return set_sum(cpu, a - b, a ^ b ^ (a - b), true);
}

static inline uint8_t subtract_on(cpu_t *cpu, unsigned a, unsigned b) {
  unsigned result = a - b - FLAG(C);
  return set_sum(cpu, result, a ^ b ^ result, FLAG(Z) & 1);
}

static inline uint8_t logical(cpu_t *cpu, unsigned result) {
  return set_result(cpu, result, false);
}

static inline uint8_t shift_right(cpu_t *cpu, unsigned value, unsigned top_bit) {
  FLAG(C) = value & 1;
  return set_result(cpu, top_bit << 7 | value >> 1, top_bit != (value & 1));
}

static inline void add_to_pair(cpu_t *cpu, unsigned low, int change) {
  unsigned before = op_pair(cpu, low), result = before + (unsigned)change;
  bool carry = result >> 16 & 1, sign_changed = (before ^ result) >> 15 & 1;
  op_set_pair(cpu, low, result);
  FLAG(C) = carry;
  FLAG(Z) = (uint16_t)result == 0;
  set_sign(cpu, result >> 15 & 1, sign_changed != carry);
}

static inline void set_product(cpu_t *cpu, int product, unsigned shift) {
  uint16_t result = (uint16_t)((unsigned)product << shift);
  op_set_pair(cpu, 0, result);
  FLAG(C) = (unsigned)product >> 15 & 1;
  FLAG(Z) = result == 0;
}

/* ---- Handlers ---- */

/* clang-format off */
#define EFFECTS(X)                                                                \
  X(NOP,    (void)0)                                                              \
  X(MOV,    D = R)                                                                \
  X(MOVW,   op_set_pair(cpu, op->d, op_pair(cpu, op->r)))                         \
  X(LDI,    D = (uint8_t)K)                                                       \
  X(ADD,    D = add(cpu, D, R, 0))                                                \
  X(ADC,    D = add(cpu, D, R, FLAG(C)))                                          \
  X(SUB,    D = subtract(cpu, D, R))                                              \
  X(SUBI,   D = subtract(cpu, D, K))                                              \
  X(SBC,    D = subtract_on(cpu, D, R))                                           \
  X(SBCI,   D = subtract_on(cpu, D, K))                                           \
  X(CP,     subtract(cpu, D, R))                                                  \
  X(CPI,    subtract(cpu, D, K))                                                  \
  X(CPC,    subtract_on(cpu, D, R))                                               \
  X(NEG,    D = subtract(cpu, 0, D))                                              \
  X(ADIW,   add_to_pair(cpu, op->d, K))                                           \
  X(SBIW,   add_to_pair(cpu, op->d, -K))                                          \
  X(INC,    D = set_result(cpu, D + 1U, D == 0x7F))                               \
  X(DEC,    D = set_result(cpu, D - 1U, D == 0x80))                               \
  X(AND,    D = logical(cpu, D & R))                                              \
  X(ANDI,   D = logical(cpu, D & K))                                              \
  X(OR,     D = logical(cpu, D | R))                                              \
  X(ORI,    D = logical(cpu, D | K))                                              \
  X(EOR,    D = logical(cpu, D ^ R))                                              \
  X(COM,    D = logical(cpu, D ^ 0xFFU); FLAG(C) = 1)                             \
  X(LSR,    D = shift_right(cpu, D, 0))                                           \
  X(ASR,    D = shift_right(cpu, D, D >> 7))                                      \
  X(ROR,    D = shift_right(cpu, D, FLAG(C)))                                     \
  X(SWAP,   D = (uint8_t)(D << 4 | D >> 4))                                       \
  X(MUL,    set_product(cpu, D * R, 0))                                           \
  X(MULS,   set_product(cpu, (int8_t)D * (int8_t)R, 0))                           \
  X(MULSU,  set_product(cpu, (int8_t)D * R, 0))                                   \
  X(FMUL,   set_product(cpu, D * R, 1))                                           \
  X(FMULS,  set_product(cpu, (int8_t)D * (int8_t)R, 1))                           \
  X(FMULSU, set_product(cpu, (int8_t)D * R, 1))                                   \
  X(BSET,   cpu->avr.sreg[op->r] = 1)                                             \
  X(BCLR,   cpu->avr.sreg[op->r] = 0)                                             \
  X(BST,    FLAG(T) = D >> op->r & 1)                                             \
  X(BLD,    D = (uint8_t)((D & ~(1 << op->r)) | FLAG(T) << op->r))

#define DEFINE_HANDLER(name, effect) OP_HANDLER(run_##name) { effect; op_next(cpu, op, left); }
#define LIST_HANDLER(name, effect) [OP_##name] = run_##name,
/* clang-format on */

EFFECTS(DEFINE_HANDLER)

OP_HANDLER(enable_interrupts) {
  left -= op->cycles;
  if (!FLAG(I)) left = op_hold_interrupts(cpu, left);
  FLAG(I) = 1;
  op_continue(cpu, op + 1, left);
}

bool op_decode_arithmetic(op_t *op, const instruction_t *instruction) {
  static op_handler_t *const handlers[] = {EFFECTS(LIST_HANDLER)};
  operation_t operation = instruction->operation;
  if (operation >= COUNT_OF(handlers) || !handlers[operation]) return false;
  if (operation >= OP_BSET) op->r = instruction->bit;
  bool enables = operation == OP_BSET && instruction->bit == FLAG_I;
  op->run = enables ? enable_interrupts : handlers[operation];
  return true;
}
