#include "game/jig/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/varint.h"

/* A stretch of entries. All but the last are packed into a few bytes each, so that a long run with
 * busy buttons stays small. */
struct history {
  history_t *earlier;
  history_entry_t last;
  uint64_t packed_end_cycle;
  uint32_t holders;
  uint16_t packed_count, packed_size;
  uint8_t packed[];
};

enum { MOST_PACKED_BYTES = 1024, FIELDS = 4 };

static bool pack_last(history_t **history) {
  const history_entry_t *last = &(*history)->last;
  uint64_t fields[FIELDS] = {
      last->end_cycle - (*history)->packed_end_cycle, last->length, last->tag,
      last->buttons | (unsigned)last->kind << 8 | (unsigned)last->cut_short << 7};
  uint8_t bytes[FIELDS * VARINT_MOST_BYTES], *end = bytes;
  for (int i = 0; i < FIELDS; i++) end = varint_write(end, fields[i]);
  size_t size = (size_t)(end - bytes);

  history_t *grown = realloc(*history, sizeof *grown + (*history)->packed_size + size);
  if (!grown) return false;
  memcpy(grown->packed + grown->packed_size, bytes, size);
  grown->packed_size += (uint16_t)size;
  grown->packed_count++;
  grown->packed_end_cycle = grown->last.end_cycle;
  *history = grown;
  return true;
}

static void unpack_all(const history_t *history, history_entry_t *entries) {
  const uint8_t *bytes = history->packed;
  uint64_t cycle = 0;
  for (history_entry_t *entry = entries; entry < entries + history->packed_count; entry++) {
    entry->end_cycle = cycle += varint_read(&bytes);
    entry->length = (uint32_t)varint_read(&bytes);
    entry->tag = (uint32_t)varint_read(&bytes);
    uint64_t rest = varint_read(&bytes);
    entry->buttons = rest & ALL_BUTTONS;
    entry->cut_short = rest >> 7 & 1;
    entry->kind = (history_kind_t)(rest >> 8);
  }
  entries[history->packed_count] = history->last;
}

static bool continues(const history_entry_t *last, const history_entry_t *next) {
  return history_is_run(next) && last->kind == next->kind && last->buttons == next->buttons &&
         last->tag == next->tag && !last->cut_short && next->length <= UINT32_MAX - last->length;
}

bool history_append(history_t **history, history_entry_t entry) {
  bool is_ours = *history && (*history)->holders == 1;
  if (is_ours && continues(&(*history)->last, &entry)) {
    entry.length += (*history)->last.length;
  } else if (is_ours && (*history)->packed_size < MOST_PACKED_BYTES) {
    if (!pack_last(history)) return false;
  } else {
    history_t *added = malloc(sizeof *added);
    if (!added) return false;
    *added = (history_t){.earlier = *history, .holders = 1};
    *history = added;
  }
  (*history)->last = entry;
  return true;
}

void history_assign(history_t **holder, history_t *history) {
  history_t *old = *holder;
  if (history) history->holders++;
  *holder = history;
  while (old && --old->holders == 0) {
    history_t *earlier = old->earlier;
    free(old);
    old = earlier;
  }
}

history_entry_t *history_list(const history_t *history, uint64_t from_cycle, size_t *count) {
  *count = 0;
  for (const history_t *at = history; at && at->last.end_cycle >= from_cycle; at = at->earlier)
    *count += at->packed_count + 1U;
  history_entry_t *entries = calloc(*count + 1, sizeof *entries);
  if (!entries) return NULL;
  for (size_t end = *count; end > 0 && history; history = history->earlier) {
    end -= history->packed_count + 1U;
    unpack_all(history, entries + end);
  }
  size_t early = 0;
  while (early < *count && entries[early].end_cycle < from_cycle) early++;
  *count -= early;
  return memmove(entries, entries + early, *count * sizeof *entries);
}

bool history_is_finished_by(const history_entry_t *entry, const history_entry_t *next) {
  return next && next->buttons == entry->buttons &&
         (next->kind == HISTORY_FRAMES || next->kind == HISTORY_PART_OF_FRAME);
}

static bool append_as_keys(const history_entry_t *entry, const history_entry_t *next, keys_t *keys,
                           bool *exact) {
  keys_step_t step = {entry->length, entry->kind == HISTORY_MS ? KEYS_MS : KEYS_FRAMES,
                      entry->buttons};
  if (!history_is_run(entry)) {
    *exact = false;
    return true;
  }
  if (entry->kind == HISTORY_PART_OF_FRAME) {
    if (history_is_finished_by(entry, next)) return true;
    *exact = *exact && !next && entry->cut_short;
    step.length = 1;
  } else if (entry->cut_short && next) {
    *exact = false;
  }
  return keys_append(keys, step);
}

bool history_to_keys(const history_t *history, keys_t *keys, bool *exact) {
  size_t count;
  history_entry_t *entries = history_list(history, 0, &count);
  bool enough_memory = entries;
  *exact = true;
  for (size_t i = 0; enough_memory && i < count; i++)
    enough_memory =
        append_as_keys(&entries[i], i + 1 < count ? &entries[i + 1] : NULL, keys, exact);
  free(entries);
  return enough_memory;
}
