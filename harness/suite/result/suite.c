#include "suite/result/suite.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "os/file.h"
#include "suite/result/record.h"

static bool spool_refused(problem_t *problem) {
  return problem_set(problem, "cannot keep the results in a temporary file: %s",
                     errno ? strerror(errno) : "the disk is full");
}

static bool store(suite_t *suite, uint64_t number, const buffer_t *line, problem_t *problem) {
  if (!suite->places) suite->places = calloc(suite->total, sizeof *suite->places);
  if (!suite->places || line->failed) return problem_out_of_memory(problem);
  if (!suite->spool) suite->spool = file_open_temporary();
  if (!suite->spool) return spool_refused(problem);
  errno = 0;
  if (fseek(suite->spool, (long)suite->spool_size, SEEK_SET) != 0 ||
      fwrite(line->data, line->size, 1, suite->spool) != 1 || fflush(suite->spool) != 0)
    return spool_refused(problem);
  suite->places[number - 1] = (suite_place_t){suite->spool_size, line->size};
  suite->spool_size += line->size;
  return true;
}

bool suite_add(suite_t *suite, const result_t *result, const buffer_t *line, problem_t *problem) {
  uint64_t number = result->number;
  if (number < 1 || number > suite->total || !suite_owns(suite, number) || suite_has(suite, number))
    return problem_set(problem, "scenario number %" PRIu64 " is repeated or out of place", number);

  scoped_buffer_t written = {0};
  if (!line) record_write(result, &written);
  if (!store(suite, number, line ? line : &written, problem)) return false;

  suite->counts[result->status]++;
  suite->warned += !result_is_failure(result->status) && result->run.warnings.count > 0;
  for (size_t i = 0; i < result->catch_count; i++)
    suite->caught += result->catches[i].status == RESULT_FAILED;
  return true;
}

bool suite_has(const suite_t *suite, uint64_t number) {
  return suite->places && suite->places[number - 1].size;
}

bool suite_visit(const suite_t *suite, uint64_t number, suite_visit_t *visit, void *context,
                 problem_t *problem) {
  suite_place_t place = suite->places[number - 1];
  scoped_buffer_t line = {.size = place.size};
  scoped_result_t result = {0};
  if (!array_reserve(&line.data, &line.capacity, line.size + 1, 1))
    return problem_out_of_memory(problem);
  line.data[line.size] = '\0';
  if (fseek(suite->spool, (long)place.offset, SEEK_SET) != 0 ||
      fread(line.data, line.size, 1, suite->spool) != 1)
    return spool_refused(problem);
  return record_read(&result, line.data, line.size, NULL, problem) &&
         visit(context, &result, &line, problem);
}

bool suite_each(const suite_t *suite, suite_visit_t *visit, void *context, problem_t *problem) {
  for (uint64_t number = 1; number <= suite->total; number++)
    if (suite_has(suite, number) && !suite_visit(suite, number, visit, context, problem))
      return false;
  return true;
}

uint64_t suite_failed(const suite_t *suite) {
  uint64_t failed = 0;
  for (result_status_t status = 0; status < RESULT_STATUS_COUNT; status++)
    if (result_is_failure(status)) failed += suite->counts[status];
  return failed;
}

void suite_free(suite_t *suite) {
  buffer_free(&suite->fingerprint);
  buffer_free(&suite->options);
  texts_free(&suite->inputs);
  if (suite->spool) fclose(suite->spool);
  free(suite->places);
  *suite = (suite_t){0};
}
