/* Values that were never set, bit by bit. A new stack frame or heap block is all unset. Such bits
 * may be copied and computed with; they are a finding only when they decide a branch or an
 * address. */
#include "machine/check/internal.h"

enum { TOP_BIT = 0x80, ALL_BITS = 0xFF };

void unset_mark(checker_t *checker, unsigned start, unsigned size) {
  for (unsigned address = start; address - start < size; address++) {
    if (address < RAM_START || address >= RAM_END) continue;
    checker->state.unset[address] = ALL_BITS;
    checker->state.tags[address] = (tag_t){.address = (uint16_t)address};
  }
}

/* The value then counts as set, so that what follows from it is not reported too. */
static void report(checker_t *checker, unsigned holder, bool is_address) {
  checker_state_t *state = &checker->state;
  unsigned source = state->tags[holder].origin ? 0 : state->tags[holder].address;
  state->unset[holder] = 0;
  if (state->heap.call.sp) return;
  fault_t fault = {FAULT_UNSET_VALUE, .subject = source, .is_address = is_address};
  /* If that byte has been set since, it now belongs to another variable. */
  if (source >= RAM_START && source < RAM_END && state->unset[source])
    fault.extent = report_extent_at(checker, SPACE_DATA, source);
  report_now(checker, fault);
}

void unset_check_address(checker_t *checker, unsigned low) {
  if (!(checker->state.unset[low] | checker->state.unset[low + 1])) return;
  report(checker, checker->state.unset[low] ? low : low + 1, true);
  checker->state.unset[low + 1] = 0;
}

/* The unset bits of an instruction's result, and of the flags that it writes. */
typedef struct {
  uint8_t result, flags;
} outcome_t;

static outcome_t with_carry(unsigned result, bool is_carry_unset) {
  unsigned sign = result & TOP_BIT ? 1 << FLAG_N | 1 << FLAG_S : 0;
  unsigned carry = is_carry_unset ? 1 << FLAG_C | 1 << FLAG_V | 1 << FLAG_S | 1 << FLAG_H : 0;
  return (outcome_t){(uint8_t)result,
                     (uint8_t)(sign | carry | ((uint8_t)result ? 1U << FLAG_Z : 0))};
}

/* A carry spoils every bit above the lowest that is unset. */
static outcome_t of_sum(unsigned bits) { return with_carry(bits | -bits, bits != 0); }

/* One bit that is known to be 1 settles that the result is not zero. */
static outcome_t of_logic(unsigned bits, unsigned value) {
  outcome_t outcome = with_carry(bits, false);
  if (value & ~bits) outcome.flags &= (uint8_t) ~(1 << FLAG_Z);
  return outcome;
}

static outcome_t outcome_of(const checker_t *checker, const instruction_t *instruction) {
  const uint8_t *unset = checker->state.unset, *data = checker->machine.data;
  unsigned d = instruction->d, r = instruction->r, k = instruction->k, bit = instruction->bit;
  unsigned left = unset[d], right = unset[r], carry = unset[SREG] >> FLAG_C & 1;
  switch (instruction->operation) {
  case OP_ADD: return d == r ? with_carry(left << 1, left & TOP_BIT) : of_sum(left | right);
  case OP_ADC:
    return d == r ? with_carry(left << 1 | carry, left & TOP_BIT) : of_sum(left | right | carry);
  case OP_SUB:
  case OP_CP: return of_sum(d == r ? 0 : left | right);
  case OP_SBC:
  case OP_CPC: return of_sum(d == r ? carry : left | right | carry);
  case OP_SBCI: return of_sum(left | carry);
  case OP_ADIW:
  case OP_SBIW: return of_sum(unset[d + 1] | (left != 0));
  case OP_AND:
    return of_logic((left | right) & (left | data[d]) & (right | data[r]), data[d] & data[r]);
  case OP_OR:
    return of_logic((left | right) & (left | ~(unsigned)data[d]) & (right | ~(unsigned)data[r]),
                    data[d] | data[r]);
  case OP_ANDI: return of_logic(left & k, data[d] & k);
  case OP_ORI: return of_logic(left & ~k, data[d] | k);
  case OP_EOR: return of_logic(d == r ? 0 : left | right, data[d] ^ data[r]);
  case OP_COM: return with_carry(left, false);
  case OP_SWAP: return with_carry(left << 4 | left >> 4, false);
  case OP_ASR: return with_carry(left >> 1 | (left & TOP_BIT), left & 1);
  case OP_LSR: return with_carry(left >> 1, left & 1);
  case OP_ROR: return with_carry(left >> 1 | carry << 7, left & 1);
  case OP_BST: return (outcome_t){0, left >> bit & 1 ? ALL_BITS : 0};
  case OP_BLD: return with_carry((left & ~(1U << bit)) | (unset[SREG] >> FLAG_T & 1U) << bit, 0);
  case OP_BSET:
  case OP_BCLR: return (outcome_t){0};
  default: return of_sum(left);
  }
}

static bool is_multiplication(operation_t operation) {
  return operation >= OP_MUL && operation <= OP_FMULSU;
}

/* Bit-fields are shifted into place by multiplying by a power of two. */
static unsigned product_bits(const checker_t *checker, const instruction_t *instruction) {
  const uint8_t *unset = checker->state.unset;
  unsigned bits = unset[instruction->d] | unset[instruction->r];
  if (unset[instruction->d] && unset[instruction->r]) return UINT16_MAX;
  unsigned factor = checker->machine.data[unset[instruction->d] ? instruction->r : instruction->d];
  unsigned shifted = bits * (factor & -factor);
  return instruction->operation == OP_MUL && !(factor & (factor - 1))
             ? shifted
             : (shifted | -shifted) & 0xFFFF;
}

static void give(checker_state_t *state, unsigned holder, unsigned bits, tag_t source) {
  state->unset[holder] = (uint8_t)bits;
  if ((uint8_t)bits) state->tags[holder] = source;
}

static void decide(checker_t *checker, const instruction_t *instruction) {
  const uint8_t *unset = checker->state.unset;
  unsigned holder = instruction_is_branch(instruction) ? SREG : instruction->d;
  unsigned bits = instruction->operation == OP_CPSE ? ALL_BITS : 1U << instruction->bit;
  if (instruction->operation == OP_CPSE && !unset[holder]) holder = instruction->r;
  if (unset[holder] & bits) report(checker, holder, false);
}

void unset_follow(checker_t *checker, const instruction_t *instruction) {
  if (instruction_is_conditional(instruction)) {
    decide(checker, instruction);
    return;
  }
  checker_state_t *state = &checker->state;
  operation_t operation = instruction->operation;
  unsigned d = instruction->d, r = instruction->r;
  bool is_pair = operation == OP_ADIW || operation == OP_SBIW;
  unsigned other = is_pair ? d + 1 : operation <= OP_FMULSU ? r : d;
  unsigned holder = state->unset[d] ? d : state->unset[other] ? other : SREG;
  tag_t source = {.address = state->tags[holder].address};

  outcome_t outcome = outcome_of(checker, instruction);
  if (is_multiplication(operation)) {
    unsigned bits = product_bits(checker, instruction);
    give(state, 0, bits, source);
    give(state, 1, bits >> 8, source);
    outcome.flags = bits ? ALL_BITS : 0;
  } else if (is_pair) {
    give(state, d, of_sum(state->unset[d]).result, source);
    give(state, d + 1, outcome.result, source);
  } else if (instruction_registers_written(instruction)) {
    give(state, d, outcome.result, source);
  }

  /* An instruction that reads Z leaves it as it was, or clears it. */
  unsigned written = instruction_flags_written(instruction);
  unsigned kept = ~written | (instruction_flags_read(instruction) & 1U << FLAG_Z);
  state->unset[SREG] &= (uint8_t)kept;
  if (outcome.flags & written)
    give(state, SREG, state->unset[SREG] | (outcome.flags & written), source);
}
