/* A log of every button, poke and reset since power-on, from which a game can be replayed. Entries
 * link backwards and are shared, so a snapshot keeps its history by holding the last. */
#pragma once

#include "formats/keys.h"
#include "machine/probe/probe.h"

typedef enum __attribute__((packed)) {
  HISTORY_FRAMES,
  HISTORY_MS,
  HISTORY_PART_OF_FRAME, /* A run that stopped where no keys file could. */
  HISTORY_WRITE,
  HISTORY_SET_PC,
  HISTORY_RESET,
} history_kind_t;

typedef struct {
  uint64_t end_cycle;
  union {
    uint32_t length; /* Frames or milliseconds. */
    struct {
      uint16_t address;
      uint8_t space, byte;
    } write;
    uint16_t pc;
  };
  uint32_t tag;
  history_kind_t kind;
  uint8_t buttons;
  bool cut_short; /* By a failure or a breakpoint. */
} history_entry_t;

/* NULL is the empty history. */
typedef struct history history_t;

static inline bool history_is_run(const history_entry_t *entry) {
  return entry->kind <= HISTORY_PART_OF_FRAME;
}

/* Whether the next entry, if there is one, runs on to the end of the frame that this one began. */
bool history_is_finished_by(const history_entry_t *entry, const history_entry_t *next);

/* A run like the one before it only makes that one longer. False when memory runs out. */
bool history_append(history_t **history, history_entry_t entry);

/* Makes `*holder` share `history`, and lets go of what it held. */
void history_assign(history_t **holder, history_t *history);

/* The entries that end at or after that cycle, to be freed. NULL when memory runs out. */
history_entry_t *history_list(const history_t *history, uint64_t from_cycle, size_t *count);

/* As jig_inputs. */
bool history_to_keys(const history_t *history, keys_t *keys, bool *exact);
