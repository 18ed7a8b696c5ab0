#include "script/runtime/result.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static void *add_item(void *items_address, size_t *count, size_t *capacity, size_t item_size) {
  if (!array_reserve(items_address, capacity, *count + 1, item_size)) return NULL;
  char *items;
  memcpy(&items, items_address, sizeof items);
  return memset(items + (*count)++ * item_size, 0, item_size);
}

buffer_t *result_add_text(result_texts_t *texts) {
  return add_item(&texts->items, &texts->count, &texts->capacity, sizeof *texts->items);
}

void result_add_once(result_texts_t *texts, const char *text) {
  for (size_t i = 0; i < texts->count; i++)
    if (strcmp(buffer_text(&texts->items[i]), text) == 0) return;
  buffer_t *copy = result_add_text(texts);
  if (copy) buffer_printf(copy, "%s", text);
}

result_baseline_t *result_add_baseline(result_run_t *run) {
  return add_item(&run->baselines, &run->baseline_count, &run->baseline_capacity,
                  sizeof *run->baselines);
}

result_run_t *result_add_catch(result_t *result) {
  return add_item(&result->catches, &result->catch_count, &result->catch_capacity,
                  sizeof *result->catches);
}

void result_texts_free(result_texts_t *texts) {
  for (size_t i = 0; i < texts->count; i++) buffer_free(&texts->items[i]);
  free(texts->items);
  *texts = (result_texts_t){0};
}

void result_run_free(result_run_t *run) {
  buffer_t *texts[] = {&run->firmware, &run->serial, &run->output, &run->message,
                       &run->file,     &run->held,   &run->trace};
  for (size_t i = 0; i < COUNT_OF(texts); i++) buffer_free(texts[i]);
  result_texts_free(&run->warnings);
  result_texts_free(&run->written);
  result_texts_free(&run->attachments);
  for (size_t i = 0; i < run->baseline_count; i++) buffer_free(&run->baselines[i].path);
  free(run->baselines);
  if (run->golden) buffer_free(&run->golden->path);
  free(run->golden);
  free(run->screen);
  *run = (result_run_t){0};
}

void result_free(result_t *result) {
  buffer_free(&result->file);
  buffer_free(&result->name);
  buffer_free(&result->reason);
  result_run_free(&result->run);
  for (size_t i = 0; i < result->catch_count; i++) result_run_free(&result->catches[i]);
  free(result->catches);
  *result = (result_t){0};
}

const char *result_status_name(result_status_t status) {
  static const char *const names[RESULT_STATUS_COUNT] = {
      "passed", "failed", "error", "cannot-run", "skipped", "known-bug", "unfinished"};
  return names[status];
}
