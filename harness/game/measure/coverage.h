/* Line, branch and function coverage of a game's source. Counts are recorded by file and line, not
 * by address, so those of different scenarios, games, workers and shards can be added in any order.
 *
 * Start from `coverage_t coverage = {0}`. Running out of memory is remembered in `failed`, and
 * passed on to the buffers written from the record. */
#pragma once

#include "base/arena.h"
#include "machine/probe/probe.h"
#include "program/image/image.h"
#include "program/symbols/symbols.h"

typedef enum { COVERAGE_FUNCTION, COVERAGE_LINE, COVERAGE_BRANCH } coverage_kind_t;

typedef struct {
  const char *file;
  coverage_kind_t kind;
  const char *function; /* For COVERAGE_FUNCTION. Overloads in one file count as one. */
  uint32_t line;
  uint32_t outcome; /* Twice the branch's place in its line, and 1 more for "taken". */
  uint64_t count;
} coverage_item_t;

typedef struct {
  /* By file. In each, functions come first, by name; then each line, followed by its branches. */
  coverage_item_t *items;
  size_t count, capacity;
  arena_t arena;
  map_t names; /* The texts that items point to. */
  bool failed;
} coverage_t;

/* Adds one run of one game: code that never ran counts as 0, and a game without source adds
 * nothing. Paths inside the folder `root` (absolute, or NULL) become relative to it. Give each
 * scenario its own zeroed counts, or the sum would depend on how scenarios were grouped. */
void coverage_add_run(coverage_t *coverage, const probe_coverage_t *counts, const image_t *image,
                      const symbols_t *symbols, const char *root);
void coverage_free(coverage_t *coverage);
#define scoped_coverage_t coverage_t __attribute__((cleanup(coverage_free)))

/* LCOV holds the whole record, so it is also how one process or shard hands it to another. */
void coverage_format_lcov(const coverage_t *coverage, buffer_t *text);
/* Adds to the record. `name` stands for the file in messages. */
bool coverage_parse_lcov(coverage_t *coverage, const char *name, const char *text, size_t size,
                         problem_t *problem);
/* gcovr's JSON, format 0.3, for `gcovr --add-tracefile` run in the root folder. */
void coverage_format_gcovr(const coverage_t *coverage, buffer_t *text);
/* Cobertura XML, of lines and branches. gcovr 7 and later read it, but not each other's JSON.
 * gcovr 8 needs the root folder as an absolute path. */
void coverage_format_cobertura(const coverage_t *coverage, const char *root, buffer_t *text);

typedef struct {
  uint64_t covered, all;
} coverage_share_t;

coverage_share_t coverage_share(const coverage_t *coverage, coverage_kind_t kind);
/* A view of the items of one file, which begin at `first`. */
static inline coverage_t coverage_of_file(const coverage_t *coverage, size_t first) {
  size_t end = first;
  while (end < coverage->count && coverage->items[end].file == coverage->items[first].file) end++;
  return (coverage_t){.items = &coverage->items[first], .count = end - first};
}

/* Rounded down to a tenth, so that 100 means all. */
double coverage_percent(coverage_share_t share);

/* Takes out the Arduino core and the libraries. `root` is as for coverage_add_run. */
void coverage_drop_libraries(coverage_t *coverage, const char *root);
/* A row for each file, for a terminal. */
void coverage_format_table(const coverage_t *coverage, buffer_t *text);

/* ---- For the files that fill a record ---- */

/* Returns the record's own copy of the text, the same pointer for equal texts. */
const char *coverage_keep_name(coverage_t *coverage, const char *text);
/* Its texts must be the record's own. Items are out of order until coverage_sort_and_merge. */
void coverage_append(coverage_t *coverage, coverage_item_t item);
void coverage_sort_and_merge(coverage_t *coverage);
/* Whether a sorted record has the item, with any count. */
bool coverage_has(const coverage_t *coverage, const coverage_item_t *item);
