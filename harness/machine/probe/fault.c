#include "machine/probe/fault.h"

const char *const fault_names[FAULT_KIND_COUNT + 1] = {
    [FAULT_STACK_OVERFLOW] = "stack-overflow",
    [FAULT_BAD_WRITE] = "bad-write",
    [FAULT_BAD_OPCODE] = "bad-opcode",
    [FAULT_BAD_JUMP] = "bad-jump",
    [FAULT_WATCHDOG_RESET] = "watchdog-reset",
    [FAULT_OUT_OF_BOUNDS_WRITE] = "out-of-bounds-write",
    [FAULT_NULL_WRITE] = "null-write",
    [FAULT_WRITE_AFTER_FREE] = "write-after-free",
    [FAULT_DOUBLE_FREE] = "double-free",
    [FAULT_INVALID_FREE] = "invalid-free",
    [FAULT_BAD_READ] = "bad-read",
    [FAULT_SPI_COLLISION] = "spi-collision",
    [FAULT_SYSTEM_EEPROM] = "system-eeprom",
    [FAULT_RESTART] = "restart",
    [FAULT_FX_DATA] = "fx-data",
    [FAULT_FX_ASLEEP] = "fx-asleep",
    [FAULT_WRONG_DISPLAY] = "wrong-display",
    [FAULT_OUT_OF_BOUNDS_READ] = "out-of-bounds-read",
    [FAULT_NULL_READ] = "null-read",
    [FAULT_READ_AFTER_FREE] = "read-after-free",
    [FAULT_FLASH_AS_RAM] = "flash-as-ram",
    [FAULT_RAM_AS_FLASH] = "ram-as-flash",
    [FAULT_UNSET_VALUE] = "unset-value",
    [FAULT_HEAP_FULL] = "heap-full",
    [FAULT_DIVISION_BY_ZERO] = "division-by-zero",
    [FAULT_EEPROM_WEAR] = "eeprom-wear",
    [FAULT_FX_BUSY] = "fx-busy",
    [FAULT_MISSED_COMPARE] = "missed-compare",
    [FAULT_BOOT_KEY] = "boot-key",
};

static fault_t *fill(fault_t *entry, fault_t fault) {
  *entry = fault;
  entry->count = 1;
  return entry;
}

/* A statement such as `*p |= 1` reads before it writes, and is still one bug. */
static void drop_read_before(fault_log_t *log, const fault_t *write) {
  const fault_t *last = &log->noted[log->noted_count ? log->noted_count - 1 : 0];
  if (log->noted_count && write->cause && last->cause == write->cause &&
      fault_is_warning(last->kind) && last->subject == write->subject && last->count == 1)
    log->noted_count--;
}

fault_t *fault_log_add(fault_log_t *log, fault_t fault) {
  bool allowed = fault_log_allows(log, fault.kind), warning = fault_is_warning(fault.kind);
  uint64_t signature = fault_signature(&fault);
  if (!warning) drop_read_before(log, &fault);
  if ((!allowed && !warning) || signature == log->sought) return fill(&log->fatal, fault);
  if (allowed && warning) return NULL;

  /* Every push below the limit is the same overflow, of which the deepest point is kept. */
  bool is_overflow = fault.kind == FAULT_STACK_OVERFLOW;
  for (fault_t *noted = log->noted; noted < log->noted + log->noted_count; noted++) {
    if (fault_signature(noted) != signature) continue;
    if (!is_overflow && !fault_is_of_setup(fault.kind)) noted->count++;
    return is_overflow && fault.subject < noted->subject ? fill(noted, fault) : NULL;
  }
  return log->noted_count < FAULT_LOG_CAPACITY ? fill(&log->noted[log->noted_count++], fault)
                                               : NULL;
}
