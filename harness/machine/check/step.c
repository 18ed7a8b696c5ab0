/* Sends each instruction to the function that moves the shadow as it will move the data. */
#include <string.h>

#include "machine/check/internal.h"
#include "machine/check/liveness.h"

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

  [OP_ADD] = pointers_compute, [OP_ADC] = pointers_compute, [OP_SUB] = pointers_compute,
  [OP_SBC] = pointers_compute, [OP_SUBI] = pointers_compute, [OP_SBCI] = pointers_compute,
  [OP_INC] = pointers_compute, [OP_DEC] = pointers_compute, [OP_AND] = pointers_compute,
  [OP_OR] = pointers_compute, [OP_EOR] = pointers_compute, [OP_ANDI] = pointers_compute,
  [OP_ORI] = pointers_compute, [OP_COM] = pointers_compute, [OP_NEG] = pointers_compute,
  [OP_SWAP] = pointers_compute, [OP_BLD] = pointers_compute, [OP_ASR] = pointers_compute,
  [OP_LSR] = pointers_compute, [OP_ROR] = pointers_compute,
  [OP_ADIW] = pointers_step, [OP_SBIW] = pointers_step,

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
  const code_note_t *note = &checker->notes[word];
  follower_t *follower = followers[instruction->operation];
  if (note->routine) return true;
  if (instruction->operation == OP_JUMP) return note->flags & NOTE_TAIL_CALL;
  if (follower == memory_store && instruction->words == 1) return instruction->k >= SPL; /* OUT */
  if (follower == nothing || follower == compare) return false;
  if (follower == pointers_compute && !pointers_may_change(instruction, note)) return false;

  bool only_sets_tags = follower == pointers_compute || follower == pointers_step ||
                        follower == load_constant || follower == move || follower == move_pair ||
                        follower == multiply;
  uint32_t registers = note->flags & NOTE_LOW_HALF ? 2U << instruction->d
                                                   : instruction_registers_written(instruction);
  return !only_sets_tags ||
         liveness_needs_tags(checker->flash, checker->notes, word + instruction->words, registers);
}
