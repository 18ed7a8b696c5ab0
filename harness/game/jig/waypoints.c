/* A fixed number of snapshots, taken as the game runs, from which a replay can start.
 *
 * Each links to the one before it, and the game's progress to the last. Restoring a snapshot brings
 * its link back too, so the chain always lies in the game's own past. */
#include "game/jig/internal.h"

enum { FRAMES_BETWEEN_WAYPOINTS = 256 };

/* NULL if there is none, or its slot has been used again. */
static const waypoint_t *follow(const jig_t *jig, waypoint_link_t link) {
  const waypoint_t *waypoint = &jig->waypoints[link.slot];
  return link.serial && waypoint->serial == link.serial ? waypoint : NULL;
}

/* One that is not in the game's past, or else the earliest. */
static size_t choose_slot(const jig_t *jig) {
  bool is_in_past[MOST_WAYPOINTS] = {0};
  size_t earliest = 0;
  for (const waypoint_t *at = follow(jig, jig->progress.waypoint); at;
       at = follow(jig, at->progress.waypoint))
    is_in_past[earliest = (size_t)(at - jig->waypoints)] = true;
  for (size_t slot = 0; slot < MOST_WAYPOINTS; slot++)
    if (!is_in_past[slot]) return slot;
  return earliest;
}

/* With no memory for one, a replay is only slower. */
void waypoints_add_if_due(jig_t *jig) {
  if (jig_frame(jig) % FRAMES_BETWEEN_WAYPOINTS != 0 || jig->attached.is_on_detour) return;
  board_snapshot_t *board = board_save(jig->board);
  if (!board) return;
  size_t slot = choose_slot(jig);
  board_snapshot_free(jig->waypoints[slot].board);
  jig->waypoints[slot] = (waypoint_t){++jig->waypoints_taken, board, jig->progress};
  jig->progress.waypoint = (waypoint_link_t){jig->waypoints_taken, slot};
}

const waypoint_t *waypoints_find(const jig_t *jig, const progress_t *end, uint64_t frame,
                                 uint64_t cycle) {
  const waypoint_t *at = follow(jig, end->waypoint);
  while (at && (at->progress.last_frame.number > frame || at->progress.silent_since > cycle))
    at = follow(jig, at->progress.waypoint);
  return at;
}

void waypoints_free(jig_t *jig) {
  for (size_t slot = 0; slot < MOST_WAYPOINTS; slot++)
    board_snapshot_free(jig->waypoints[slot].board);
}
