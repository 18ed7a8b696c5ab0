/* Turns what a check found into a fault, with its place and its cause. */
#include "base/random.h"
#include "machine/check/internal.h"

extent_t report_extent_at(const checker_t *checker, space_t space, unsigned address) {
  const layout_t *layout = checker->layout;
  extent_t extent = layout->globals[layout_global_at(layout, space, address)].extent;
  if (extent.kind || space == SPACE_FLASH) return extent;
  return address > checker_sp(checker) ? calls_local_at(checker, address)
                                       : heap_block_at(checker, address);
}

/* The first source line on the way out, so that both bytes of a word are one finding, and two
 * callers of memcpy are two. With no lines, the instruction; for a division, who asked for it. */
static uint64_t place_of(const checker_t *checker, const fault_t *fault) {
  for (size_t i = 0, pc = fault->pc; pc && i < PROBE_MOST_CALLERS; pc = fault->callers.pcs[i++]) {
    source_line_t line = symbols_line_at(checker->layout->symbols, (uint32_t)pc);
    if (line.file) return (uint64_t)line.file->index << 32 | line.number;
  }
  if (fault->kind != FAULT_DIVISION_BY_ZERO) return fault->pc;
  return (uint64_t)fault->callers.pcs[0] << 16 | fault->callers.pcs[1];
}

fault_t report_locate(const checker_t *checker, fault_t fault) {
  if (!fault.pc) fault.pc = (uint16_t)(2 * checker->word);
  fault.cycle = *checker->machine.cycle;
  fault.callers = calls_list(checker);
  unsigned global = fault.extent.kind == EXTENT_GLOBAL ? fault.extent.start : 0;
  if (!fault.cause)
    fault.cause = (uint32_t)random_mix(place_of(checker, &fault) << 16 ^ global) | 1;
  return fault;
}

void report_now(checker_t *checker, fault_t fault) {
  fault = report_locate(checker, fault);
  checker->machine.report(checker->machine.context, &fault);
}

/* ---- Loads, which count only if their value is used ---- */

static void forget_strays(checker_state_t *state, uint32_t registers) {
  state->stray_registers &= ~registers;
  for (size_t i = 0; i < MOST_STRAY_READS; i++)
    state->stray_reads[i].registers &= state->stray_registers;
}

static void hold_stray(checker_state_t *state, unsigned target, const fault_t *fault) {
  stray_read_t *stray = &state->stray_reads[MOST_STRAY_READS - 1];
  while (stray > state->stray_reads && stray->registers && stray->fault.cause != fault->cause)
    stray--;
  if (stray->fault.cause != fault->cause) forget_strays(state, stray->registers);
  if (!stray->registers) stray->fault = *fault;
  stray->registers |= 1U << target;
  state->stray_registers |= 1U << target;
}

/* A push may only be saving the register for an interrupt or a callee. */
void report_stray_uses(checker_t *checker, const instruction_t *instruction) {
  checker_state_t *state = &checker->state;
  uint32_t read = instruction->operation == OP_PUSH ? 0 : instruction_registers_read(instruction);
  for (size_t i = 0; i < MOST_STRAY_READS; i++) {
    const stray_read_t *stray = &state->stray_reads[i];
    if (!(stray->registers & state->stray_registers & read)) continue;
    checker->machine.report(checker->machine.context, &stray->fault);
    forget_strays(state, stray->registers);
  }
  forget_strays(state, instruction_registers_written(instruction));
}

/* As in `picture[i] |= 0`, which text on the screen's last rows makes in some libraries. That
 * corrupts nothing, so only its read is reported. */
static bool puts_back_stray_read(const checker_t *checker, const access_t *access,
                                 const fault_t *write) {
  const uint8_t *data = checker->machine.data;
  if (access->address >= RAM_END || data[access->address] != data[access->target]) return false;
  for (size_t i = 0; i < MOST_STRAY_READS; i++) {
    const fault_t *read = &checker->state.stray_reads[i].fault;
    if (read->cause == write->cause && read->subject == write->subject) return true;
  }
  return false;
}

void report_access(checker_t *checker, const access_t *access, fault_t fault) {
  fault.subject = access->address;
  fault.in_flash = access->space == SPACE_FLASH;
  fault.hit = report_extent_at(checker, access->space, access->address);
  fault.is_on_stack = access->address > checker_sp(checker);
  fault = report_locate(checker, fault);
  if (access->is_write) {
    if (!puts_back_stray_read(checker, access, &fault))
      checker->machine.report(checker->machine.context, &fault);
  } else {
    hold_stray(&checker->state, access->target, &fault);
    checker_alert(checker);
  }
}

void report_out_of_bounds(checker_t *checker, const access_t *access, fault_t fault) {
  fault.kind = access->is_write ? FAULT_OUT_OF_BOUNDS_WRITE : FAULT_OUT_OF_BOUNDS_READ;
  report_access(checker, access, fault);
}
