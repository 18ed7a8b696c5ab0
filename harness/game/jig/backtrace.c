/* Places in the program, and the calls that led to them, in words. */
#include <string.h>

#include "game/jig/internal.h"

void jig_describe_pc(jig_t *jig, uint16_t pc, buffer_t *text) {
  if (jig_symbols(jig))
    symbols_describe_pc(jig_symbols(jig), pc, text);
  else
    buffer_printf(text, "0x%04X", pc);
}

void jig_describe_site(jig_t *jig, uint16_t pc, const probe_callers_t *callers, buffer_t *text) {
  const symbols_t *symbols = jig_symbols(jig);
  jig_describe_pc(jig, pc, text);
  if (!symbols || symbols_line_at(symbols, pc).file) return;
  for (size_t i = 0; i < PROBE_MOST_CALLERS && !(callers->pcs[i] & PROBE_INTERRUPTED); i++) {
    if (!symbols_line_at(symbols, callers->pcs[i]).file) continue;
    buffer_printf(text, ", called from ");
    jig_describe_pc(jig, callers->pcs[i], text);
    return;
  }
}

/* The place, and then each function that it is inlined into. */
static void describe_frame(jig_t *jig, uint16_t pc, buffer_t *text) {
  const function_copy_t *copy = jig_symbols(jig) ? symbols_copy_at(jig_symbols(jig), pc) : NULL;
  jig_describe_pc(jig, pc, text);
  for (; copy && copy->caller; copy = copy->caller) {
    buffer_printf(text, " < %s", copy->caller->function->name);
    if (copy->call.file) buffer_printf(text, " (%s:%u)", copy->call.file->name, copy->call.number);
  }
}

static bool is_in_main(jig_t *jig, uint16_t pc) {
  const function_copy_t *copy =
      jig_symbols(jig) ? copy_outermost(symbols_copy_at(jig_symbols(jig), pc)) : NULL;
  return copy && strcmp(copy->function->name, "main") == 0;
}

void jig_describe_calls(jig_t *jig, uint16_t pc, const probe_callers_t *callers, buffer_t *text) {
  describe_frame(jig, pc, text);
  for (size_t i = 0; !is_in_main(jig, pc); i++) {
    if (i == PROBE_MOST_CALLERS) buffer_printf(text, " < ...");
    if (i == PROBE_MOST_CALLERS || !callers->pcs[i]) return;
    pc = callers->pcs[i] & (uint16_t)~PROBE_INTERRUPTED;
    buffer_printf(text, callers->pcs[i] & PROBE_INTERRUPTED ? " < an interrupt in " : " < ");
    describe_frame(jig, pc, text);
  }
}

void jig_describe_backtrace(jig_t *jig, const fault_t *fault, buffer_t *text) {
  scoped_buffer_t place = {0}, calls = {0};
  jig_describe_pc(jig, fault->pc, &place);
  jig_describe_calls(jig, fault->pc, &fault->callers, &calls);
  if (calls.size > place.size) buffer_printf(text, "\ncalls: %s", buffer_text(&calls));
}

void jig_describe_here(jig_t *jig, buffer_t *text) {
  probe_callers_t callers = jig_callers(jig);
  jig_describe_calls(jig, jig_pc(jig), &callers, text);
}
