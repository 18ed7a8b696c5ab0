#include "game/explore/archive.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_ENTRIES = 4096,
  INDEX_SIZE = 1 << 17,
  NO_ENTRY = UINT16_MAX,
  TRIES_BEFORE_DOUBT = 2,
};

/* A key that has been seen. It outlives its moment, so that an old cell does not seem new. */
typedef struct {
  uint64_t key; /* 0 in a free slot. */
  uint32_t fewest_frames;
  uint16_t entry;
} slot_t;

typedef struct {
  uint64_t key;
  shelf_t shelf;
  uint32_t commonness;
  uint32_t tries, tries_of_moment;
  uint32_t visits;
  uint64_t kept_at, last_visit; /* Counts of picks. */
} entry_t;

struct archive {
  walker_t *walker;
  unsigned shares[SHELF_COUNT];
  size_t memory, bytes;
  uint64_t picks;

  entry_t entries[MOST_ENTRIES];
  moment_t moments[MOST_ENTRIES];
  size_t count;

  slot_t index[INDEX_SIZE];
  size_t slots_used;
};

archive_t *archive_open(walker_t *walker, const unsigned shares[SHELF_COUNT], size_t memory) {
  archive_t *archive = calloc(1, sizeof *archive);
  if (!archive) return NULL;
  archive->walker = walker;
  memcpy(archive->shares, shares, sizeof archive->shares);
  archive->memory = memory;
  return archive;
}

void archive_close(archive_t *archive) {
  for (size_t i = 0; archive && i < archive->count; i++) moment_free(&archive->moments[i]);
  free(archive);
}

/* ---- The index ---- */

static slot_t *find_slot(archive_t *archive, uint64_t key) {
  size_t at = key >> 1 & (INDEX_SIZE - 1);
  while (archive->index[at].key && archive->index[at].key != key) at = (at + 1) % INDEX_SIZE;
  return &archive->index[at];
}

static void forget_keys_without_moments(archive_t *archive) {
  memset(archive->index, 0, sizeof archive->index);
  archive->slots_used = archive->count;
  for (size_t i = 0; i < archive->count; i++) {
    uint64_t key = archive->entries[i].key;
    *find_slot(archive, key) = (slot_t){key, archive->moments[i].position.frames, (uint16_t)i};
  }
}

static slot_t *claim_slot(archive_t *archive, shelf_t shelf, uint64_t key) {
  if (archive->slots_used > INDEX_SIZE / 4 * 3) forget_keys_without_moments(archive);
  key = random_mix(random_mix(key) + shelf) | 1;
  slot_t *slot = find_slot(archive, key);
  if (!slot->key) {
    *slot = (slot_t){key, UINT32_MAX, NO_ENTRY};
    archive->slots_used++;
  }
  return slot;
}

/* ---- Entries ---- */

/* Whole numbers, so that every machine makes the same picks. */
static uint64_t odds_of(const archive_t *archive, const entry_t *entry) {
  enum { SCALE = 1 << 20, LATEST = 16 };
  uint64_t lateness = SCALE + entry->kept_at * (LATEST - 1) * SCALE / (archive->picks + 1);
  uint64_t promise = lateness / (1ULL + entry->tries + entry->visits);
  return 1 + promise * promise / entry->commonness;
}

static void drop_least_promising(archive_t *archive) {
  size_t worst = 0, last = archive->count - 1;
  uint64_t worst_odds = UINT64_MAX;
  for (size_t i = 0; i < archive->count; i++) {
    uint64_t odds = odds_of(archive, &archive->entries[i]);
    if (odds >= worst_odds) continue;
    worst = i;
    worst_odds = odds;
  }
  archive->bytes -= moment_size(&archive->moments[worst]);
  moment_free(&archive->moments[worst]);

  find_slot(archive, archive->entries[last].key)->entry = (uint16_t)worst;
  find_slot(archive, archive->entries[worst].key)->entry = NO_ENTRY;
  archive->entries[worst] = archive->entries[last];
  archive->moments[worst] = archive->moments[last];
  archive->moments[last] = (moment_t){0};
  archive->count--;
}

static entry_t *entry_of(archive_t *archive, slot_t *slot, shelf_t shelf) {
  if (slot->entry == NO_ENTRY) {
    slot->entry = (uint16_t)archive->count++;
    archive->entries[slot->entry] =
        (entry_t){slot->key, shelf, 1, .kept_at = archive->picks, .last_visit = archive->picks};
  }
  return &archive->entries[slot->entry];
}

/* This may move or drop any entry. */
static void store(archive_t *archive, slot_t *slot) {
  entry_t *entry = &archive->entries[slot->entry];
  moment_t *moment = &archive->moments[slot->entry];
  archive->bytes -= moment_size(moment);
  walker_save(archive->walker, moment);
  archive->bytes += moment_size(moment);
  if (moment->position.frames < slot->fewest_frames) slot->fewest_frames = moment->position.frames;
  entry->tries_of_moment = 0;
  while (archive->count == MOST_ENTRIES || (archive->count > 1 && archive->bytes > archive->memory))
    drop_least_promising(archive);
}

void archive_keep(archive_t *archive, shelf_t shelf, uint64_t key, uint32_t commonness) {
  slot_t *slot = claim_slot(archive, shelf, key);
  entry_t *entry = entry_of(archive, slot, shelf);
  entry->commonness = commonness;
  entry->tries = 0;
  entry->kept_at = archive->picks;
  store(archive, slot);
}

/* A quicker way in is better. And since a cell does not tell all, as of a hero who is already
 * falling to his death, a moment that has been tried gives way to any that is nearly as quick. */
static bool is_better(const archive_t *archive, const slot_t *slot) {
  enum { SLACK_FRAMES = 30 };
  uint32_t frames = archive->walker->position.frames;
  if (frames < slot->fewest_frames) return true;
  return slot->entry != NO_ENTRY &&
         archive->entries[slot->entry].tries_of_moment >= TRIES_BEFORE_DOUBT &&
         frames <= slot->fewest_frames + slot->fewest_frames / 4 + SLACK_FRAMES;
}

bool archive_enter_cell(archive_t *archive, uint64_t cell) {
  slot_t *slot = claim_slot(archive, SHELF_CELLS, cell);
  bool is_new = slot->fewest_frames == UINT32_MAX, keeps = is_better(archive, slot);
  if (!keeps && slot->entry == NO_ENTRY) return false;
  entry_t *entry = entry_of(archive, slot, SHELF_CELLS);
  entry->visits += entry->last_visit != archive->picks;
  entry->last_visit = archive->picks;
  if (keeps) store(archive, slot);
  return is_new;
}

/* ---- Picking ---- */

static shelf_t pick_shelf(const archive_t *archive, const uint64_t *odds, random_t *random) {
  shelf_t picked = SHELF_COUNT;
  unsigned shares = 0;
  for (shelf_t shelf = 0; shelf < SHELF_COUNT; shelf++) {
    unsigned share = odds[shelf] ? archive->shares[shelf] : 0;
    shares += share;
    if (random_below(random, shares) < share) picked = shelf;
  }
  return picked;
}

static entry_t *pick_entry(archive_t *archive, random_t *random) {
  uint64_t odds[SHELF_COUNT] = {0};
  for (const entry_t *entry = archive->entries; entry < archive->entries + archive->count; entry++)
    odds[entry->shelf] += odds_of(archive, entry);
  shelf_t shelf = pick_shelf(archive, odds, random);
  if (shelf == SHELF_COUNT) return NULL;

  entry_t *entry = archive->entries;
  for (uint64_t ticket = random_next(random) % odds[shelf];; entry++) {
    uint64_t own = entry->shelf == shelf ? odds_of(archive, entry) : 0;
    if (ticket < own) return entry;
    ticket -= own;
  }
}

void archive_pick(archive_t *archive, random_t *random) {
  archive->picks++;
  entry_t *entry = pick_entry(archive, random);
  if (!entry) {
    walker_restore(archive->walker, &archive->walker->start);
    return;
  }
  entry->tries++;
  entry->tries_of_moment++;
  entry->last_visit = archive->picks;
  walker_restore(archive->walker, &archive->moments[entry - archive->entries]);
}
