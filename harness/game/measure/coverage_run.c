/* From the counts of instructions to the counts of lines, branches and functions. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/measure/coverage.h"
#include "game/measure/sources.h"
#include "os/path.h"
#include "program/isa/instruction.h"

/* An instruction of a line, a call that the compiler inlined there, or a function's heading. */
typedef struct {
  source_line_t line;
  size_t copy; /* The index, plus 1, of the copy that holds it. */
  uint64_t count;
  uint32_t word;
  bool is_branch;
} piece_t;

typedef struct {
  coverage_t *coverage;
  const probe_coverage_t *counts;
  const uint8_t *flash;
  const symbols_t *symbols;
  const char **files; /* By index; NULL for one that is left out. */
  piece_t *pieces;
  size_t piece_count;
  arena_t arena;
  map_t statements; /* For each line that has any, whether one of them began. */
} line_counter_t;

/* NULL for the compiler's own sources, which are not the game's and are seldom on the disk. */
static const char *path_to_report(const source_file_t *file, const char *root) {
  if (source_is_of_toolchain(file)) return NULL;
  const char *path = file->path;
  const char *below = root ? path_below(root, path) : NULL;
  return below ? below : path;
}

static bool is_reported(const line_counter_t *counter, source_line_t line) {
  return line.file && line.number > 0 && counter->files[line.file->index];
}

static void add(line_counter_t *counter, source_line_t line, coverage_item_t item) {
  item.file = counter->files[line.file->index];
  item.line = line.number;
  coverage_append(counter->coverage, item);
}

static uint64_t line_key(source_line_t line) {
  return (uint64_t)line.file->index << 32 | line.number;
}

static void note_statements(line_counter_t *counter) {
  static bool verdicts[] = {false, true};
  const statement_t *statement;
  for (size_t i = 0; (statement = symbols_statement(counter->symbols, i)); i++) {
    uint64_t key = line_key(statement->line);
    bool began = counter->counts->executed[statement->pc / 2] > 0;
    if (began || !map_get(&counter->statements, &key, sizeof key))
      map_put(&counter->arena, &counter->statements, &key, sizeof key, &verdicts[began]);
  }
}

/* Any of its code that ran was moved or shared, as a constant is loaded ahead of a loop. */
static bool never_began(const line_counter_t *counter, source_line_t line) {
  if (!line.file) return false;
  uint64_t key = line_key(line);
  const bool *began = map_get(&counter->statements, &key, sizeof key);
  return began && !*began;
}

/* Leaves out the copy's own jumps to it, since a loop may begin at an entry. */
static uint64_t arrivals_at(const line_counter_t *counter, const function_copy_t *copy,
                            uint32_t entry) {
  uint64_t arrivals = counter->counts->executed[entry], repeats = 0;
  for (size_t i = 0; i < copy->range_count; i++) {
    for (uint32_t word = copy->ranges[i].start / 2U; word < copy->ranges[i].end / 2U; word++) {
      if (word < entry || counter->counts->executed[word] == 0) continue;
      instruction_t instruction = instruction_decode(counter->flash, word);
      if (instruction.target != entry) continue;
      if (instruction_is_branch(&instruction)) repeats += counter->counts->taken[word];
      if (instruction.operation == OP_JUMP) repeats += counter->counts->executed[word];
    }
  }
  return arrivals > repeats ? arrivals - repeats : arrivals > 0;
}

static uint64_t times_entered(const line_counter_t *counter, const function_copy_t *copy) {
  if (copy->caller && never_began(counter, copy->call)) return 0;
  uint64_t count = 0;
  for (size_t i = 0; i < copy->entry_count; i++)
    count += arrivals_at(counter, copy, copy->entries[i] / 2U);
  return count;
}

static void count_copies(line_counter_t *counter) {
  const function_copy_t *copy;
  for (size_t i = 0; (copy = symbols_copy(counter->symbols, i)); i++) {
    uint64_t count = times_entered(counter, copy);
    const char *name = copy->function->name;
    if (is_reported(counter, copy->function->declared)) {
      counter->pieces[counter->piece_count++] =
          (piece_t){copy->function->declared, copy->index + 1, copy->is_continuation ? 0 : count,
                    copy->entry / 2U, false};
      add(counter, copy->function->declared,
          (coverage_item_t){.kind = COVERAGE_FUNCTION,
                            .function = coverage_keep_name(counter->coverage, name),
                            .count = copy->is_continuation ? 0 : count});
    }
    if (copy->caller && is_reported(counter, copy->call))
      counter->pieces[counter->piece_count++] =
          (piece_t){copy->call, copy->caller->index + 1, count, copy->entry / 2U, false};
  }
}

static void list_instructions(line_counter_t *counter) {
  const line_range_t *range;
  for (size_t i = 0; (range = symbols_line_range(counter->symbols, i)); i++) {
    if (!is_reported(counter, range->line)) continue;
    bool ran = !never_began(counter, range->line);
    for (uint32_t word = range->range.start / 2U; word < range->range.end / 2U;) {
      instruction_t instruction = instruction_decode(counter->flash, word);
      const function_copy_t *copy = symbols_copy_at(counter->symbols, word * 2);
      counter->pieces[counter->piece_count++] = (piece_t){
          range->line, copy ? copy->index + 1 : 0, ran ? counter->counts->executed[word] : 0, word,
          instruction_is_conditional(&instruction)};
      word += instruction.words;
    }
  }
}

static int compare_pieces(const void *left, const void *right) {
  const piece_t *a = left, *b = right;
  if (a->line.file != b->line.file) return COMPARE(a->line.file->index, b->line.file->index);
  if (a->line.number != b->line.number) return COMPARE(a->line.number, b->line.number);
  return a->copy != b->copy ? COMPARE(a->copy, b->copy) : COMPARE(a->word, b->word);
}

/* In each copy, a line ran as often as its busiest instruction. The record sums the copies. */
static void count_lines(line_counter_t *counter) {
  qsort(counter->pieces, counter->piece_count, sizeof *counter->pieces, compare_pieces);
  uint64_t busiest = 0;
  uint32_t outcome = 0;
  for (const piece_t *piece = counter->pieces, *end = piece + counter->piece_count; piece < end;
       piece++) {
    for (int way = 0; way < 2 && piece->is_branch; way++) {
      uint64_t taken = piece->count ? counter->counts->taken[piece->word] : 0;
      add(counter, piece->line,
          (coverage_item_t){.kind = COVERAGE_BRANCH,
                            .outcome = outcome++,
                            .count = way ? taken : piece->count - taken});
    }
    if (piece->count > busiest) busiest = piece->count;
    bool ends_line = piece + 1 == end || !source_lines_equal(piece->line, piece[1].line);
    if (ends_line) outcome = 0;
    if (ends_line || piece[1].copy != piece->copy) {
      add(counter, piece->line, (coverage_item_t){.kind = COVERAGE_LINE, .count = busiest});
      busiest = 0;
    }
  }
}

void coverage_add_run(coverage_t *coverage, const probe_coverage_t *counts, const image_t *image,
                      const symbols_t *symbols, const char *root) {
  line_counter_t counter = {
      coverage,
      counts,
      image->flash,
      symbols,
      .files = calloc(symbols_file_count(symbols) + 1, sizeof *counter.files),
      .pieces = malloc((FLASH_WORDS + 2 * symbols_copy_count(symbols)) * sizeof(piece_t))};
  if (counter.files && counter.pieces) {
    const source_file_t *file;
    for (size_t i = 0; (file = symbols_file(symbols, i)); i++) {
      const char *path = path_to_report(file, root);
      if (path) counter.files[i] = coverage_keep_name(coverage, path);
    }
    note_statements(&counter);
    count_copies(&counter);
    list_instructions(&counter);
    count_lines(&counter);
    coverage_sort_and_merge(coverage);
  } else {
    coverage->failed = true;
  }
  coverage->failed |= counter.arena.failed;
  arena_free(&counter.arena);
  free(counter.files);
  free(counter.pieces);
}
