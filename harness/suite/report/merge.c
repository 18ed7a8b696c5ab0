#include "suite/report/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "suite/report/folder.h"
#include "suite/result/results_file.h"
#include "suite/runner/inputs.h"

typedef struct {
  const char *folder, *target;
  suite_t suite;
  suite_t *whole;
  text_set_t *ours; /* The attachments that have been put in the target, in this run or the last. */
} shard_t;

static bool load_shard(shard_t *shard, coverage_t *coverage, problem_t *problem) {
  if (file_exists(shard->target) &&
      file_status(shard->folder).identity == file_status(shard->target).identity)
    return problem_set(problem,
                       "%s: is a shard, so the joined reports cannot go there; choose "
                       "another folder with --reports",
                       shard->folder);
  path_t results = path_format("%s/results.json", shard->folder);
  if (!results_file_load(&shard->suite, results.text, problem))
    return !file_exists(results.text) && file_status(shard->folder).kind == FILE_FOLDER &&
           problem_append(problem, "; that shard has not run to its end");
  uint64_t unfinished = shard->suite.counts[RESULT_UNFINISHED];
  if (unfinished)
    return problem_set(problem,
                       "%s: was interrupted with %" PRIu64 " scenario%s unfinished; run it again",
                       shard->folder, unfinished, PLURAL(unfinished));
  if (shard->suite.shards == 0) shard->suite.shard = shard->suite.shards = 1;
  if (!shard->suite.has_coverage) return true;
  scoped_buffer_t lcov = {0};
  return reports_read(shard->folder, "coverage.lcov", &lcov, problem) &&
         coverage_parse_lcov(coverage, path_format("%s/coverage.lcov", shard->folder).text,
                             lcov.data, lcov.size, problem);
}

static bool check_pair(const shard_t *first, const shard_t *second, problem_t *problem) {
  const suite_t *a = &first->suite, *b = &second->suite;
  if (a->shards != b->shards)
    return problem_set(problem, "%s is one of %" PRIu64 " shards, but %s is one of %" PRIu64,
                       first->folder, a->shards, second->folder, b->shards);
  if (a->shard == b->shard)
    return problem_set(problem, "shard %" PRIu64 "/%" PRIu64 " is repeated: in %s and in %s",
                       a->shard, a->shards, first->folder, second->folder);
  if (a->total != b->total ||
      strcmp(buffer_text(&a->fingerprint), buffer_text(&b->fingerprint)) != 0)
    return problem_set(problem,
                       "%s and %s are shards of different suites; give every shard the same "
                       "scenarios and options",
                       first->folder, second->folder);
  return true;
}

static bool check_set(const shard_t *shards, size_t count, problem_t *problem) {
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < i; j++)
      if (!check_pair(&shards[j], &shards[i], problem)) return false;

  uint64_t all = shards[0].suite.shards;
  for (uint64_t wanted = 1; wanted <= all; wanted++) {
    size_t at = 0;
    while (at < count && shards[at].suite.shard != wanted) at++;
    if (at == count)
      return problem_set(problem, "shard %" PRIu64 "/%" PRIu64 " is missing: only %zu %s given",
                         wanted, all, count, count == 1 ? "was" : "were");
  }
  return true;
}

/* ---- What the shards ran on ---- */

/* The first shard to have used a file. */
typedef struct {
  const shard_t *shard;
  const buffer_t *entry;
} first_use_t;

/* Shards that agree may all be left from an earlier run. Files that are not here prove nothing. */
static bool check_against_here(const shard_t *shard, const buffer_t *entry, problem_t *problem) {
  scoped_buffer_t here = {0};
  if (*buffer_text(entry) == '?')
    return problem_set(problem, "%s: %s changed while that shard ran; run it again", shard->folder,
                       input_path(entry));
  return !input_describe(input_path(entry), &here) || strcmp(here.data, buffer_text(entry)) == 0 ||
         problem_set(problem, "%s: ran on another version of %s than the one here; run it again",
                     shard->folder, input_path(entry));
}

static bool check_input(const shard_t *shard, const buffer_t *entry, arena_t *arena, map_t *uses,
                        problem_t *problem) {
  const char *path = input_path(entry);
  const first_use_t *first = map_get(uses, path, strlen(path));
  if (first)
    return strcmp(buffer_text(first->entry), buffer_text(entry)) == 0 ||
           problem_set(problem, "%s and %s ran on different versions of %s; run the older again",
                       first->shard->folder, shard->folder, path);
  map_put(arena, uses, path, strlen(path),
          arena_copy(arena, &(first_use_t){shard, entry}, sizeof *first));
  return arena->failed ? problem_out_of_memory(problem) : check_against_here(shard, entry, problem);
}

/* Shards of 0.1.0 list no inputs, so they go only with each other. */
static bool check_inputs(const shard_t *shards, size_t count, problem_t *problem) {
  arena_t arena = {0};
  map_t uses = {0};
  bool agree = true;
  for (const shard_t *shard = shards; agree && shard < shards + count; shard++) {
    const texts_t *inputs = &shard->suite.inputs;
    if (!inputs->count != !shards->suite.inputs.count)
      agree = problem_set(problem, "%s and %s were written by different releases of ardujig",
                          shards->folder, shard->folder);
    for (size_t i = 0; agree && i < inputs->count; i++)
      agree = check_input(shard, &inputs->items[i], &arena, &uses, problem);
  }
  arena_free(&arena);
  return agree;
}

/* ---- Joining ---- */

static bool note_attachments(void *ours, const result_t *result, const buffer_t *line,
                             problem_t *problem) {
  (void)line, (void)problem;
  for (size_t i = 0; i < result->run.attachments.count; i++)
    text_set_add(ours, buffer_text(&result->run.attachments.items[i]));
  return true;
}

/* A script may save a file of any name in the reports folder, so only the results can tell. */
static void note_last_run(const char *target, text_set_t *ours) {
  suite_t last = {0};
  problem_t ignored;
  if (results_file_load(&last, path_format("%s/results.json", target).text, &ignored))
    suite_each(&last, note_attachments, ours, &ignored);
  suite_free(&last);
}

static bool copy_file(const shard_t *shard, const buffer_t *name, problem_t *problem) {
  buffer_t contents = {0};
  if (!reports_read(shard->folder, buffer_text(name), &contents, problem)) return false;
  path_t path = path_format("%s/%s", shard->target, buffer_text(name));
  if (text_set_has(shard->ours, buffer_text(name))) file_remove(path.text);
  text_set_add(shard->ours, buffer_text(name));
  return reports_save(shard->target, buffer_text(name), &contents, problem);
}

static bool copy_files(const shard_t *shard, const result_run_t *run, problem_t *problem) {
  for (size_t i = 0; i < run->attachments.count; i++)
    if (!copy_file(shard, &run->attachments.items[i], problem)) return false;
  return run->trace.size == 0 || copy_file(shard, &run->trace, problem);
}

static bool join_result(void *context, const result_t *result, const buffer_t *line,
                        problem_t *problem) {
  const shard_t *shard = context;
  for (size_t i = 0; i < result->catch_count; i++)
    if (!copy_files(shard, &result->catches[i], problem)) return false;
  return copy_files(shard, &result->run, problem) && suite_add(shard->whole, result, line, problem);
}

static bool join(shard_t *shards, size_t count, suite_t *whole, problem_t *problem) {
  const suite_t *first = &shards[0].suite;
  whole->total = first->total;
  whole->has_coverage = first->has_coverage;
  buffer_printf(&whole->fingerprint, "%s", buffer_text(&first->fingerprint));
  buffer_printf(&whole->options, "%s", buffer_text(&first->options));
  for (size_t i = 0; i < count; i++) {
    if (shards[i].suite.wall_us > whole->wall_us) whole->wall_us = shards[i].suite.wall_us;
    if (!suite_each(&shards[i].suite, join_result, &shards[i], problem)) return false;
  }
  return true;
}

bool merge_shards(char *const *folders, size_t count, const char *target, reports_t *reports,
                  suite_t *suite, coverage_t *coverage, problem_t *problem) {
  scoped_text_set_t ours = {0};
  shard_t *shards = calloc(count, sizeof *shards);
  if (!shards) return problem_out_of_memory(problem);
  bool done = true;
  for (size_t i = 0; i < count && done; i++) {
    shards[i] = (shard_t){.folder = folders[i], .target = target, .whole = suite, .ours = &ours};
    done = load_shard(&shards[i], coverage, problem);
  }
  done = done && check_set(shards, count, problem) && check_inputs(shards, count, problem);
  if (done) note_last_run(target, &ours);
  done = done && reports_open(reports, target, REPORTS_OF_TEST, problem);
  for (size_t i = 0; done && i < reports->stale_count; i++) file_remove(reports->stale[i].path);
  done = done && reports_check_room(target, shards->suite.has_coverage, problem) &&
         join(shards, count, suite, problem);
  for (size_t i = 0; i < count; i++) suite_free(&shards[i].suite);
  free(shards);
  return done;
}
