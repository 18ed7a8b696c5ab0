#include "front/cli/command.h"

/* One line for each command, in the order of --help. */
// clang-format off
#define EACH_COMMAND(X) \
  X(test) \
  X(run) \
  X(profile) \
  X(vars) \
  X(explore) \
  X(play) \
  X(init) \
  X(merge) \
  /* The end. */
// clang-format on

#define DECLARE(name) extern const command_t name##_command;
#define POINT_TO(name) &name##_command,

EACH_COMMAND(DECLARE)

const command_t *const commands[] = {EACH_COMMAND(POINT_TO) NULL};
