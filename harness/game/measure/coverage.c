#include "game/measure/coverage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "os/path.h"

const char *coverage_keep_name(coverage_t *coverage, const char *text) {
  char name[PATH_BYTES];
  snprintf(name, sizeof name, "%s", text);
  /* LCOV has no way to escape a line break. */
  for (char *at = name; (at = strpbrk(at, "\r\n"));) *at = '?';
  const char *kept = map_get(&coverage->names, name, strlen(name));
  if (kept) return kept;
  kept = arena_printf(&coverage->arena, "%s", name);
  map_put(&coverage->arena, &coverage->names, name, strlen(name), (char *)kept);
  coverage->failed |= coverage->arena.failed;
  return kept;
}

void coverage_append(coverage_t *coverage, coverage_item_t item) {
  if (!array_add(&coverage->items, &coverage->count, &coverage->capacity, &item, sizeof item))
    coverage->failed = true;
}

static int compare_items(const void *left, const void *right) {
  const coverage_item_t *a = left, *b = right;
  if (a->file != b->file) return strcmp(a->file, b->file);
  if (a->kind == COVERAGE_FUNCTION && b->kind == COVERAGE_FUNCTION)
    return strcmp(a->function, b->function);
  if (a->kind == COVERAGE_FUNCTION || b->kind == COVERAGE_FUNCTION || a->line == b->line)
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->outcome, b->outcome);
  return COMPARE(a->line, b->line);
}

void coverage_sort_and_merge(coverage_t *coverage) {
  if (coverage->count == 0) return;
  qsort(coverage->items, coverage->count, sizeof *coverage->items, compare_items);
  coverage_item_t *last = coverage->items;
  for (const coverage_item_t *item = last + 1; item < coverage->items + coverage->count; item++) {
    if (compare_items(last, item) != 0) {
      *++last = *item;
      continue;
    }
    last->count += item->count;
    if (item->line < last->line) last->line = item->line;
  }
  coverage->count = (size_t)(last - coverage->items) + 1;
}

bool coverage_has(const coverage_t *coverage, const coverage_item_t *item) {
  return bsearch(item, coverage->items, coverage->count, sizeof *item, compare_items);
}

coverage_share_t coverage_share(const coverage_t *coverage, coverage_kind_t kind) {
  coverage_share_t share = {0};
  for (size_t i = 0; i < coverage->count; i++) {
    const coverage_item_t *item = &coverage->items[i];
    if (item->kind != kind) continue;
    share.all++;
    share.covered += item->count > 0;
  }
  return share;
}

void coverage_free(coverage_t *coverage) {
  arena_free(&coverage->arena);
  free(coverage->items);
  *coverage = (coverage_t){0};
}
