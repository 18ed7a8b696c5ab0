/* Makes a path shorter and plainer, for as long as it still leads to the same finding. */
#pragma once

#include "game/explore/hang.h"

typedef struct {
  finding_kind_t kind;
  uint64_t mark;
  const hangs_t *hangs;
} target_t;

/* Spends about `effort` frames at most. */
void shrink(walker_t *walker, target_t target, uint64_t effort, turns_t *path);

/* Whether a turn's event is the finding. A hang is no event. */
bool target_is_met(target_t target, event_t event);
