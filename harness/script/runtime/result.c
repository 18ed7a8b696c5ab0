#include "script/runtime/result.h"

#include <stdlib.h>

#include "base/array.h"

result_baseline_t *result_add_baseline(result_run_t *run) {
  return array_add(&run->baselines, &run->baseline_count, &run->baseline_capacity, NULL,
                   sizeof *run->baselines);
}

result_run_t *result_add_catch(result_t *result) {
  return array_add(&result->catches, &result->catch_count, &result->catch_capacity, NULL,
                   sizeof *result->catches);
}

void result_run_free(result_run_t *run) {
  buffer_t *texts[] = {&run->firmware, &run->serial, &run->output, &run->message,  &run->file,
                       &run->held,     &run->trace,  &run->helper, &run->released, &run->excerpt};
  for (size_t i = 0; i < COUNT_OF(texts); i++) buffer_free(texts[i]);
  texts_free(&run->warnings);
  texts_free(&run->written);
  texts_free(&run->attachments);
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
