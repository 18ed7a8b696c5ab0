#include "machine/cpu/fast.h"

#include <stdlib.h>
#include <string.h>

#include "machine/cpu/backend.h"
#include "machine/cpu/portable.h"
#include "machine/cpu/watch.h"

struct fast {
  const backend_t *backend;
  translation_t translation;
  region_t region;
  bool refused; /* The system stopped giving us executable memory. */
};

fast_t *fast_create(cpu_t *cpu, const backend_t *backend) {
  fast_t *fast = calloc(1, sizeof *fast);
  if (!fast) return NULL;
  translation_t *translation = &fast->translation;
  fast->backend = backend;
  translation->cpu = cpu;
  translation->poll = watch_poll_and_skip;
  code_memory_t *memory = &translation->memory;
  if (code_memory_map(memory) && code_memory_open(memory) && code_memory_seal(memory)) return fast;
  fast_destroy(fast);
  return NULL;
}

void fast_destroy(fast_t *fast) {
  if (fast) code_memory_unmap(&fast->translation.memory);
  free(fast);
}

void fast_flush(fast_t *fast) {
  if (!fast->translation.enter) return;
  fast->translation.enter = NULL;
  memset(fast->translation.entries, 0, sizeof fast->translation.entries);
  code_memory_empty(&fast->translation.memory);
}

bool fast_is_running(const fast_t *fast) { return fast && !fast->refused; }

bool fast_prepare(fast_t *fast) {
  const cpu_t *cpu = fast->translation.cpu;
  const probes_t *probes = &cpu->probes;
  if (fast->refused || probes_kinds(probes) & ~(unsigned)PROBES_TRANSLATED) return false;

  translation_options_t wanted = {probes->coverage, probes->novelty};
  translation_options_t *options = &fast->translation.options;
  if (memcmp(options, &wanted, sizeof wanted) != 0) fast_flush(fast);
  *options = wanted;
  return true;
}

static void emit_region(fast_t *fast, unsigned word) {
  translation_t *translation = &fast->translation;
  if (!translation->enter) fast->backend->emit_runtime(translation);
  region_discover(&fast->region, translation->cpu, translation->entries, word);
  translation->pending_jump_count = 0;

  block_t block;
  while (region_next_block(&fast->region, &block)) {
    translation->entries[block.steps[0].word] = translation->memory.hot.next;
    fast->backend->emit_block(translation, &block, region_next_start(&fast->region));
  }
  for (size_t i = 0; i < translation->pending_jump_count; i++)
    fast->backend->link(translation->pending_jumps[i].after_jump,
                        translation->entries[translation->pending_jumps[i].word]);
}

static void translate(fast_t *fast, unsigned word) {
  translation_t *translation = &fast->translation;
  if (word == 0 || translation->entries[word] || fast->refused ||
      !program_has_code_at(&translation->cpu->program, word))
    return;
  if (!code_memory_has_room(&translation->memory)) fast_flush(fast);

  bool opened = code_memory_open(&translation->memory);
  if (opened) emit_region(fast, word);
  fast->refused = !opened || !code_memory_seal(&translation->memory);
  if (fast->refused) fast_flush(fast);
}

void fast_run(fast_t *fast) {
  const translation_t *translation = &fast->translation;
  cpu_t *cpu = translation->cpu;
  unsigned word = cpu->avr.pc / 2;
  if (word < VECTOR_COUNT * VECTOR_WORDS) translate(fast, word);
  cpu->exit_requested = false;
  uint64_t began = cpu->avr.cycle;
  bool needs_reference =
      !translation->entries[word] || translation->enter(translation->entries[word]);
  cpu->translated_cycles += cpu->avr.cycle - began;
  if (!needs_reference) return;

  /* Wherever the program is seen to jump becomes the start of a block. Where a handler returns to
   * is left out, as that could be any instruction. */
  word = cpu->avr.pc / 2;
  unsigned next = program_next(&cpu->program, word);
  bool from_handler = cpu->program.code[word].operation == OP_RETI;
  portable_run(cpu, cpu->avr.cycle + 1);
  if (cpu->avr.pc / 2 != next && !from_handler && !cpu->is_stale) translate(fast, cpu->avr.pc / 2);
}
