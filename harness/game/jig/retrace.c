#include "game/jig/retrace.h"

#include <stdlib.h>
#include <string.h>

#include "game/jig/internal.h"

/* Statics of several files may share a name, and only their files tell them apart. */
static bool is_twin(const variable_t *a, const variable_t *b) {
  const source_file_t *first = a->declared.file, *second = b->declared.file;
  return strcmp(a->name, b->name) == 0 && a->object.space == b->object.space &&
         object_size(&a->object) == object_size(&b->object) &&
         (!first || !second || strcmp(first->name, second->name) == 0);
}

bool jig_same_place(jig_t *from, jig_t *to, space_t space, uint32_t *address) {
  if (!jig_symbols(from) || !jig_symbols(to)) return false;
  const variable_t *variable = symbols_variable_at(jig_symbols(from), space, *address), *twin;
  if (!variable) return true;
  for (size_t i = 0; (twin = symbols_variable(jig_symbols(to), i)); i++) {
    if (!is_twin(variable, twin)) continue;
    *address += twin->object.address - variable->object.address;
    return true;
  }
  return false;
}

static void rewind_to_power_on(jig_t *jig) {
  board_restore(jig->board, jig->at_power_on);
  history_assign(&jig->history, NULL);
  jig->progress = (progress_t){0};
  jig->attached = (attached_t){0};
  *jig_probes(jig) = (probes_t){0};
}

/* These three return false once the game has failed. */
static bool repeat_frames(jig_t *jig, uint32_t frames, heartbeat_t heartbeat) {
  for (; frames > 0; frames--, heartbeat_beat(heartbeat))
    if (jig_run_frame(jig) == JIG_FAILED) return false;
  return true;
}

static bool repeat_ms(jig_t *jig, uint32_t ms, heartbeat_t heartbeat) {
  enum { LONGEST_PIECE = 1000 };
  for (; ms > LONGEST_PIECE; ms -= LONGEST_PIECE, heartbeat_beat(heartbeat))
    if (jig_run_ms(jig, LONGEST_PIECE) == JIG_FAILED) return false;
  return jig_run_ms(jig, ms) != JIG_FAILED;
}

static bool repeat_run(jig_t *jig, const history_entry_t *entry, heartbeat_t heartbeat) {
  if (entry->kind == HISTORY_FRAMES) return repeat_frames(jig, entry->length, heartbeat);
  if (entry->kind == HISTORY_PART_OF_FRAME) return true; /* The next run takes in that part. */
  if (!entry->cut_short) return repeat_ms(jig, entry->length, heartbeat);
  for (; jig_cycle(jig) < entry->end_cycle; heartbeat_beat(heartbeat))
    if (jig_run_frame_or_cycle(jig, entry->end_cycle) == JIG_FAILED) return false;
  return true;
}

static bool repeat_poke(jig_t *follower, jig_t *leader, const history_entry_t *entry) {
  space_t space = (space_t)entry->write.space;
  uint32_t address = entry->write.address;
  return jig_same_place(leader, follower, space, &address) &&
         jig_write(follower, space, address, &entry->write.byte, 1);
}

static bool repeat_all(jig_t *follower, jig_t *leader, const history_entry_t *entries, size_t count,
                       heartbeat_t heartbeat) {
  for (size_t i = 0; i < count; i++) {
    const history_entry_t *entry = &entries[i], *next = i + 1 < count ? entry + 1 : NULL;
    /* What happened at one instruction of the leader has no moment in another build. */
    if (entry->kind == HISTORY_SET_PC ||
        (entry->kind == HISTORY_PART_OF_FRAME && next && !history_is_finished_by(entry, next)))
      return false;
    jig_set_buttons(follower, entry->buttons);
    if (entry->kind == HISTORY_WRITE && !repeat_poke(follower, leader, entry)) return false;
    if (entry->kind == HISTORY_RESET) jig_reset(follower);
    if (history_is_run(entry) && !repeat_run(follower, entry, heartbeat)) break;
    if (entry->kind == HISTORY_PART_OF_FRAME && !next) jig_run_frame(follower);
  }
  return true;
}

bool jig_retrace(jig_t *follower, jig_t *leader, heartbeat_t heartbeat) {
  if (follower == leader || leader->history_lost ||
      memcmp(follower->eeprom, leader->eeprom, EEPROM_BYTES) != 0)
    return false;
  size_t count;
  history_entry_t *entries = history_list(leader->history, 0, &count);
  rewind_to_power_on(follower);
  bool is_repeated = entries && repeat_all(follower, leader, entries, count, heartbeat);
  free(entries);
  return is_repeated;
}
