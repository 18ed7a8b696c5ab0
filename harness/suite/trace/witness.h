/* A measurement of a body is undone when it ends, so a bug that it catches leaves no frames to
 * show. This searches for presses on which the bug build and the good build look different. */
#pragma once

#include "game/compare/pair.h"
#include "script/scenario/script.h"

/* Leaves the good build, as OLD, and the bug build a little past the first picture that differs.
 * False if the run needs no witness, or if none was found. */
bool witness_find(const script_run_t *run, heartbeat_t heartbeat, pair_t *pair);
