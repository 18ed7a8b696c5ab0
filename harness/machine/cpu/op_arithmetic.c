/* The portable engine's instructions that use only registers and flags. */
#include <string.h>

#include "base/array.h"
#include "machine/cpu/liveness.h"
#include "machine/cpu/op.h"

#define D cpu->data[op->d]
#define R cpu->data[op->r]
#define K op->k
#define FLAG(name) cpu->avr.sreg[FLAG_##name]
#define INLINE static inline __attribute__((always_inline))

/* ---- Flags ----
 *
 * `live` is a constant in each handler, so the compiler drops the work for the other flags. */

enum { C_AND_Z = 1 << FLAG_C | 1 << FLAG_Z };

#define SET_FLAG(name, value) (live & 1 << FLAG_##name ? (void)(FLAG(name) = (value)) : (void)0)

INLINE void set_sign(cpu_t *cpu, unsigned live, bool negative, bool overflow) {
  SET_FLAG(N, negative);
  SET_FLAG(V, overflow);
  SET_FLAG(S, negative != overflow);
}

INLINE uint8_t set_result(cpu_t *cpu, unsigned live, unsigned result, bool overflow) {
  SET_FLAG(Z, (uint8_t)result == 0);
  set_sign(cpu, live, result >> 7 & 1, overflow);
  return (uint8_t)result;
}

/* `carries` has the carry or borrow into each bit of the result. */
INLINE uint8_t set_sum(cpu_t *cpu, unsigned live, unsigned result, unsigned carries,
                       bool zero_so_far) {
  /* N, V and S, by the carry out of bit 7, the carry into it, and the bit itself. */
  static const uint8_t signs[8][4] = {{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 0},
                                      {0, 1, 1}, {1, 1, 0}, {0, 0, 0}, {1, 0, 1}};
  if (live == ALL_FLAGS)
    memcpy(&FLAG(N), signs[(carries >> 6 & 6) | (result >> 7 & 1)], sizeof *signs);
  SET_FLAG(H, carries >> 4 & 1);
  SET_FLAG(C, result >> 8 & 1);
  SET_FLAG(Z, zero_so_far & ((uint8_t)result == 0));
  return (uint8_t)result;
}

/* ---- Results ---- */

INLINE uint8_t add(cpu_t *cpu, unsigned live, unsigned a, unsigned b, unsigned carry) {
  unsigned result = a + b + carry;
  return set_sum(cpu, live, result, a ^ b ^ result, true);
}

INLINE uint8_t subtract(cpu_t *cpu, unsigned live, unsigned a, unsigned b) {
  return set_sum(cpu, live, a - b, a ^ b ^ (a - b), true);
}

INLINE uint8_t subtract_on(cpu_t *cpu, unsigned live, unsigned a, unsigned b) {
  unsigned result = a - b - FLAG(C);
  return set_sum(cpu, live, result, a ^ b ^ result, FLAG(Z) & 1);
}

INLINE uint8_t logical(cpu_t *cpu, unsigned live, unsigned result) {
  return set_result(cpu, live, result, false);
}

INLINE uint8_t shift_right(cpu_t *cpu, unsigned live, unsigned value, unsigned top_bit) {
  SET_FLAG(C, value & 1);
  return set_result(cpu, live, top_bit << 7 | value >> 1, top_bit != (value & 1));
}

INLINE void add_to_pair(cpu_t *cpu, unsigned live, unsigned low, int change) {
  unsigned before = op_pair(cpu, low), result = before + (unsigned)change;
  bool carry = result >> 16 & 1, sign_changed = (before ^ result) >> 15 & 1;
  op_set_pair(cpu, low, result);
  SET_FLAG(C, carry);
  SET_FLAG(Z, (uint16_t)result == 0);
  set_sign(cpu, live, result >> 15 & 1, sign_changed != carry);
}

INLINE void set_product(cpu_t *cpu, unsigned live, int product, unsigned shift) {
  uint16_t result = (uint16_t)((unsigned)product << shift);
  op_set_pair(cpu, 0, result);
  SET_FLAG(C, (unsigned)product >> 15 & 1);
  SET_FLAG(Z, result == 0);
}

/* ---- Handlers ---- */

/* clang-format off */
#define PLAIN_EFFECTS(X)                                                      \
  X(NOP,    (void)0)                                                          \
  X(MOV,    D = R)                                                            \
  X(MOVW,   op_set_pair(cpu, op->d, op_pair(cpu, op->r)))                     \
  X(LDI,    D = (uint8_t)K)                                                   \
  X(SWAP,   D = (uint8_t)(D << 4 | D >> 4))                                   \
  X(BSET,   cpu->avr.sreg[op->r] = 1)                                         \
  X(BCLR,   cpu->avr.sreg[op->r] = 0)                                         \
  X(BST,    FLAG(T) = D >> op->r & 1)                                         \
  X(BLD,    D = (uint8_t)((D & ~(1 << op->r)) | FLAG(T) << op->r))

#define FLAG_EFFECTS(X)                                                       \
  X(ADD,    D = add(cpu, live, D, R, 0))                                      \
  X(ADC,    D = add(cpu, live, D, R, FLAG(C)))                                \
  X(SUB,    D = subtract(cpu, live, D, R))                                    \
  X(SUBI,   D = subtract(cpu, live, D, K))                                    \
  X(SBC,    D = subtract_on(cpu, live, D, R))                                 \
  X(SBCI,   D = subtract_on(cpu, live, D, K))                                 \
  X(CP,     subtract(cpu, live, D, R))                                        \
  X(CPI,    subtract(cpu, live, D, K))                                        \
  X(CPC,    subtract_on(cpu, live, D, R))                                     \
  X(NEG,    D = subtract(cpu, live, 0, D))                                    \
  X(ADIW,   add_to_pair(cpu, live, op->d, K))                                 \
  X(SBIW,   add_to_pair(cpu, live, op->d, -K))                                \
  X(INC,    D = set_result(cpu, live, D + 1U, D == 0x7F))                     \
  X(DEC,    D = set_result(cpu, live, D - 1U, D == 0x80))                     \
  X(AND,    D = logical(cpu, live, D & R))                                    \
  X(ANDI,   D = logical(cpu, live, D & K))                                    \
  X(OR,     D = logical(cpu, live, D | R))                                    \
  X(ORI,    D = logical(cpu, live, D | K))                                    \
  X(EOR,    D = logical(cpu, live, D ^ R))                                    \
  X(COM,    (D = logical(cpu, live, D ^ 0xFFU), FLAG(C) = 1))                 \
  X(LSR,    D = shift_right(cpu, live, D, 0))                                 \
  X(ASR,    D = shift_right(cpu, live, D, D >> 7))                            \
  X(ROR,    D = shift_right(cpu, live, D, FLAG(C)))                           \
  X(MUL,    set_product(cpu, live, D * R, 0))                                 \
  X(MULS,   set_product(cpu, live, (int8_t)D * (int8_t)R, 0))                 \
  X(MULSU,  set_product(cpu, live, (int8_t)D * R, 0))                         \
  X(FMUL,   set_product(cpu, live, D * R, 1))                                 \
  X(FMULS,  set_product(cpu, live, (int8_t)D * (int8_t)R, 1))                 \
  X(FMULSU, set_product(cpu, live, (int8_t)D * R, 1))

#define DEFINE_PLAIN(name, effect) OP_HANDLER(run_##name) { effect; op_next(cpu, op, left); }

/* Dead flags may be left wrong only if the run is sure to go on until they are overwritten. */
#define DEFINE_SPARING(name, suffix, flags, effect)                           \
  OP_HANDLER(run_##name##suffix) {                                            \
    const unsigned live = flags;                                              \
    if (left <= op->cycles + LIVENESS_CYCLES) {                               \
      run_##name(cpu, op, left);                                              \
      return;                                                                 \
    }                                                                         \
    (effect);                                                                 \
    op[1].run(cpu, op + 1, left - op->cycles);                                \
  }

#define DEFINE_WITH_FLAGS(name, effect)                                       \
  DEFINE_PLAIN(name, const unsigned live = ALL_FLAGS; effect)                 \
  DEFINE_SPARING(name, _for_c_and_z, C_AND_Z, effect)                         \
  DEFINE_SPARING(name, _for_no_flags, 0, effect)

#define LIST_PLAIN(name, effect) [OP_##name] = {run_##name, run_##name, run_##name},
#define LIST_WITH_FLAGS(name, effect)                                         \
  [OP_##name] = {run_##name, run_##name##_for_c_and_z, run_##name##_for_no_flags},
/* clang-format on */

PLAIN_EFFECTS(DEFINE_PLAIN)
FLAG_EFFECTS(DEFINE_WITH_FLAGS)

static const struct {
  op_handler_t *for_all_flags, *for_c_and_z, *for_no_flags;
} handlers[] = {PLAIN_EFFECTS(LIST_PLAIN) FLAG_EFFECTS(LIST_WITH_FLAGS)};

OP_HANDLER(enable_interrupts) {
  left -= op->cycles;
  if (!FLAG(I)) left = op_hold_interrupts(cpu, left);
  FLAG(I) = 1;
  op_continue(cpu, op + 1, left);
}

bool op_decode_arithmetic(op_t *op, const cpu_t *cpu, const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  if (operation >= COUNT_OF(handlers) || !handlers[operation].for_all_flags) return false;
  if (operation >= OP_BSET) op->r = instruction->bit;

  /* A breakpoint or the checker may stop the run anywhere. */
  bool may_stop = cpu->probes.breakpoints || cpu->probes.checker;
  unsigned live = liveness_at(cpu, op->word + 1U) & instruction_flags_written(instruction);
  if (operation == OP_BSET && instruction->bit == FLAG_I)
    op->run = enable_interrupts;
  else if (live & ~(unsigned)C_AND_Z || may_stop)
    op->run = handlers[operation].for_all_flags;
  else
    op->run = live ? handlers[operation].for_c_and_z : handlers[operation].for_no_flags;
  return true;
}
