/* Sets the frame that broke a budget beside a typical one. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/compare.h"
#include "game/measure/growth.h"
#include "game/measure/replay_profile.h"

/* Ten seconds: long enough to be typical, short enough to be the same part of the game. */
enum { RECENT_FRAMES = 600 };

typedef struct {
  jig_failure_t failure;
  uint64_t failing_frame;
  jig_observer_t *pulse;
  probe_frame_t frames[RECENT_FRAMES];
  uint64_t count;
} recent_t;

/* Leaves out frames from before the budget was set that would have broken it too, and the first,
 * which holds the start-up, unless there is no other. */
static bool note_frame(void *context, const probe_frame_t *frame) {
  recent_t *recent = context;
  if (recent->pulse) recent->pulse->on_frame(recent->pulse->context, frame);
  uint64_t spent = recent->failure.kind == JIG_OVER_WORK ? frame->work : frame->period;
  if (frame->number >= recent->failing_frame) return false;
  bool is_start_up = frame->number == 1 && recent->failing_frame > 2;
  if (spent <= recent->failure.limit && !is_start_up)
    recent->frames[recent->count++ % RECENT_FRAMES] = *frame;
  return true;
}

static int compare_work(const void *left, const void *right) {
  const probe_frame_t *a = left, *b = right;
  return a->work != b->work ? COMPARE(a->work, b->work) : COMPARE(a->number, b->number);
}

/* The recent frame of median work; its number is 0 if there is none. */
static probe_frame_t typical_frame(jig_t *jig, jig_observer_t *pulse) {
  recent_t recent = {*jig_failure(jig), jig_last_frame(jig)->number, .pulse = pulse};
  jig_observer_t observer = {.on_frame = note_frame, .context = &recent};
  if (!jig_replay(jig, &(jig_replay_t){.observer = &observer})) return (probe_frame_t){0};
  size_t count = recent.count < RECENT_FRAMES ? recent.count : RECENT_FRAMES;
  qsort(recent.frames, count, sizeof *recent.frames, compare_work);
  return recent.frames[count / 2];
}

void jig_blame_budget(jig_t *jig, jig_observer_t *pulse, buffer_t *text) {
  jig_failure_kind_t kind = jig_failure(jig)->kind;
  if (kind != JIG_OVER_WORK && kind != JIG_OVER_PERIOD) return;
  probe_frame_t slow = *jig_last_frame(jig), typical = typical_frame(jig, pulse);
  profile_t slow_profile = {0}, typical_profile = {0};
  if (jig_profile_frame(jig, slow.number, pulse, &slow_profile) &&
      (typical.number == 0 || jig_profile_frame(jig, typical.number, pulse, &typical_profile))) {
    if (typical.number == 0)
      buffer_printf(text,
                    "\nno typical frame kept to the budget; where the work of this one went:");
    else
      buffer_printf(text,
                    "\nwhat grew against frame %" PRIu64 ", a typical one with %" PRIu64
                    " cycles of work:",
                    typical.number, typical.work);
    growth_describe(&typical_profile, &slow_profile, 1, text);
  }
  profile_free(&slow_profile);
  profile_free(&typical_profile);
}
