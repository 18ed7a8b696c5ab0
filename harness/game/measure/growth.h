/* Compares two profiles, and describes which functions made one slower than the other. */
#pragma once

#include "game/measure/profile.h"

/* Names the function most likely to blame, what called it, and the other functions whose work grew.
 * Each line that it appends starts with a line feed. `typical` may be an empty profile, and needs
 * no stacks. Both profiles cover `frames` frames, and the cycles shown are for one.
 *
 * To find that function, it goes down from caller to callee while the callee holds most of the
 * growth. It stops above a callee that is called more often than before, and at a function that
 * `typical` did not call at all. */
void growth_describe(const profile_t *typical, const profile_t *slow, uint64_t frames,
                     buffer_t *text);
/* Whether it has any function to name. */
bool growth_exists(const profile_t *typical, const profile_t *slow);
