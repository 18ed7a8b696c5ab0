#include "machine/cpu/portable.h"

#include <stdlib.h>
#include <string.h>

#include "machine/cpu/interrupt.h"
#include "machine/cpu/op.h"
#include "machine/cpu/reference.h"

/* Bounds the depth of a chain of handlers, for a compiler that keeps their frames. */
enum { LONGEST_SLICE = 1024 };

/* The tables are indexed by word. An op whose handler is a wrapper has its own in `wrapped`. The
 * second set of ops serves while the checker is alert, and shows it every instruction. */
struct portable {
  op_t ops[FLASH_WORDS], alert_ops[FLASH_WORDS];
  op_handler_t *wrapped[FLASH_WORDS];
  unsigned probe_kinds;
};

portable_t *portable_create(void) { return calloc(1, sizeof(portable_t)); }
void portable_destroy(portable_t *portable) { free(portable); }

void op_hand_over(cpu_t *cpu, const op_t *restrict op, int left) {
  op_sync(cpu, op, left);
  reference_execute(cpu);
  cpu->exit_requested = true;
}

/* ---- Wrappers, for polls and for what a probe wants to see ---- */

/* False at a breakpoint. A poll may advance the cycle. */
static inline bool begin(cpu_t *cpu, const op_t *op, int left) {
  op_sync(cpu, op, left);
  if (observe_breakpoint(cpu)) return false;
  if (cpu->program.marks[op->word] & MARK_POLL) watch_poll_and_skip(cpu);
  observe_before(cpu, &cpu->program.code[op->word]);
  return true;
}

static inline void run_alone(cpu_t *cpu, const op_t *op) {
  cpu->slice_end = cpu->avr.cycle;
  cpu->portable->wrapped[op->word](cpu, op, 0);
}

OP_HANDLER(observed_before) {
  if (!begin(cpu, op, left)) return;
  if (cpu->exit_requested || cpu->avr.cycle >= cpu->slice_end)
    run_alone(cpu, op);
  else
    cpu->portable->wrapped[op->word](cpu, op, (int)(cpu->slice_end - cpu->avr.cycle));
}

/* The same when the checker is the only probe, as it sees so many instructions of long runs. */
OP_HANDLER(checked) {
  op_sync(cpu, op, left);
  checker_step(cpu->probes.checker, &cpu->program.code[op->word], op->word);
  if (__builtin_expect(cpu->exit_requested, false))
    run_alone(cpu, op);
  else
    cpu->portable->wrapped[op->word](cpu, op, left);
}

OP_HANDLER(observed_around) {
  if (!begin(cpu, op, left)) return;
  const instruction_t instruction = cpu->program.code[op->word]; /* SPM may replace the program. */
  uint64_t began = cpu->avr.cycle;
  run_alone(cpu, op);
  observe_after(cpu, &instruction, op->word, began);
}

/* ---- Decoding ---- */

static op_handler_t *wrapper_for(const cpu_t *cpu, unsigned word, bool is_alert) {
  const instruction_t *instruction = &cpu->program.code[word];
  if (observe_wants_after(cpu, word)) return observed_around;
  bool polls = cpu->program.marks[word] & MARK_POLL;
  if (!polls && cpu->portable->probe_kinds == PROBE_CHECKER)
    return is_alert || checker_always_needs(cpu->probes.checker, instruction, word) ? checked
                                                                                    : NULL;
  if (polls || cpu->probes.breakpoints || observe_wants_before(&cpu->probes, instruction))
    return observed_before;
  return NULL;
}

/* The first handler of every op. It ends the chain, which then starts again from this op. */
static void decode(cpu_t *cpu, const op_t *op, int left) {
  unsigned word = op->word;
  const instruction_t *instruction = &cpu->program.code[word];
  op_t decoded = {op_hand_over,   op->word,       instruction->cycles,
                  instruction->d, instruction->r, .k = instruction->k};
  if (!guard_needs_reference(cpu, word) && !op_decode_arithmetic(&decoded, cpu, instruction) &&
      !op_decode_memory(&decoded, cpu, instruction))
    op_decode_control(&decoded, cpu, instruction);

  bool is_alert = op == &cpu->portable->alert_ops[word];
  op_handler_t *wrapper = wrapper_for(cpu, word, is_alert);
  if (wrapper) {
    cpu->portable->wrapped[word] = decoded.run;
    decoded.run = wrapper;
  }
  op_sync(cpu, op, left);
  (is_alert ? cpu->portable->alert_ops : cpu->portable->ops)[word] = decoded;
}

/* ---- Running ---- */

void portable_flush(portable_t *portable) {
  for (unsigned word = 0; word < FLASH_WORDS; word++)
    portable->ops[word] = (op_t){.run = decode, .word = (uint16_t)word};
  if (portable->probe_kinds & PROBE_CHECKER)
    memcpy(portable->alert_ops, portable->ops, sizeof portable->ops);
}

void portable_prepare(cpu_t *cpu) {
  unsigned kinds = probes_kinds(&cpu->probes);
  if (kinds == cpu->portable->probe_kinds) return;
  cpu->portable->probe_kinds = kinds;
  portable_flush(cpu->portable);
}

void portable_run(cpu_t *cpu, uint64_t until) {
  checker_t *checker = cpu->probes.checker;
  cpu->exit_requested = false;
  do {
    uint64_t left = until - cpu->avr.cycle;
    if (left > LONGEST_SLICE) left = LONGEST_SLICE;
    cpu->slice_end = cpu->avr.cycle + left;
    bool is_alert = checker && checker_review_alert(checker);
    const op_t *op = &(is_alert ? cpu->portable->alert_ops : cpu->portable->ops)[cpu->avr.pc / 2];
    op->run(cpu, op, (int)left);
  } while (!cpu->exit_requested && cpu->avr.cycle < until);
}

void portable_interrupt(cpu_t *cpu) {
  waiting_cpu_state_t now = watch_cpu_state(cpu);
  unsigned sp = now.sp - RETURN_ADDRESS_BYTES;
  if (!guard_sp_is_in_ram(now.sp) || !guard_may_lower_sp(cpu, sp)) {
    reference_interrupt(cpu);
    return;
  }
  vector_t vector = interrupt_accept(cpu, &now);
  op_set_pair(cpu, sp + 1, __builtin_bswap16(now.pc / 2));
  op_set_pair(cpu, SPL, sp);
  interrupt_enter(cpu, vector, now.pc);
}
