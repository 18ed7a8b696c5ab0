#include "game/jig/timeline.h"

#include <stdlib.h>

#include "game/jig/internal.h"

enum { MOST_MARKS = 2048, LEAST_CYCLES_BETWEEN_MARKS = 1000000 };

typedef struct {
  jig_snapshot_t *snapshot;
  uint64_t cycle;
  size_t next_entry;
} mark_t;

struct tape {
  jig_t *jig;
  history_entry_t *entries;
  size_t entry_count, next_entry;
  mark_t marks[MOST_MARKS];
  size_t mark_count;
  uint64_t spacing, end;

  /* The present. */
  jig_snapshot_t *present;
  jig_observer_t *observers;
  jig_failure_t failure;
  probes_t probes;
  fault_log_t faults;
};

/* With no memory for a mark, seeking is only slower. */
static void mark_if_due(tape_t *tape) {
  uint64_t now = jig_cycle(tape->jig);
  if (tape->mark_count == MOST_MARKS || now < tape->mark_count * tape->spacing) return;
  mark_t mark = {jig_save(tape->jig), now, tape->next_entry};
  if (mark.snapshot) tape->marks[tape->mark_count++] = mark;
}

tape_t *tape_open(jig_t *jig) {
  tape_t *tape = calloc(1, sizeof *tape);
  if (!tape) return NULL;
  tape->jig = jig;
  tape->end = jig_cycle(jig);
  tape->spacing = LEAST_CYCLES_BETWEEN_MARKS + tape->end / MOST_MARKS;
  tape->observers = jig->observers;
  tape->failure = jig->failure;
  tape->probes = *jig_probes(jig);
  tape->faults = *board_faults(jig->board);
  tape->entries = history_list(jig->history, &tape->entry_count);
  tape->present = jig_save(jig);

  if (tape->entries && tape->present && !jig->history_lost) {
    jig->observers = NULL;
    jig->progress = (progress_t){0};
    *jig_probes(jig) = (probes_t){0};
    history_assign(&jig->history, NULL);
    board_restore(jig->board, jig->at_power_on);
    mark_if_due(tape);
  }
  if (tape->mark_count > 0) return tape;
  tape_close(tape);
  return NULL;
}

void tape_close(tape_t *tape) {
  if (!tape) return;
  jig_t *jig = tape->jig;
  if (tape->present) jig_restore(jig, tape->present);
  jig->observers = tape->observers;
  jig->failure = tape->failure;
  *jig_probes(jig) = tape->probes;
  *board_faults(jig->board) = tape->faults;

  for (size_t i = 0; i < tape->mark_count; i++) jig_snapshot_free(tape->marks[i].snapshot);
  jig_snapshot_free(tape->present);
  free(tape->entries);
  free(tape);
}

uint64_t tape_end(const tape_t *tape) { return tape->end; }

static void redo(jig_t *jig, const history_entry_t *entry) {
  jig_set_buttons(jig, entry->buttons);
  if (history_is_run(entry)) board_set_buttons(jig->board, entry->buttons);
  if (entry->kind == HISTORY_WRITE)
    jig_write(jig, (probe_space_t)entry->write.space, entry->write.address, &entry->write.byte, 1);
  if (entry->kind == HISTORY_SET_PC) jig_set_pc(jig, entry->pc);
  if (entry->kind == HISTORY_RESET) jig_reset(jig);
}

/* Does what takes no time, and returns the run that comes next; NULL at the end. */
static const history_entry_t *next_run(tape_t *tape) {
  for (; tape->next_entry < tape->entry_count; tape->next_entry++) {
    const history_entry_t *entry = &tape->entries[tape->next_entry];
    if (entry->end_cycle > jig_cycle(tape->jig)) return entry;
    redo(tape->jig, entry);
  }
  return NULL;
}

jig_stop_t tape_run(tape_t *tape, uint64_t cycle) {
  const history_entry_t *entry = next_run(tape);
  if (!entry) return JIG_TIME;
  jig_set_buttons(tape->jig, entry->buttons);
  uint64_t next_mark = (jig_cycle(tape->jig) / tape->spacing + 1) * tape->spacing;
  if (cycle > next_mark) cycle = next_mark;
  jig_stop_t stop = jig_advance(tape->jig, cycle < entry->end_cycle ? cycle : entry->end_cycle);
  mark_if_due(tape);
  return stop;
}

static const mark_t *last_mark_by(const tape_t *tape, uint64_t cycle) {
  const mark_t *mark = &tape->marks[tape->mark_count - 1];
  while (mark->cycle > cycle) mark--;
  return mark;
}

bool tape_seek(tape_t *tape, uint64_t cycle) {
  jig_t *jig = tape->jig;
  if (cycle > tape->end) cycle = tape->end;
  const mark_t *mark = last_mark_by(tape, cycle);
  if (jig_cycle(jig) > cycle || jig_cycle(jig) <= mark->cycle) {
    jig_restore(jig, mark->snapshot);
    tape->next_entry = mark->next_entry;
  }
  for (uint64_t enough = jig_cycle(jig) + 2 * tape->spacing; jig_cycle(jig) < cycle;) {
    if (jig_cycle(jig) >= enough) return false;
    tape_run(tape, cycle);
  }
  return true;
}

uint64_t tape_mark_before(const tape_t *tape, uint64_t cycle) {
  return last_mark_by(tape, cycle - 1)->cycle;
}
