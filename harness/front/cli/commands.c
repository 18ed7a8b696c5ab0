#include "front/cli/command.h"

extern const command_t test_command, run_command, profile_command, vars_command, explore_command,
    diff_command, physics_command, play_command, init_command, merge_command;

const command_t *const commands[] = {
    &test_command, &run_command,     &profile_command, &vars_command, &explore_command,
    &diff_command, &physics_command, &play_command,    &init_command, &merge_command,
    NULL};
