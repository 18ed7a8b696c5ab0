/* Follows pointers through arithmetic. One is born at a constant, at the frame pointer or at
 * malloc. Its tag survives sums with plain numbers, and anything else ends it. */
#include "machine/check/internal.h"

static tag_t add_constant(tag_t tag, uint16_t value, int amount) {
  if (tag.movement != MOVED_BY_INDEX) {
    tag.movement = MOVED_BY_CONSTANT;
    tag.address = value;
  } else if (tag.address) {
    tag.address = (uint16_t)(tag.address + amount);
  }
  return tag;
}

static tag_t add_index(tag_t tag, uint16_t value) {
  if (tag.movement != MOVED_BY_INDEX) tag.address = value;
  tag.movement = MOVED_BY_INDEX;
  return tag;
}

typedef struct {
  tag_t tag;
  uint16_t value;
  bool is_constant;
} operand_t;

static tag_t move_pointer(operand_t pointer, operand_t by) {
  return by.is_constant ? add_constant(pointer.tag, pointer.value, by.value)
                        : add_index(pointer.tag, pointer.value);
}

/* If both have tags, one is a number that only looks like an address. */
static tag_t sum(const checker_t *checker, operand_t left, operand_t right) {
  if (!right.tag.origin) return move_pointer(left, right);
  if (!left.tag.origin) return move_pointer(right, left);
  unsigned of_left = globals_confidence(checker, left.tag);
  unsigned of_right = globals_confidence(checker, right.tag);
  if (of_left == of_right) return (tag_t){0};
  return of_left > of_right ? move_pointer(left, right) : move_pointer(right, left);
}

/* What is large enough to be an address may be one, which would leave a distance. */
static bool may_be_address(uint16_t value) { return value >= RAM_START && value < FLASH_BYTES; }

static void add_pairs(checker_t *checker, const instruction_t *low, const code_note_t *note) {
  tag_t *tags = checker->state.tags;
  bool is_immediate = low->operation == OP_SUBI;
  tag_t right_tag = is_immediate ? constant_tag(note->constant) : tags[note->high_operand];
  if (!tags[low->d + 1].origin && !right_tag.origin) return;

  const uint8_t *data = checker->machine.data;
  operand_t left = {tags[low->d + 1], checker_pair(checker, low->d),
                    note->flags & NOTE_LEFT_IS_CONSTANT};
  operand_t right = {right_tag,
                     (uint16_t)(is_immediate ? note->high_operand << 8 | low->k
                                             : data[note->high_operand] << 8 | data[low->r]),
                     note->flags & NOTE_RIGHT_IS_CONSTANT};
  bool subtracts = low->operation != OP_ADD;
  bool leaves_distance =
      subtracts && (may_be_address(right.value) || (!is_immediate && right_tag.origin));
  if (subtracts) right.value = (uint16_t)-right.value;
  tags[low->d + 1] = leaves_distance ? (tag_t){0} : sum(checker, left, right);
}

/* The compiler keeps a pointer's high byte in an odd register. It passes through an even one only
 * to be copied, so that register's tag matters only until it is cleared or loaded. */
bool pointers_may_change(const instruction_t *instruction, const code_note_t *note) {
  operation_t operation = instruction->operation;
  bool is_with_itself = instruction->d == instruction->r;
  if (note->flags & (NOTE_LOW_HALF | NOTE_HIGH_HALF)) return note->flags & NOTE_LOW_HALF;
  if (is_with_itself && (operation == OP_AND || operation == OP_OR)) return false; /* A test. */
  return instruction->d % 2 == 1 ||
         (is_with_itself && (operation == OP_EOR || operation == OP_SUB || operation == OP_SBC));
}

/* A carry into the high byte by itself, as hand-written code and signed indexes have. */
static bool only_carries(const instruction_t *instruction) {
  switch (instruction->operation) {
  case OP_ADC:
  case OP_SBC: return instruction->r == ZERO_REGISTER;
  case OP_SBCI: return instruction->k == 0 || instruction->k == UINT8_MAX;
  default: return instruction->operation == OP_INC || instruction->operation == OP_DEC;
  }
}

bool pointers_ends_tag(const instruction_t *instruction, const code_note_t *note) {
  operation_t operation = instruction->operation;
  bool computes = (operation >= OP_ADD && operation <= OP_EOR) ||
                  (operation >= OP_SUBI && operation <= OP_ORI) ||
                  (operation >= OP_COM && operation <= OP_ROR) || operation == OP_BLD;
  return computes && !(note->flags & NOTE_LOW_HALF) && !only_carries(instruction) &&
         pointers_may_change(instruction, note);
}

void pointers_compute(checker_t *checker, const instruction_t *instruction) {
  if (checker->is_alert) unset_follow(checker, instruction);
  const code_note_t *note = checker_note(checker);
  tag_t *tag = &checker->state.tags[instruction->d];
  if (note->flags & NOTE_LOW_HALF) {
    add_pairs(checker, instruction, note);
    return;
  }
  if (!tag->origin || !pointers_may_change(instruction, note)) return;
  if (!only_carries(instruction)) {
    tag->origin = FROM_NOWHERE;
  } else if (instruction->operation != OP_INC && instruction->operation != OP_DEC) {
    tag->movement = MOVED_BY_INDEX;
    tag->address = 0;
  }
}

void pointers_step(checker_t *checker, const instruction_t *instruction) {
  if (checker->is_alert) unset_follow(checker, instruction);
  tag_t *tag = &checker->state.tags[instruction->d + 1];
  if (tag->origin)
    *tag = add_constant(*tag, checker_pair(checker, instruction->d),
                        instruction->operation == OP_ADIW ? instruction->k : -instruction->k);
}
