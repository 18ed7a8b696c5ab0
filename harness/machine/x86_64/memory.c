/* Loads, stores, I/O and the stack. Every address that is not known at translation is checked
 * against RAM or the flash before it is used, and anything else goes to the reference engine. */
#include "machine/x86_64/emitter.h"

/* ---- Through a pointer ---- */

/* Hands over unless RAX + offset is within the range; or, with `inside`, if it is. Uses ECX. */
static void check_range(emitter_t *emitter, int offset, unsigned start, unsigned size,
                        bool inside) {
  x86_lea(emitter->code, DWORD, RCX, at(RAX, offset - (int32_t)start));
  x86_arithmetic(emitter->code, CMP, DWORD, reg(RCX), constant((int32_t)size));
  x86_jump(emitter->code, inside ? IF_CARRY : IF_NOT_CARRY, hand_over(emitter));
}

static void check_not_watched(emitter_t *emitter, int offset) {
  const cpu_watches_t *watches = &emitter->translation->cpu->watches;
  if (watches->work_flag_size)
    check_range(emitter, offset, watches->work_flag, watches->work_flag_size, true);
  if (watches->heap_pointer) check_range(emitter, offset, watches->heap_pointer, 2, true);
}

static void emit_indirect(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  int offset = instruction->step < 0 ? -1 : instruction->k;
  emit_get_pair(emitter, instruction->r);

  if (instruction->operation == OP_LPM) {
    check_range(emitter, 0, 0, FLASH_BYTES, false);
    emit_set_guest(emitter, instruction->d, indexed(CPU_FIELD(flash), RAX, 0));
  } else {
    x86_operand_t byte = indexed(at(DATA, offset), RAX, 0);
    check_range(emitter, offset, RAM_START, RAM_BYTES, false);
    if (instruction->operation == OP_LOAD_INDIRECT) {
      emit_set_guest(emitter, instruction->d, byte);
    } else {
      check_not_watched(emitter, offset);
      x86_move(emitter->code, BYTE, byte, emit_get_guest(emitter, instruction->d, RCX));
    }
  }

  if (instruction->step == 0) return;
  x86_arithmetic(emitter->code, instruction->step > 0 ? ADD : SUB, BYTE, guest(instruction->r),
                 constant(1));
  x86_arithmetic(emitter->code, instruction->step > 0 ? ADC : SBB, BYTE, guest(instruction->r + 1U),
                 constant(0));
}

/* ---- The stack ---- */

/* For the SP that is about to be, in ECX. A new deepest point is noted on the way. Uses EDX. */
static void check_depth(emitter_t *emitter) {
  code_area_t *code = emitter->code, *cold = emitter->cold;
  const uint8_t *overflow = hand_over(emitter);
  x86_load_unsigned(code, WORD, RDX, CPU_FIELD(state.stack.floor));
  x86_arithmetic(code, CMP, DWORD, reg(RCX), reg(RDX));
  x86_jump(code, IF_LESS, cold->next);

  x86_load_unsigned(cold, WORD, RDX, CPU_FIELD(state.stack.limit));
  x86_arithmetic(cold, CMP, DWORD, reg(RCX), reg(RDX));
  x86_jump(cold, IF_LESS, overflow);
  x86_move(cold, WORD, CPU_FIELD(state.stack.floor), reg(RCX));
  x86_move(cold, WORD, CPU_FIELD(state.stack.deepest), reg(RCX));
  x86_jump(cold, ALWAYS, code->next);
}

void emit_check_push(emitter_t *emitter, unsigned bytes) {
  x86_load_unsigned(emitter->code, WORD, RAX, data_at(SPL));
  check_range(emitter, 0, 0, RAM_END, false);
  x86_lea(emitter->code, DWORD, RCX, at(RAX, -(int32_t)bytes));
  check_depth(emitter);
}

void emit_check_pop(emitter_t *emitter, unsigned bytes) {
  x86_load_unsigned(emitter->code, WORD, RAX, data_at(SPL));
  check_range(emitter, 1, RAM_START, RAM_BYTES, false);
  x86_lea(emitter->code, DWORD, RCX, at(RAX, (int32_t)bytes));
  x86_arithmetic(emitter->code, CMP, WORD, reg(RCX), CPU_FIELD(state.stack.ceiling));
  x86_jump(emitter->code, IF_ABOVE, hand_over(emitter));
}

void emit_move_sp(emitter_t *emitter, int bytes) {
  x86_lea(emitter->code, DWORD, RCX, at(RAX, bytes));
  x86_move(emitter->code, WORD, data_at(SPL), reg(RCX));
}

/* EAX keeps the old SP through a whole run. */
static void emit_push(emitter_t *emitter) {
  const block_step_t *step = emitter->step;
  if (step->run_position == 0) {
    emit_check_push(emitter, step->run_length);
    emit_move_sp(emitter, -step->run_length);
  }
  x86_move(emitter->code, BYTE, indexed(at(DATA, -step->run_position), RAX, 0),
           emit_get_guest(emitter, step->instruction->d, RCX));
}

static void emit_pop(emitter_t *emitter) {
  const block_step_t *step = emitter->step;
  if (step->run_position == 0) {
    emit_check_pop(emitter, step->run_length);
    emit_move_sp(emitter, step->run_length);
  }
  emit_set_guest(emitter, step->instruction->d, indexed(at(DATA, step->run_position + 1), RAX, 0));
}

static void emit_store_to_sp(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  x86_load_unsigned(emitter->code, WORD, RAX, data_at(SPL));
  x86_load_unsigned(emitter->code, BYTE, RDX, guest(instruction->d));
  x86_move(emitter->code, BYTE, reg(instruction->k == SPL ? RAX : AH), reg(RDX));
  if (!(emitter->translation->cpu->program.marks[emitter->step->word] & MARK_HALF_SP)) {
    check_range(emitter, 0, 0, RAM_END, false); /* Which leaves it in ECX. */
    check_depth(emitter);
  }
  emit_move_sp(emitter, 0);
}

/* ---- At a fixed address ---- */

x86_operand_t emit_read(emitter_t *emitter, unsigned address) {
  if (address == SREG)
    emit_pack_flags(emitter);
  else if (cpu_read_hook(emitter->translation->cpu, address))
    emit_hook_call(emitter, address, false);
  else
    return data_at(address);
  emitter->host_flags = 0;
  x86_move(emitter->code, BYTE, data_at(address), reg(RAX)); /* As simavr does. */
  return reg(RAX);
}

/* The hook was given the instruction's first cycle, and may have stalled it. */
static void exit_if_requested(emitter_t *emitter) {
  code_area_t *cold = emitter->cold;
  x86_arithmetic(emitter->code, CMP, BYTE, CPU_FIELD(exit_requested), constant(0));
  x86_jump(emitter->code, IF_NOT_ZERO, cold->next);
  x86_arithmetic(cold, ADD, QWORD, CPU_FIELD(avr.cycle),
                 constant(emitter->step->instruction->cycles));
  x86_move(cold, DWORD, reg(RAX), constant(2 * emitter->step->next));
  x86_jump(cold, ALWAYS, emitter->translation->shared[ROUTINE_EXIT]);
}

static void emit_write(emitter_t *emitter, unsigned address, x86_operand_t from) {
  if (!cpu_write_hook(emitter->translation->cpu, address)) {
    x86_move(emitter->code, BYTE, data_at(address), from);
    return;
  }
  x86_load_unsigned(emitter->code, BYTE, RDX, from);
  x86_move(emitter->code, QWORD, CPU_FIELD(state.waiting.steady_until), constant(0));
  emit_hook_call(emitter, address, true);
  exit_if_requested(emitter);
}

static void emit_store_to_sreg(emitter_t *emitter) {
  emit_check_no_requests(emitter);
  x86_load_unsigned(emitter->code, BYTE, RAX, guest(emitter->step->instruction->d));
  x86_move(emitter->code, BYTE, data_at(SREG), reg(RAX));
  emit_unpack_flags(emitter);
}

static void emit_change_bit(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  unsigned address = instruction->k;
  uint8_t mask = (uint8_t)(1 << instruction->bit);
  if (cpu_changes_one_bit(emitter->translation->cpu, address))
    x86_move(emitter->code, DWORD, reg(RAX), constant(0));
  else
    x86_load_unsigned(emitter->code, BYTE, RAX, emit_read(emitter, address));

  bool sets = instruction->operation == OP_SBI;
  x86_arithmetic(emitter->code, sets ? OR : AND, BYTE, reg(RAX),
                 constant(sets ? mask : (uint8_t)~mask));
  emit_write(emitter, address, reg(RAX));
}

bool emit_memory_access(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  switch (instruction->operation) {
  case OP_LOAD: emit_set_guest(emitter, instruction->d, emit_read(emitter, instruction->k)); break;
  case OP_STORE:
    if (instruction->k == SREG)
      emit_store_to_sreg(emitter);
    else if (instruction->k == SPL || instruction->k == SPH)
      emit_store_to_sp(emitter);
    else
      emit_write(emitter, instruction->k, emit_get_guest(emitter, instruction->d, RAX));
    break;
  case OP_SBI:
  case OP_CBI: emit_change_bit(emitter); break;
  case OP_LOAD_INDIRECT:
  case OP_STORE_INDIRECT:
  case OP_LPM: emit_indirect(emitter); break;
  case OP_PUSH: emit_push(emitter); break;
  case OP_POP: emit_pop(emitter); break;
  default: return false;
  }
  emitter->host_flags = 0;
  return true;
}
