#include "suite/report/merge.h"

#include "front/cli/command.h"
#include "front/cli/console.h"

static bool show(void *console, const result_t *result, const buffer_t *line, problem_t *problem) {
  (void)line, (void)problem;
  console_result(console, result);
  return true;
}

static int merge(const arguments_t *arguments, const void *settings) {
  (void)settings;
  suite_t suite = {0};
  scoped_coverage_t coverage = {0};
  console_t console;
  console_open(&console, &suite, arguments->reports);
  console.annotates = false; /* The shards have done so. */

  reports_t reports = {0};
  problem_t problem;
  bool merged = merge_shards(arguments->operands, arguments->operand_count, arguments->reports,
                             &reports, &suite, &coverage, &problem) &&
                suite_each(&suite, show, &console, &problem);
  int code = merged ? console_finish(&console, &coverage) : console_abandon(&console, &problem);
  reports_close(&reports, NULL);
  suite_free(&suite);
  return code;
}

const command_t merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "Join the reports of shards",
    .details =
        "Each DIR is the reports folder of one 'ardujig test --shard I/N'. The joined reports "
        "and the exit status are those of an unsharded run. A shard that is missing, repeated or "
        "unfinished, or that ran on other scripts, games or fixtures, is an error.",
    .shared = SHARED_REPORTS,
    .run = merge,
};
