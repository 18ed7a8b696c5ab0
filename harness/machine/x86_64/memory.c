/* Loads, stores, I/O and the stack, behind the guards of cpu/guard.h. */
#include "machine/x86_64/emitter.h"

/* Hands over unless `value` is within the range. Uses ECX. */
static void check_range(emitter_t *emitter, x86_operand_t value, int start, int size) {
  x86_lea(emitter->code, DWORD, RCX, at(value.base, value.value - start));
  x86_arithmetic(emitter->code, CMP, DWORD, reg(RCX), constant(size));
  x86_jump(emitter->code, IF_NOT_CARRY, hand_over(emitter));
}

static void store_plain(emitter_t *emitter, x86_operand_t to, x86_operand_t from) {
  x86_move(emitter->code, BYTE, to, from);
  if (emitter->last_store && emitter->last_store == emitter->step - 1)
    emit_depend_on(emitter, emitter->last_store);
  else
    x86_move(emitter->code, BYTE, CPU_FIELD(state.waiting.ram_written), constant(true));
  emitter->last_store = emitter->step;
}

/* ---- Through a pointer ---- */

/* Returns the sum that gives the pointer's value. */
static x86_operand_t load_pointer(emitter_t *emitter) {
  unsigned pair = emitter->step->instruction->r;
  if (emitter->pointer.step && emitter->pointer.pair == pair) {
    emit_depend_on(emitter, emitter->pointer.step);
  } else {
    emit_get_pair(emitter, pair, RDX);
    emitter->pointer.step = emitter->step;
    emitter->pointer.pair = pair;
    emitter->pointer.moved = 0;
  }
  return at(RDX, emitter->pointer.moved);
}

static void step_pointer(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  if (instruction->step == 0) return;
  bool rises = instruction->step > 0;
  x86_arithmetic(emitter->code, rises ? ADD : SUB, BYTE, guest(instruction->r), constant(1));
  x86_arithmetic(emitter->code, rises ? ADC : SBB, BYTE, guest(instruction->r + 1U), constant(0));
  emitter->pointer.moved += instruction->step;
}

static void emit_indirect(emitter_t *emitter) {
  const block_step_t *step = emitter->step;
  const instruction_t *instruction = step->instruction;
  x86_operand_t pointer = load_pointer(emitter);
  int offset = pointer.value + instruction_displacement(instruction);
  emit_depend_on(emitter, step - step->shares_guard);
  if (!step->shares_guard)
    check_range(emitter, pointer, RAM_START - step->reach.lowest,
                RAM_BYTES - (step->reach.highest - step->reach.lowest));
  if (guard_is_per_address(emitter->cpu, instruction)) {
    x86_operand_t map = CPU_FIELD(access);
    x86_test(emitter->code, indexed(at(DATA, map.value + offset), RDX, 0), ACCESS_PLAIN_WRITE);
    x86_jump(emitter->code, IF_ZERO, hand_over(emitter));
  }

  x86_operand_t byte = indexed(at(DATA, offset), RDX, 0);
  if (instruction->operation == OP_LOAD_INDIRECT)
    emit_set_guest(emitter, instruction->d, byte);
  else
    store_plain(emitter, byte, emit_get_guest(emitter, instruction->d, RCX));
  step_pointer(emitter);
}

static void emit_load_program(emitter_t *emitter) {
  int moved = load_pointer(emitter).value;
  x86_arithmetic(emitter->code, CMP, DWORD, reg(RDX), constant(GUARD_FLASH_END - moved));
  x86_jump(emitter->code, IF_NOT_CARRY, hand_over(emitter));
  x86_operand_t flash = CPU_FIELD(flash);
  emit_set_guest(emitter, emitter->step->instruction->d,
                 indexed(at(DATA, flash.value + moved), RDX, 0));
  step_pointer(emitter);
}

/* ---- The stack ---- */

/* For the SP that is about to be, in EAX. A new deepest point is noted on the way, as every frame
 * has many. */
static void check_floor(emitter_t *emitter) {
  code_area_t *code = emitter->code, *cold = emitter->cold;
  const uint8_t *overflow = hand_over(emitter);
  x86_arithmetic(code, CMP, WORD, reg(RAX), CPU_FIELD(state.stack.floor));
  x86_jump(code, IF_CARRY, cold->next);

  x86_arithmetic(cold, CMP, WORD, reg(RAX), CPU_FIELD(state.stack.limit));
  x86_jump(cold, IF_CARRY, overflow);
  x86_move(cold, WORD, CPU_FIELD(state.stack.floor), reg(RAX));
  x86_move(cold, WORD, CPU_FIELD(state.stack.deepest), reg(RAX));
  x86_jump(cold, ALWAYS, code->next);
}

void emit_check_stack(emitter_t *emitter, int bytes) {
  x86_load_unsigned(emitter->code, WORD, RAX, data_at(SPL));
  x86_arithmetic(emitter->code, ADD, DWORD, reg(RAX), constant(bytes));
  if (bytes < 0) {
    check_floor(emitter);
    return;
  }
  x86_arithmetic(emitter->code, CMP, WORD, reg(RAX), CPU_FIELD(state.stack.ceiling));
  x86_jump(emitter->code, IF_ABOVE, hand_over(emitter));
}

/* SP moves once for a whole run of them, and stays in EAX. */
static void emit_push_or_pop(emitter_t *emitter, bool pushes) {
  const block_step_t *step = emitter->step, *first = step - step->shares_guard;
  int count = first->reach.highest - first->reach.lowest + 1,
      later = count - step->shares_guard - 1;
  emit_depend_on(emitter, first);
  if (step == first) {
    emit_check_stack(emitter, pushes ? -count : count);
    x86_move(emitter->code, WORD, data_at(SPL), reg(RAX));
  }
  x86_operand_t byte = indexed(at(DATA, pushes ? later + 1 : -later), RAX, 0);
  if (pushes)
    x86_move(emitter->code, BYTE, byte, emit_get_guest(emitter, step->instruction->d, RCX));
  else
    emit_set_guest(emitter, step->instruction->d, byte);
}

static void emit_store_to_sp(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  const instruction_t *instruction = emitter->step->instruction;
  bool is_low = instruction->k == SPL;
  x86_load_unsigned(code, BYTE, RAX, is_low ? data_at(SPH) : guest(instruction->d));
  x86_shift(code, SHL, DWORD, reg(RAX), 8);
  x86_move(code, BYTE, reg(RAX), is_low ? guest(instruction->d) : data_at(SPL));
  check_range(emitter, at(RAX, 0), GUARD_LOWEST_SP, GUARD_SP_VALUES);
  if (!(emitter->cpu->program.marks[emitter->step->word] & MARK_HALF_SP)) check_floor(emitter);
  x86_move(code, WORD, data_at(SPL), reg(RAX));
}

/* ---- At a fixed address ---- */

x86_operand_t emit_read(emitter_t *emitter, unsigned address) {
  cpu_read_hook_t hook = cpu_read_hook(emitter->cpu, address);
  if (address == SREG)
    emit_pack_flags(emitter);
  else if (hook)
    emit_c_call(emitter, (uintptr_t)hook, emitter->cpu->board, address, 0);
  else
    return data_at(address);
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
  x86_move(cold, DWORD, reg(RDX), constant(emitter->step->word));
  x86_jump(cold, ALWAYS, emitter->shared->exit);
}

static void emit_write(emitter_t *emitter, unsigned address, x86_operand_t from) {
  cpu_write_hook_t hook = cpu_write_hook(emitter->cpu, address);
  if (!hook) {
    store_plain(emitter, data_at(address), from);
    return;
  }
  x86_load_unsigned(emitter->code, BYTE, RDX, from);
  x86_move(emitter->code, QWORD, CPU_FIELD(state.waiting.steady_until), constant(0));
  x86_move(emitter->code, DWORD, CPU_FIELD(avr.pc), constant(2 * emitter->step->word));
  emit_c_call(emitter, (uintptr_t)hook, emitter->cpu->board, address, 0);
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
  if (cpu_changes_one_bit(emitter->cpu, address))
    x86_move(emitter->code, DWORD, reg(RAX), constant(0));
  else
    x86_load_unsigned(emitter->code, BYTE, RAX, emit_read(emitter, address));

  bool sets = instruction->operation == OP_SBI;
  x86_arithmetic(emitter->code, sets ? OR : AND, BYTE, reg(RAX),
                 constant(sets ? mask : (uint8_t)~mask));
  emit_write(emitter, address, reg(RAX));
}

static bool spoils_host_flags(const emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  switch (instruction->operation) {
  case OP_LOAD: return !guard_allows(emitter->cpu, instruction->k, ACCESS_PLAIN_READ);
  case OP_STORE: return !guard_allows(emitter->cpu, instruction->k, ACCESS_PLAIN_WRITE);
  default: return true;
  }
}

bool emit_memory_access(emitter_t *emitter) {
  const instruction_t *instruction = emitter->step->instruction;
  if (instruction->operation > OP_CBI) return false;
  if (spoils_host_flags(emitter))
    emit_release_flags(emitter, emitter->step->live_before);
  else
    emit_keep_flags(emitter, instruction_registers_written(instruction));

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
  case OP_PUSH:
  case OP_POP: emit_push_or_pop(emitter, instruction->operation == OP_PUSH); break;
  case OP_LPM: emit_load_program(emitter); break;
  default: emit_indirect(emitter); break;
  }
  return true;
}
