/* The tree in which the profiler counts cycles: a node for each chain of calls, in bounded memory.
 *
 * A recursive call is charged to the earlier node of its function, to keep chains short, unless
 * that would drop a function from the chain. So every function's total stays exact. */
#pragma once

#include "game/measure/profile.h"
#include "program/isa/registers.h"

enum { CALL_TREE_MOST_NODES = 1 << 16 };

/* Anything that cycles can be charged to: a function, a handler, a bare address or a state. */
typedef uint32_t routine_t;
enum {
  ROUTINE_UNKNOWN,
  ROUTINE_START_UP,
  ROUTINE_SLEEP,
  ROUTINE_VECTORS,                                     /* Plus the interrupt's number. */
  ROUTINE_ADDRESSES = ROUTINE_VECTORS + VECTOR_COUNT,  /* Plus the word that was called. */
  ROUTINE_FUNCTIONS = ROUTINE_ADDRESSES + FLASH_WORDS, /* Plus the index in the symbols. */
};

/* Node 0 is the root, which stands for nothing. */
typedef uint32_t node_id_t;
enum { NODE_ROOT = 0 };

typedef struct {
  node_id_t parent;
  routine_t routine;
  source_line_t call;
  node_id_t charged_to;       /* Itself, or for a recursive call the earlier node. */
  uint32_t distinct_routines; /* In its chain of calls. */
  node_id_t next_in_bucket;
  uint64_t calls, self, waiting;
} call_node_t;

typedef struct {
  call_node_t *nodes;
  size_t count, capacity;
  node_id_t buckets[1 << 12];
  bool is_truncated, failed;

  /* A ring of the latest charges, since a wait is recognised only some time after it began. */
  struct call_charge {
    node_id_t node;
    uint64_t cycles;
  } recent[1 << 10];
  size_t newest;
} call_tree_t;

/* Starts a zeroed tree. False when memory runs out. */
bool call_tree_start(call_tree_t *tree);
void call_tree_free(call_tree_t *tree);

/* The node for `routine` called from that line of `parent`. Counts a call if `is_entry`. */
node_id_t call_tree_enter(call_tree_t *tree, node_id_t parent, routine_t routine,
                          source_line_t call, bool is_entry);

void call_tree_charge(call_tree_t *tree, node_id_t node, uint64_t cycles);
/* Marks that many of the latest cycles of work as waiting. */
void call_tree_mark_waiting(call_tree_t *tree, uint64_t cycles);
/* Forgets every cost, and keeps the nodes. */
void call_tree_clear(call_tree_t *tree);

/* Corrects a node whose place or routine has only now been learnt. */
void call_tree_amend(call_tree_t *tree, node_id_t node, node_id_t parent, routine_t routine,
                     source_line_t call);
/* Adds a node that call_tree_enter will never find, so that it can be amended. */
node_id_t call_tree_add(call_tree_t *tree, node_id_t parent, routine_t routine, source_line_t call);

/* Fills an empty profile. `self_by_word` gives the cycles of each instruction that has a line. */
bool call_tree_read(const call_tree_t *tree, const uint64_t self_by_word[FLASH_WORDS],
                    const symbols_t *symbols, profile_t *profile);

/* An interrupt's handler is known by its vector. */
routine_t routine_of_function(const function_t *function);
/* The function that stands alone at that address, if the symbols know one. */
routine_t routine_at(const symbols_t *symbols, uint32_t pc, routine_t otherwise);
/* The same, or else the address itself. */
routine_t routine_called_at(const symbols_t *symbols, uint32_t pc);
/* "TIMER0_OVF_vect", "0x01A4", "draw" and so on, and where it is declared. */
source_line_t routine_describe(routine_t routine, const symbols_t *symbols, buffer_t *name);
