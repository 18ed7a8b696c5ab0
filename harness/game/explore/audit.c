#include "game/explore/audit.h"

#include <stdlib.h>
#include <string.h>

#include "game/explore/presses.h"

enum { MOST_PATHS = 8192, MOST_FORKS = 1024, RANDOM_TURNS = 256 };

typedef struct {
  findings_t *findings;
  walker_t *walker;
  const turns_t *paths[MOST_PATHS]; /* In the order of a dictionary. */
  size_t path_count;
  uint64_t turns;                 /* In all of them, counting what they share once. */
  checkpoint_t forks[MOST_FORKS]; /* On the present path, where a later one leaves it. */
  size_t fork_count;
} audit_t;

/* ---- Choosing the paths ---- */

static size_t shared_turns(const turns_t *a, const turns_t *b) {
  size_t turn = 0;
  while (turn < a->size && turn < b->size && a->data[turn] == b->data[turn]) turn++;
  return turn;
}

static bool comes_before(const turns_t *a, const turns_t *b) {
  size_t turn = shared_turns(a, b);
  return turn < b->size && (turn == a->size || turns_at(a, turn) < turns_at(b, turn));
}

/* A path shares the most with one of its two neighbours. */
static void offer(audit_t *audit, const turns_t *path) {
  size_t low = 0, high = audit->path_count, shared = 0;
  while (low < high) {
    size_t middle = (low + high) / 2;
    comes_before(audit->paths[middle], path) ? (low = middle + 1) : (high = middle);
  }
  for (size_t i = low ? low - 1 : 0; i <= low && i < audit->path_count; i++)
    if (shared_turns(audit->paths[i], path) > shared) shared = shared_turns(audit->paths[i], path);
  uint64_t turns = audit->turns + path->size - shared;
  if (shared == path->size || turns > audit->walker->plan->checking ||
      audit->path_count == MOST_PATHS)
    return;
  audit->turns = turns;
  if (low > 0 && shared_turns(audit->paths[low - 1], path) == audit->paths[low - 1]->size) {
    audit->paths[low - 1] = path; /* It goes on from that one. */
    return;
  }
  memmove(&audit->paths[low + 1], &audit->paths[low],
          (audit->path_count++ - low) * sizeof(turns_t *));
  audit->paths[low] = path;
}

static void choose_paths(audit_t *audit, const archive_t *archive) {
  const findings_t *findings = audit->findings;
  for (size_t i = 0; i < findings->outcome->finding_count; i++) offer(audit, &findings->paths[i]);
  for (int is_routine = 0; is_routine <= 1; is_routine++) {
    bool is_this_routine;
    const turns_t *path;
    for (size_t i = 0; (path = archive_path(archive, i, &is_this_routine)); i++)
      if (is_this_routine == is_routine) offer(audit, path);
  }
}

/* ---- Playing them ---- */

static bool may_go_on(const audit_t *audit, uint64_t most_frames) {
  return audit->walker->tally->checked_frames < most_frames && !audit->walker->has_ended &&
         !findings_suffice(audit->findings);
}

/* Returns whether the game can go on. */
static bool take_turn(audit_t *audit, uint8_t buttons) {
  turn_result_t result = walker_turn(audit->walker, buttons);
  audit->walker->tally->checked_frames++;
  findings_add_warnings(audit->findings);
  if (result.kind == FINDING_FAILURE) findings_add_result(audit->findings, result);
  return result.kind == FINDING_NONE && !result.is_dead_end && !findings_suffice(audit->findings);
}

/* The first turn past `after` at which a later path leaves this one, or 0. */
static size_t next_fork(const audit_t *audit, size_t index, size_t after) {
  size_t fork = 0, shared = SIZE_MAX;
  for (size_t i = index + 1; i < audit->path_count; i++) {
    size_t with_previous = shared_turns(audit->paths[i - 1], audit->paths[i]);
    if (with_previous < shared) shared = with_previous;
    if (shared <= after) break;
    fork = shared;
  }
  return fork;
}

/* Returns the turn at which the game failed, or SIZE_MAX. */
static size_t play_path(audit_t *audit, size_t index) {
  walker_t *walker = audit->walker;
  const turns_t *path = audit->paths[index];
  size_t shared = index ? shared_turns(audit->paths[index - 1], path) : 0;
  while (audit->fork_count && audit->forks[audit->fork_count - 1].path.size > shared)
    checkpoint_free(&audit->forks[--audit->fork_count]);
  walker_restore(walker, audit->fork_count ? &audit->forks[audit->fork_count - 1] : &walker->start);

  size_t fork = next_fork(audit, index, walker->path.size);
  while (walker->path.size < path->size) {
    if (!take_turn(audit, turns_buttons(path, walker->path.size))) return walker->path.size;
    if (walker->path.size != fork) continue;
    if (audit->fork_count < MOST_FORKS) walker_save(walker, &audit->forks[audit->fork_count++]);
    fork = next_fork(audit, index, fork);
  }
  return SIZE_MAX;
}

static void play_paths(audit_t *audit) {
  for (size_t i = 0; i < audit->path_count && may_go_on(audit, audit->walker->plan->checking);) {
    size_t failed_at = play_path(audit, i);
    const turns_t *played = audit->paths[i];
    do i++;
    while (i < audit->path_count && shared_turns(played, audit->paths[i]) >= failed_at);
  }
  while (audit->fork_count) checkpoint_free(&audit->forks[--audit->fork_count]);
}

/* Some bugs come only with time, or with a press at one moment, and bring nothing new to keep. */
static void play_at_random(audit_t *audit, random_t *random) {
  walker_t *walker = audit->walker;
  const turns_t none = {0};
  const turns_t *path =
      audit->path_count ? audit->paths[random_below(random, (uint32_t)audit->path_count)] : &none;
  walker_restore(walker, &walker->start);
  presses_t presses = presses_begin(random, walker->plan->buttons, 0);
  for (size_t turn = 0; turn < path->size + RANDOM_TURNS; turn++) {
    uint8_t buttons =
        turn < path->size ? turns_buttons(path, turn) : presses_next(&presses, random);
    if (walker->tally->checked_frames >= walker->plan->checking ||
        !take_turn(audit, walker_safe_buttons(walker, buttons)))
      return;
  }
}

void audit(findings_t *findings, const archive_t *archive, random_t *random) {
  walker_t *walker = findings->walker;
  audit_t *audit = calloc(1, sizeof *audit);
  if (!audit) {
    walker_check_memory(walker, false);
    return;
  }
  audit->findings = findings;
  audit->walker = walker;
  walker_set_checking(walker, true);
  choose_paths(audit, archive);
  play_paths(audit);
  while (may_go_on(audit, walker->plan->checking / 2)) play_at_random(audit, random);
  free(audit);
}
