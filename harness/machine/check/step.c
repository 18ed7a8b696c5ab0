/* Follows one instruction: moves the shadow as it will move the data, and has its access checked.
 *
 * A pointer is born at a constant, at the frame pointer or at malloc. Its tag survives moves, and
 * sums with plain numbers. Any other arithmetic ends it. */
#include "machine/check/internal.h"

static tag_t constant_tag(const checker_t *checker, unsigned place) {
  unsigned index = checker->layout->constant_at[place % FLASH_BYTES];
  return (tag_t){.origin = index ? FROM_CONSTANT : FROM_NOWHERE, .index = index & 0xFFF};
}

static void set(checker_state_t *state, unsigned address, tag_t tag) {
  state->tags[address] = tag;
  state->unset[address] = 0;
}

static void copy(checker_state_t *state, unsigned to, unsigned from) {
  state->tags[to] = state->tags[from];
  state->unset[to] = state->unset[from];
}

/* ---- Arithmetic ---- */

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

static void add_pairs(checker_t *checker, const instruction_t *low, code_note_t note) {
  tag_t *tags = checker->state.tags;
  bool is_immediate = low->operation == OP_SUBI;
  tag_t right_tag =
      is_immediate ? constant_tag(checker, 2 * (checker->word + 1)) : tags[note.high_operand];
  if (!tags[low->d + 1].origin && !right_tag.origin) return;

  const uint8_t *data = checker->machine.data;
  operand_t left = {tags[low->d + 1], checker_pair(checker, low->d),
                    note.flags & NOTE_LEFT_IS_CONSTANT};
  operand_t right = {right_tag,
                     (uint16_t)(is_immediate ? note.high_operand << 8 | low->k
                                             : data[note.high_operand] << 8 | data[low->r]),
                     note.flags & NOTE_RIGHT_IS_CONSTANT};
  bool subtracts = low->operation != OP_ADD;
  bool leaves_distance =
      subtracts && (may_be_address(right.value) || (!is_immediate && right_tag.origin));
  if (subtracts) right.value = (uint16_t)-right.value;
  tags[low->d + 1] = leaves_distance ? (tag_t){0} : sum(checker, left, right);
}

/* A carry into the high byte by itself, as hand-written code and signed indexes have. */
static void carry_into(checker_state_t *state, const instruction_t *instruction) {
  enum { ZERO_REGISTER = 1 };
  operation_t operation = instruction->operation;
  tag_t *tag = &state->tags[instruction->d];
  bool is_small = operation == OP_INC || operation == OP_DEC ||
                  (operation == OP_SBCI ? instruction->k == 0 || instruction->k == 0xFF
                                        : instruction->r == ZERO_REGISTER);
  if (!is_small) tag->origin = FROM_NOWHERE;
  if (!tag->origin || operation == OP_INC || operation == OP_DEC) return;
  tag->movement = MOVED_BY_INDEX;
  tag->address = 0;
}

static void compute(checker_t *checker, const instruction_t *instruction, code_note_t note) {
  checker_state_t *state = &checker->state;
  unsigned d = instruction->d;
  if (state->unset[d] | state->unset[instruction->r] | state->unset[SREG])
    unset_follow(checker, instruction);
  if (note.flags & NOTE_LOW_HALF) add_pairs(checker, instruction, note);
  if (note.flags & NOTE_HIGH_HALF || !state->tags[d].origin) return;
  switch (instruction->operation) {
  case OP_ADC:
  case OP_SBC:
  case OP_SBCI:
  case OP_INC:
  case OP_DEC: carry_into(state, instruction); break;
  case OP_AND:
  case OP_OR: /* With itself, it is a test. */
    if (instruction->r != d) state->tags[d].origin = FROM_NOWHERE;
    break;
  default: state->tags[d].origin = FROM_NOWHERE;
  }
}

static void add_to_pair(checker_t *checker, const instruction_t *instruction) {
  checker_state_t *state = &checker->state;
  unsigned d = instruction->d;
  if (state->unset[d] | state->unset[d + 1] | state->unset[SREG])
    unset_follow(checker, instruction);
  if (state->tags[d + 1].origin)
    state->tags[d + 1] =
        add_constant(state->tags[d + 1], checker_pair(checker, d),
                     instruction->operation == OP_ADIW ? instruction->k : -instruction->k);
}

/* ---- Memory ---- */

/* A pointer to a port is never so low, and the FX library reads the vectors on purpose. */
static bool is_null(const checker_t *checker, const access_t *access) {
  enum { FIRST_VECTOR_END = 4, FIRST_RESULT_REGISTER = 18 };
  if (access->space == SPACE_FLASH) return access->pointer < FIRST_VECTOR_END;
  bool may_fill_registers = checker->notes[checker->word].flags & NOTE_MAY_FILL_REGISTERS;
  return access->pointer < (may_fill_registers ? FIRST_RESULT_REGISTER : IO_START);
}

static void check(checker_t *checker, const access_t *access) {
  if (checker->state.heap.call.sp) return;
  switch (access->tag.origin) {
  case FROM_CONSTANT: globals_check(checker, access); break;
  case FROM_FRAME: arrays_check_frame(checker, access); break;
  case FROM_HEAP: heap_check(checker, access); break;
  default:
    if (is_null(checker, access))
      report_access(checker, access,
                    (fault_t){.kind = access->is_write ? FAULT_NULL_WRITE : FAULT_NULL_READ});
  }
}

/* Checks an access through X, Y or Z, steps the pointer's tag, and returns the address. */
static unsigned follow_pointer(checker_t *checker, const instruction_t *instruction,
                               space_t space) {
  checker_state_t *state = &checker->state;
  unsigned low = instruction->r;
  if (state->unset[low] | state->unset[low + 1]) unset_report_address(checker, low);
  tag_t *tag = &state->tags[low + 1];
  uint16_t pointer = checker_pair(checker, low);
  access_t access = {space,          instruction->operation == OP_STORE_INDIRECT,
                     pointer,        (uint16_t)(pointer + instruction->k - (instruction->step < 0)),
                     instruction->d, *tag};
  check(checker, &access);
  if (instruction->step && tag->movement != MOVED_BY_WALKING) {
    tag->movement = MOVED_BY_WALKING;
    tag->address = pointer;
  }
  return access.address;
}

static void check_direct(checker_t *checker, const instruction_t *instruction) {
  tag_t tag = constant_tag(checker, 2 * checker->word + 3);
  if (tag.origin && instruction->words == 2)
    check(checker, &(access_t){SPACE_DATA, instruction->operation == OP_STORE, instruction->k,
                               instruction->k, instruction->d, tag});
}

/* What the stack or the heap has given up is read only on purpose: to measure them, or as noise. */
static bool is_abandoned(const checker_t *checker, unsigned address) {
  return address >= checker->machine.static_end && address <= checker_sp(checker) &&
         !heap_block_at(checker, address).kind;
}

static void load(checker_t *checker, unsigned d, unsigned address) {
  checker_state_t *state = &checker->state;
  if (address >= RAM_END || (state->unset[address] && is_abandoned(checker, address)))
    set(state, d, (tag_t){0});
  else
    copy(state, d, address);
}

static void store(checker_t *checker, unsigned address, unsigned d) {
  bool is_io = address >= IO_START && address < RAM_START && address != SREG;
  if (address < RAM_END && !is_io) copy(&checker->state, address, d);
  if ((address & ~1U) == BOOT_KEY_ADDRESS) hardware_key_written(checker, address);
}

/* ---- The stack ---- */

static void read_sp(checker_t *checker) {
  checker_state_t *state = &checker->state;
  state->calls[state->depth].frame_pointer = checker_sp(checker);
  set(state, REGISTER_Y + 1, (tag_t){.origin = FROM_FRAME, .index = state->depth & 0xFFFU});
}

/* A prologue writes Y to SP, the high byte first. */
static void write_sp(checker_t *checker, const instruction_t *instruction) {
  checker_state_t *state = &checker->state;
  unsigned y = checker_pair(checker, REGISTER_Y);
  if (instruction->k == SPH) {
    state->sp_before_write = checker_sp(checker);
  } else if (instruction->d == REGISTER_Y && y < state->sp_before_write) {
    unset_mark(checker, y + 1, state->sp_before_write - y);
    state->calls[state->depth].frame_pointer = (uint16_t)y;
  }
}

static void call(checker_t *checker, const instruction_t *instruction) {
  unsigned sp = checker_sp(checker);
  if (instruction->operation == OP_CALL && instruction->target == checker->word + 1) {
    unset_mark(checker, sp - 1, 2); /* `rcall .` only makes room. */
    return;
  }
  calls_enter(checker, (uint16_t)(2 * checker->word));
  for (unsigned i = 0; i < 2; i++)
    if (sp - i < RAM_END) set(&checker->state, sp - i, (tag_t){0});
}

static void leave(checker_t *checker) {
  unsigned allocator_sp = checker->state.heap.call.sp;
  if (allocator_sp && checker_sp(checker) >= allocator_sp) heap_leave(checker);
  calls_leave(checker);
}

/* ---- Any instruction ---- */

static void enter_routine(checker_t *checker, code_note_t note) {
  if (note.routine == ROUTINE_RESET) {
    checker_reset(checker);
  } else if (note.routine != ROUTINE_DIVIDE) {
    heap_enter(checker, note.routine);
  } else {
    unsigned bits = 0;
    for (unsigned i = note.divisor.first; i < note.divisor.first + note.divisor.size; i++)
      bits |= checker->machine.data[i] | checker->state.unset[i];
    if (bits == 0) report_now(checker, (fault_t){.kind = FAULT_DIVISION_BY_ZERO});
  }
}

void checker_step(checker_t *checker, const instruction_t *instruction, unsigned word) {
  checker_state_t *state = &checker->state;
  code_note_t note = checker->notes[word];
  unsigned d = instruction->d, r = instruction->r, k = instruction->k;
  checker->word = word;
  if (note.routine) enter_routine(checker, note);
  if (state->stray_registers) report_stray_uses(checker, instruction);

  switch (instruction->operation) {
  case OP_LDI: set(state, d, constant_tag(checker, 2 * word)); break;
  case OP_MOVW: copy(state, d + 1, r + 1); /* Fall through. */
  case OP_MOV: copy(state, d, r); break;
  case OP_ADIW:
  case OP_SBIW: add_to_pair(checker, instruction); break;
  case OP_MUL:
  case OP_MULS:
  case OP_MULSU:
  case OP_FMUL:
  case OP_FMULS:
  case OP_FMULSU: state->tags[0].origin = state->tags[1].origin = FROM_NOWHERE; /* Fall through. */
  case OP_CP:
  case OP_CPC:
  case OP_CPI:
  case OP_CPSE:
  case OP_SBRC:
  case OP_SBRS:
  case OP_BST:
    if (state->unset[d] | state->unset[r] | state->unset[0] | state->unset[1] | state->unset[SREG])
      unset_follow(checker, instruction);
    break;
  case OP_BRBS:
  case OP_BRBC:
  case OP_BSET:
  case OP_BCLR:
    if (state->unset[SREG]) unset_follow(checker, instruction);
    break;

  case OP_LOAD:
    check_direct(checker, instruction);
    load(checker, d, k);
    if (k == SPH && d == REGISTER_Y + 1) read_sp(checker);
    break;
  case OP_STORE:
    check_direct(checker, instruction);
    store(checker, k, d);
    if (k == SPL || k == SPH) write_sp(checker, instruction);
    break;
  case OP_LOAD_INDIRECT: load(checker, d, follow_pointer(checker, instruction, SPACE_DATA)); break;
  case OP_STORE_INDIRECT:
    store(checker, follow_pointer(checker, instruction, SPACE_DATA), d);
    break;
  case OP_LPM:
  case OP_ELPM:
    set(state, d, constant_tag(checker, follow_pointer(checker, instruction, SPACE_FLASH)));
    break;
  case OP_PUSH: store(checker, checker_sp(checker), d); break;
  case OP_POP: load(checker, d, checker_sp(checker) + 1U); break;

  case OP_IJMP:
  case OP_ICALL:
    if (state->unset[REGISTER_Z] | state->unset[REGISTER_Z + 1])
      unset_report_address(checker, REGISTER_Z);
    if (instruction->operation == OP_ICALL) call(checker, instruction);
    break;
  case OP_CALL: call(checker, instruction); break;
  case OP_RET:
  case OP_RETI: leave(checker); break;

  case OP_UNDEFINED:
  case OP_NOP:
  case OP_SBI:
  case OP_CBI:
  case OP_SBIC:
  case OP_SBIS:
  case OP_JUMP:
  case OP_SLEEP:
  case OP_WDR:
  case OP_SPM: break;
  default: compute(checker, instruction, note);
  }
}
