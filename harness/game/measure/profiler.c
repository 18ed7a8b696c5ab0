#include "game/measure/profiler.h"

#include <stdlib.h>
#include <string.h>

#include "game/measure/call_tree.h"
#include "program/isa/instruction.h"

enum {
  RETURN_BYTES = 2,
  MOST_CALLS = RAM_END, /* Twice as many as there is RAM for, which leaves room for tail calls. */
  NEVER_RETURNS = UINT16_MAX,
};

/* A call in progress. Whatever raises SP above `sp` ends it, be it a return or a longjmp. A tail
 * call shares the `sp` of the call below. */
typedef struct {
  uint16_t sp;
  routine_t routine;
  node_id_t node;
  const function_copy_t *copy; /* The innermost at its last instruction, or NULL. */
  node_id_t copy_node;
  const function_copy_t *counted; /* The innermost counted as called, and not yet left. */
} call_t;

struct profiler {
  const uint8_t *flash;
  const symbols_t *symbols;
  call_tree_t tree;
  uint64_t self_by_word[FLASH_WORDS];
  bool is_inlined_entry[FLASH_WORDS];
  uint16_t groups[FLASH_WORDS];

  call_t calls[MOST_CALLS];
  size_t depth;
  uint16_t unseen_above; /* A return to an SP above this goes to a caller that was never seen. */
  struct {
    probe_step_kind_t kind;
    uint16_t pc;
    uint64_t waited;
  } previous;
};

static const source_line_t NO_LINE;

profiler_t *profiler_open(const image_t *image, const symbols_t *symbols) {
  profiler_t *profiler = calloc(1, sizeof *profiler);
  if (!profiler) return NULL;
  profiler->flash = image->flash;
  profiler->symbols = symbols;
  const function_copy_t *copy;
  for (size_t i = 0; (copy = symbols_copy(symbols, i)); i++)
    for (size_t entry = 0; copy->caller && entry < copy->entry_count; entry++)
      profiler->is_inlined_entry[copy->entries[entry] / 2 % FLASH_WORDS] = true;
  if (call_tree_start(&profiler->tree)) return profiler;
  free(profiler);
  return NULL;
}

static bool has_entry_at(const function_copy_t *copy, unsigned pc) {
  for (size_t i = 0; i < copy->entry_count; i++)
    if (copy->entries[i] == pc) return true;
  return false;
}

const uint16_t *profiler_step_groups(profiler_t *profiler) {
  const function_copy_t *last_copy = NULL;
  source_line_t last_line = NO_LINE;
  bool last_alone = true;
  for (unsigned word = 0, group = 0; word < FLASH_WORDS; word++) {
    const function_copy_t *copy = symbols_copy_at(profiler->symbols, 2 * word);
    source_line_t line = copy ? symbols_line_at(profiler->symbols, 2 * word) : NO_LINE;
    bool alone = word < VECTOR_COUNT * VECTOR_WORDS || profiler->is_inlined_entry[word] ||
                 (copy && has_entry_at(copy_outermost(copy), 2 * word));
    group += alone || last_alone || copy != last_copy || !source_lines_equal(line, last_line);
    profiler->groups[word] = (uint16_t)group;
    last_copy = copy, last_line = line, last_alone = alone;
  }
  return profiler->groups;
}

void profiler_close(profiler_t *profiler) {
  if (profiler) call_tree_free(&profiler->tree);
  free(profiler);
}

void profiler_clear(profiler_t *profiler) {
  call_tree_clear(&profiler->tree);
  memset(profiler->self_by_word, 0, sizeof profiler->self_by_word);
}

bool profiler_read(const profiler_t *profiler, profile_t *profile) {
  return call_tree_read(&profiler->tree, profiler->self_by_word, profiler->symbols, profile);
}

/* ---- The calls in progress ---- */

static call_t *top(profiler_t *profiler) { return &profiler->calls[profiler->depth - 1]; }

static void push(profiler_t *profiler, uint16_t sp, routine_t routine, node_id_t node) {
  if (profiler->depth < MOST_CALLS) profiler->depth++;
  *top(profiler) = (call_t){sp, routine, node, NULL, node, NULL};
}

static void end_calls_below(profiler_t *profiler, unsigned sp) {
  while (profiler->depth > 1 && top(profiler)->sp < sp) profiler->depth--;
}

/* The start-up code would otherwise head every stack. */
static void push_callee(profiler_t *profiler, uint16_t sp, routine_t routine, uint16_t from_pc,
                        bool is_entry) {
  const call_t *caller = top(profiler);
  node_id_t parent = caller->routine == ROUTINE_START_UP ? NODE_ROOT : caller->copy_node;
  source_line_t line = caller->copy ? symbols_line_at(profiler->symbols, from_pc) : NO_LINE;
  push(profiler, sp, routine, call_tree_enter(&profiler->tree, parent, routine, line, is_entry));
}

static bool starts_call(const function_copy_t *copy, uint16_t pc) {
  return has_entry_at(copy, pc) && !copy->is_continuation;
}

/* ---- Moving between functions without a call ---- */

static bool is_within(const function_copy_t *copy, const function_copy_t *outer) {
  while (copy && copy != outer) copy = copy->caller;
  return copy != NULL;
}

/* The compiler mixes inlined code with its caller's, so only arriving at an entry is a call. */
static node_id_t enter_inlined(profiler_t *profiler, const function_copy_t *copy, uint16_t pc) {
  if (!copy->caller) return top(profiler)->node;
  node_id_t parent = enter_inlined(profiler, copy->caller, pc);
  bool is_entry = starts_call(copy, pc) && !is_within(top(profiler)->counted, copy);
  if (is_entry) top(profiler)->counted = copy;
  return call_tree_enter(&profiler->tree, parent, routine_of_function(copy->function), copy->call,
                         is_entry);
}

/* libgcc's helpers are jumped to and jump back, as a cycle of tail calls does. */
static void jump_to_function(profiler_t *profiler, const function_copy_t *copy, uint16_t pc) {
  routine_t routine = routine_of_function(copy->function);
  uint16_t sp = top(profiler)->sp;
  for (size_t depth = profiler->depth; depth > 0 && profiler->calls[depth - 1].sp == sp; depth--) {
    if (profiler->calls[depth - 1].routine != routine) continue;
    profiler->depth = depth;
    profiler->tree.nodes[top(profiler)->node].calls += starts_call(copy, pc);
    return;
  }
  push_callee(profiler, sp, routine, profiler->previous.pc, starts_call(copy, pc));
}

/* Brings the top call to this instruction. False if that belongs to no known function. */
static bool move_to(profiler_t *profiler, uint16_t pc) {
  const function_copy_t *copy = symbols_copy_at(profiler->symbols, pc);
  if (!copy) return false;
  if (copy == top(profiler)->copy && !profiler->is_inlined_entry[pc / 2 % FLASH_WORDS]) return true;
  const function_copy_t *alone = copy_outermost(copy);
  if (routine_of_function(alone->function) != top(profiler)->routine) {
    bool is_runtime = strncmp(alone->function->name, "__", 2) == 0;
    if (top(profiler)->routine == ROUTINE_START_UP && is_runtime) return false;
    jump_to_function(profiler, alone, pc);
  }
  call_t *call = top(profiler);
  while (call->counted && !is_within(copy, call->counted)) call->counted = call->counted->caller;
  call->copy_node = enter_inlined(profiler, copy, pc);
  call->copy = copy;
  return true;
}

/* ---- Starting ---- */

static void start_at_reset(profiler_t *profiler) {
  profiler->depth = 0;
  profiler->unseen_above = NEVER_RETURNS;
  push(profiler, NEVER_RETURNS, ROUTINE_START_UP,
       call_tree_enter(&profiler->tree, NODE_ROOT, ROUTINE_START_UP, NO_LINE, true));
}

static void start_inside(profiler_t *profiler, uint16_t pc, unsigned sp) {
  routine_t routine = routine_at(profiler->symbols, pc, ROUTINE_UNKNOWN);
  profiler->depth = 0;
  profiler->unseen_above = (uint16_t)sp;
  push(profiler, NEVER_RETURNS, routine,
       call_tree_add(&profiler->tree, NODE_ROOT, routine, NO_LINE));
  top(profiler)->counted = symbols_copy_at(profiler->symbols, pc);
}

static unsigned sp_before(const probe_step_t *step) {
  if (step->kind == STEP_CALL || step->kind == STEP_INTERRUPT) return step->sp + RETURN_BYTES;
  return step->kind == STEP_RETURN ? (uint16_t)(step->sp - RETURN_BYTES) : step->sp;
}

/* What the instruction before a return address called, if it says. */
static routine_t routine_called_before(const profiler_t *profiler, uint16_t pc) {
  for (unsigned words = 2; words > 0; words--) {
    instruction_t call = instruction_decode(profiler->flash, (pc / 2U - words) % FLASH_WORDS);
    if (call.operation == OP_CALL && call.words == words)
      return routine_called_at(profiler->symbols, call.target * 2);
  }
  return ROUTINE_UNKNOWN;
}

static void return_to_unseen_caller(profiler_t *profiler, const probe_step_t *step) {
  call_t callee = profiler->calls[0];
  bool is_handler =
      instruction_decode(profiler->flash, step->pc / 2U % FLASH_WORDS).operation == OP_RETI;
  uint16_t pc = is_handler ? step->next_pc : (uint16_t)(step->next_pc - 2);
  start_inside(profiler, pc, step->sp);
  if (is_handler) return;

  /* The call that leads here was made before the start, so it is not counted. */
  top(profiler)->copy = top(profiler)->counted;
  if (top(profiler)->copy)
    top(profiler)->copy_node = enter_inlined(profiler, top(profiler)->copy, pc);
  if (callee.routine == ROUTINE_UNKNOWN)
    callee.routine = routine_called_before(profiler, step->next_pc);
  call_tree_amend(&profiler->tree, callee.node, top(profiler)->copy_node, callee.routine,
                  symbols_line_at(profiler->symbols, pc));
}

/* ---- Steps ---- */

static void charge(profiler_t *profiler, node_id_t node, const probe_step_t *step) {
  call_tree_charge(&profiler->tree, node, step->cycles);
  if (step->waited > profiler->previous.waited)
    call_tree_mark_waiting(&profiler->tree, step->waited - profiler->previous.waited);
}

/* SP is looked at only where the program jumps, since elsewhere it may be half written. */
static void follow_jump(profiler_t *profiler, const probe_step_t *step) {
  if (step->kind == STEP_CALL) {
    end_calls_below(profiler, sp_before(step));
    const function_copy_t *callee = symbols_copy_at(profiler->symbols, step->next_pc);
    push_callee(profiler, step->sp, routine_called_at(profiler->symbols, step->next_pc), step->pc,
                !callee || !copy_outermost(callee)->is_continuation);
  } else if (step->kind == STEP_RETURN && top(profiler)->sp == NEVER_RETURNS &&
             step->sp > profiler->unseen_above) {
    return_to_unseen_caller(profiler, step);
  } else if (step->kind == STEP_RETURN || (uint16_t)(step->next_pc - step->pc) > 4) {
    end_calls_below(profiler, step->sp);
  }
}

static void run_instruction(profiler_t *profiler, const probe_step_t *step) {
  bool is_vector = profiler->previous.kind == STEP_INTERRUPT;
  if (!is_vector && move_to(profiler, step->pc))
    profiler->self_by_word[step->pc / 2 % FLASH_WORDS] += step->cycles;
  charge(profiler, top(profiler)->copy_node, step);
  follow_jump(profiler, step);
}

static void enter_interrupt(profiler_t *profiler, const probe_step_t *step) {
  routine_t handler = ROUTINE_VECTORS + step->next_pc / (2U * VECTOR_WORDS) % VECTOR_COUNT;
  push(profiler, step->sp, handler,
       call_tree_enter(&profiler->tree, NODE_ROOT, handler, NO_LINE, true));
  charge(profiler, top(profiler)->node, step);
}

static void sleep_on(profiler_t *profiler, const probe_step_t *step) {
  bool is_entry = profiler->previous.kind != STEP_SLEEP;
  charge(profiler, call_tree_enter(&profiler->tree, NODE_ROOT, ROUTINE_SLEEP, NO_LINE, is_entry),
         step);
}

void profiler_step(void *context, const probe_step_t *step) {
  profiler_t *profiler = context;
  if (step->kind == STEP_RESET) {
    profiler->depth = 0;
    return;
  }
  /* A jump to address 0 abandons every call too. */
  if (step->pc == 0 && step->kind == STEP_PLAIN)
    start_at_reset(profiler);
  else if (profiler->depth == 0)
    start_inside(profiler, step->pc, sp_before(step));

  if (step->kind == STEP_SLEEP)
    sleep_on(profiler, step);
  else if (step->kind == STEP_INTERRUPT)
    enter_interrupt(profiler, step);
  else
    run_instruction(profiler, step);
  profiler->previous.kind = step->kind;
  profiler->previous.pc = step->pc;
  profiler->previous.waited = step->waited;
}
