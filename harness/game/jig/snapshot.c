/* Saving a game, and going back to it. */
#include <stdlib.h>

#include "game/jig/internal.h"

jig_snapshot_t *jig_save(jig_t *jig) {
  jig_snapshot_t *snapshot = malloc(sizeof *snapshot);
  if (!snapshot) return NULL;
  *snapshot = (jig_snapshot_t){jig->start_id, board_save(jig->board), jig->progress, NULL};
  history_assign(&snapshot->history, jig->history);
  if (snapshot->board) return snapshot;
  jig_snapshot_free(snapshot);
  return NULL;
}

bool jig_restore(jig_t *jig, const jig_snapshot_t *snapshot) {
  if (snapshot->start_id != jig->start_id) return false;
  board_restore(jig->board, snapshot->board);
  jig->progress = snapshot->progress;
  history_assign(&jig->history, snapshot->history);
  return true;
}

void jig_snapshot_free(jig_snapshot_t *snapshot) {
  if (!snapshot) return;
  board_snapshot_free(snapshot->board);
  history_assign(&snapshot->history, NULL);
  free(snapshot);
}

size_t jig_snapshot_size(const jig_snapshot_t *snapshot) {
  return sizeof *snapshot + board_snapshot_size(snapshot->board);
}
