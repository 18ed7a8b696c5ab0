/* Translates blocks, and the branches, jumps, calls and returns between them. */
#include "machine/x86_64/emitter.h"

/* Keeps the host's flags. */
static void subtract_cycles(code_area_t *code, int cycles) {
  if (cycles) x86_lea(code, QWORD, CYCLES_LEFT, at(CYCLES_LEFT, -cycles));
}

static void leave_at(emitter_t *emitter, unsigned word) {
  subtract_cycles(emitter->cold, emitter->pending_cycles);
  x86_move(emitter->cold, DWORD, reg(RAX), constant((int32_t)(2 * word)));
  x86_jump(emitter->cold, ALWAYS, emitter->translation->shared[ROUTINE_HAND_OVER]);
}

const uint8_t *hand_over(emitter_t *emitter) {
  if (emitter->hand_over) return emitter->hand_over;
  emitter->hand_over = emitter->cold->next;
  emit_count_execution(emitter, emitter->cold, -1);
  leave_at(emitter, emitter->step->word);
  return emitter->hand_over;
}

void emit_check_no_requests(emitter_t *emitter) {
  x86_arithmetic(emitter->code, CMP, QWORD, CPU_FIELD(state.requests), constant(0));
  x86_jump(emitter->code, IF_NOT_ZERO, hand_over(emitter));
}

static int pending_after_step(const emitter_t *emitter) {
  return emitter->pending_cycles + emitter->step->instruction->cycles;
}

static void jump_to_block(emitter_t *emitter, x86_condition_t condition, unsigned word) {
  translation_t *translation = emitter->translation;
  uint8_t *after_jump = x86_jump(emitter->code, condition, translation->entries[word]);
  if (!translation->entries[word])
    translation->pending_jumps[translation->pending_jump_count++] =
        (pending_jump_t){after_jump, (uint16_t)word};
}

/* ---- Branches and skips ---- */

/* Returns the condition under which it is taken. */
static x86_condition_t emit_decision(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  operation_t operation = instruction->operation;
  uint8_t mask = (uint8_t)(1 << instruction->bit);
  bool when_set = operation == OP_BRBS || operation == OP_SBRS || operation == OP_SBIS;

  if (instruction_is_branch(instruction) && emitter->host_flags & mask)
    return when_set ? host_condition(instruction->bit) : opposite(host_condition(instruction->bit));

  if (instruction_is_branch(instruction)) {
    x86_test(code, flag_byte(instruction->bit), flag_mask(instruction->bit));
  } else if (operation == OP_CPSE) {
    emit_note_comparison(emitter, guest(instruction->r));
    x86_arithmetic(code, CMP, BYTE, emit_get_guest(emitter, instruction->d, RAX),
                   guest(instruction->r));
  } else {
    x86_test(code,
             operation <= OP_SBRS ? guest(instruction->d) : emit_read(emitter, instruction->k),
             mask);
  }
  emitter->host_flags = 0;
  return when_set ? IF_NOT_ZERO : IF_ZERO;
}

static void emit_conditional(emitter_t *emitter) {
  const translation_options_t *options = &emitter->translation->options;
  const block_step_t *step = emitter->step;
  x86_condition_t taken = emit_decision(emitter);

  /* Subtracts the cycles as if it were taken. If it is not, `pending_cycles` gives them back. */
  int subtracted = pending_after_step(emitter) + step->taken_cycles;
  subtract_cycles(emitter->code, subtracted);
  emitter->pending_cycles -= subtracted;
  if (!options->coverage && !options->novelty) {
    jump_to_block(emitter, taken, step->target);
    return;
  }
  uint8_t *not_taken = x86_jump(emitter->code, opposite(taken), NULL);
  emit_note_direction(emitter, true);
  jump_to_block(emitter, ALWAYS, step->target);
  x86_link(not_taken, emitter->code->next);
  emit_note_direction(emitter, false);
}

/* ---- Jumps, calls and returns ---- */

/* SP is in EAX. The high byte ends up at the lower address. */
static void push_return_address(emitter_t *emitter) {
  x86_move(emitter->code, WORD, indexed(at(DATA, -1), RAX, 0),
           constant(__builtin_bswap16(emitter->step->next)));
  emit_move_sp(emitter, -RETURN_ADDRESS_BYTES);
}

/* Looks up the block for the word address in ECX, into RDX. Hands over if there is none. */
static void find_block(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  x86_arithmetic(code, CMP, DWORD, reg(RCX), constant(FLASH_WORDS));
  x86_jump(code, IF_NOT_CARRY, hand_over(emitter));
  x86_load_pointer(code, RDX, (uintptr_t)emitter->translation->entries);
  x86_move(code, QWORD, reg(RDX), indexed(at(RDX, 0), RCX, 3));
  x86_arithmetic(code, CMP, QWORD, reg(RDX), constant(0));
  x86_jump(code, IF_ZERO, hand_over(emitter));
}

static void emit_indirect_jump(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  operation_t operation = emitter->step->instruction->operation;
  if (operation == OP_RET) {
    emit_check_pop(emitter, RETURN_ADDRESS_BYTES);
    x86_load_unsigned(code, WORD, RCX, indexed(at(DATA, 1), RAX, 0));
    x86_shift(code, ROL, WORD, reg(RCX), 8);
    find_block(emitter);
    emit_move_sp(emitter, RETURN_ADDRESS_BYTES);
  } else {
    if (operation == OP_ICALL) emit_check_push(emitter, RETURN_ADDRESS_BYTES);
    emit_get_pair(emitter, REGISTER_Z);
    x86_move(code, DWORD, reg(RCX), reg(RAX));
    find_block(emitter);
    if (operation == OP_ICALL) {
      x86_load_unsigned(code, WORD, RAX, data_at(SPL));
      push_return_address(emitter);
    }
  }
  subtract_cycles(code, pending_after_step(emitter));
  x86_jump_to_register(code, RDX);
}

static void continue_at(emitter_t *emitter, int pending_cycles, unsigned word, unsigned following) {
  subtract_cycles(emitter->code, pending_cycles);
  if (word != following) jump_to_block(emitter, ALWAYS, word);
}

static void emit_step(emitter_t *emitter, unsigned following) {
  const block_step_t *step = emitter->step;
  operation_t operation = step->instruction->operation;
  emitter->hand_over = NULL;
  emit_count_execution(emitter, emitter->code, 1);

  if (step->interpreted) {
    x86_jump(emitter->code, ALWAYS, hand_over(emitter));
  } else if (instruction_is_conditional(step->instruction)) {
    emit_conditional(emitter);
  } else if (operation == OP_JUMP || operation == OP_CALL) {
    if (operation == OP_CALL) {
      emit_check_push(emitter, RETURN_ADDRESS_BYTES);
      push_return_address(emitter);
    }
    continue_at(emitter, pending_after_step(emitter), step->target, following);
  } else if (!emit_arithmetic(emitter) && !emit_memory_access(emitter)) {
    emit_indirect_jump(emitter);
  }
  emitter->pending_cycles = pending_after_step(emitter);
}

static void emit_block(translation_t *translation, const block_t *block, unsigned following) {
  emitter_t emitter = {translation, .code = &translation->memory.hot,
                       .cold = &translation->memory.cold};
  unsigned word = block->steps[0].word;
  if (block->polls) {
    x86_move(emitter.code, DWORD, reg(RAX), constant((int32_t)(2 * word)));
    x86_call(emitter.code, translation->shared[ROUTINE_POLL]);
  }
  x86_arithmetic(emitter.code, CMP, QWORD, reg(CYCLES_LEFT), constant((int32_t)block->most_cycles));
  x86_jump(emitter.code, IF_NOT_GREATER, emitter.cold->next);
  leave_at(&emitter, word);

  for (unsigned i = 0; i < block->count; i++) {
    emitter.step = &block->steps[i];
    emitter.next_step = i + 1 < block->count ? emitter.step + 1 : NULL;
    emit_step(&emitter, following);
  }
  if (block->falls_through)
    continue_at(&emitter, emitter.pending_cycles, block->steps[block->count - 1].next, following);
}

const backend_t x86_64_backend = {emit_runtime, emit_block, x86_link};
