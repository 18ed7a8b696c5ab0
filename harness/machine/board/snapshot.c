#include <stdlib.h>

#include "machine/board/internal.h"

struct board_snapshot {
  cpu_snapshot_t cpu;
  board_state_t state;
  overlay_t *fx_changes, *flash_changes, *serial;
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
  return snapshot;
}

void board_restore(board_t *board, const board_snapshot_t *snapshot) {
  cpu_restore(board->cpu, &snapshot->cpu);
  board->state = snapshot->state;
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
  free(snapshot);
}

size_t board_snapshot_size(void) { return sizeof(board_snapshot_t); }
