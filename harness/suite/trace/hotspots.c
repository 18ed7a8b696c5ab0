/* The part of a trace that says where the worst frame's work went, beside a typical frame's. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "formats/json.h"
#include "game/measure/blame.h"
#include "game/measure/replay_profile.h"
#include "suite/trace/frame_log.h"

enum { MOST_FUNCTIONS = 40 };

/* The frame that broke a budget of time, or else the costliest after the start-up. */
static uint64_t find_worst(const frame_log_t *log, size_t count, bool failed) {
  jig_failure_t broken = {0};
  const probe_frame_t *worst = &log->frames[count - 1].frame;
  jig_budget_allows(log->budget, worst, &broken);
  if (failed && (broken.kind == JIG_OVER_WORK || broken.kind == JIG_OVER_PERIOD))
    return worst->number;
  for (size_t at = count; at-- > 0;) {
    const probe_frame_t *frame = &log->frames[at].frame;
    if (!frame_is_start_up(frame) && frame->work >= worst->work) worst = frame;
  }
  return worst->number;
}

static uint64_t self_work(const profile_function_t *function) {
  return function->cost.self - function->waiting_self;
}

static json_int_t total_work(const profile_function_t *function) {
  return function ? (json_int_t)profile_work(function) : 0;
}

static int by_total_work(const void *a, const void *b) {
  const profile_function_t *first = a, *second = b;
  int by_total = COMPARE((uint64_t)total_work(second), (uint64_t)total_work(first));
  int by_self = COMPARE(self_work(first), self_work(second)); /* Callers first. */
  return by_total ? by_total : by_self ? by_self : strcmp(first->name, second->name);
}

static json_t *function_to_json(const profile_function_t *function, const profile_t *typical) {
  const char *file = function->declared.file ? function->declared.file->name : "";
  const profile_function_t *usual = profile_find(typical, function->name);
  return json_pack("{sososIsIsIsIsIsI}", "name", json_of_text(function->name), "file",
                   json_of_text(file), "line", (json_int_t)function->declared.number, "calls",
                   (json_int_t)function->cost.calls, "self", (json_int_t)self_work(function),
                   "total", total_work(function), "typical_calls",
                   (json_int_t)(usual ? usual->cost.calls : 0), "typical_total", total_work(usual));
}

void hotspots_write(buffer_t *json, const frame_log_t *log, const trace_request_t *request) {
  size_t count = log->count - log->ends_mid_frame;
  if (count == 0) return;
  uint64_t worst_frame = find_worst(log, count, request->run->record->status == RESULT_FAILED);
  typical_t frames = typical_begin(log->budget, worst_frame, log->frames[count - 1].frame.number);
  for (size_t at = 0; at < count; at++) typical_add(&frames, &log->frames[at].frame);
  uint64_t typical_frame = typical_find(&frames).number;
  scoped_profile_t worst = {0}, typical = {0};
  if (jig_profile_frame(request->run->jig, worst_frame, request->heartbeat, &worst) &&
      jig_profile_frame(request->run->jig, typical_frame, request->heartbeat, &typical) &&
      worst.function_count) {
    qsort(worst.functions, worst.function_count, sizeof *worst.functions, by_total_work);
    json_t *functions = json_array();
    for (size_t i = 0; i < worst.function_count && i < MOST_FUNCTIONS; i++)
      if (total_work(&worst.functions[i]))
        json_array_append_new(functions, function_to_json(&worst.functions[i], &typical));
    buffer_printf(json, ",\n\"profile\":");
    json_write_line(json, json_pack("{sIsIso}", "frame", (json_int_t)worst_frame, "typical_frame",
                                    (json_int_t)typical_frame, "functions", functions));
  }
}
