/* Maps the AVR's registers to the host's, and emits the calls between C and translated code. */
#include <string.h>

#include "base/array.h"
#include "machine/x86_64/emitter.h"

/* Those that avr-gcc uses most. RAX stands for none. */
static const x86_register_t host_registers[REGISTER_COUNT] = {
    [24] = RBP, [25] = R12, [30] = R13, [31] = R14, [18] = RSI,
    [19] = RDI, [20] = R8,  [21] = R9,  [22] = R10, [26] = R11,
};

static const x86_register_t callee_saved[] = {RBX, RBP, R12, R13, R14, R15};
static const x86_register_t caller_saved[] = {RSI, RDI, R8, R9, R10, R11};

x86_operand_t guest(unsigned number) {
  return host_registers[number] ? reg(host_registers[number]) : data_at(number);
}

static void load_byte(code_area_t *code, x86_register_t to, x86_operand_t from) {
  bool is_whole = from.kind == X86_CONSTANT ||
                  (from.kind == X86_REGISTER && from.base > RDX && from.base != AH);
  if (is_whole)
    x86_move(code, DWORD, reg(to), from);
  else
    x86_load_unsigned(code, BYTE, to, from);
}

x86_operand_t emit_get_guest(emitter_t *emitter, unsigned number, x86_register_t scratch) {
  if (host_registers[number]) return guest(number);
  load_byte(emitter->code, scratch, guest(number));
  return reg(scratch);
}

void emit_set_guest(emitter_t *emitter, unsigned number, x86_operand_t from) {
  bool in_memory = from.kind == X86_MEMORY || from.kind == X86_INDEXED;
  if (host_registers[number] ? from.base == AH : in_memory) {
    load_byte(emitter->code, RCX, from);
    from = reg(RCX);
  }
  if (host_registers[number])
    load_byte(emitter->code, host_registers[number], from);
  else
    x86_move(emitter->code, BYTE, guest(number), from);
}

/* A byte at a time, as one load of two bytes that were stored apart would stall. */
void emit_get_pair(emitter_t *emitter, unsigned low) {
  load_byte(emitter->code, RAX, guest(low + 1));
  x86_shift(emitter->code, SHL, DWORD, reg(RAX), 8);
  x86_arithmetic(emitter->code, OR, DWORD, reg(RAX), emit_get_guest(emitter, low, RCX));
}

void emit_set_pair(emitter_t *emitter, unsigned low) {
  emit_set_guest(emitter, low, reg(RAX));
  emit_set_guest(emitter, low + 1, reg(AH));
}

/* Uses RCX. */
static void store_cycle(code_area_t *code, int pending_cycles) {
  x86_move(code, QWORD, reg(RCX), CPU_FIELD(deadline));
  x86_arithmetic(code, SUB, QWORD, reg(RCX), reg(CYCLES_LEFT));
  if (pending_cycles) x86_arithmetic(code, ADD, QWORD, reg(RCX), constant(pending_cycles));
  x86_move(code, QWORD, CPU_FIELD(avr.cycle), reg(RCX));
}

static void push_all(code_area_t *code, const x86_register_t *names, size_t count) {
  for (size_t i = 0; i < count; i++) x86_push(code, names[i]);
}

static void pop_all(code_area_t *code, const x86_register_t *names, size_t count) {
  while (count-- > 0) x86_pop(code, names[count]);
}

void emit_hook_call(emitter_t *emitter, unsigned address, bool writing) {
  code_area_t *code = emitter->code;
  const cpu_t *cpu = emitter->translation->cpu;
  store_cycle(code, emitter->pending_cycles);
  if (writing) x86_move(code, DWORD, CPU_FIELD(avr.pc), constant(2 * emitter->step->word));

  push_all(code, caller_saved, COUNT_OF(caller_saved));
  x86_move(code, QWORD, reg(RDI), CPU_FIELD(board));
  x86_move(code, DWORD, reg(RSI), constant((int32_t)address));
  x86_load_pointer(code, RAX,
                   writing ? (uintptr_t)cpu_write_hook(cpu, address)
                           : (uintptr_t)cpu_read_hook(cpu, address));
  x86_call_register(code, RAX);
  pop_all(code, caller_saved, COUNT_OF(caller_saved));
}

static void load_guest_state(code_area_t *code) {
  for (unsigned number = 0; number < REGISTER_COUNT; number++)
    if (host_registers[number]) load_byte(code, host_registers[number], data_at(number));
  x86_shift(code, SHL, BYTE, flag_byte(FLAG_H), HALF_CARRY_SHIFT);
  x86_move(code, QWORD, reg(CYCLES_LEFT), CPU_FIELD(deadline));
  x86_arithmetic(code, SUB, QWORD, reg(CYCLES_LEFT), CPU_FIELD(avr.cycle));
}

/* Stores all but the cycle, with the program counter from EAX. */
static void store_guest_state(code_area_t *code) {
  x86_move(code, DWORD, CPU_FIELD(avr.pc), reg(RAX));
  for (unsigned number = 0; number < REGISTER_COUNT; number++)
    if (host_registers[number]) x86_move(code, BYTE, data_at(number), guest(number));
  x86_test(code, flag_byte(FLAG_H), flag_mask(FLAG_H));
  x86_set_if(code, IF_NOT_ZERO, flag_byte(FLAG_H));
}

/* Calls need the stack on a 16-byte boundary, and a return address moves it by 8. */
static void align_stack(code_area_t *code, x86_arithmetic_t direction) {
  x86_arithmetic(code, direction, QWORD, reg(RSP), constant(8));
}

static void leave(code_area_t *code, bool result) {
  store_guest_state(code);
  x86_move(code, DWORD, reg(RAX), constant(result));
  align_stack(code, ADD);
  pop_all(code, callee_saved, COUNT_OF(callee_saved));
  x86_return(code);
}

void emit_runtime(translation_t *translation) {
  code_area_t *code = &translation->memory.hot;
  memcpy(&translation->enter, &code->next, sizeof translation->enter);
  push_all(code, callee_saved, COUNT_OF(callee_saved));
  align_stack(code, SUB);
  x86_move(code, QWORD, reg(RAX), reg(RDI));
  x86_load_pointer(code, DATA, (uintptr_t)translation->cpu->data);
  load_guest_state(code);
  x86_jump_to_register(code, RAX);

  translation->shared[ROUTINE_HAND_OVER] = code->next;
  store_cycle(code, 0);
  leave(code, true);

  translation->shared[ROUTINE_EXIT] = code->next;
  leave(code, false);

  translation->shared[ROUTINE_POLL] = code->next;
  store_cycle(code, 0);
  store_guest_state(code);
  align_stack(code, SUB);
  x86_load_pointer(code, RDI, (uintptr_t)translation->cpu);
  x86_load_pointer(code, RAX, (uintptr_t)translation->poll);
  x86_call_register(code, RAX);
  align_stack(code, ADD);
  load_guest_state(code);
  x86_return(code);
}
