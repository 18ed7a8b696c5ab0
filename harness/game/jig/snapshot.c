/* Going back: to a snapshot, or to power-on and through the history again. */
#include <stdlib.h>

#include "game/jig/internal.h"

struct jig_snapshot {
  uint64_t start_id;
  board_snapshot_t *board;
  progress_t progress;
  history_t *history;
};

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
  return sizeof *snapshot + board_snapshot_size();
}

static void attach_probes_if_due(jig_t *jig, const jig_replay_t *replay, bool *attached) {
  if (*attached || !replay->probes || jig_cycle(jig) < replay->probes_from) return;
  *jig_probes(jig) = *replay->probes;
  *attached = true;
}

/* False once the observer has seen enough. */
static bool replay_entry(jig_t *jig, const jig_replay_t *replay, const history_entry_t *entry,
                         bool *attached) {
  jig_set_buttons(jig, entry->buttons);
  jig->tag = entry->tag;
  attach_probes_if_due(jig, replay, attached);
  if (entry->kind == HISTORY_WRITE)
    board_write(jig->board, (probe_space_t)entry->write.space, entry->write.address,
                entry->write.byte);
  if (entry->kind == HISTORY_SET_PC) board_set_pc(jig->board, entry->pc);
  if (entry->kind == HISTORY_RESET) board_power_cycle(jig->board);
  if (!history_is_run(entry)) return true;

  board_set_buttons(jig->board, entry->buttons);
  while (jig_cycle(jig) < entry->end_cycle) {
    if (jig_advance(jig, entry->end_cycle) == JIG_FAILED) return false;
    attach_probes_if_due(jig, replay, attached);
  }
  return true;
}

static void replay_entries(jig_t *jig, const jig_replay_t *replay, const history_entry_t *entries,
                           size_t count) {
  jig_observer_t alone = {0};
  if (replay->observer)
    alone = (jig_observer_t){replay->observer->on_frame, replay->observer->context, NULL};
  jig->observers = replay->observer ? &alone : NULL;
  jig->budget = (jig_budget_t){0};
  jig->progress = (progress_t){0};
  *jig_probes(jig) = (probes_t){0};
  board_faults(jig->board)->allowed = ~(fault_set_t)0;
  board_restore(jig->board, jig->at_power_on);

  bool attached = false;
  for (size_t i = 0; i < count && replay_entry(jig, replay, &entries[i], &attached); i++) continue;
  jig->observers = NULL;
}

bool jig_replay(jig_t *jig, const jig_replay_t *replay) {
  size_t count;
  history_entry_t *entries =
      history_list(replay->end ? replay->end->history : jig->history, &count);
  jig_snapshot_t *present = jig_save(jig);
  bool possible = entries && present && !jig->history_lost;
  if (possible) {
    jig_budget_t budget = jig->budget;
    jig_observer_t *observers = jig->observers;
    jig_failure_t failure = jig->failure;
    uint32_t tag = jig->tag;
    probes_t probes = *jig_probes(jig);
    fault_log_t faults = *board_faults(jig->board);

    replay_entries(jig, replay, entries, count);

    jig_restore(jig, present);
    jig->budget = budget;
    jig->observers = observers;
    jig->failure = failure;
    jig->tag = tag;
    *jig_probes(jig) = probes;
    *board_faults(jig->board) = faults;
  }
  jig_snapshot_free(present);
  free(entries);
  return possible;
}
