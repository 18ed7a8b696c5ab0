/* Maps the AVR's registers to the host's, and emits the calls between C and translated code. */
#include <string.h>

#include "base/array.h"
#include "machine/cpu/observe.h"
#include "machine/x86_64/emitter.h"
#include "os/abi.h"

/* Those that avr-gcc uses most. RAX stands for none. */
static const x86_register_t host_registers[REGISTER_COUNT] = {
    [24] = RBP, [25] = R12, [30] = R13, [31] = R14, [18] = RSI,
    [19] = RDI, [20] = R8,  [21] = R9,  [22] = R10, [26] = R11,
};

/* Those that either calling convention has a callee keep, and that either lets it change. */
static const x86_register_t callee_saved[] = {RBX, RBP, R12, R13, R14, R15, RSI, RDI};
static const x86_register_t caller_saved[] = {RSI, RDI, R8, R9, R10, R11};

_Static_assert(sizeof(shared_t) <= sizeof((translation_t){0}.backend_data), "it has room");

emitter_t emitter_for(translation_t *translation) {
  return (emitter_t){translation, translation->cpu, (shared_t *)translation->backend_data,
                     &translation->memory.hot, .cold = &translation->memory.cold};
}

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

static bool is_in_memory(unsigned low) { return !host_registers[low] && !host_registers[low + 1]; }

/* One load of two bytes that have just been stored apart would stall. */
void emit_get_pair(emitter_t *emitter, unsigned low, x86_register_t to) {
  if (is_in_memory(low) && !(emitter->written & 3U << low)) {
    x86_load_unsigned(emitter->code, WORD, to, guest(low));
    return;
  }
  x86_multiply_constant(emitter->code, to, emit_get_guest(emitter, low + 1, to), 256);
  x86_arithmetic(emitter->code, OR, DWORD, reg(to), emit_get_guest(emitter, low, RCX));
}

void emit_set_pair(emitter_t *emitter, unsigned low) {
  if (is_in_memory(low)) {
    x86_move(emitter->code, WORD, guest(low), reg(RAX));
    return;
  }
  emit_set_guest(emitter, low, reg(RAX));
  emit_set_guest(emitter, low + 1, reg(AH));
}

/* Uses RCX. */
static void store_cycle(emitter_t *emitter, int pending_cycles) {
  code_area_t *code = emitter->code;
  x86_move(code, QWORD, reg(RCX), CPU_FIELD(deadline));
  x86_arithmetic(code, SUB, QWORD, reg(RCX), reg(CYCLES_LEFT));
  x86_arithmetic(code, ADD, QWORD, reg(RCX), constant(pending_cycles - BLOCK_MARGIN_CYCLES));
  x86_move(code, QWORD, CPU_FIELD(avr.cycle), reg(RCX));
}

static void push_all(code_area_t *code, const x86_register_t *names, size_t count) {
  for (size_t i = 0; i < count; i++) x86_push(code, names[i]);
}

static void pop_all(code_area_t *code, const x86_register_t *names, size_t count) {
  while (count-- > 0) x86_pop(code, names[count]);
}

/* The second argument is in ESI already, and any third in EDX. Microsoft's convention has them
 * elsewhere, and gives the callee room on the stack for four. */
static void call_function(code_area_t *code, uintptr_t function, const void *first) {
  enum { HOME_BYTES = 32 };
  if (ABI_IS_MICROSOFT) {
    x86_move(code, DWORD, reg(R8), reg(RDX));
    x86_move(code, DWORD, reg(RDX), reg(RSI));
    x86_arithmetic(code, SUB, QWORD, reg(RSP), constant(HOME_BYTES));
  }
  x86_load_pointer(code, ABI_IS_MICROSOFT ? RCX : RDI, (uintptr_t)first);
  x86_load_pointer(code, RAX, function);
  x86_call_register(code, RAX);
  if (ABI_IS_MICROSOFT) x86_arithmetic(code, ADD, QWORD, reg(RSP), constant(HOME_BYTES));
}

void emit_c_call(emitter_t *emitter, uintptr_t function, const void *first, unsigned second,
                 int cycles) {
  code_area_t *code = emitter->code;
  store_cycle(emitter, emitter->pending_cycles + cycles);
  push_all(code, caller_saved, COUNT_OF(caller_saved));
  x86_move(code, DWORD, reg(RSI), constant((int32_t)second));
  call_function(code, function, first);
  pop_all(code, caller_saved, COUNT_OF(caller_saved));
  emitter->pointer.step = NULL;
}

/* ---- Entering and leaving ---- */

static void load_registers(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  for (unsigned number = 0; number < REGISTER_COUNT; number++)
    if (host_registers[number]) load_byte(code, host_registers[number], data_at(number));
  x86_move(code, QWORD, reg(CYCLES_LEFT), CPU_FIELD(deadline));
  x86_arithmetic(code, SUB, QWORD, reg(CYCLES_LEFT), CPU_FIELD(avr.cycle));
  x86_arithmetic(code, SUB, QWORD, reg(CYCLES_LEFT), constant(BLOCK_MARGIN_CYCLES));
}

/* Stores all but the cycle, with the program counter from EAX. */
static void store_guest_state(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  x86_move(code, DWORD, CPU_FIELD(avr.pc), reg(RAX));
  for (unsigned number = 0; number < REGISTER_COUNT; number++)
    if (host_registers[number]) x86_move(code, BYTE, data_at(number), guest(number));
  x86_move(code, DWORD, reg(RAX), flag_byte(emitter, FLAG_C));
  x86_arithmetic(code, AND, DWORD, reg(RAX), constant(0x01010101));
  x86_move(code, DWORD, CPU_FIELD(avr.sreg[FLAG_C]), reg(RAX));
  x86_load_unsigned(code, BYTE, RAX, flag_byte(emitter, FLAG_S));
  x86_move(code, BYTE, CPU_FIELD(avr.sreg[FLAG_S]), reg(RAX));
  x86_test(code, flag_byte(emitter, FLAG_H), flag_mask(FLAG_H));
  x86_set_if(code, IF_NOT_ZERO, CPU_FIELD(avr.sreg[FLAG_H]));
}

/* Calls need the stack on a 16-byte boundary, and a return address moves it by 8. */
static void align_stack(code_area_t *code, x86_arithmetic_t direction) {
  x86_arithmetic(code, direction, QWORD, reg(RSP), constant(8));
}

static void emit_enter(emitter_t *emitter) {
  code_area_t *code = emitter->code;
  push_all(code, callee_saved, COUNT_OF(callee_saved));
  align_stack(code, SUB);
  x86_move(code, QWORD, reg(RAX), reg(ABI_IS_MICROSOFT ? RCX : RDI));
  if (!ABI_IS_MICROSOFT) x86_move(code, QWORD, reg(RDX), reg(RSI));
  x86_load_pointer(code, DATA, (uintptr_t)emitter->cpu->data);
  load_registers(emitter);
  x86_arithmetic(code, ADD, QWORD, reg(CYCLES_LEFT), reg(RDX));
  x86_move(code, QWORD, reg(RCX), CPU_FIELD(avr.sreg));
  x86_move(code, QWORD, SHARED_FIELD(flags), reg(RCX));
  x86_shift(code, SHL, BYTE, flag_byte(emitter, FLAG_H), HALF_CARRY_BIT);
  x86_jump_to_register(code, RAX);
}

static void emit_leave(code_area_t *code) {
  align_stack(code, ADD);
  pop_all(code, callee_saved, COUNT_OF(callee_saved));
  x86_return(code);
}

static void finish_instruction(cpu_t *cpu, unsigned word) {
  if (observe_ends_step(cpu, word, cpu->avr.pc / 2)) observe_end_step(cpu, word);
}

void emit_runtime(translation_t *translation) {
  emitter_t state = emitter_for(translation), *emitter = &state;
  code_area_t *code = emitter->code;
  flags_fill_tables(emitter->shared);
  memcpy(&translation->enter, &code->next, sizeof translation->enter);
  emit_enter(emitter);

  emitter->shared->hand_over = code->next;
  store_cycle(emitter, 0);
  store_guest_state(emitter);
  emit_leave(code);

  emitter->shared->exit = code->next;
  store_guest_state(emitter);
  x86_move(code, DWORD, reg(RSI), reg(RDX));
  call_function(code, (uintptr_t)finish_instruction, emitter->cpu);
  emit_leave(code);

  emitter->shared->poll = code->next;
  store_cycle(emitter, 0);
  store_guest_state(emitter);
  align_stack(code, SUB);
  call_function(code, (uintptr_t)watch_poll_and_skip, emitter->cpu);
  align_stack(code, ADD);
  load_registers(emitter);
  x86_return(code);
}
