/* Probes are optional instrumentation of a run. A probe never changes what the game does, costs
 * nothing until it is attached, and gives the same answers on every engine. Program addresses are
 * in bytes; tables are indexed by word, which is the address halved. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arduboy.h"

/* How often each instruction ran, and how often a branch or skip was taken. */
typedef struct {
  uint64_t executed[FLASH_WORDS];
  uint64_t taken[FLASH_WORDS];
} probe_coverage_t;

/* The branch directions and comparison results seen so far, to guide a search. Start from zeros. */
typedef struct {
  /* Each goes up by one when an entry below turns from 0 to 1. */
  uint32_t branches_seen, values_seen;
  uint8_t branch[FLASH_WORDS][2];     /* [word][taken], for branches and skips. */
  uint8_t compared[FLASH_WORDS][256]; /* [word][left - right], for CP, CPI and CPSE. */
} probe_novelty_t;

typedef enum {
  STEP_PLAIN,
  STEP_CALL,      /* Pushed a return address. `rcall .`, which only makes room, is plain. */
  STEP_RETURN,    /* RET or RETI. */
  STEP_INTERRUPT, /* The entry sequence: `pc` is what it interrupted, `next_pc` the vector. */
  STEP_SLEEP,     /* Time asleep; `pc` is the SLEEP instruction. */
  STEP_RESET,     /* Power-on or the watchdog: every call is abandoned. Takes no cycles. */
} probe_step_kind_t;

/* The steps of a run account for every one of its cycles. A step is one instruction, unless
 * `step_groups` is set. Then it may be many, all of one group, and `pc` is one of that group. */
typedef struct {
  probe_step_kind_t kind;
  uint16_t pc, next_pc;
  uint16_t sp; /* After the step. */
  uint64_t cycles;
  /* Cycles of this frame known so far to be waiting. An increase refers to the latest cycles. */
  uint64_t waited;
} probe_step_t;

/* The calls that led to an instruction: the address of each, innermost first, and 0 where there are
 * no more. An odd one is no call: an interrupt came before the instruction at the address below. */
enum { PROBE_MOST_CALLERS = 12, PROBE_INTERRUPTED = 1 };
typedef struct {
  uint16_t pcs[PROBE_MOST_CALLERS];
} probe_callers_t;

/* A store to data space, pushes included, or to the EEPROM, whether or not it changed the value. */
typedef struct {
  space_t space;
  uint16_t address, pc;
  uint8_t value;
  uint64_t cycle;
} probe_write_t;

enum { PROBE_SAMPLES_PER_SECOND = 32000 };

typedef struct checker checker_t;

/* Anything may be NULL. A callback must return normally, and must not call into the machine. */
typedef struct {
  probe_coverage_t *coverage;
  probe_novelty_t *novelty;
  checker_t *checker; /* See check/checker.h. */

  /* A flag for each word. The run stops on arriving at one, before that instruction. */
  const bool *breakpoints;

  void (*on_step)(void *context, const probe_step_t *step);
  void *step_context;
  /* A number for each word, always the same for one game. A step then goes on until the number
   * changes, or to a call, a return or an indirect jump, which is its `pc`. */
  const uint16_t *step_groups;
  void (*on_write)(void *context, const probe_write_t *write);
  void *write_context;
  /* The speaker's level, PROBE_SAMPLES_PER_SECOND times a second. */
  void (*on_sample)(void *context, int16_t sample);
  void *sample_context;
} probes_t;

/* The probes that an engine serves, as bits. */
enum {
  PROBE_COVERAGE = 1 << 0,
  PROBE_NOVELTY = 1 << 1,
  PROBE_BREAKPOINTS = 1 << 2,
  PROBE_STEPS = 1 << 3,
  PROBE_WRITES = 1 << 4,
  PROBE_CHECKER = 1 << 5,
  PROBE_GROUPED_STEPS = 1 << 6,
  /* Translated code serves these. With any other, the fast engine runs as the portable one. */
  PROBES_TRANSLATED = PROBE_COVERAGE | PROBE_NOVELTY | PROBE_GROUPED_STEPS,
};

static inline unsigned probes_kinds(const probes_t *probes) {
  unsigned steps = probes->step_groups ? PROBE_GROUPED_STEPS : PROBE_STEPS;
  return (probes->coverage ? PROBE_COVERAGE : 0U) | (probes->novelty ? PROBE_NOVELTY : 0U) |
         (probes->breakpoints ? PROBE_BREAKPOINTS : 0U) | (probes->on_step ? steps : 0U) |
         (probes->on_write ? PROBE_WRITES : 0U) | (probes->checker ? PROBE_CHECKER : 0U);
}

/* One frame, from the end of the one before. Times are in cycles. */
typedef struct {
  uint64_t number; /* From 1. */
  uint64_t period, awake, work;
  uint16_t stack; /* Peak, in bytes. */
  bool waited;    /* False if no waiting was recognised, so that work is the whole period. */
} probe_frame_t;

/* The first frame holds the game's start-up, so it says little about how the game runs. */
static inline bool frame_is_start_up(const probe_frame_t *frame) { return frame->number == 1; }
