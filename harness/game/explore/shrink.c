/* Tries edits of the best path, and keeps those that still reach the target. Large edits come
 * first, since each that works makes all later ones cheaper. An edited path is followed only until
 * it can no longer win, and only from the last checkpoint before the edit. */
#include "game/explore/shrink.h"

#include "base/array.h"

enum { CHECKPOINTS = 64 };

typedef struct {
  walker_t *walker;
  const finding_t *target;
  const hangs_t *hangs;
  uint64_t last_frame; /* The count of shrinking frames at which to stop. */
  turns_t *best;
  uint64_t cost;
  turns_t edited, walked;
  size_t stride;
  /* The best path at each multiple of the stride, once known. */
  checkpoint_t checkpoints[CHECKPOINTS];
} shrinker_t;

bool target_is_met(const finding_t *target, turn_result_t result) {
  if (target->kind == FINDING_MAXIMUM) return result.score >= target->score;
  return result.kind == target->kind && result.signature == target->signature;
}

static bool is_spent(const shrinker_t *shrinker) {
  const walker_t *walker = shrinker->walker;
  return walker->has_ended || walker->tally->shrinking_frames >= shrinker->last_frame;
}

/* ---- Trying an edit ---- */

static void go_back_before(shrinker_t *shrinker, size_t turn) {
  size_t index = turn / shrinker->stride < CHECKPOINTS ? turn / shrinker->stride : CHECKPOINTS - 1;
  while (index > 0 && !shrinker->checkpoints[index].machine) index--;
  walker_t *walker = shrinker->walker;
  walker_restore(walker, index > 0 ? &shrinker->checkpoints[index] : &walker->start);
}

static void save_checkpoint(shrinker_t *shrinker, size_t turn) {
  size_t index = turn / shrinker->stride;
  if (turn % shrinker->stride == 0 && index > 0 && index < CHECKPOINTS &&
      !shrinker->checkpoints[index].machine)
    walker_save(shrinker->walker, &shrinker->checkpoints[index]);
}

/* The last buttons stay held past the end. Leaves the way to the target in `walked`. */
static bool reaches_target(shrinker_t *shrinker, size_t same_turns) {
  walker_t *walker = shrinker->walker;
  const turns_t *edited = &shrinker->edited;
  bool is_hang = shrinker->target->kind == FINDING_HANG, is_met = false;
  go_back_before(shrinker, same_turns);
  uint64_t cost = turns_cost(&walker->path);
  unsigned held = walker->path.size ? turns_buttons(&walker->path, walker->path.size - 1) : 0;

  for (size_t turn = walker->path.size; !is_met && (!is_hang || turn < edited->size); turn++) {
    if (turn <= same_turns) save_checkpoint(shrinker, turn);
    uint8_t buttons = turn < edited->size ? turns_buttons(edited, turn) : (uint8_t)held;
    cost += PRESS_COST * (unsigned)__builtin_popcount(buttons & ~held);
    held = buttons;
    if (cost + 1 >= shrinker->cost) return false;
    turn_result_t result = walker_turn(walker, buttons);
    cost += walker->position.silence ? FRAMES_PER_SILENT_TURN : 1;
    is_met = !is_hang && target_is_met(shrinker->target, result);
    if (!is_met && (result.kind == FINDING_FAILURE || result.is_dead_end)) return false;
  }
  turns_assign(&shrinker->walked, &walker->path);
  return cost < shrinker->cost && (is_met || hang_passes_brief_check(shrinker->hangs, walker));
}

/* Makes the edited path the best, if it is better. */
static bool try_edited(shrinker_t *shrinker) {
  turns_t *best = shrinker->best, *edited = &shrinker->edited;
  if (!walker_check_memory(shrinker->walker, !edited->failed) || is_spent(shrinker)) return false;
  size_t same = 0;
  while (same < edited->size && same < best->size &&
         turns_buttons(edited, same) == turns_buttons(best, same))
    same++;
  if (same == best->size || !reaches_target(shrinker, same)) return false;

  turns_assign(best, &shrinker->walked);
  shrinker->cost = turns_cost(best);
  for (size_t i = same / shrinker->stride + 1; i < CHECKPOINTS; i++)
    checkpoint_free(&shrinker->checkpoints[i]);
  return walker_check_memory(shrinker->walker, !best->failed && !shrinker->walked.failed);
}

static bool try_cut(shrinker_t *shrinker, size_t from, size_t to) {
  turns_t *best = shrinker->best, *edited = &shrinker->edited;
  if (from >= best->size) return false;
  edited->size = 0;
  buffer_append(edited, best->data, from);
  if (to < best->size) buffer_append(edited, best->data + to, best->size - to);
  return try_edited(shrinker);
}

/* In the turns from `from` up to `to`, lets go of some buttons and then holds others. */
static bool try_buttons(shrinker_t *shrinker, size_t from, size_t to, unsigned released,
                        unsigned held) {
  turns_t *edited = &shrinker->edited;
  turns_assign(edited, shrinker->best);
  for (size_t turn = from; turn < to && turn < edited->size; turn++)
    edited->data[turn] = (char)((turns_buttons(edited, turn) & ~released) | held);
  return try_edited(shrinker);
}

static bool try_hold(shrinker_t *shrinker, size_t from, size_t to, unsigned buttons) {
  return try_buttons(shrinker, from, to, ALL_BUTTONS, buttons);
}

/* ---- The edits ---- */

/* The way to a hang ends in all the presses that failed to end it. */
static void cut_silence(shrinker_t *shrinker) {
  const turns_t *best = shrinker->best;
  size_t start = best->size;
  while (start > 0 && turns_at(best, start - 1) & TURN_SILENT) start--;
  for (size_t kept = 1; start + kept < best->size; kept *= 4)
    try_cut(shrinker, start + kept, SIZE_MAX);
}

static unsigned most_held_button(const turns_t *path) {
  size_t turns[BUTTON_COUNT] = {0};
  unsigned most = 0;
  for (size_t turn = 0; turn < path->size; turn++)
    for (unsigned button = 0; button < BUTTON_COUNT; button++) {
      turns[button] += turns_at(path, turn) >> button & 1;
      if (turns[button] > turns[most]) most = button;
    }
  return turns[most] ? 1U << most : 0;
}

/* Much of a search's path is wandering. After its first few holds, which get past a title, try
 * holding each choice of buttons to the end. */
static void hold_to_the_end(shrinker_t *shrinker, const uint8_t *choices, size_t count) {
  enum { FIRST_HOLDS = 4 };
  const turns_t *best = shrinker->best;
  for (size_t hold = 0, from = 0; hold < FIRST_HOLDS && from < best->size; hold++) {
    for (size_t i = 0; i < count; i++) try_hold(shrinker, from, SIZE_MAX, choices[i]);
    if (from < best->size) from = turns_hold_end(best, from);
  }
}

static void hold_the_likeliest(shrinker_t *shrinker) {
  const turns_t *best = shrinker->best;
  uint8_t choices[] = {(uint8_t)most_held_button(best), turns_buttons(best, best->size - 1), 0};
  hold_to_the_end(shrinker, choices, sizeof choices);
}

/* Also tries each direction with A or B from the start, which may leave a title sooner. */
static void hold_each_direction(shrinker_t *shrinker) {
  static const uint8_t across[] = {0, 1 << BUTTON_LEFT, 1 << BUTTON_RIGHT};
  static const uint8_t along[] = {0, 1 << BUTTON_UP, 1 << BUTTON_DOWN};
  uint8_t choices[COUNT_OF(across) * COUNT_OF(along)], allowed = shrinker->walker->plan->buttons;
  size_t count = 0;
  for (size_t i = 1; i < sizeof choices; i++) {
    choices[count] = across[i % COUNT_OF(across)] | along[i / COUNT_OF(across)];
    count += (choices[count] & ~allowed) == 0;
  }
  for (unsigned action = 1U << BUTTON_A; action <= 1U << BUTTON_B; action <<= 1)
    for (size_t i = 0; i < count && action & allowed; i++)
      try_hold(shrinker, 0, SIZE_MAX, choices[i] | action);
  hold_to_the_end(shrinker, choices, count);
}

static void drop_buttons(shrinker_t *shrinker) {
  for (unsigned button = 0; button < BUTTON_COUNT; button++)
    try_buttons(shrinker, 0, SIZE_MAX, 1U << button, 0);
}

/* As in delta debugging: halves, then quarters, and so on. */
static void edit_spans(shrinker_t *shrinker) {
  enum { FINEST = 16 };
  const turns_t *best = shrinker->best;
  for (size_t parts = 2; parts <= FINEST && best->size >= 2 * parts; parts *= 2) {
    size_t span = best->size / parts;
    for (size_t from = 0; from < best->size && !is_spent(shrinker);) {
      if (try_cut(shrinker, from, from + span)) continue;
      try_hold(shrinker, from, from + span, most_held_button(best));
      from += span;
    }
  }
}

static bool simplify_hold(shrinker_t *shrinker, size_t from) {
  const turns_t *best = shrinker->best;
  size_t to = turns_hold_end(best, from);
  unsigned buttons = turns_buttons(best, from), before = from ? turns_buttons(best, from - 1) : 0;
  if (try_cut(shrinker, from, to) || try_hold(shrinker, from, to, before)) return true;
  for (unsigned pressed = buttons & ~before; pressed; pressed &= pressed - 1) {
    unsigned button = pressed & -pressed;
    size_t released = to;
    while (released < best->size && turns_buttons(best, released) & button) released++;
    if (try_buttons(shrinker, from, released, button, 0)) return true;
  }
  return false;
}

static void simplify_holds(shrinker_t *shrinker) {
  for (size_t from = 0; from < shrinker->best->size && !is_spent(shrinker);)
    if (!simplify_hold(shrinker, from)) from = turns_hold_end(shrinker->best, from);
}

/* Cuts each hold down to one turn if that works, and otherwise tries ever smaller cuts. */
static void shorten_holds(shrinker_t *shrinker) {
  const turns_t *best = shrinker->best;
  for (size_t from = 0; from < best->size && !is_spent(shrinker);) {
    for (size_t cut = turns_hold_end(best, from) - from - 1; cut > 0 && from < best->size;) {
      size_t to = turns_hold_end(best, from);
      if (cut >= to - from || !try_cut(shrinker, to - cut, to)) cut /= 2;
    }
    if (from < best->size) from = turns_hold_end(best, from);
  }
}

/* Two holds that came one after the other may work at the same time. */
static void overlap_holds(shrinker_t *shrinker) {
  const turns_t *best = shrinker->best;
  for (size_t from = 0, to; from < best->size && !is_spent(shrinker); from = to) {
    to = turns_hold_end(best, from);
    if (to == best->size) break;
    unsigned next = turns_buttons(best, to);
    if (!try_hold(shrinker, from, to, next))
      try_hold(shrinker, from, to, next | turns_buttons(best, from));
  }
}

void shrink(walker_t *walker, const finding_t *target, const hangs_t *hangs, uint64_t effort,
            turns_t *path) {
  static void (*const passes[])(shrinker_t *) = {
      hold_the_likeliest,  drop_buttons,  edit_spans,   simplify_holds,
      hold_each_direction, shorten_holds, overlap_holds};
  enum { PASSES = COUNT_OF(passes) };
  shrinker_t shrinker = {.walker = walker,
                         .target = target,
                         .hangs = hangs,
                         .last_frame = walker->tally->shrinking_frames + effort,
                         .best = path,
                         .cost = turns_cost(path),
                         .stride = path->size / CHECKPOINTS + 2};
  if (target->kind == FINDING_HANG) cut_silence(&shrinker);
  for (size_t i = 0, idle = 0; idle < PASSES && path->size > 0 && !is_spent(&shrinker); i++) {
    uint64_t cost = shrinker.cost;
    passes[i % PASSES](&shrinker);
    idle = shrinker.cost < cost ? 0 : idle + 1;
  }
  for (size_t i = 0; i < CHECKPOINTS; i++) checkpoint_free(&shrinker.checkpoints[i]);
  buffer_free(&shrinker.edited);
  buffer_free(&shrinker.walked);
}
