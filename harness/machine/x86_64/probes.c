/* Emits the probes that translated code serves. Their addresses are read at run time, so that
 * attaching another record of the same kind needs no new translation. */
#include "machine/cpu/observe.h"
#include "machine/x86_64/emitter.h"

/* Keeps the host's flags if they hold any of the AVR's, and otherwise RAX, which pushes need. */
static void count(emitter_t *emitter, code_area_t *code, size_t table_offset, unsigned word,
                  int change) {
  x86_operand_t counter = at(RCX, (int32_t)(table_offset + word * sizeof(uint64_t)));
  x86_move(code, QWORD, reg(RCX), CPU_FIELD(probes.coverage));
  if (!emitter->flags.testable && !emitter->flags.unsaved) {
    x86_arithmetic(code, ADD, QWORD, counter, constant(change));
    return;
  }
  x86_move(code, QWORD, reg(RAX), counter);
  x86_lea(code, QWORD, RAX, at(RAX, change));
  x86_move(code, QWORD, counter, reg(RAX));
}

void emit_count_execution(emitter_t *emitter, code_area_t *code, int change) {
  if (emitter->cpu->probes.coverage)
    count(emitter, code, offsetof(probe_coverage_t, executed), emitter->step->word, change);
}

/* `seen` is relative to RAX. */
static void note_novelty(emitter_t *emitter, x86_operand_t seen, size_t count_offset) {
  code_area_t *code = emitter->code, *cold = emitter->cold;
  x86_move(code, QWORD, reg(RAX), CPU_FIELD(probes.novelty));
  x86_arithmetic(code, CMP, BYTE, seen, constant(0));
  x86_jump(code, IF_ZERO, cold->next);
  x86_move(cold, BYTE, seen, constant(1));
  x86_arithmetic(cold, ADD, DWORD, at(RAX, (int32_t)count_offset), constant(1));
  x86_jump(cold, ALWAYS, code->next);
}

void emit_note_direction(emitter_t *emitter, unsigned word, bool taken) {
  const probes_t *probes = &emitter->cpu->probes;
  if (probes->coverage && taken)
    count(emitter, emitter->code, offsetof(probe_coverage_t, taken), word, 1);
  if (probes->novelty)
    note_novelty(emitter, at(RAX, (int32_t)(offsetof(probe_novelty_t, branch) + 2 * word + taken)),
                 offsetof(probe_novelty_t, branches_seen));
}

void emit_note_comparison(emitter_t *emitter, x86_operand_t right) {
  if (!emitter->cpu->probes.novelty) return;
  x86_operand_t row =
      at(RAX, (int32_t)(offsetof(probe_novelty_t, compared) + 256 * emitter->step->word));
  x86_load_unsigned(emitter->code, BYTE, RCX, guest(emitter->step->instruction->d));
  x86_arithmetic(emitter->code, SUB, BYTE, reg(RCX), right);
  note_novelty(emitter, indexed(row, RCX, 0), offsetof(probe_novelty_t, values_seen));
}

void emit_end_step(emitter_t *emitter, unsigned next, int cycles, unsigned live_flags) {
  if (!observe_ends_step(emitter->cpu, emitter->step->word, next)) return;
  emit_release_flags(emitter, live_flags);
  if (next == NEXT_IN_EDX) x86_shift(emitter->code, SHL, DWORD, reg(RDX), 1);
  x86_move(emitter->code, DWORD, CPU_FIELD(avr.pc),
           next == NEXT_IN_EDX ? reg(RDX) : constant((int32_t)(2 * next)));
  emit_c_call(emitter, (uintptr_t)observe_end_step, emitter->cpu, emitter->step->word, cycles);
}
