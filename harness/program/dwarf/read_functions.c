/* Functions and their copies, inlined or not, from DWARF. */
#include <string.h>

#include "program/dwarf/reader.h"
#include "program/symbols/vectors.h"

enum { MOST_COPIES = UINT16_MAX - 1 };

const function_t *reader_function(reader_t *reader, const char *name, source_line_t declared) {
  const char *key =
      arena_printf(&reader->scratch, "%zu %u %s", declared.file ? declared.file->index + 1 : 0,
                   declared.number, name);
  function_t *function = map_get(&reader->functions, key, strlen(key));
  if (function) return function;
  list_t *functions = &reader->symbols->functions;
  function_t added = {arena_printf(reader->arena, "%s", name), declared, functions->count,
                      vector_of_symbol(name)};
  function = list_add(reader->arena, functions, arena_copy(reader->arena, &added, sizeof added));
  map_put(&reader->scratch, &reader->functions, key, strlen(key), function);
  return function;
}

function_copy_t *reader_add_copy(reader_t *reader, const function_copy_t *copy) {
  list_t *copies = &reader->symbols->copies;
  if (!copy->function || copies->count == MOST_COPIES) return NULL;
  function_copy_t *added = arena_copy(reader->arena, copy, sizeof *copy);
  const code_range_t *ranges =
      arena_copy(reader->arena, copy->ranges, copy->range_count * sizeof *ranges);
  if (!ranges || !list_add(reader->arena, copies, added)) return NULL;
  added->ranges = ranges;
  added->entries = &added->entry;
  added->entry_count = 1;
  added->index = copies->count - 1;
  for (const code_range_t *range = ranges; range < ranges + copy->range_count; range++)
    for (unsigned pc = range->start; pc < range->end; pc += 2)
      reader->symbols->words[pc / 2].copy = (uint16_t)copies->count;
  return added;
}

static bool is_continuation(Dwarf_Die *die) {
  Dwarf_Die origin = die_origin(die);
  const char *names[] = {die_linkage_name(die), die_text(&origin, DW_AT_name)};
  return (names[0] && name_is_continuation(names[0])) ||
         (names[1] && name_is_continuation(names[1]));
}

/* NULL if it has no code or no name. */
static const function_copy_t *add_copy(reader_t *reader, Dwarf_Die *die,
                                       const function_copy_t *caller) {
  code_range_t ranges[DIE_MOST_RANGES];
  function_copy_t copy = {
      .caller = caller, .ranges = ranges, .range_count = die_ranges(die, ranges)};
  const char *name = copy.range_count ? die_full_name(reader, die) : "";
  if (!*name) return NULL;
  copy.function =
      reader_function(reader, name, die_line(reader, die, DW_AT_decl_file, DW_AT_decl_line));
  if (caller) copy.call = die_line(reader, die, DW_AT_call_file, DW_AT_call_line);
  copy.entry = ranges[0].start;
  copy.is_continuation = is_continuation(die);
  return reader_add_copy(reader, &copy);
}

void read_functions(reader_t *reader) {
  /* The index lists a function before whatever is inlined into it. */
  map_t copies = {0};
  indexed_die_t *entry;
  for (size_t i = 0; (entry = list_at(&reader->subprograms, i)); i++) {
    bool is_inlined = dwarf_tag(&entry->die) == DW_TAG_inlined_subroutine;
    const function_copy_t *caller =
        is_inlined && entry->parent ? die_map_get(&copies, entry->parent) : NULL;
    if (is_inlined && !caller) continue;
    const function_copy_t *copy = add_copy(reader, &entry->die, caller);
    if (copy && !caller) read_signature(reader, &entry->die, copy);
    if (copy || caller) die_map_put(reader, &copies, &entry->die, (void *)(copy ? copy : caller));
  }
}
