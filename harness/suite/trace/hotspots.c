#include "suite/trace/hotspots.h"

#include <stdlib.h>
#include <string.h>

#include "game/measure/replay_profile.h"
#include "suite/result/fields.h"

enum { MOST_FUNCTIONS = 40 };

static int order(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int by_work(const void *a, const void *b) {
  const film_shot_t *first = a, *second = b;
  return first->work != second->work ? order(first->work, second->work)
                                     : order(second->cycle, first->cycle);
}

/* The median by work; of the frames that kept to the budget, if any did. 0 if memory runs out. */
static uint64_t find_typical(const film_t *film, size_t start, size_t end) {
  size_t count = end - start, within = 0;
  film_shot_t *sorted = malloc(count * sizeof *sorted);
  if (!sorted) return 0;
  memcpy(sorted, film->shots + start, count * sizeof *sorted);
  qsort(sorted, count, sizeof *sorted, by_work);
  while (within < count && sorted[within].work <= film->budget.work) within++;
  uint64_t cycle = sorted[((within ? within : count) - 1) / 2].cycle;
  free(sorted);
  while (film->shots[start].cycle != cycle) start++;
  return film->first_frame + start;
}

/* Among the frames that the budget applied to. */
static uint64_t find_worst(const film_t *film, size_t start, size_t end) {
  size_t budgeted = film->budget_from - film->first_frame;
  size_t worst = budgeted > start && budgeted < end ? budgeted : start;
  for (size_t at = worst; at < end; at++)
    if (film->shots[at].work > film->shots[worst].work) worst = at;
  return film->first_frame + worst;
}

static uint64_t self_work(const profile_function_t *function) {
  return function->cost.self - function->waiting_self;
}

static json_int_t total_work(const profile_function_t *function) {
  return function ? (json_int_t)profile_work(function) : 0;
}

static int by_total_work(const void *a, const void *b) {
  const profile_function_t *first = a, *second = b;
  int by_total = order((uint64_t)total_work(second), (uint64_t)total_work(first));
  int by_self = order(self_work(first), self_work(second)); /* Callers first. */
  return by_total ? by_total : by_self ? by_self : strcmp(first->name, second->name);
}

static json_t *function_to_json(const profile_function_t *function, const profile_t *typical) {
  const char *file = function->declared.file ? function->declared.file->name : "";
  const profile_function_t *usual = profile_find(typical, function->name);
  return json_pack("{sososIsIsIsIsIsI}", "name",
                   fields_string(function->name, strlen(function->name)), "file",
                   fields_string(file, strlen(file)), "line", (json_int_t)function->declared.number,
                   "calls", (json_int_t)function->cost.calls, "self",
                   (json_int_t)self_work(function), "total", total_work(function), "typical_calls",
                   (json_int_t)(usual ? usual->cost.calls : 0), "typical_total", total_work(usual));
}

void hotspots_write(buffer_t *json, const film_t *film, const trace_request_t *request) {
  size_t end = film->count - film->ends_mid_frame;
  if (end == 0) return;
  /* The game's first frame holds its start-up, and counts only if it is the only one. */
  size_t start = film->first_frame == 1 && end > 1;
  uint64_t worst_frame = find_worst(film, start, end),
           typical_frame = find_typical(film, start, end);
  profile_t worst = {0}, typical = {0};
  if (jig_profile_frame(request->run->jig, worst_frame, request->pulse, &worst) &&
      jig_profile_frame(request->run->jig, typical_frame, request->pulse, &typical) &&
      worst.function_count) {
    qsort(worst.functions, worst.function_count, sizeof *worst.functions, by_total_work);
    json_t *functions = json_array();
    for (size_t i = 0; i < worst.function_count && i < MOST_FUNCTIONS; i++)
      if (total_work(&worst.functions[i]))
        json_array_append_new(functions, function_to_json(&worst.functions[i], &typical));
    buffer_printf(json, ",\n\"profile\":");
    fields_append(json, json_pack("{sIsIso}", "frame", (json_int_t)worst_frame, "typical_frame",
                                  (json_int_t)typical_frame, "functions", functions));
  }
  profile_free(&worst);
  profile_free(&typical);
}
