/* The errors that the machine detects in a running game, and the log that collects them. */
#pragma once

#include "base/problem.h"
#include "machine/probe/probe.h"
#include "program/layout/extent.h"

typedef enum {
  /* These stop the run unless they are allowed. */
  FAULT_STACK_OVERFLOW,
  FAULT_BAD_WRITE,
  FAULT_BAD_OPCODE,
  FAULT_BAD_JUMP,
  FAULT_WATCHDOG_RESET,
  FAULT_OUT_OF_BOUNDS_WRITE, /* From here on, the checker's. */
  FAULT_NULL_WRITE,
  FAULT_WRITE_AFTER_FREE,
  FAULT_DOUBLE_FREE,
  FAULT_INVALID_FREE,
  /* These are only noted, because released games have them and still work. */
  FAULT_BAD_READ,
  FAULT_SPI_COLLISION,
  FAULT_SYSTEM_EEPROM,
  FAULT_RESTART,
  FAULT_FX_DATA,
  FAULT_FX_ASLEEP,
  FAULT_WRONG_DISPLAY,
  FAULT_OUT_OF_BOUNDS_READ, /* From here on, the checker's. */
  FAULT_NULL_READ,
  FAULT_READ_AFTER_FREE,
  FAULT_FLASH_AS_RAM,
  FAULT_RAM_AS_FLASH,
  FAULT_UNSET_VALUE,
  FAULT_HEAP_FULL,
  FAULT_DIVISION_BY_ZERO,
  FAULT_EEPROM_WEAR,
  FAULT_FX_BUSY,
  FAULT_MISSED_COMPARE,
  FAULT_BOOT_KEY,
  FAULT_KIND_COUNT
} fault_kind_t;

/* Bit n is fault_kind_t n. */
typedef uint32_t fault_set_t;

enum { FAULTS_THAT_STOP = (1 << FAULT_BAD_READ) - 1 };

/* The subjects of a watchdog reset and of a wrong display. */
typedef enum { RESET_UNPLANNED, RESET_TO_BOOTLOADER, RESET_TO_GAME } reset_reason_t;
typedef enum {
  WIRED_AS_DEVKIT,
  WIRED_AS_HOMEMADE,
  HELD_IN_RESET,
  NO_CHARGE_PUMP,
  ADDRESSED_AS_SH1106
} wrong_display_t;

typedef struct {
  fault_kind_t kind;
  uint16_t pc; /* Byte address of the instruction. */
  /* The address read, written or jumped to; the stack's lowest byte; or the opcode. */
  uint32_t subject;
  bool in_flash;        /* A bad read or write was aimed at flash, not at data space. */
  uint16_t stack_limit; /* The first address that the stack was free to use. */
  uint16_t spi_pace;    /* The cycles between two bytes, if that made the second a zero. */
  uint64_t cycle;       /* When it first happened. */
  uint64_t count;       /* Times that this instruction did it. */
  probe_callers_t callers;

  /* What the checker adds. Its faults of one kind and `cause` are one finding. */
  uint32_t cause;
  extent_t extent, hit;      /* What the access was meant for, and what was there instead. */
  member_array_t array;      /* The part of `extent` that it left, if not the whole. */
  uint16_t allocated, freed; /* Where a heap block was: addresses of calls. */
  union {
    bool is_on_stack; /* The address of an access. */
    bool is_address;  /* What a value that was never set decides, if not a branch. */
    uint32_t busy_cycles;
    struct {
      uint16_t bytes, blocks;
    } heap;
    struct {
      uint16_t writes, ms;
    } wear;
    struct {
      uint16_t top, count;
      uint32_t stall; /* In cycles. */
    } timer;
  };
} fault_t;

static inline bool fault_is_of_setup(fault_kind_t kind) {
  return kind >= FAULT_FX_DATA && kind <= FAULT_WRONG_DISPLAY;
}

/* Equal for faults that are one finding, and never 0. An overflow or a time-out strikes at whatever
 * instruction happens to be running, and a part that is set up wrongly is so for all. */
static inline uint64_t fault_signature(const fault_t *fault) {
  bool has_place = fault->kind != FAULT_STACK_OVERFLOW && fault->kind != FAULT_WATCHDOG_RESET &&
                   !fault_is_of_setup(fault->kind);
  return (fault->kind + 1ULL) << 32 | (fault->cause ? fault->cause : has_place ? fault->pc : 0U);
}

static inline bool fault_is_from_checker(fault_kind_t kind) {
  return kind >= FAULT_OUT_OF_BOUNDS_READ ||
         (kind >= FAULT_OUT_OF_BOUNDS_WRITE && kind <= FAULT_INVALID_FREE);
}

static inline bool fault_is_warning(fault_kind_t kind) { return kind >= FAULT_BAD_READ; }

/* As users write them: "stack-overflow". Ends with NULL. */
extern const char *const fault_names[];
static inline const char *fault_name(fault_kind_t kind) { return fault_names[kind]; }

enum { FAULT_LOG_CAPACITY = 64 };

typedef struct {
  fault_set_t allowed;
  uint64_t sought;                   /* A warning with this signature stops the run too. */
  fault_t fatal;                     /* The one that last stopped a run. */
  fault_t noted[FAULT_LOG_CAPACITY]; /* The first few others, one for each signature. */
  size_t noted_count;
} fault_log_t;

static inline bool fault_log_allows(const fault_log_t *log, fault_kind_t kind) {
  return log->allowed >> kind & 1;
}

/* Returns the entry that it filled, which is `fatal` if the fault must stop the run. NULL if the
 * fault was only counted, or dropped. */
fault_t *fault_log_add(fault_log_t *log, fault_t fault);
