#include "machine/probe/fault.h"

const char *const fault_names[FAULT_KIND_COUNT + 1] = {
    [FAULT_STACK_OVERFLOW] = "stack-overflow",
    [FAULT_BAD_WRITE] = "bad-write",
    [FAULT_BAD_OPCODE] = "bad-opcode",
    [FAULT_BAD_JUMP] = "bad-jump",
    [FAULT_WATCHDOG_RESET] = "watchdog-reset",
    [FAULT_BAD_READ] = "bad-read",
    [FAULT_SPI_COLLISION] = "spi-collision",
    [FAULT_SYSTEM_EEPROM] = "system-eeprom",
    [FAULT_RESTART] = "restart",
};

static fault_t *fill(fault_t *entry, fault_t fault) {
  *entry = fault;
  entry->count = 1;
  return entry;
}

fault_t *fault_log_add(fault_log_t *log, fault_t fault) {
  bool allowed = fault_log_allows(log, fault.kind), warning = fault_is_warning(fault.kind);
  if (!allowed && !warning) return fill(&log->fatal, fault);
  if (allowed && warning) return NULL;

  /* Every push below the limit is the same overflow, of which the deepest point is kept. */
  bool is_overflow = fault.kind == FAULT_STACK_OVERFLOW;
  for (fault_t *noted = log->noted; noted < log->noted + log->noted_count; noted++) {
    if (noted->kind != fault.kind || (noted->pc != fault.pc && !is_overflow)) continue;
    if (!is_overflow) noted->count++;
    return is_overflow && fault.subject < noted->subject ? fill(noted, fault) : NULL;
  }
  return log->noted_count < FAULT_LOG_CAPACITY ? fill(&log->noted[log->noted_count++], fault)
                                               : NULL;
}
