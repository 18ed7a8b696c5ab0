/* The checker's state, and what its files share. */
#pragma once

#include "machine/check/checker.h"
#include "machine/check/code.h"
#include "program/isa/registers.h"

/* ---- Tags: where a pointer came from. It is enough to keep one on the high byte. ---- */

typedef enum {
  FROM_NOWHERE,
  FROM_CONSTANT, /* `index` is the constant's number. */
  FROM_FRAME,    /* The frame pointer of call number `index`. */
  FROM_HEAP,     /* Block number `index`. */
} origin_t;

/* What was last added to the pointer, which gives `address` its meaning. */
typedef enum {
  MOVED_BY_CONSTANT, /* Its value before that, or 0. */
  MOVED_BY_INDEX,    /* The value that it would have if each index were 0; or 0 if not known. */
  MOVED_BY_WALKING,  /* Its value when loads or stores began to step it. */
} movement_t;

/* On a byte that was never set, `address` is where the byte was made. */
typedef struct {
  unsigned origin : 2, movement : 2, index : 12, address : 16;
} tag_t;

/* A load or a store, about to happen. */
typedef struct {
  space_t space;
  bool is_write;
  uint16_t pointer, address; /* They differ by the displacement. */
  uint8_t target;            /* The register that is loaded or stored. */
  tag_t tag;
} access_t;

/* ---- The state. It is plain data, so a snapshot is a copy. ---- */

enum {
  MOST_CALLS = 128,
  MOST_HEAP_BLOCKS = 256,
  RECENT_ACCESSES = 512,
  MOST_STRAY_READS = 2,
  TIMERS = 4, /* Timer 2 does not exist, and timer 4 buffers its TOP. */
  NOT_AN_ADDRESS = UINT16_MAX
};

typedef struct {
  uint16_t caller; /* As in probe_callers_t. */
  uint16_t sp;     /* Before the return address was pushed. */
  uint16_t frame_pointer;
  uint16_t tail_caller; /* The last jump by which its function went on into another, or 0. */
} call_t;

typedef struct {
  uint16_t start, size; /* `start` is 0 in a free slot. */
  uint16_t allocated, freed;
} heap_block_t;

/* In progress while `sp` is not 0. The allocator's own accesses are not checked. */
typedef struct {
  routine_t routine;
  uint16_t sp, size, caller;
  int16_t block; /* The one to free or resize, or -1. */
  bool resizes;
} allocator_call_t;

typedef struct {
  heap_block_t blocks[MOST_HEAP_BLOCKS];
  uint16_t next_slot;
  bool has_lost_block; /* There were too many to follow. */
  allocator_call_t call;
} heap_t;

/* An instruction's last access to something that has arrays inside. */
typedef struct {
  uint16_t word, pointer, first, last, ms;
} recent_access_t;

/* A bad load. It is a finding only once one of the registers that hold its value is used. */
typedef struct {
  uint32_t registers;
  fault_t fault;
} stray_read_t;

typedef struct {
  uint64_t window_began;
  uint16_t presses;
  uint8_t writes[EEPROM_BYTES];
  uint16_t timed_from_ms[EEPROM_BYTES]; /* Within the window. */
} eeprom_wear_t;

struct checker_state {
  tag_t tags[RAM_END];
  uint8_t unset[RAM_END]; /* The bits that were never set. Those of SREG are the flags. */
  uint16_t sp_before_write;
  call_t calls[MOST_CALLS];
  uint16_t depth; /* calls[0] stands for the start-up code. */
  heap_t heap;
  uint32_t stray_registers;
  stray_read_t stray_reads[MOST_STRAY_READS];
  struct {
    uint64_t first, last;
  } key_writes;
  fault_t timer_overruns[TIMERS];
  recent_access_t recent[RECENT_ACCESSES];

  /* The rest outlasts a reset. */
  uint16_t meant_for[LAYOUT_MOST_CONSTANTS + 1]; /* Each constant's global, once it is known. */
  uint8_t has_kept_inside[FLASH_WORDS / 8], roams[FLASH_WORDS / 8]; /* See arrays.c. */
  eeprom_wear_t eeprom;
};

struct checker {
  checker_state_t state;
  checked_machine_t machine;
  const layout_t *layout;
  const uint8_t *flash;
  unsigned word; /* Of the instruction that is about to run. */
  bool is_alert; /* See checker_review_alert. */
  code_note_t notes[FLASH_WORDS];
};

static inline uint16_t checker_pair(const checker_t *checker, unsigned address) {
  /* A byte at a time, as one load of two bytes that were stored apart would stall. */
  const volatile uint8_t *bytes = &checker->machine.data[address];
  return (uint16_t)(bytes[1] << 8 | bytes[0]);
}

static inline uint16_t checker_sp(const checker_t *checker) { return checker_pair(checker, SPL); }

static inline const code_note_t *checker_note(const checker_t *checker) {
  return &checker->notes[checker->word];
}

/* A register may now hold a value that is unset or stray. */
static inline void checker_alert(checker_t *checker) {
  if (!checker->is_alert) *checker->machine.exit_requested = true;
  checker->is_alert = true;
}

static inline tag_t constant_tag(unsigned index) {
  return (tag_t){.origin = index ? FROM_CONSTANT : FROM_NOWHERE, .index = index & 0xFFF};
}

static inline void shadow_set(checker_t *checker, unsigned address, tag_t tag) {
  checker->state.tags[address] = tag;
  checker->state.unset[address] = 0;
}

static inline void shadow_copy(checker_t *checker, unsigned to, unsigned from) {
  checker->state.tags[to] = checker->state.tags[from];
  checker->state.unset[to] = checker->state.unset[from];
}

/* Moves the shadow for an instruction that is about to run. step.c has the table of them. */
typedef void follower_t(checker_t *checker, const instruction_t *instruction);

/* ---- checker.c ---- */

/* The program starts again. */
void checker_reset(checker_t *checker);

/* ---- pointers.c and memory.c ---- */

follower_t pointers_compute, pointers_step;
/* For arithmetic on one byte: whether it can change a tag that matters. */
bool pointers_may_change(const instruction_t *instruction, const code_note_t *note);
/* For any instruction: whether it is arithmetic that always ends its register's tag. */
bool pointers_ends_tag(const instruction_t *instruction, const code_note_t *note);

follower_t memory_load, memory_store, memory_load_indirect, memory_store_indirect,
    memory_load_program, memory_push, memory_pop;

/* ---- calls.c ---- */

follower_t calls_call, calls_jump, calls_return, calls_write_sp;
void calls_read_sp(checker_t *checker);
probe_callers_t calls_list(const checker_t *checker);
/* The local variable at an address, in the frame of one call or of any. */
extent_t calls_local_in(const checker_t *checker, unsigned depth, unsigned address);
extent_t calls_local_at(const checker_t *checker, unsigned address);

/* ---- reports.c ---- */

/* Adds the place and the calls of the present instruction. */
fault_t report_locate(const checker_t *checker, fault_t fault);
void report_now(checker_t *checker, fault_t fault);
/* Reports a store at once, and a load when its value is used. */
void report_access(checker_t *checker, const access_t *access, fault_t fault);
void report_out_of_bounds(checker_t *checker, const access_t *access, fault_t fault);
/* Call before an instruction while there are `stray_registers`. */
void report_stray_uses(checker_t *checker, const instruction_t *instruction);
/* The variable, block or literal that holds an address, if any. */
extent_t report_extent_at(const checker_t *checker, space_t space, unsigned address);

/* ---- globals.c, arrays.c and heap.c check an access by its pointer's origin. ---- */

void globals_check(checker_t *checker, const access_t *access);
/* How sure it is that the tag is a pointer's: 0 if there is no tag, and more is surer. */
unsigned globals_confidence(const checker_t *checker, tag_t tag);

void arrays_check_members(checker_t *checker, const access_t *access, const extent_t *extent);
void arrays_check_frame(checker_t *checker, const access_t *access);

void heap_check(checker_t *checker, const access_t *access);
void heap_enter(checker_t *checker, routine_t routine);
/* Before the return that ends that call. */
void heap_leave(checker_t *checker);
extent_t heap_block_at(const checker_t *checker, unsigned address);

/* ---- unset.c ---- */

void unset_mark(checker_t *checker, unsigned start, unsigned size);
/* For an instruction that computes or decides, while the checker is alert. */
void unset_follow(checker_t *checker, const instruction_t *instruction);
/* For a pair of registers that is used as an address. */
void unset_check_address(checker_t *checker, unsigned low);

/* ---- hardware.c ---- */

void hardware_key_written(checker_t *checker, unsigned address);
