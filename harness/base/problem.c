#include "base/problem.h"

bool problem_set(problem_t *problem, const char *format, ...) {
  problem_t written; /* The arguments may point into the old message. */
  FORMAT_INTO(written.message, format);
  *problem = written;
  return false;
}

bool problem_prefix(problem_t *problem, const char *format, ...) {
  problem_t prefix;
  FORMAT_INTO(prefix.message, format);
  return problem_set(problem, "%s%s", prefix.message, problem->message);
}

bool problem_append(problem_t *problem, const char *format, ...) {
  problem_t ending;
  FORMAT_INTO(ending.message, format);
  return problem_set(problem, "%s%s", problem->message, ending.message);
}

bool problem_out_of_memory(problem_t *problem) { return problem_set(problem, "out of memory"); }
