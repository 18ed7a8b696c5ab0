/* Sends each instruction to the function that moves the shadow as it will move the data. */
#include <string.h>

#include "machine/check/internal.h"

static void nothing(checker_t *checker, const instruction_t *instruction) {
  (void)checker, (void)instruction;
}

static void load_constant(checker_t *checker, const instruction_t *instruction) {
  shadow_set(checker, instruction->d, constant_tag(checker_note(checker)->constant));
}

static void move(checker_t *checker, const instruction_t *instruction) {
  shadow_copy(checker, instruction->d, instruction->r);
}

static void move_pair(checker_t *checker, const instruction_t *instruction) {
  shadow_copy(checker, instruction->d, instruction->r);
  shadow_copy(checker, instruction->d + 1U, instruction->r + 1U);
}

/* It changes no register, or only the flags. */
static void compare(checker_t *checker, const instruction_t *instruction) {
  if (checker->is_alert) unset_follow(checker, instruction);
}

static void multiply(checker_t *checker, const instruction_t *instruction) {
  checker->state.tags[0].origin = checker->state.tags[1].origin = FROM_NOWHERE;
  compare(checker, instruction);
}

/* clang-format off */
static follower_t *const followers[] = {
  [OP_UNDEFINED] = nothing, [OP_NOP] = nothing, [OP_SLEEP] = nothing, [OP_WDR] = nothing,
  [OP_SPM] = nothing,
  [OP_SBI] = nothing, [OP_CBI] = nothing, [OP_SBIC] = nothing, [OP_SBIS] = nothing,

  [OP_LDI] = load_constant, [OP_MOV] = move, [OP_MOVW] = move_pair,
  [OP_CP] = compare, [OP_CPC] = compare, [OP_CPI] = compare, [OP_CPSE] = compare,
  [OP_SBRC] = compare, [OP_SBRS] = compare, [OP_BRBS] = compare, [OP_BRBC] = compare,
  [OP_BST] = compare, [OP_BSET] = compare, [OP_BCLR] = compare,
  [OP_MUL] = multiply, [OP_MULS] = multiply, [OP_MULSU] = multiply,
  [OP_FMUL] = multiply, [OP_FMULS] = multiply, [OP_FMULSU] = multiply,

  [OP_ADD] = pointers_add, [OP_SUB] = pointers_add, [OP_SUBI] = pointers_add,
  [OP_ADC] = pointers_carry, [OP_SBC] = pointers_carry, [OP_SBCI] = pointers_carry,
  [OP_INC] = pointers_carry, [OP_DEC] = pointers_carry,
  [OP_ADIW] = pointers_step, [OP_SBIW] = pointers_step,
  [OP_AND] = pointers_end, [OP_OR] = pointers_end, [OP_EOR] = pointers_end,
  [OP_ANDI] = pointers_end, [OP_ORI] = pointers_end, [OP_COM] = pointers_end,
  [OP_NEG] = pointers_end, [OP_SWAP] = pointers_end, [OP_BLD] = pointers_end,
  [OP_ASR] = pointers_end, [OP_LSR] = pointers_end, [OP_ROR] = pointers_end,

  [OP_LOAD] = memory_load, [OP_LOAD_INDIRECT] = memory_load_indirect,
  [OP_STORE] = memory_store, [OP_STORE_INDIRECT] = memory_store_indirect,
  [OP_LPM] = memory_load_program, [OP_ELPM] = memory_load_program,
  [OP_PUSH] = memory_push, [OP_POP] = memory_pop,
  [OP_CALL] = calls_call, [OP_ICALL] = calls_call, [OP_JUMP] = calls_jump, [OP_IJMP] = calls_jump,
  [OP_RET] = calls_return, [OP_RETI] = calls_return,
};
/* clang-format on */

static void check_divisor(checker_t *checker, const code_note_t *note) {
  unsigned bits = 0;
  for (unsigned i = note->divisor.first; i < note->divisor.first + note->divisor.size; i++)
    bits |= checker->machine.data[i] | checker->state.unset[i];
  if (bits == 0) report_now(checker, (fault_t){.kind = FAULT_DIVISION_BY_ZERO});
}

__attribute__((noinline)) static void step_slowly(checker_t *checker,
                                                  const instruction_t *instruction) {
  const code_note_t *note = checker_note(checker);
  if (note->routine == ROUTINE_RESET)
    checker_reset(checker);
  else if (note->routine == ROUTINE_DIVIDE)
    check_divisor(checker, note);
  else if (note->routine)
    heap_enter(checker, note->routine);
  if (checker->state.stray_registers) report_stray_uses(checker, instruction);
  followers[instruction->operation](checker, instruction);
}

void checker_step(checker_t *checker, const instruction_t *instruction, unsigned word) {
  checker->word = word;
  if (checker->notes[word].routine || checker->state.stray_registers)
    step_slowly(checker, instruction);
  else
    followers[instruction->operation](checker, instruction);
}

bool checker_review_alert(checker_t *checker) {
  static const uint8_t all_set[REGISTER_COUNT];
  const checker_state_t *state = &checker->state;
  return checker->is_alert =
             checker->is_alert && (state->stray_registers || state->unset[SREG] ||
                                   memcmp(state->unset, all_set, sizeof all_set) != 0);
}

bool checker_always_needs(const checker_t *checker, const instruction_t *instruction,
                          unsigned word) {
  follower_t *follower = followers[instruction->operation];
  if (checker->notes[word].routine) return true;
  if (instruction->operation == OP_JUMP) return checker->notes[word].flags & NOTE_TAIL_CALL;
  if (follower == pointers_add || follower == pointers_carry || follower == pointers_end)
    return pointers_may_change(instruction, &checker->notes[word]);
  return follower != nothing && follower != compare;
}
