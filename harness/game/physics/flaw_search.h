/* Searches a game's inputs for flaws. It is `explore`, with cells made from the body's place, and
 * with a watcher's checks after every frame. */
#pragma once

#include "game/explore/explore.h"
#include "game/physics/watcher.h"

enum { FLAW_USUAL_EFFORT = 40000, FLAW_USUAL_DEPTH = 4000, FLAW_USUAL_SHRINKING = 20000 };

/* Fill in the watcher as for watcher_open. The plan's hooks may save, restore and identify, but not
 * look. With `finds_all`, flaws of one kind count as different if they are some way apart.
 *
 * The outcome lists flaws among its failures; flaw_replay tells which they are. It must be freed
 * either way. */
bool flaw_search(watcher_t *watcher, const explore_plan_t *plan, explore_outcome_t *outcome,
                 problem_t *problem);
