#include "game/jig/timeline.h"

#include <stdlib.h>

#include "game/jig/internal.h"

enum { MOST_MARKS = 2048, LEAST_CYCLES_BETWEEN_MARKS = 1000000 };

/* A snapshot, and its place in the history. */
typedef struct {
  jig_snapshot_t *snapshot;
  uint64_t cycle;
  size_t next_entry;
} mark_t;

struct timeline {
  jig_t *jig;
  history_entry_t *entries;
  size_t entry_count, next_entry;
  mark_t marks[MOST_MARKS];
  size_t mark_count;
  uint64_t spacing, end;
  const jig_replay_t *replay; /* NULL unless it serves jig_replay. */
  detour_t detour;
};

/* With no memory for a mark, seeking is only slower. */
static void mark_if_due(timeline_t *timeline) {
  uint64_t now = jig_cycle(timeline->jig);
  if (timeline->mark_count == MOST_MARKS || now < timeline->mark_count * timeline->spacing) return;
  mark_t mark = {jig_save(timeline->jig), now, timeline->next_entry};
  if (mark.snapshot) timeline->marks[timeline->mark_count++] = mark;
}

/* Starts from the waypoint, or with NULL from power-on. */
static timeline_t *open_history(jig_t *jig, const history_t *history, const waypoint_t *start,
                                uint64_t spacing) {
  timeline_t *timeline = calloc(1, sizeof *timeline);
  if (!timeline) return NULL;
  timeline->jig = jig;
  timeline->end = jig_cycle(jig);
  timeline->spacing = spacing;
  progress_t progress = start ? start->progress : (progress_t){0};
  timeline->entries = history_list(history, progress.silent_since, &timeline->entry_count);
  if (timeline->entries && !jig->history_lost && detour_begin(jig, &timeline->detour)) {
    jig->progress = progress;
    board_restore(jig->board, start ? start->board : jig->at_power_on);
    mark_if_due(timeline);
  }
  if (timeline->mark_count > 0) return timeline;
  timeline_close(timeline);
  return NULL;
}

timeline_t *timeline_open(jig_t *jig) {
  return open_history(jig, jig->history, NULL,
                      LEAST_CYCLES_BETWEEN_MARKS + jig_cycle(jig) / MOST_MARKS);
}

void timeline_close(timeline_t *timeline) {
  if (!timeline) return;
  detour_end(timeline->jig, &timeline->detour);
  for (size_t i = 0; i < timeline->mark_count; i++) jig_snapshot_free(timeline->marks[i].snapshot);
  free(timeline->entries);
  free(timeline);
}

uint64_t timeline_end(const timeline_t *timeline) { return timeline->end; }

/* Repeats what takes no time, and returns the run that comes next; NULL at the end. */
static const history_entry_t *next_run(timeline_t *timeline) {
  jig_t *jig = timeline->jig;
  for (; timeline->next_entry < timeline->entry_count; timeline->next_entry++) {
    const history_entry_t *entry = &timeline->entries[timeline->next_entry];
    jig_set_buttons(jig, entry->buttons);
    jig_set_tag(jig, entry->tag);
    if (history_is_run(entry)) board_set_buttons(jig->board, entry->buttons);
    if (history_is_run(entry) && entry->end_cycle > jig_cycle(jig)) return entry;
    if (entry->kind == HISTORY_WRITE)
      board_write(jig->board, (space_t)entry->write.space, entry->write.address, entry->write.byte);
    if (entry->kind == HISTORY_SET_PC) board_set_pc(jig->board, entry->pc);
    if (entry->kind == HISTORY_RESET) board_power_cycle(jig->board);
    const jig_replay_t *replay = timeline->replay;
    if (replay && replay->on_poke && (entry->kind == HISTORY_WRITE || entry->kind == HISTORY_RESET))
      replay->on_poke(replay->observer->context, entry->kind == HISTORY_RESET);
  }
  return NULL;
}

jig_stop_t timeline_run(timeline_t *timeline, uint64_t cycle) {
  const history_entry_t *entry = next_run(timeline);
  if (!entry) return JIG_TIME;
  uint64_t next_mark = (jig_cycle(timeline->jig) / timeline->spacing + 1) * timeline->spacing;
  if (cycle > next_mark) cycle = next_mark;
  jig_stop_t stop = jig_advance(timeline->jig, cycle < entry->end_cycle ? cycle : entry->end_cycle);
  mark_if_due(timeline);
  return stop;
}

static const mark_t *last_mark_by(const timeline_t *timeline, uint64_t cycle) {
  const mark_t *mark = &timeline->marks[timeline->mark_count - 1];
  while (mark->cycle > cycle) mark--;
  return mark;
}

bool timeline_seek(timeline_t *timeline, uint64_t cycle) {
  jig_t *jig = timeline->jig;
  if (cycle > timeline->end) cycle = timeline->end;
  const mark_t *mark = last_mark_by(timeline, cycle);
  if (jig_cycle(jig) > cycle || jig_cycle(jig) <= mark->cycle) {
    jig_restore(jig, mark->snapshot);
    timeline->next_entry = mark->next_entry;
  }
  for (uint64_t enough = jig_cycle(jig) + 2 * timeline->spacing; jig_cycle(jig) < cycle;) {
    if (jig_cycle(jig) >= enough) return false;
    timeline_run(timeline, cycle);
  }
  return true;
}

uint64_t timeline_snapshot_before(const timeline_t *timeline, uint64_t cycle) {
  return last_mark_by(timeline, cycle - 1)->cycle;
}

bool jig_replay(jig_t *jig, const jig_replay_t *replay) {
  const waypoint_t *start =
      waypoints_find(jig, replay->end ? &replay->end->progress : &jig->progress,
                     replay->may_skip.frames, replay->may_skip.cycles);
  /* Nothing seeks, so no further snapshot is ever due. */
  timeline_t *timeline =
      open_history(jig, replay->end ? replay->end->history : jig->history, start, UINT64_MAX);
  if (!timeline) return false;
  timeline->replay = replay;
  jig_observer_t alone = replay->observer ? *replay->observer : (jig_observer_t){0};
  if (replay->observer) jig_observe(jig, &alone);
  board_faults(jig->board)->allowed = ~(fault_set_t)0;
  const probes_t *waiting = replay->probes;
  do {
    heartbeat_beat(replay->heartbeat);
    if (!waiting || jig_cycle(jig) < replay->probes_from) continue;
    *jig_probes(jig) = *waiting;
    waiting = NULL;
  } while (timeline_run(timeline, jig_cycle(jig) + CYCLES_PER_SECOND) != JIG_FAILED &&
           timeline->next_entry < timeline->entry_count);
  timeline_close(timeline);
  return true;
}
