/* A results.json, as `ardujig merge` reads it, with each record written out again. */
#include "suite/result/record.h"
#include "suite/result/results_file.h"
#include "tests/fuzz/fuzz.h"

static bool write_again(void *context, const result_t *result, const buffer_t *line,
                        problem_t *problem) {
  (void)context, (void)line, (void)problem;
  buffer_t again = {0};
  record_write(result, &again);
  buffer_free(&again);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  suite_t suite = {0};
  problem_t problem;
  if (results_file_load(&suite, as_file(data, size), &problem))
    REQUIRE(suite_each(&suite, write_again, NULL, &problem));
  suite_free(&suite);
  return 0;
}
