#include "machine/cpu/fast.h"

#include <string.h>

#include "machine/cpu/backend.h"
#include "machine/cpu/guard.h"
#include "machine/cpu/portable.h"

struct fast {
  const backend_t *backend;
  translation_t translation;
  region_t region;
  unsigned probe_kinds; /* Those that the translations serve. */
  bool refused;         /* The system stopped giving us executable memory. */
};

size_t fast_size(void) { return sizeof(fast_t); }

fast_t *fast_create(cpu_t *cpu, const backend_t *backend) {
  fast_t *fast = (fast_t *)cpu->fast_memory;
  translation_t *translation = &fast->translation;
  fast->backend = backend;
  translation->cpu = cpu;
  code_memory_t *memory = &translation->memory;
  if (code_memory_map(memory) && code_memory_open(memory) && code_memory_seal(memory)) return fast;
  fast_destroy(fast);
  return NULL;
}

void fast_destroy(fast_t *fast) {
  if (fast) code_memory_unmap(&fast->translation.memory);
}

void fast_flush(fast_t *fast) {
  if (!fast->translation.enter) return;
  fast->translation.enter = NULL;
  memset(fast->translation.entries, 0, FLASH_WORDS * sizeof *fast->translation.entries);
  memset(fast->translation.resume_points, 0, sizeof fast->translation.resume_points);
  code_memory_empty(&fast->translation.memory);
}

bool fast_is_running(const fast_t *fast) { return fast && !fast->refused; }

bool fast_prepare(fast_t *fast) {
  unsigned kinds = probes_kinds(&fast->translation.cpu->probes);
  if (fast->refused || kinds & ~(unsigned)PROBES_TRANSLATED) return false;
  if (kinds != fast->probe_kinds) fast_flush(fast);
  fast->probe_kinds = kinds;
  return true;
}

static void measure_gaps(translation_t *translation, const block_t *block) {
  unsigned cycles = 0;
  for (unsigned i = block->count; i-- > 0;) {
    const block_step_t *step = &block->steps[i];
    resume_point_t *point = &translation->resume_points[step->word];
    bool jumps = step->interpreted || step->instruction->operation >= OP_CPSE;
    cycles = point->code || jumps ? 0 : cycles + step->instruction->cycles;
    point->cycles_to_next = (uint8_t)cycles;
  }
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
    measure_gaps(translation, &block);
  }
  for (size_t i = 0; i < translation->pending_jump_count; i++)
    fast->backend->link(translation->pending_jumps[i].after_jump,
                        translation->entries[translation->pending_jumps[i].word]);
}

static void translate(fast_t *fast, unsigned word) {
  translation_t *translation = &fast->translation;
  if (translation->entries[word] || fast->refused || !guard_may_jump(translation->cpu, word))
    return;
  if (!code_memory_has_room(&translation->memory)) fast_flush(fast);

  bool opened = code_memory_open(&translation->memory);
  if (opened) emit_region(fast, word);
  fast->refused = !opened || !code_memory_seal(&translation->memory);
  if (fast->refused) fast_flush(fast);
}

/* Wherever the program is seen to jump becomes the start of a block. Where a handler returns to
 * is left out, as that could be any instruction. */
static void interpret_one(fast_t *fast) {
  cpu_t *cpu = fast->translation.cpu;
  unsigned word = cpu->avr.pc / 2, next = program_next(&cpu->program, word);
  bool from_handler = cpu->program.code[word].operation == OP_RETI;
  portable_run(cpu, cpu->avr.cycle + 1);
  if (cpu->avr.pc / 2 != next && !from_handler && !cpu->is_stale) translate(fast, cpu->avr.pc / 2);
}

static const resume_point_t *resume_point(const translation_t *translation) {
  return &translation->resume_points[translation->cpu->avr.pc / 2];
}

void fast_run(fast_t *fast) {
  const translation_t *translation = &fast->translation;
  cpu_t *cpu = translation->cpu;
  unsigned first = cpu->avr.pc / 2;
  if (first < VECTOR_COUNT * VECTOR_WORDS && !translation->entries[first]) translate(fast, first);
  cpu->exit_requested = false;
  do {
    const resume_point_t *point = resume_point(translation);
    uint64_t began = cpu->avr.cycle;
    if (point->code && began + point->cycles_needed < cpu->deadline) {
      translation->enter(point->code, point->cycles_pending);
      cpu->translated_cycles += cpu->avr.cycle - began;
      if (cpu->exit_requested) return;
      point = resume_point(translation);
    }

    if (cpu->avr.cycle + point->cycles_needed + point->cycles_to_next >= cpu->deadline)
      portable_run(cpu, cpu->deadline);
    else if (point->cycles_to_next)
      portable_run(cpu, cpu->avr.cycle + point->cycles_to_next);
    else
      interpret_one(fast);
  } while (!cpu->exit_requested && cpu->avr.cycle < cpu->deadline);
}
