/* Emits the coverage and novelty probes. Their addresses are read at run time, so that
 * attaching another record of the same kind needs no new translation. */
#include "machine/x86_64/emitter.h"

/* Keeps the host's flags. */
static void count(code_area_t *code, size_t table_offset, unsigned word, int change) {
  x86_operand_t counter = at(RDX, (int32_t)(table_offset + word * sizeof(uint64_t)));
  x86_move(code, QWORD, reg(RDX), CPU_FIELD(probes.coverage));
  x86_move(code, QWORD, reg(RCX), counter);
  x86_lea(code, QWORD, RCX, at(RCX, change));
  x86_move(code, QWORD, counter, reg(RCX));
}

void emit_count_execution(emitter_t *emitter, code_area_t *code, int change) {
  if (emitter->translation->options.coverage)
    count(code, offsetof(probe_coverage_t, executed), emitter->step->word, change);
}

/* `seen` is relative to RDX. */
static void note_novelty(emitter_t *emitter, x86_operand_t seen, size_t count_offset) {
  code_area_t *code = emitter->code, *cold = emitter->cold;
  x86_move(code, QWORD, reg(RDX), CPU_FIELD(probes.novelty));
  x86_arithmetic(code, CMP, BYTE, seen, constant(0));
  x86_jump(code, IF_ZERO, cold->next);
  x86_move(cold, BYTE, seen, constant(1));
  x86_arithmetic(cold, ADD, DWORD, at(RDX, (int32_t)count_offset), constant(1));
  x86_jump(cold, ALWAYS, code->next);
  emitter->host_flags = 0;
}

void emit_note_direction(emitter_t *emitter, bool taken) {
  const translation_options_t *options = &emitter->translation->options;
  unsigned word = emitter->step->word;
  if (options->coverage && taken) count(emitter->code, offsetof(probe_coverage_t, taken), word, 1);
  if (options->novelty)
    note_novelty(emitter, at(RDX, (int32_t)(offsetof(probe_novelty_t, branch) + 2 * word + taken)),
                 offsetof(probe_novelty_t, branches_seen));
}

void emit_note_comparison(emitter_t *emitter, x86_operand_t right) {
  if (!emitter->translation->options.novelty) return;
  x86_operand_t row =
      at(RDX, (int32_t)(offsetof(probe_novelty_t, compared) + 256 * emitter->step->word));
  x86_load_unsigned(emitter->code, BYTE, RCX, guest(emitter->step->instruction->d));
  x86_arithmetic(emitter->code, SUB, BYTE, reg(RCX), right);
  note_novelty(emitter, indexed(row, RCX, 0), offsetof(probe_novelty_t, values_seen));
}
