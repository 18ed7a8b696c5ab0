#include "game/measure/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

/* Takes the name over. */
static const char *keep_name(coverage_t *coverage, char *name) {
  size_t low = 0, high = coverage->name_count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    int order = strcmp(name, coverage->names[middle]);
    if (order == 0) {
      free(name);
      return coverage->names[middle];
    }
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  if (!array_reserve(&coverage->names, &coverage->name_capacity, coverage->name_count + 1,
                     sizeof name)) {
    free(name);
    return NULL;
  }
  memmove(&coverage->names[low + 1], &coverage->names[low],
          (coverage->name_count++ - low) * sizeof name);
  return coverage->names[low] = name;
}

const char *coverage_keep_name(coverage_t *coverage, const char *text, size_t size) {
  char *name = strndup(text, size);
  /* LCOV has no way to escape a line break. */
  for (size_t i = 0; name && name[i]; i++)
    if (name[i] == '\r' || name[i] == '\n') name[i] = '?';
  const char *kept = name ? keep_name(coverage, name) : NULL;
  if (!kept) coverage->failed = true;
  return kept ? kept : "";
}

void coverage_append(coverage_t *coverage, coverage_item_t item) {
  if (array_reserve(&coverage->items, &coverage->capacity, coverage->count + 1, sizeof item))
    coverage->items[coverage->count++] = item;
  else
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

void coverage_settle(coverage_t *coverage) {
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

void coverage_merge(coverage_t *coverage, const coverage_t *other) {
  const char *file = NULL;
  for (size_t i = 0; i < other->count; i++) {
    coverage_item_t item = other->items[i];
    if (i == 0 || item.file != other->items[i - 1].file)
      file = coverage_keep_name(coverage, item.file, strlen(item.file));
    item.file = file;
    if (item.function)
      item.function = coverage_keep_name(coverage, item.function, strlen(item.function));
    coverage_append(coverage, item);
  }
  coverage->failed |= other->failed;
  coverage_settle(coverage);
}

coverage_share_t coverage_share(const coverage_t *coverage, coverage_kind_t kind,
                                const char *file) {
  coverage_share_t share = {0};
  for (size_t i = 0; i < coverage->count; i++) {
    const coverage_item_t *item = &coverage->items[i];
    if (item->kind != kind || (file && strcmp(item->file, file) != 0)) continue;
    share.all++;
    share.covered += item->count > 0;
  }
  return share;
}

void coverage_free(coverage_t *coverage) {
  for (size_t i = 0; i < coverage->name_count; i++) free(coverage->names[i]);
  free(coverage->names);
  free(coverage->items);
  *coverage = (coverage_t){0};
}
