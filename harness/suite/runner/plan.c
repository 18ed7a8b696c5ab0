#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "suite/runner/worker.h"

static bool take_listing(void *context, size_t file, uint32_t kind, const buffer_t *bytes,
                         problem_t *problem) {
  plan_t *plan = context;
  if (kind == REPLY_INPUT)
    return text_set_add(&plan->inputs, buffer_text(bytes)) || problem_out_of_memory(problem);
  plan_listing_t *listing = &plan->listings[file];
  listing->kind = kind == REPLY_NAMES ? LISTING_NAMES : LISTING_PROBLEM;
  buffer_append(&listing->text, bytes->data, bytes->size);
  return !listing->text.failed || problem_out_of_memory(problem);
}

static bool lose_listing(void *context, size_t file, const char *cause, problem_t *problem) {
  (void)problem;
  plan_listing_t *listing = &((plan_t *)context)->listings[file];
  if (listing->kind != LISTING_AWAITED) return true;
  listing->kind = LISTING_PROBLEM;
  buffer_printf(&listing->text, "its worker %s", cause);
  return true;
}

static bool add_entry(plan_t *plan, plan_entry_t entry) {
  return array_add(&plan->entries, &plan->count, &plan->capacity, &entry, sizeof entry);
}

/* Counts in `seen` every scenario, whether or not it passes the filter. */
static bool add_entries(plan_t *plan, size_t file, const char *filter, size_t *seen) {
  const plan_listing_t *listing = &plan->listings[file];
  plan_entry_t entry = {.file = plan->scripts.items[file].data};
  if (listing->kind == LISTING_PROBLEM) entry.problem = buffer_text(&listing->text);
  if (listing->kind != LISTING_NAMES) return add_entry(plan, entry);
  message_t names = {.in = buffer_text(&listing->text)};
  for (const char *end = names.in + listing->text.size; names.in < end; entry.index++, ++*seen) {
    message_value(&names, &entry.line);
    message_text(&names, &entry.name);
    if ((!filter || strstr(entry.name, filter)) && !add_entry(plan, entry)) return false;
  }
  return true;
}

static bool explain_empty(const runner_options_t *options, size_t seen, problem_t *problem) {
  if (seen)
    return problem_set(problem, "no scenario found with '%s' in its name; --list shows all %zu",
                       options->filter, seen);
  problem_set(problem, "no scenario found in");
  for (size_t i = 0; i < options->path_count; i++)
    problem_append(problem, "%s %s", i ? "," : "", options->paths[i]);
  return false;
}

bool plan_make(plan_t *plan, const runner_options_t *options, problem_t *problem) {
  if (!paths_find_scripts(options->paths, options->path_count, &plan->scripts, problem))
    return false;
  plan->listings = calloc(plan->scripts.count + 1, sizeof *plan->listings);
  if (!plan->listings) return problem_out_of_memory(problem);

  scoped_buffer_t setup = {0};
  worker_pack_options(&setup, options, &(suite_t){0});
  for (size_t file = 0; file < plan->scripts.count; file++)
    worker_pack_task(&setup, 0, (plan_entry_t){.file = plan->scripts.items[file].data});
  pool_t pool = {&worker_role,           &setup, plan->scripts.count, options->jobs,
                 options->stall_seconds, plan,   take_listing,        lose_listing};
  if (!pool_run(&pool, problem)) return false;

  size_t seen = 0;
  for (size_t file = 0; file < plan->scripts.count; file++)
    if (!add_entries(plan, file, options->filter, &seen)) return problem_out_of_memory(problem);
  return plan->count > 0 ? plan_check_paths(plan, options, problem)
                         : explain_empty(options, seen, problem);
}

void plan_free(plan_t *plan) {
  for (size_t i = 0; plan->listings && i < plan->scripts.count; i++)
    buffer_free(&plan->listings[i].text);
  free(plan->listings);
  free(plan->entries);
  texts_free(&plan->scripts);
  text_set_free(&plan->inputs);
  texts_free(&plan->warnings);
  *plan = (plan_t){0};
}

/* Takes the place off the front of "file:line: cause", so that reports can point to it. */
static void describe_load_problem(const char *text, result_t *result) {
  const char *file = buffer_text(&result->file);
  size_t length = strlen(file);
  if (strncmp(text, file, length) == 0 && text[length] == ':') {
    char *end = (char *)text + length + 1;
    if (isdigit((unsigned char)*end)) result->line = strtoull(end, &end, 10);
    text = end + strspn(end, ": ");
  }
  result->status = RESULT_CANNOT_RUN;
  buffer_printf(&result->reason, "%s", text);
}

void plan_describe(const plan_entry_t *entry, uint64_t number, result_t *result) {
  *result =
      (result_t){.number = number, .line = (uint64_t)entry->line, .status = RESULT_UNFINISHED};
  buffer_printf(&result->file, "%s", entry->file);
  buffer_printf(&result->name, "%s", entry->name ? entry->name : RESULT_NAME_OF_UNLOADED_FILE);
  if (entry->problem) describe_load_problem(entry->problem, result);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  return random_hash(hash, text, strlen(text) + 1);
}

void plan_label_suite(const plan_t *plan, suite_t *suite) {
  uint64_t hash =
      hash_text(suite->has_coverage + 2U * suite->covers_libraries, buffer_text(&suite->options));
  for (size_t i = 0; i < plan->count; i++) {
    const plan_entry_t *entry = &plan->entries[i];
    hash = hash_text(hash, entry->file);
    hash = hash_text(hash, entry->name ? entry->name : "");
  }
  suite->total = plan->count;
  buffer_printf(&suite->fingerprint, "%016" PRIx64, hash);
}
