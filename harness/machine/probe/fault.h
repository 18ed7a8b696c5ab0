/* The errors that the machine detects in a running game, and the log that collects them. */
#pragma once

#include "base/problem.h"
#include "machine/probe/probe.h"

typedef enum {
  /* These stop the run unless they are allowed. */
  FAULT_STACK_OVERFLOW,
  FAULT_BAD_WRITE,
  FAULT_BAD_OPCODE,
  FAULT_BAD_JUMP,
  FAULT_WATCHDOG_RESET,
  /* These are only noted, because released games have them and still work. */
  FAULT_BAD_READ,
  FAULT_SPI_COLLISION,
  FAULT_SYSTEM_EEPROM,
  FAULT_RESTART,
  FAULT_KIND_COUNT
} fault_kind_t;

/* Bit n is fault_kind_t n. */
typedef uint32_t fault_set_t;

enum { FAULTS_THAT_STOP = (1 << FAULT_BAD_READ) - 1 };

typedef struct {
  fault_kind_t kind;
  uint16_t pc; /* Byte address of the instruction. */
  /* The address read, written or jumped to; the stack's lowest byte; or the opcode. */
  uint32_t subject;
  bool in_flash;        /* A bad read or write was aimed at flash, not at data space. */
  uint16_t stack_limit; /* The first address that the stack was free to use. */
  uint64_t cycle;       /* When it first happened. */
  uint64_t count;       /* Times that this instruction did it. */
  probe_callers_t callers;
} fault_t;

static inline bool fault_is_warning(fault_kind_t kind) { return kind >= FAULT_BAD_READ; }

/* As users write them: "stack-overflow". Ends with NULL. */
extern const char *const fault_names[];
static inline const char *fault_name(fault_kind_t kind) { return fault_names[kind]; }

enum { FAULT_LOG_CAPACITY = 64 };

typedef struct {
  fault_set_t allowed;
  fault_t fatal;                     /* The one that last stopped a run. */
  fault_t noted[FAULT_LOG_CAPACITY]; /* The first few others, one for each kind and instruction. */
  size_t noted_count;
} fault_log_t;

static inline bool fault_log_allows(const fault_log_t *log, fault_kind_t kind) {
  return log->allowed >> kind & 1;
}

/* Returns the entry that it filled, which is `fatal` if the fault must stop the run. NULL if the
 * fault was only counted, or dropped. */
fault_t *fault_log_add(fault_log_t *log, fault_t fault);
