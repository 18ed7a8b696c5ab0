#include <stdlib.h>

#include "machine/board/internal.h"

struct board_snapshot {
  cpu_snapshot_t cpu;
  board_state_t state;
  overlay_t *fx_changes, *flash_changes, *serial;
  checker_state_t *checker; /* NULL unless the run is being checked. */
};

board_snapshot_t *board_save(const board_t *board) {
  board_snapshot_t *snapshot = malloc(sizeof *snapshot);
  if (!snapshot) return NULL;
  cpu_save(board->cpu, &snapshot->cpu);
  snapshot->state = board->state;
  snapshot->fx_changes = snapshot->flash_changes = snapshot->serial = NULL;
  overlay_assign(&snapshot->fx_changes, board->fx_contents.changed);
  overlay_assign(&snapshot->flash_changes, board->flash_changes);
  overlay_assign(&snapshot->serial, board->serial);
  snapshot->checker = board_checker(board) ? checker_save(board_checker(board)) : NULL;
  if (snapshot->checker || !board_checker(board)) return snapshot;
  board_snapshot_free(snapshot);
  return NULL;
}

void board_restore(board_t *board, const board_snapshot_t *snapshot) {
  cpu_restore(board->cpu, &snapshot->cpu);
  board->state = snapshot->state;
  if (snapshot->checker || board_checker(board)) checker_restore(board->checker, snapshot->checker);
  overlay_assign(&board->fx_contents.changed, snapshot->fx_changes);
  overlay_assign(&board->serial, snapshot->serial);
  if (board->flash_changes == snapshot->flash_changes) return;
  overlay_assign(&board->flash_changes, snapshot->flash_changes);
  board_load_flash(board);
}

void board_snapshot_free(board_snapshot_t *snapshot) {
  if (!snapshot) return;
  overlay_assign(&snapshot->fx_changes, NULL);
  overlay_assign(&snapshot->flash_changes, NULL);
  overlay_assign(&snapshot->serial, NULL);
  free(snapshot->checker);
  free(snapshot);
}

size_t board_snapshot_size(const board_snapshot_t *snapshot) {
  return sizeof *snapshot + (snapshot->checker ? checker_state_size() : 0);
}
