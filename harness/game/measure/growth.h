/* Why one frame took longer than another. */
#pragma once

#include "game/measure/profile.h"

/* Appends lines, each starting with a line feed: the culprit function, what called it, and the
 * other functions whose work grew from `typical`, which may be an empty profile and needs no
 * stacks. Both cover `frames` frames, and the cycles shown are for one.
 *
 * The culprit function is found by following the calls that hold most of the growth. It is the last
 * that does more in each call, rather than being called more often; or the first that `typical`
 * did not call at all. */
void growth_describe(const profile_t *typical, const profile_t *slow, uint64_t frames,
                     buffer_t *text);
