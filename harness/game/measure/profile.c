/* Turns the profiler's tree into a profile's tables. */
#include "game/measure/profile.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/measure/call_tree.h"

typedef struct {
  const call_tree_t *tree;
  const symbols_t *symbols;
  profile_t *profile;
  /* Each is an index in the profile plus 1, or 0 for none yet. */
  size_t *function_of_routine, *stack_of_node;
} profile_builder_t;

void profile_free(profile_t *profile) {
  for (size_t i = 0; profile->functions && i < profile->function_count; i++)
    free(profile->functions[i].name);
  free(profile->functions);
  free(profile->lines);
  free(profile->stacks);
  *profile = (profile_t){0};
}

const profile_function_t *profile_find(const profile_t *profile, const char *name) {
  for (size_t i = 0; i < profile->function_count; i++)
    if (strcmp(profile->functions[i].name, name) == 0) return &profile->functions[i];
  return NULL;
}

static bool add_function(profile_builder_t *builder, routine_t routine) {
  if (builder->function_of_routine[routine]) return true;
  profile_t *profile = builder->profile;
  buffer_t name = {0};
  source_line_t declared = routine_describe(routine, builder->symbols, &name);
  const profile_function_t *function = profile_find(profile, buffer_text(&name));
  if (function || name.failed) {
    buffer_free(&name);
  } else {
    profile->functions[profile->function_count] =
        (profile_function_t){.name = name.data, .declared = declared};
    function = &profile->functions[profile->function_count++];
  }
  if (function) builder->function_of_routine[routine] = (size_t)(function - profile->functions) + 1;
  return function != NULL;
}

/* Adds its callers first. */
static bool add_stack(profile_builder_t *builder, node_id_t id) {
  if (id == NODE_ROOT || builder->stack_of_node[id]) return true;
  const call_node_t *node = &builder->tree->nodes[id];
  if (!add_stack(builder, node->parent) || !add_function(builder, node->routine)) return false;
  profile_t *profile = builder->profile;
  profile->stacks[profile->stack_count] = (profile_stack_t){
      .function = builder->function_of_routine[node->routine] - 1,
      .caller =
          node->parent == NODE_ROOT ? PROFILE_NO_CALLER : builder->stack_of_node[node->parent] - 1,
      .call = node->call,
      .cost = {.calls = node->calls, .self = node->self}};
  builder->stack_of_node[id] = ++profile->stack_count;
  return true;
}

static bool is_recursive(const profile_t *profile, const profile_stack_t *stack) {
  for (size_t i = stack->caller; i != PROFILE_NO_CALLER; i = profile->stacks[i].caller)
    if (profile->stacks[i].function == stack->function) return true;
  return false;
}

static bool credit(profile_builder_t *builder, node_id_t id) {
  const call_node_t *node = &builder->tree->nodes[id];
  if (node->calls == 0 && node->self == 0) return true;
  if (!add_stack(builder, id)) return false;
  profile_t *profile = builder->profile;
  size_t index = builder->stack_of_node[id] - 1;
  profile_function_t *function = &profile->functions[profile->stacks[index].function];
  function->cost.calls += node->calls;
  function->cost.self += node->self;
  function->waiting_self += node->waiting;
  profile->cycles += node->self;
  for (; index != PROFILE_NO_CALLER; index = profile->stacks[index].caller) {
    profile_stack_t *stack = &profile->stacks[index];
    stack->cost.total += node->self;
    if (is_recursive(profile, stack)) continue;
    profile->functions[stack->function].cost.total += node->self;
    profile->functions[stack->function].waiting_total += node->waiting;
  }
  return true;
}

static int compare_functions(const void *left, const void *right) {
  const profile_function_t *a = left, *b = right;
  return a->cost.self != b->cost.self ? COMPARE(b->cost.self, a->cost.self)
                                      : strcmp(a->name, b->name);
}

static bool sort_functions(profile_builder_t *builder, size_t routine_count) {
  profile_t *profile = builder->profile;
  size_t count = profile->function_count, size = sizeof *profile->functions;
  profile_function_t *before = profile->functions, *after = malloc((count + 1) * size);
  if (!after) return false;
  qsort(memcpy(after, before, count * size), count, size, compare_functions);
  for (size_t routine = 0; routine < routine_count; routine++) {
    size_t *index = &builder->function_of_routine[routine];
    if (!*index) continue;
    profile_function_t *moved = bsearch(&before[*index - 1], after, count, size, compare_functions);
    *index = (size_t)(moved - after) + 1;
  }
  for (size_t id = 0; id < builder->tree->count; id++)
    if (builder->stack_of_node[id])
      profile->stacks[builder->stack_of_node[id] - 1].function =
          builder->function_of_routine[builder->tree->nodes[id].routine] - 1;
  profile->functions = after;
  free(before);
  return true;
}

static int compare_places(const void *left, const void *right) {
  const profile_line_t *a = left, *b = right;
  if (a->line.file != b->line.file) return strcmp(a->line.file->path, b->line.file->path);
  return a->line.number != b->line.number ? COMPARE(a->line.number, b->line.number)
                                          : COMPARE(a->function, b->function);
}

static int compare_lines(const void *left, const void *right) {
  const profile_line_t *a = left, *b = right;
  return a->cost.self != b->cost.self ? COMPARE(b->cost.self, a->cost.self) : compare_places(a, b);
}

static void list_line_costs(profile_builder_t *builder, const uint64_t self_by_word[FLASH_WORDS]) {
  profile_t *profile = builder->profile;
  for (uint32_t word = 0; word < FLASH_WORDS; word++) {
    uint64_t self = self_by_word[word];
    source_line_t line = self ? symbols_line_at(builder->symbols, word * 2) : (source_line_t){0};
    if (!line.file) continue;
    routine_t routine = routine_of_function(symbols_copy_at(builder->symbols, word * 2)->function);
    profile->lines[profile->line_count++] =
        (profile_line_t){line, builder->function_of_routine[routine] - 1, {0, self, self}};
  }
  for (size_t i = 0; i < profile->stack_count; i++) {
    const profile_stack_t *stack = &profile->stacks[i];
    if (stack->call.file && stack->caller != PROFILE_NO_CALLER)
      profile->lines[profile->line_count++] =
          (profile_line_t){stack->call,
                           profile->stacks[stack->caller].function,
                           {stack->cost.calls, 0, stack->cost.total}};
  }
}

static void join_lines(profile_t *profile) {
  qsort(profile->lines, profile->line_count, sizeof *profile->lines, compare_places);
  size_t count = 0;
  for (size_t i = 0; i < profile->line_count; i++) {
    profile_line_t line = profile->lines[i];
    if (count > 0 && compare_places(&profile->lines[count - 1], &line) == 0) {
      profile_cost_t more = profile->lines[--count].cost;
      line.cost = (profile_cost_t){line.cost.calls + more.calls, line.cost.self + more.self,
                                   line.cost.total + more.total};
    }
    /* A line that leads back to itself would count the inner cycles twice. */
    uint64_t most = profile->functions[line.function].cost.total;
    if (line.cost.total > most) line.cost.total = most;
    profile->lines[count++] = line;
  }
  profile->line_count = count;
  qsort(profile->lines, count, sizeof *profile->lines, compare_lines);
}

bool call_tree_read(const call_tree_t *tree, const uint64_t self_by_word[FLASH_WORDS],
                    const symbols_t *symbols, profile_t *profile) {
  size_t routine_count = ROUTINE_FUNCTIONS + symbols_function_count(symbols);
  profile_builder_t builder = {tree, symbols, profile, calloc(routine_count, sizeof(size_t)),
                               calloc(tree->count, sizeof(size_t))};
  *profile = (profile_t){.functions = calloc(tree->count, sizeof *profile->functions),
                         .lines = malloc((tree->count + FLASH_WORDS) * sizeof *profile->lines),
                         .stacks = calloc(tree->count, sizeof *profile->stacks),
                         .is_truncated = tree->is_truncated};
  bool good = !tree->failed && builder.function_of_routine && builder.stack_of_node &&
              profile->functions && profile->lines && profile->stacks;
  for (node_id_t id = NODE_ROOT + 1; good && id < tree->count; id++) good = credit(&builder, id);
  good = good && sort_functions(&builder, routine_count);
  if (good) {
    list_line_costs(&builder, self_by_word);
    join_lines(profile);
  } else {
    profile_free(profile);
  }
  free(builder.function_of_routine);
  free(builder.stack_of_node);
  return good;
}
