#include "suite/report/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "suite/report/folder.h"
#include "suite/result/results_file.h"

typedef struct {
  const char *folder, *target;
  suite_t suite;
  suite_t *whole;
} shard_t;

static bool load_shard(shard_t *shard, coverage_t *coverage, problem_t *problem) {
  if (file_exists(shard->target) &&
      file_status(shard->folder).identity == file_status(shard->target).identity)
    return problem_set(problem,
                       "%s: is a shard, so the joined reports cannot go there; choose "
                       "another folder with --reports",
                       shard->folder);
  if (!results_file_load(&shard->suite, path_format("%s/results.json", shard->folder).text,
                         problem))
    return false;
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

static bool copy_file(const shard_t *shard, const buffer_t *name, problem_t *problem) {
  buffer_t contents = {0};
  return reports_read(shard->folder, buffer_text(name), &contents, problem) &&
         reports_save(shard->target, buffer_text(name), &contents, problem);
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

bool merge_shards(char *const *folders, size_t count, const char *target, suite_t *suite,
                  coverage_t *coverage, problem_t *problem) {
  shard_t *shards = calloc(count, sizeof *shards);
  if (!shards) return problem_out_of_memory(problem);
  bool done = true;
  for (size_t i = 0; i < count && done; i++) {
    shards[i] = (shard_t){.folder = folders[i], .target = target, .whole = suite};
    done = load_shard(&shards[i], coverage, problem);
  }
  done = done && check_set(shards, count, problem) && reports_prepare(target, problem) &&
         join(shards, count, suite, problem);
  for (size_t i = 0; i < count; i++) suite_free(&shards[i].suite);
  free(shards);
  return done;
}
