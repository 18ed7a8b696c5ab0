#include "game/explore/archive.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_ENTRIES = 4096,
  INDEX_SIZE = 1 << 17,
  NO_ENTRY = UINT16_MAX,
  TRIES_BEFORE_REPLACING = 2,
};

/* A key that has been seen. It outlives its checkpoint, so that an old cell does not seem new. */
typedef struct {
  uint64_t key; /* 0 in a free slot. */
  uint32_t fewest_frames;
  uint16_t distance; /* The fewest cells yet seen to lie between it and the start. */
  uint16_t entry;
} slot_t;

typedef struct {
  uint64_t key;
  queue_t queue;
  uint32_t penalty;
  uint32_t tries, tries_of_checkpoint;
  uint32_t visits; /* Rollouts that passed through its cell. */
  uint64_t rank;
  uint32_t rarity;
  uint16_t distance;
  uint64_t kept_at, last_visit; /* Counts of picks. */
} entry_t;

struct archive {
  walker_t *walker;
  unsigned shares[QUEUE_COUNT];
  size_t memory, bytes;
  uint64_t picks;
  uint16_t distance; /* Of the walker. */
  entry_t *picked;   /* Or NULL. */

  entry_t entries[MOST_ENTRIES];
  checkpoint_t checkpoints[MOST_ENTRIES];
  size_t count;

  slot_t index[INDEX_SIZE];
  size_t slots_used;
};

archive_t *archive_open(walker_t *walker, const unsigned shares[QUEUE_COUNT], size_t memory) {
  archive_t *archive = calloc(1, sizeof *archive);
  if (!archive) return NULL;
  archive->walker = walker;
  memcpy(archive->shares, shares, sizeof archive->shares);
  archive->memory = memory;
  return archive;
}

void archive_close(archive_t *archive) {
  for (size_t i = 0; archive && i < archive->count; i++) checkpoint_free(&archive->checkpoints[i]);
  free(archive);
}

const turns_t *archive_path(const archive_t *archive, size_t index, bool *is_routine) {
  if (index >= archive->count) return NULL;
  *is_routine = archive->entries[index].penalty > 1;
  return &archive->checkpoints[index].path;
}

/* ---- The index ---- */

static slot_t *find_slot(archive_t *archive, uint64_t key) {
  size_t at = key >> 1 & (INDEX_SIZE - 1);
  while (archive->index[at].key && archive->index[at].key != key) at = (at + 1) % INDEX_SIZE;
  return &archive->index[at];
}

static void forget_keys_without_checkpoints(archive_t *archive) {
  memset(archive->index, 0, sizeof archive->index);
  archive->slots_used = archive->count;
  for (size_t i = 0; i < archive->count; i++) {
    uint64_t key = archive->entries[i].key;
    *find_slot(archive, key) = (slot_t){key, archive->checkpoints[i].position.frames,
                                        archive->entries[i].distance, (uint16_t)i};
  }
}

static uint64_t key_in(queue_t queue, uint64_t key) {
  return random_mix(random_mix(key) + queue) | 1;
}

static slot_t *claim_slot(archive_t *archive, queue_t queue, uint64_t key) {
  if (archive->slots_used > INDEX_SIZE / 4 * 3) forget_keys_without_checkpoints(archive);
  key = key_in(queue, key);
  slot_t *slot = find_slot(archive, key);
  if (!slot->key) {
    *slot = (slot_t){key, UINT32_MAX, UINT16_MAX - 1, NO_ENTRY};
    archive->slots_used++;
  }
  return slot;
}

/* ---- Entries ---- */

static bool is_ranked(const entry_t *entry) {
  return entry->queue == QUEUE_CELLS || entry->queue == QUEUE_RARITIES;
}

/* Whole numbers, so that every machine makes the same picks. */
static uint64_t weight_of(const archive_t *archive, const entry_t *entry) {
  enum { SCALE = 1 << 20, LATEST = 16 };
  uint64_t lateness = SCALE + entry->kept_at * (LATEST - 1) * SCALE / (archive->picks + 1);
  uint64_t priority = lateness / (1ULL + entry->tries + entry->visits);
  return 1 + priority * priority / entry->penalty;
}

static void drop_lowest_weight(archive_t *archive) {
  size_t worst = 0, last = archive->count - 1;
  uint64_t worst_weight = UINT64_MAX;
  for (size_t i = 0; i < archive->count; i++) {
    uint64_t weight = weight_of(archive, &archive->entries[i]);
    if (weight >= worst_weight) continue;
    worst = i;
    worst_weight = weight;
  }
  archive->bytes -= checkpoint_size(&archive->checkpoints[worst]);
  checkpoint_free(&archive->checkpoints[worst]);

  find_slot(archive, archive->entries[last].key)->entry = (uint16_t)worst;
  find_slot(archive, archive->entries[worst].key)->entry = NO_ENTRY;
  archive->entries[worst] = archive->entries[last];
  archive->checkpoints[worst] = archive->checkpoints[last];
  archive->checkpoints[last] = (checkpoint_t){0};
  archive->count--;
}

static entry_t *entry_of(archive_t *archive, slot_t *slot, queue_t queue) {
  if (slot->entry == NO_ENTRY) {
    slot->entry = (uint16_t)archive->count++;
    archive->entries[slot->entry] =
        (entry_t){slot->key, queue, 1, .kept_at = archive->picks, .last_visit = archive->picks};
  }
  return &archive->entries[slot->entry];
}

/* This may move or drop any entry. */
static void store(archive_t *archive, slot_t *slot) {
  entry_t *entry = &archive->entries[slot->entry];
  checkpoint_t *checkpoint = &archive->checkpoints[slot->entry];
  archive->bytes -= checkpoint_size(checkpoint);
  walker_save(archive->walker, checkpoint);
  archive->bytes += checkpoint_size(checkpoint);
  if (checkpoint->position.frames < slot->fewest_frames)
    slot->fewest_frames = checkpoint->position.frames;
  entry->tries_of_checkpoint = 0;
  entry->distance = archive->distance;
  while (archive->count == MOST_ENTRIES || (archive->count > 1 && archive->bytes > archive->memory))
    drop_lowest_weight(archive);
}

void archive_keep(archive_t *archive, queue_t queue, uint64_t key, uint32_t penalty) {
  slot_t *slot = claim_slot(archive, queue, key);
  entry_t *entry = entry_of(archive, slot, queue);
  entry->penalty = penalty;
  entry->tries = 0;
  entry->kept_at = archive->picks;
  store(archive, slot);
}

bool archive_meet_rarity(archive_t *archive, uint32_t rarity, guess_t guess) {
  slot_t *slot = claim_slot(archive, QUEUE_RARITIES, guess.surroundings + rarity);
  if (slot->fewest_frames != UINT32_MAX) return false;
  entry_t *entry = entry_of(archive, slot, QUEUE_RARITIES);
  entry->rank = guess.progress;
  entry->rarity = rarity;
  store(archive, slot);
  return true;
}

/* A quicker way into the cell is better. But a cell is not the whole state: the hero may already be
 * falling to his death. So a checkpoint that has been tried is replaced by any that is nearly as
 * quick. */
static bool is_better(const archive_t *archive, const slot_t *slot, uint64_t rank) {
  enum { SLACK_FRAMES = 30 };
  if (slot->entry != NO_ENTRY && rank != archive->entries[slot->entry].rank)
    return rank > archive->entries[slot->entry].rank;
  uint32_t frames = archive->walker->position.frames;
  if (frames < slot->fewest_frames) return true;
  return slot->entry != NO_ENTRY &&
         archive->entries[slot->entry].tries_of_checkpoint >= TRIES_BEFORE_REPLACING &&
         frames <= slot->fewest_frames + slot->fewest_frames / 4 + SLACK_FRAMES;
}

bool archive_enter_cell(archive_t *archive, uint64_t cell, uint64_t rank) {
  slot_t *slot = claim_slot(archive, QUEUE_CELLS, cell);
  bool is_new = slot->fewest_frames == UINT32_MAX, keeps = is_better(archive, slot, rank);
  if (archive->distance < slot->distance) slot->distance = (uint16_t)(archive->distance + 1);
  archive->distance = slot->distance;
  if (!keeps && slot->entry == NO_ENTRY) return false;
  entry_t *entry = entry_of(archive, slot, QUEUE_CELLS);
  entry->distance = slot->distance;
  entry->visits += entry->last_visit != archive->picks;
  entry->last_visit = archive->picks;
  if (!keeps) return is_new;
  if (rank > entry->rank) {
    slot->fewest_frames = UINT32_MAX;
    entry->tries = entry->visits = 0;
  }
  entry->rank = rank;
  store(archive, slot);
  return is_new;
}

void archive_rerank(archive_t *archive, uint64_t rank) {
  if (archive->picked && archive->picked->queue == QUEUE_CELLS) archive->picked->rank = rank;
}

void archive_guess_again(archive_t *archive, whereabouts_t *whereabouts) {
  size_t count = archive->count;
  memset(archive->index, 0, sizeof archive->index);
  archive->count = 0;
  archive->picked = NULL;
  for (size_t i = 0; i < count; i++) {
    entry_t entry = archive->entries[i];
    checkpoint_t checkpoint = archive->checkpoints[i];
    archive->checkpoints[i] = (checkpoint_t){0};
    if (is_ranked(&entry)) {
      walker_restore(archive->walker, &checkpoint);
      whereabouts_restart(whereabouts);
      guess_t guess = whereabouts_read(whereabouts);
      entry.key =
          key_in(entry.queue, entry.rarity ? guess.surroundings + entry.rarity : guess.cell);
      entry.rank = guess.progress;
    }
    slot_t *slot = find_slot(archive, entry.key);
    if (!slot->key) {
      *slot = (slot_t){entry.key, UINT32_MAX, entry.distance, (uint16_t)archive->count++};
      archive->entries[slot->entry] = entry;
    } else {
      archive->entries[slot->entry].tries += entry.tries;
      archive->entries[slot->entry].visits += entry.visits;
    }
    if (checkpoint.position.frames < slot->fewest_frames) {
      checkpoint_t slower = archive->checkpoints[slot->entry];
      slot->fewest_frames = checkpoint.position.frames;
      archive->checkpoints[slot->entry] = checkpoint;
      checkpoint = slower;
    }
    archive->bytes -= checkpoint_size(&checkpoint);
    checkpoint_free(&checkpoint);
  }
  archive->slots_used = archive->count;
}

/* ---- Picking ---- */

static queue_t pick_queue(const archive_t *archive, const uint64_t *weights, random_t *random) {
  queue_t picked = QUEUE_COUNT;
  unsigned shares = 0;
  for (queue_t queue = 0; queue < QUEUE_COUNT; queue++) {
    unsigned share = weights[queue] ? archive->shares[queue] : 0;
    shares += share;
    if (random_below(random, shares) < share) picked = queue;
  }
  return picked;
}

/* The highest rank of a cell below that one; 0 if there is none. */
static uint64_t rank_below(const archive_t *archive, uint64_t limit) {
  uint64_t rank = 0;
  for (const entry_t *entry = archive->entries; entry < archive->entries + archive->count; entry++)
    if (entry->rank < limit && entry->rank > rank) rank = entry->rank;
  return rank;
}

/* The highest may be a dead end, so each lower one has a falling chance. 0 stands for any rank.
 * Guessed ranks are few, and each has many cells, so their highest needs more. */
static uint64_t pick_rank(const archive_t *archive, random_t *random) {
  uint64_t rank = rank_below(archive, UINT64_MAX);
  if (archive->walker->plan->guesses_cells && random_below(random, 2)) return rank;
  if (!rank || random_below(random, 4) == 0) return 0;
  while (rank && random_below(random, 3) > 0) rank = rank_below(archive, rank);
  return rank;
}

static uint64_t chance_of(const archive_t *archive, const entry_t *entry, uint64_t rank) {
  return rank && is_ranked(entry) && entry->rank != rank ? 0 : weight_of(archive, entry);
}

static entry_t *pick_entry(archive_t *archive, random_t *random) {
  uint64_t weights[QUEUE_COUNT] = {0}, rank = pick_rank(archive, random);
  for (const entry_t *entry = archive->entries; entry < archive->entries + archive->count; entry++)
    weights[entry->queue] += chance_of(archive, entry, rank);
  queue_t queue = pick_queue(archive, weights, random);
  if (queue == QUEUE_COUNT) return NULL;

  entry_t *entry = archive->entries;
  for (uint64_t ticket = random_next(random) % weights[queue];; entry++) {
    uint64_t own = entry->queue == queue ? chance_of(archive, entry, rank) : 0;
    if (ticket < own) return entry;
    ticket -= own;
  }
}

void archive_pick(archive_t *archive, random_t *random) {
  archive->picks++;
  entry_t *entry = archive->picked = pick_entry(archive, random);
  archive->distance = entry ? entry->distance : 0;
  if (!entry) {
    walker_restore(archive->walker, &archive->walker->start);
    return;
  }
  entry->tries++;
  entry->tries_of_checkpoint++;
  entry->last_visit = archive->picks;
  walker_restore(archive->walker, &archive->checkpoints[entry - archive->entries]);
}

bool archive_picked_rarity(const archive_t *archive) {
  return archive->picked && archive->picked->rarity;
}

static bool is_further(const archive_t *archive, size_t one, size_t other) {
  const entry_t *a = &archive->entries[one], *b = &archive->entries[other];
  if (a->queue != b->queue) return a->queue < b->queue;
  if (a->rank != b->rank) return a->rank > b->rank;
  if (a->queue != QUEUE_CELLS) return a->penalty == 1 && a->kept_at >= b->kept_at;
  return a->distance > b->distance;
}

void archive_pick_furthest(archive_t *archive) {
  size_t furthest = 0;
  for (size_t i = 1; i < archive->count; i++)
    if (is_further(archive, i, furthest)) furthest = i;
  walker_t *walker = archive->walker;
  walker_restore(walker, archive->count ? &archive->checkpoints[furthest] : &walker->start);
}
