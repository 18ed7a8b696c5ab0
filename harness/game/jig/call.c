#include "game/jig/call.h"

#include <string.h>

#include "game/jig/internal.h"
#include "machine/check/checker.h"
#include "program/isa/registers.h"

enum {
  /* The second word of the reset vector, where no program goes by itself. */
  RETURN_ADDRESS = 2,
  ADDRESS_BYTES = 2,
};

/* ---- Preparing ---- */

static bool stores_to(const instruction_t *instruction, unsigned address) {
  return instruction->operation == OP_STORE && instruction->k == address;
}

/* The game may stand between the writes of SP's two halves, which are at most two words apart. */
static uint16_t whole_sp(jig_t *jig) {
  uint8_t sp[2];
  jig_read(jig, SPACE_DATA, SPL, sp, sizeof sp);
  unsigned word = jig_pc(jig) / 2U;
  for (unsigned high = word > 2 ? word - 2 : word; high < word; high++) {
    instruction_t first = instruction_decode(jig->image.flash, high);
    for (unsigned low = word; stores_to(&first, SPH) && low <= high + 2; low++) {
      instruction_t second = instruction_decode(jig->image.flash, low % FLASH_WORDS);
      if (stores_to(&second, SPL)) jig_read(jig, SPACE_DATA, second.d, &sp[0], 1);
    }
  }
  return (uint16_t)(sp[1] << 8 | sp[0]);
}

/* Start-up code has no source, and nothing has called it. */
static bool is_starting_up(jig_t *jig, uint16_t sp) {
  return sp >= RAM_END - 1 - ADDRESS_BYTES && !symbols_line_at(jig_symbols(jig), jig_pc(jig)).file;
}

bool call_reserve(call_t *call, uint32_t size, uint16_t *address, problem_t *problem) {
  if (call->sp < call->lowest_sp + size)
    return problem_set(problem, "its arguments do not fit in the game's free RAM");
  call->sp -= (uint16_t)size;
  *address = call->sp + 1;
  return true;
}

static bool place_arguments(call_t *call, problem_t *problem) {
  size_t used = 0;
  for (size_t i = 0; i < call->signature->parameter_count; i++) {
    const parameter_t *parameter = &call->signature->parameters[i];
    uint8_t *value = call->arguments[i] = call->values + used;
    used += call->convention.slots[i].size;
    if (used > sizeof call->values) return problem_set(problem, "its arguments are too large");
    if (!parameter_is_passed_by_address(parameter)) continue;
    uint16_t copy = 0;
    if (!call_reserve(call, parameter->type->size, &copy, problem)) return false;
    value[0] = (uint8_t)copy;
    value[1] = (uint8_t)(copy >> 8);
    call->arguments[i] = call->memory + copy;
  }
  return true;
}

bool call_prepare(jig_t *jig, const signature_t *signature, call_t *call, problem_t *problem) {
  uint16_t sp = whole_sp(jig), result = 0;
  if (is_starting_up(jig, sp))
    return problem_set(problem, "the game has not set up its variables yet; run a frame first");
  if (sp >= RAM_END) return problem_set(problem, "the stack pointer is outside RAM");
  *call = (call_t){.signature = signature, .game_sp = sp, .sp = sp};
  if (!convention_find(signature, &call->convention, problem)) return false;
  call->lowest_sp =
      (uint16_t)(RAM_START + jig_static_size(jig) + jig_heap_peak(jig) +
                 convention_with_result_in_memory(signature).stack_size + ADDRESS_BYTES);
  const type_t *type = signature->result;
  if (!call_reserve(call, type && type->kind == TYPE_STRUCT ? type->size : 0, &result, problem))
    return false;
  call->result = (object_t){.space = SPACE_DATA, .address = result, .type = type};
  return place_arguments(call, problem);
}

/* ---- Running ---- */

typedef struct {
  const call_t *call;
  bool has_begun, has_returned, has_written_result;
  uint16_t interrupted_sp; /* Inside an interrupt; otherwise 0. */
  uint64_t cycles;
  uint8_t memory[RAM_END]; /* As it returned. */
} attempt_t;

/* The game may have been asleep, and then the call begins once an interrupt has woken it. */
static void on_step(void *context, const probe_step_t *step) {
  attempt_t *attempt = context;
  if (attempt->interrupted_sp) {
    if (step->kind == STEP_RETURN && step->sp >= attempt->interrupted_sp)
      attempt->interrupted_sp = 0;
  } else if (step->kind == STEP_INTERRUPT) {
    attempt->interrupted_sp = step->sp + ADDRESS_BYTES;
  } else if (!attempt->has_returned && (attempt->has_begun || step->kind != STEP_SLEEP)) {
    attempt->has_begun = true;
    attempt->cycles += step->cycles;
    attempt->has_returned = step->next_pc == RETURN_ADDRESS;
  }
}

static void on_write(void *context, const probe_write_t *write) {
  attempt_t *attempt = context;
  attempt->has_written_result |=
      write->space == SPACE_DATA && object_holds(&attempt->call->result, write->address);
}

static void write_word(jig_t *jig, unsigned address, unsigned value) {
  jig_write(jig, SPACE_DATA, address, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

void call_begin(jig_t *jig, uint16_t interrupted_pc) {
  jig_write(jig, SPACE_DATA, ZERO_REGISTER, &(uint8_t){0}, 1);
  if (!jig_probes(jig)->checker) return;
  uint16_t sp = whole_sp(jig);
  write_word(jig, SPL, sp + ADDRESS_BYTES);
  checker_interrupt(jig_probes(jig)->checker, interrupted_pc);
  write_word(jig, SPL, sp);
}

static bool changes_only_registers(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  return !instruction_writes_data(instruction) && operation <= OP_JUMP && operation != OP_POP &&
         operation != OP_UNDEFINED && !(instruction_flags_read(instruction) >> FLAG_I) &&
         !(instruction_flags_written(instruction) >> FLAG_I);
}

/* A frame ends while its last byte is still on the bus, which the function may want to use. So the
 * game first goes on with its wait, as long as that changes nothing that a script could see. */
static void finish_picture(jig_t *jig) {
  enum { LONGEST_WAIT = 48, INTERRUPTS_ON = 1 << FLAG_I };
  if (jig->progress.silent_since != jig_cycle(jig)) return;
  uint8_t before, status;
  jig_read(jig, SPACE_DATA, SREG, &before, 1);
  jig_write(jig, SPACE_DATA, SREG, &(uint8_t){before & (uint8_t)~INTERRUPTS_ON}, 1);
  for (uint64_t until = jig_cycle(jig) + LONGEST_WAIT; jig_cycle(jig) < until;) {
    instruction_t next = instruction_decode(jig->image.flash, jig_pc(jig) / 2U);
    if (!changes_only_registers(&next) ||
        jig_run_frame_or_cycle(jig, jig_cycle(jig) + 1) != JIG_TIME)
      break;
  }
  jig_read(jig, SPACE_DATA, SREG, &status, 1);
  jig_write(jig, SPACE_DATA, SREG, &(uint8_t){status | (before & INTERRUPTS_ON)}, 1);
}

static void enter(jig_t *jig, const call_t *call, const convention_t *convention) {
  unsigned stack_arguments = call->sp + 1U - convention->stack_size;
  unsigned return_address = stack_arguments - ADDRESS_BYTES;
  write_word(jig, return_address, __builtin_bswap16(RETURN_ADDRESS / 2));
  write_word(jig, SPL, return_address - 1);
  jig_write(jig, SPACE_DATA, call->sp + 1U, call->memory + call->sp + 1,
            (size_t)(call->game_sp - call->sp));
  const uint8_t *value = call->values;
  for (size_t i = 0; i < call->signature->parameter_count; i++) {
    slot_t slot = convention->slots[i];
    unsigned place =
        slot.first_register ? slot.first_register : stack_arguments + slot.stack_offset;
    jig_write(jig, SPACE_DATA, place, value, slot.size);
    value += slot.size;
  }
  if (!convention->result_register) write_word(jig, RESULT_ADDRESS_REGISTER, call->result.address);
  uint16_t interrupted_pc = jig_pc(jig);
  jig_set_pc(jig, call->signature->copy->entry);
  call_begin(jig, interrupted_pc);
}

typedef struct {
  uint8_t registers[REGISTER_COUNT], status;
  uint16_t pc;
} interrupted_t;

/* A write makes the checker forget where a pointer came from, so Y is left alone if it can be. */
static void leave(jig_t *jig, const call_t *call, const interrupted_t *before,
                  const attempt_t *attempt) {
  for (unsigned r = 0; r < REGISTER_COUNT; r++)
    if ((r & ~1U) != REGISTER_Y || attempt->memory[r] != before->registers[r])
      jig_write(jig, SPACE_DATA, r, &before->registers[r], 1);
  write_word(jig, SPL, call->game_sp);
  jig_write(jig, SPACE_DATA, SREG, &before->status, 1);
  jig_set_pc(jig, before->pc);
}

static call_outcome_t run_to_return(jig_t *jig, attempt_t *attempt, uint32_t within_ms) {
  static const bool stops[FLASH_WORDS] = {[RETURN_ADDRESS / 2] = true};
  probes_t *probes = jig_probes(jig), before = *probes;
  probes->breakpoints = stops;
  probes->on_step = on_step;
  probes->step_context = attempt;
  probes->step_groups = NULL;
  uint64_t until = jig_cycle(jig) + (uint64_t)within_ms * CYCLES_PER_MS;
  jig_stop_t stop = JIG_FRAME;
  while (stop == JIG_FRAME) stop = jig_run_frame_or_cycle(jig, until);
  *probes = before;
  return stop == JIG_FAILED ? CALL_FAILED : stop == JIG_TIME ? CALL_TIMED_OUT : CALL_RETURNED;
}

static call_outcome_t run_for_good(jig_t *jig, const convention_t *convention, uint32_t within_ms,
                                   attempt_t *attempt) {
  finish_picture(jig);
  interrupted_t before = {.pc = jig_pc(jig)};
  jig_read(jig, SPACE_DATA, 0, before.registers, REGISTER_COUNT);
  jig_read(jig, SPACE_DATA, SREG, &before.status, 1);
  enter(jig, attempt->call, convention);
  call_outcome_t outcome = run_to_return(jig, attempt, within_ms);
  if (outcome != CALL_RETURNED) return outcome;
  jig_read(jig, SPACE_DATA, 0, attempt->memory, RAM_END);
  leave(jig, attempt->call, &before, attempt);
  return outcome;
}

static call_outcome_t run_and_undo(jig_t *jig, const convention_t *convention, uint32_t within_ms,
                                   probes_t probes, attempt_t *attempt, problem_t *problem) {
  detour_t detour;
  if (!detour_begin(jig, &detour)) return problem_out_of_memory(problem), CALL_REFUSED;
  *jig_probes(jig) = probes;
  call_outcome_t outcome = run_for_good(jig, convention, within_ms, attempt);
  /* A warning is a finding, and no effect on the game. */
  if (outcome == CALL_RETURNED && !probes.on_write) detour.faults = *board_faults(jig->board);
  detour_end(jig, &detour);
  return outcome;
}

static call_outcome_t attempt_call(jig_t *jig, bool keeps_effects, uint32_t within_ms,
                                   attempt_t *attempt, problem_t *problem) {
  const convention_t *convention = &attempt->call->convention;
  if (!keeps_effects) {
    probes_t probes = {.coverage = jig_probes(jig)->coverage, .checker = jig_probes(jig)->checker};
    call_outcome_t outcome = run_and_undo(jig, convention, within_ms, probes, attempt, problem);
    if (outcome == CALL_RETURNED || outcome == CALL_REFUSED) return outcome;
    /* One that goes wrong is made again, for the trace and the debugger to find. */
    *attempt = (attempt_t){.call = attempt->call};
  }
  return run_for_good(jig, convention, within_ms, attempt);
}

static call_outcome_t refuse_result(const call_t *call, problem_t *problem) {
  problem_set(problem,
              "the debug information does not say how it returns its %s, which may have a "
              "destructor or a copy constructor; call a function that passes the result on "
              "through a pointer",
              call->result.type->name);
  return CALL_REFUSED;
}

call_outcome_t call_run(jig_t *jig, call_t *call, bool keeps_effects, uint32_t within_ms,
                        problem_t *problem) {
  /* A trial passes a place for the result. A function that returns in registers leaves it alone. */
  bool is_sure = !call->convention.is_result_doubtful;
  if (!is_sure) {
    attempt_t trial = {.call = call};
    convention_t convention = convention_with_result_in_memory(call->signature);
    probes_t probes = {.on_write = on_write, .write_context = &trial};
    is_sure = run_and_undo(jig, &convention, within_ms, probes, &trial, problem) == CALL_RETURNED;
    if (trial.has_written_result) return refuse_result(call, problem);
  }
  attempt_t attempt = {.call = call};
  call_outcome_t outcome = attempt_call(jig, keeps_effects, within_ms, &attempt, problem);
  if (outcome != CALL_RETURNED) return outcome;
  memcpy(call->memory, attempt.memory, RAM_END);
  if (call->convention.result_register) call->result.address = call->convention.result_register;
  call->cycles = attempt.cycles;
  return is_sure ? outcome : refuse_result(call, problem);
}
