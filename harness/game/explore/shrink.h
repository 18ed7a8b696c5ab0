/* Removes frames and presses from a path, as long as it still leads to the same finding. */
#pragma once

#include "game/explore/hang.h"

/* Spends about `effort` frames at most. For a hang, `hangs` says where the program was stuck. */
void shrink(walker_t *walker, const finding_t *target, const hangs_t *hangs, uint64_t effort,
            turns_t *path);

/* Whether a turn has led to the finding. No single turn shows a hang. */
bool target_is_met(const finding_t *target, turn_result_t result);
