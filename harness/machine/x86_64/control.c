/* Translates blocks, and the branches, jumps, calls and returns between them. */
#include "machine/cpu/observe.h"
#include "machine/x86_64/emitter.h"

/* Keeps the host's flags. */
static void subtract_cycles(code_area_t *code, int cycles) {
  if (cycles) x86_lea(code, QWORD, CYCLES_LEFT, at(CYCLES_LEFT, -cycles));
}

static void leave_at(emitter_t *emitter, unsigned word) {
  subtract_cycles(emitter->cold, emitter->pending_cycles);
  x86_move(emitter->cold, DWORD, reg(RAX), constant((int32_t)(2 * word)));
  x86_jump(emitter->cold, ALWAYS, emitter->shared->hand_over);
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

void emit_depend_on(emitter_t *emitter, const block_step_t *earlier) {
  for (const block_step_t *step = earlier + 1; step <= emitter->step; step++)
    emitter->translation->resume_points[step->word].code = NULL;
}

static void jump_to_block(emitter_t *emitter, x86_condition_t condition, unsigned word) {
  translation_t *translation = emitter->translation;
  uint8_t *after_jump = x86_jump(emitter->code, condition, translation->entries[word]);
  if (!translation->entries[word])
    translation->pending_jumps[translation->pending_jump_count++] =
        (pending_jump_t){after_jump, (uint16_t)word};
}

/* Brings R15 up to date, for `cycles` into this step. */
static void settle_cycles(emitter_t *emitter, int cycles) {
  subtract_cycles(emitter->code, emitter->pending_cycles + cycles);
  emitter->pending_cycles = -cycles;
}

/* ---- Branches and skips ---- */

/* Returns the condition under which it is taken. */
static x86_condition_t emit_decision(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  const block_step_t *step = emitter->step;
  const instruction_t *instruction = step->instruction;
  operation_t operation = instruction->operation;
  if (instruction_is_branch(instruction)) {
    x86_condition_t set =
        emit_test_flag(emitter, instruction->bit, step->live_after | step->live_at_target);
    return operation == OP_BRBS ? set : opposite(set);
  }

  emit_release_flags(emitter, step->live_before);
  if (operation == OP_CPSE) {
    emit_note_comparison(emitter, guest(instruction->r));
    x86_arithmetic(code, CMP, BYTE, emit_get_guest(emitter, instruction->d, RAX),
                   guest(instruction->r));
  } else {
    x86_test(code,
             operation <= OP_SBRS ? guest(instruction->d) : emit_read(emitter, instruction->k),
             (uint8_t)(1 << instruction->bit));
  }
  return operation == OP_SBRS || operation == OP_SBIS ? IF_NOT_ZERO : IF_ZERO;
}

/* Flags that only the target needs are saved on the way there, out of line. */
static void branch_and_save(emitter_t *emitter, x86_condition_t taken) {
  emitter_t on_the_way = *emitter;
  on_the_way.code = emitter->cold;
  x86_jump(emitter->code, taken, emitter->cold->next);
  emit_save_flags(&on_the_way, emitter->step->live_at_target);
  jump_to_block(&on_the_way, ALWAYS, emitter->step->target);
}

/* Subtracts the cycles as if it were taken. If it is not, `pending_cycles` gives them back. */
static void emit_conditional(emitter_t *emitter) {
  const probes_t *probes = &emitter->cpu->probes;
  const block_step_t *step = emitter->step;
  int cycles = step->instruction->cycles + step->taken_cycles;
  x86_condition_t taken = emit_decision(emitter);
  bool is_probed = probes->coverage || probes->novelty ||
                   observe_ends_step(emitter->cpu, step->word, step->target);
  bool target_needs_more = emitter->flags.unsaved & step->live_at_target & ~step->live_after;
  settle_cycles(emitter, cycles);
  if (!is_probed && target_needs_more && step->target > step->word) {
    branch_and_save(emitter, taken);
    return;
  }
  emit_save_flags(emitter, step->live_at_target);
  if (!is_probed) {
    jump_to_block(emitter, taken, step->target);
    return;
  }

  emit_release_flags(emitter, step->live_after);
  uint8_t *not_taken = x86_jump(emitter->code, opposite(taken), NULL);
  emit_note_direction(emitter, step->word, true);
  const block_step_t *pointer_step = emitter->pointer.step;
  emit_end_step(emitter, step->target, cycles, 0);
  emitter->pointer.step = pointer_step;
  jump_to_block(emitter, ALWAYS, step->target);
  x86_link(not_taken, emitter->code->next);
  emit_note_direction(emitter, step->word, false);
}

/* ---- Jumps, calls and returns ---- */

/* The high byte ends up at the lower address. */
static void push_return_address(emitter_t *emitter) {
  emit_check_stack(emitter, -RETURN_ADDRESS_BYTES);
  x86_move(emitter->code, WORD, indexed(at(DATA, 1), RAX, 0),
           constant(__builtin_bswap16(emitter->step->next)));
  x86_move(emitter->code, WORD, data_at(SPL), reg(RAX));
}

static x86_operand_t entry_of(const emitter_t *emitter, x86_register_t word) {
  return indexed(field_at(emitter->cpu, emitter->translation->entries), word, 3);
}

/* Looks up the block for the word address in EDX, into RCX. Hands over if there is none, as there
 * is none where guard_may_jump fails. */
static void find_block(emitter_t *emitter) {
  x86_move(emitter->code, QWORD, reg(RCX), entry_of(emitter, RDX));
  x86_test_self(emitter->code, QWORD, RCX);
  x86_jump(emitter->code, IF_ZERO, hand_over(emitter));
}

static void emit_indirect_jump(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  if (instruction->operation == OP_RET) {
    emit_check_stack(emitter, RETURN_ADDRESS_BYTES);
    x86_load_unsigned(code, WORD, RDX, indexed(at(DATA, -1), RAX, 0));
    x86_shift(code, ROL, WORD, reg(RDX), 8);
    find_block(emitter);
    x86_move(code, WORD, data_at(SPL), reg(RAX));
  } else {
    emit_get_pair(emitter, REGISTER_Z, RDX);
    find_block(emitter);
    if (instruction->operation == OP_ICALL) push_return_address(emitter);
  }
  settle_cycles(emitter, instruction->cycles);

  if (emitter->cpu->probes.on_step) {
    emit_end_step(emitter, NEXT_IN_EDX, instruction->cycles, 0);
    x86_move(code, DWORD, reg(RDX), CPU_FIELD(avr.pc));
    x86_shift(code, SHR, DWORD, reg(RDX), 1);
    x86_move(code, QWORD, reg(RCX), entry_of(emitter, RDX));
  }
  x86_jump_to_register(code, RCX);
}

static void continue_at(emitter_t *emitter, int cycles, unsigned word, unsigned following) {
  settle_cycles(emitter, cycles);
  if (word != following) jump_to_block(emitter, ALWAYS, word);
}

static void emit_jump(emitter_t *emitter, unsigned following) {
  const block_step_t *step = emitter->step;
  operation_t operation = step->instruction->operation;
  emit_release_flags(emitter, step->live_before);
  if (step->interpreted) {
    x86_jump(emitter->code, ALWAYS, hand_over(emitter));
  } else if (operation == OP_JUMP || operation == OP_CALL) {
    if (operation == OP_CALL) push_return_address(emitter);
    emit_end_step(emitter, step->target, step->instruction->cycles, 0);
    continue_at(emitter, step->instruction->cycles, step->target, following);
  } else {
    emit_indirect_jump(emitter);
  }
}

/* ---- Blocks ---- */

static void emit_step(emitter_t *emitter, unsigned following) {
  const block_step_t *step = emitter->step;
  const instruction_t *instruction = step->instruction;
  emitter->hand_over = NULL;
  emit_count_execution(emitter, emitter->code, 1);
  if (step->interpreted || instruction->operation >= OP_JUMP) {
    emit_jump(emitter, following);
    return;
  }

  if (instruction_is_conditional(instruction))
    emit_conditional(emitter);
  else if (!emit_arithmetic(emitter))
    emit_memory_access(emitter);
  emit_end_step(emitter, step->next, instruction->cycles, step->live_after);
  emitter->pending_cycles += instruction->cycles;

  uint32_t written = instruction_registers_written(instruction);
  bool only_stepped = instruction->step && instruction->r == emitter->pointer.pair;
  emitter->written |= written;
  if (written & 3U << emitter->pointer.pair && !only_stepped) emitter->pointer.step = NULL;
}

/* Goes straight to the iteration that will find the flag set, if there is time for it. */
static void skip_spi_wait(emitter_t *emitter, unsigned word) {
  code_area_t *code = emitter->code;
  x86_move(code, QWORD, reg(RDX), CPU_FIELD(state.spi_busy_until));
  x86_arithmetic(code, SUB, QWORD, reg(RDX), CPU_FIELD(deadline));
  x86_lea(code, QWORD, RDX,
          indexed(at(RDX, BLOCK_MARGIN_CYCLES + SPI_WAIT_CYCLES - 1), CYCLES_LEFT, 0));
  x86_arithmetic(code, AND, QWORD, reg(RDX), constant(-SPI_WAIT_CYCLES));
  uint8_t *is_done = x86_jump(code, IF_NOT_GREATER, NULL);
  x86_arithmetic(code, CMP, QWORD, reg(CYCLES_LEFT), reg(RDX));
  uint8_t *no_time = x86_jump(code, IF_NOT_GREATER, NULL);
  x86_arithmetic(code, SUB, QWORD, reg(CYCLES_LEFT), reg(RDX));
  emit_note_direction(emitter, word + 1, false);
  x86_link(is_done, code->next);
  x86_link(no_time, code->next);
}

static void emit_block(translation_t *translation, const block_t *block, unsigned following) {
  emitter_t state = emitter_for(translation), *emitter = &state;
  unsigned word = block->steps[0].word;
  resume_point_t point = {.code = emitter->code->next,
                          .cycles_needed =
                              (uint8_t)(block->first_exit_cycles + BLOCK_MARGIN_CYCLES)};
  translation->resume_points[word] = point;
  if (block->polls) {
    x86_move(emitter->code, DWORD, reg(RAX), constant((int32_t)(2 * word)));
    x86_call(emitter->code, emitter->shared->poll);
  }
  if (observe_may_skip_spi_wait(emitter->cpu, word)) skip_spi_wait(emitter, word);
  emitter->pending_cycles = -(int)block->first_exit_cycles;
  x86_arithmetic(emitter->code, SUB, QWORD, reg(CYCLES_LEFT), constant(-emitter->pending_cycles));
  x86_jump(emitter->code, IF_NOT_GREATER, emitter->cold->next);
  leave_at(emitter, word);

  for (unsigned i = 0; i < block->count; i++) {
    emitter->step = &block->steps[i];
    point.code = emitter->code->next;
    point.cycles_pending = (int8_t)emitter->pending_cycles;
    if (i > 0) translation->resume_points[emitter->step->word] = point;
    emit_step(emitter, following);
  }
  if (!block->falls_through) return;
  emit_save_flags(emitter, emitter->step->live_after);
  continue_at(emitter, 0, emitter->step->next, following);
}

const backend_t x86_64_backend = {emit_runtime, emit_block, x86_link};
