#include "machine/cpu/unwind.h"

#include <string.h>

#include "program/isa/registers.h"

enum { MOST_OPEN_PATHS = 512 };

/* One way through a function. A register that does not lead to SP may hold anything. */
typedef struct {
  uint16_t word, sp;
  bool carry;
  uint8_t registers[REGISTER_COUNT];
} path_t;

typedef struct {
  const program_t *program;
  uint8_t ram[RAM_END]; /* A copy, which the pushes on the way may change. */
  uint8_t visited[FLASH_WORDS / 8];
  path_t open[MOST_OPEN_PATHS];
  size_t open_count;
} unwinder_t;

/* ---- Following the stack pointer ---- */

static uint8_t *stack_byte(unwinder_t *unwinder, unsigned address) {
  return &unwinder->ram[address < RAM_END ? address : 0];
}

static uint16_t pair(const path_t *path, unsigned low) {
  return (uint16_t)(path->registers[low + 1] << 8 | path->registers[low]);
}

static void set_pair(path_t *path, unsigned low, int value) {
  path->registers[low] = (uint8_t)value;
  path->registers[low + 1] = (uint8_t)((unsigned)value >> 8);
}

static void add(path_t *path, unsigned d, int amount) {
  int sum = path->registers[d] + amount;
  path->carry = sum < 0 || sum > UINT8_MAX;
  path->registers[d] = (uint8_t)sum;
}

static void follow(unwinder_t *unwinder, path_t *path, const instruction_t *instruction) {
  unsigned d = instruction->d, k = instruction->k;
  uint8_t *target = &path->registers[d], source = path->registers[instruction->r];
  switch (instruction->operation) {
  case OP_PUSH: *stack_byte(unwinder, path->sp--) = *target; break;
  case OP_POP: *target = *stack_byte(unwinder, ++path->sp); break;
  case OP_LDI: *target = (uint8_t)k; break;
  case OP_MOV: *target = source; break;
  case OP_MOVW: set_pair(path, d, pair(path, instruction->r)); break;
  case OP_ADIW: set_pair(path, d, pair(path, d) + (int)k); break;
  case OP_SBIW: set_pair(path, d, pair(path, d) - (int)k); break;
  case OP_ADD: add(path, d, source); break;
  case OP_ADC: add(path, d, source + path->carry); break;
  case OP_SUB: add(path, d, -source); break;
  case OP_SBC: add(path, d, -source - path->carry); break;
  case OP_SUBI: add(path, d, -(int)k); break;
  case OP_SBCI: add(path, d, -(int)k - path->carry); break;
  case OP_LOAD_INDIRECT: *target = *stack_byte(unwinder, pair(path, instruction->r) + k); break;
  case OP_LOAD:
    if (k == SPL || k == SPH) *target = (uint8_t)(path->sp >> 8 * (k - SPL));
    break;
  case OP_STORE:
    if (k == SPL) path->sp = (path->sp & 0xFF00) | *target;
    if (k == SPH) path->sp = (uint16_t)(*target << 8 | (path->sp & 0xFF));
    break;
  case OP_CALL: /* `rcall .` only makes room. */
    if (instruction->target == path->word + 1U) path->sp -= 2;
    break;
  default: break;
  }
}

/* ---- Visiting a function's instructions ---- */

static void open_path(unwinder_t *unwinder, path_t path, unsigned word) {
  if (!program_has_code_at(unwinder->program, word) || unwinder->open_count == MOST_OPEN_PATHS ||
      unwinder->visited[word / 8] >> word % 8 & 1)
    return;
  unwinder->visited[word / 8] |= (uint8_t)(1U << word % 8);
  path.word = (uint16_t)word;
  path.registers[ZERO_REGISTER] = 0;
  unwinder->open[unwinder->open_count++] = path;
}

static void begin_visit(unwinder_t *unwinder, const path_t *from) {
  memset(unwinder->visited, 0, sizeof unwinder->visited);
  unwinder->open_count = 0;
  open_path(unwinder, *from, from->word);
}

/* Gives the state before the next instruction that has not been seen; false when there is none.
 * Calls are stepped over. */
static bool visit_next(unwinder_t *unwinder, path_t *before) {
  if (unwinder->open_count == 0) return false;
  const program_t *program = unwinder->program;
  path_t path = *before = unwinder->open[--unwinder->open_count];
  const instruction_t *instruction = &program->code[path.word];
  follow(unwinder, &path, instruction);
  if (instruction_is_conditional(instruction) || instruction->operation == OP_JUMP)
    open_path(unwinder, path, program_target(program, path.word));
  if (instruction_falls_through(instruction))
    open_path(unwinder, path, program_next(program, path.word));
  /* The prologue that -mcall-prologues shares comes back through Z. */
  if (instruction->operation == OP_IJMP && instruction[-1].operation == OP_STORE &&
      instruction[-1].k == SPL)
    open_path(unwinder, path, pair(&path, REGISTER_Z));
  return true;
}

/* ---- From a function to its caller ---- */

static unsigned return_address(unwinder_t *unwinder, unsigned sp) {
  return (unsigned)*stack_byte(unwinder, sp + 1) << 8 | *stack_byte(unwinder, sp + 2);
}

/* The word of the call that would return to this one, or 0. */
static unsigned call_before(const program_t *program, unsigned word) {
  for (unsigned words = 2; words > 0; words--) {
    if (word <= words || word >= FLASH_WORDS) continue;
    const instruction_t *call = &program->code[word - words];
    bool calls =
        call->operation == OP_ICALL || (call->operation == OP_CALL && call->target != word);
    if (calls && call->words == words) return word - words;
  }
  return 0;
}

/* These two move the frame to its caller, and return that as probe_callers_t has it, or 0. */
static unsigned leave_by_return(unwinder_t *unwinder, path_t *frame) {
  begin_visit(unwinder, frame);
  for (path_t path; visit_next(unwinder, &path);) {
    operation_t operation = unwinder->program->code[path.word].operation;
    if ((operation != OP_RET && operation != OP_RETI) || path.sp < frame->sp) continue;
    unsigned word = return_address(unwinder, path.sp), call = call_before(unwinder->program, word);
    if (operation == OP_RET ? !call : !program_has_code_at(unwinder->program, word)) continue;
    *frame = path;
    frame->word = (uint16_t)word;
    frame->sp += 2;
    return operation == OP_RET ? 2 * call : 2 * word | PROBE_INTERRUPTED;
  }
  return 0;
}

/* Whether a function that is entered with this SP comes to the frame with the frame's SP. */
static bool leads_to(unwinder_t *unwinder, unsigned entry, unsigned sp, const path_t *frame) {
  uint8_t ram[RAM_END];
  memcpy(ram, unwinder->ram, RAM_END);
  begin_visit(unwinder, &(path_t){.word = (uint16_t)entry, .sp = (uint16_t)sp});
  path_t path = {0};
  while (path.word != frame->word && visit_next(unwinder, &path)) {
  }
  memcpy(unwinder->ram, ram, RAM_END);
  return path.word == frame->word && path.sp == frame->sp;
}

static unsigned leave_by_entry(unwinder_t *unwinder, path_t *frame) {
  for (unsigned sp = frame->sp; sp + 2 < RAM_END; sp++) {
    unsigned word = return_address(unwinder, sp), call = call_before(unwinder->program, word);
    if (!call || !leads_to(unwinder, unwinder->program->code[call].target, sp, frame)) continue;
    frame->word = (uint16_t)word;
    frame->sp = (uint16_t)(sp + 2);
    return 2 * call;
  }
  return 0;
}

probe_callers_t unwind(const program_t *program, const uint8_t *data, uint16_t pc, uint16_t sp) {
  unwinder_t unwinder;
  unwinder.program = program;
  memcpy(unwinder.ram, data, RAM_END);
  path_t frame = {.word = pc / 2, .sp = sp, .carry = false};
  memcpy(frame.registers, data, REGISTER_COUNT);

  probe_callers_t callers = {0};
  for (size_t i = 0; i < PROBE_MOST_CALLERS && frame.sp + 2 < RAM_END; i++) {
    unsigned caller = leave_by_return(&unwinder, &frame);
    if (!caller) caller = leave_by_entry(&unwinder, &frame);
    if (!caller) break;
    callers.pcs[i] = (uint16_t)caller;
  }
  return callers;
}
