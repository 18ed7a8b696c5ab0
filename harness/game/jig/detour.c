/* Running a game and coming back, unseen by whatever is attached to it. */
#include "game/jig/internal.h"

bool detour_begin(jig_t *jig, detour_t *detour) {
  detour->present = jig_save(jig);
  if (!detour->present) return false;
  detour->attached = jig->attached;
  detour->probes = *jig_probes(jig);
  detour->faults = *board_faults(jig->board);
  jig->attached = (attached_t){.is_on_detour = true};
  *jig_probes(jig) = (probes_t){0};
  return true;
}

void detour_end(jig_t *jig, detour_t *detour) {
  if (!detour->present) return;
  jig_restore(jig, detour->present);
  jig_snapshot_free(detour->present);
  jig->attached = detour->attached;
  *jig_probes(jig) = detour->probes;
  *board_faults(jig->board) = detour->faults;
}
