/* Each line as one word of a command line, for a command with an option of every kind. */
#include <string.h>

#include "base/array.h"
#include "front/cli/command.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_WORDS = 64, MOST_FRAMES = 1000 };

typedef struct {
  bool quiet;
  uint64_t frames;
} settings_t;

/* The shared options bring the other kinds. */
static const option_t options[] = {
    {"quiet", NULL, "", OPTION_FLAG, AT(quiet)},
    {"frames", "N", "", OPTION_NUMBER, AT(frames), .least = 1, .most = MOST_FRAMES},
    {0},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const command_t command = {
      .name = "fuzz", .operands = "GAME [PATTERN]", .shared = ~0U, .options = options};
  char *text = strndup((const char *)data, size), *rest = text, *words[MOST_WORDS];
  size_t count = 0;
  while (count < COUNT_OF(words) && rest) words[count++] = strsep(&rest, "\n");

  arguments_t arguments;
  settings_t settings = {.frames = 1};
  problem_t problem = {""};
  if (command_parse(&command, words, count, &arguments, &settings, &problem)) {
    REQUIRE(arguments.operand_count == 1 || arguments.operand_count == 2);
    REQUIRE(settings.frames >= 1 && settings.frames <= MOST_FRAMES);
    REQUIRE(arguments.stall_seconds >= 0 && *arguments.reports);
  } else {
    REQUIRE(*problem.message);
  }
  free(text);
  return 0;
}
