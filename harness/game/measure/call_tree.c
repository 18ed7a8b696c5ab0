#include "game/measure/call_tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"

bool call_tree_start(call_tree_t *tree) {
  call_tree_add(tree, NODE_ROOT, ROUTINE_UNKNOWN, (source_line_t){0});
  return !tree->failed;
}

void call_tree_free(call_tree_t *tree) { free(tree->nodes); }

node_id_t call_tree_add(call_tree_t *tree, node_id_t parent, routine_t routine,
                        source_line_t call) {
  node_id_t id = (node_id_t)tree->count;
  call_node_t node = {.parent = parent, .routine = routine, .call = call, .charged_to = id};
  if (array_add(&tree->nodes, &tree->count, &tree->capacity, &node, sizeof node)) return id;
  tree->failed = true;
  return NODE_ROOT;
}

static node_id_t *bucket_of(call_tree_t *tree, node_id_t parent, routine_t routine,
                            source_line_t call) {
  uint64_t hash = random_mix((uint64_t)parent << 40 ^ (uint64_t)routine << 20 ^ call.number);
  return &tree->buckets[hash % COUNT_OF(tree->buckets)];
}

static node_id_t find(call_tree_t *tree, node_id_t parent, routine_t routine, source_line_t call) {
  node_id_t id = *bucket_of(tree, parent, routine, call);
  for (; id != NODE_ROOT; id = tree->nodes[id].next_in_bucket) {
    const call_node_t *node = &tree->nodes[id];
    if (node->parent == parent && node->routine == routine && source_lines_equal(node->call, call))
      break;
  }
  return id;
}

static node_id_t grow(call_tree_t *tree, node_id_t parent, routine_t routine, source_line_t call) {
  node_id_t id = call_tree_add(tree, parent, routine, call);
  if (id == NODE_ROOT) return id;
  call_node_t *node = &tree->nodes[id];
  node_id_t *bucket = bucket_of(tree, parent, routine, call);
  node->next_in_bucket = *bucket;
  *bucket = id;

  node_id_t earlier = parent;
  while (earlier != NODE_ROOT && tree->nodes[earlier].routine != routine)
    earlier = tree->nodes[earlier].parent;
  node->distinct_routines = tree->nodes[parent].distinct_routines + (earlier == NODE_ROOT);
  if (earlier != NODE_ROOT && tree->nodes[earlier].distinct_routines == node->distinct_routines)
    node->charged_to = earlier;
  return id;
}

node_id_t call_tree_enter(call_tree_t *tree, node_id_t parent, routine_t routine,
                          source_line_t call, bool is_entry) {
  node_id_t id = find(tree, parent, routine, call);
  if (id == NODE_ROOT && tree->count >= CALL_TREE_MOST_NODES) {
    /* At most one more node for each routine keeps calls and self cycles exact. */
    tree->is_truncated = true;
    parent = NODE_ROOT;
    call = (source_line_t){0};
    id = find(tree, parent, routine, call);
  }
  if (id == NODE_ROOT) id = grow(tree, parent, routine, call);
  tree->nodes[id].calls += is_entry;
  return tree->nodes[id].charged_to;
}

void call_tree_charge(call_tree_t *tree, node_id_t node, uint64_t cycles) {
  tree->nodes[node].self += cycles;
  if (tree->recent[tree->newest].node != node) {
    tree->newest = (tree->newest + 1) % COUNT_OF(tree->recent);
    tree->recent[tree->newest] = (struct call_charge){node, 0};
  }
  tree->recent[tree->newest].cycles += cycles;
}

void call_tree_mark_waiting(call_tree_t *tree, uint64_t cycles) {
  for (size_t age = 0; age < COUNT_OF(tree->recent); age++) {
    struct call_charge *charge = &tree->recent[tree->newest];
    uint64_t part = charge->cycles < cycles ? charge->cycles : cycles;
    tree->nodes[charge->node].waiting += part;
    charge->cycles -= part;
    cycles -= part;
    if (cycles == 0) return;
    tree->newest = (tree->newest + COUNT_OF(tree->recent) - 1) % COUNT_OF(tree->recent);
  }
}

void call_tree_clear(call_tree_t *tree) {
  for (call_node_t *node = tree->nodes; node < tree->nodes + tree->count; node++)
    node->calls = node->self = node->waiting = 0;
  memset(tree->recent, 0, sizeof tree->recent);
}

void call_tree_amend(call_tree_t *tree, node_id_t node, node_id_t parent, routine_t routine,
                     source_line_t call) {
  if (node == NODE_ROOT) return;
  tree->nodes[node].parent = parent;
  tree->nodes[node].routine = routine;
  tree->nodes[node].call = call;
}
