#include "game/measure/blame.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "game/jig/timeline.h"
#include "game/measure/growth.h"
#include "game/measure/replay_profile.h"

/* A frame from before the budget was set may have been over it too. */
static void add_if_within_budget(typical_t *typical, const probe_frame_t *frame) {
  if (frame && jig_budget_allows(typical->budget, frame, &(jig_failure_t){0}))
    typical->recent[typical->count++ % TYPICAL_RECENT_FRAMES] = *frame;
}

typical_t typical_begin(jig_budget_t budget, uint64_t slow_frame, uint64_t last_frame) {
  return (typical_t){
      budget, slow_frame,
      .too_early = last_frame > TYPICAL_RECENT_FRAMES ? last_frame - TYPICAL_RECENT_FRAMES : 0};
}

void typical_add(typical_t *typical, const probe_frame_t *frame) {
  if (frame->number > typical->too_early && frame->number != typical->slow_frame &&
      start_up_filter_passes(&typical->filter, frame))
    add_if_within_budget(typical, frame);
}

static int compare_work(const void *left, const void *right) {
  const probe_frame_t *a = left, *b = right;
  return a->work != b->work ? COMPARE(a->work, b->work) : COMPARE(a->number, b->number);
}

probe_frame_t typical_find(typical_t *typical) {
  add_if_within_budget(typical, start_up_filter_rest(&typical->filter));
  size_t count = typical->count < TYPICAL_RECENT_FRAMES ? typical->count : TYPICAL_RECENT_FRAMES;
  qsort(typical->recent, count, sizeof *typical->recent, compare_work);
  return typical->recent[count / 2];
}

static bool note_frame(void *typical, const probe_frame_t *frame) {
  typical_add(typical, frame);
  return true;
}

void blame_describe_failure(jig_t *jig, heartbeat_t heartbeat, buffer_t *text) {
  jig_describe_failure(jig, text);
  jig_failure_kind_t kind = jig_failure(jig)->kind;
  if ((kind != JIG_OVER_WORK && kind != JIG_OVER_PERIOD) || jig_failure(jig)->is_unfinished) return;
  typical_t frames = typical_begin(jig_budget(jig), jig_frame(jig), jig_frame(jig));
  jig_observer_t observer = {.on_frame = note_frame, .context = &frames};
  jig_replay(jig, &(jig_replay_t){.observer = &observer,
                                  .heartbeat = heartbeat,
                                  .may_skip = {frames.too_early, UINT64_MAX}});
  probe_frame_t typical = typical_find(&frames);
  scoped_profile_t slow_profile = {0}, typical_profile = {0};
  if (jig_profile_frame(jig, jig_frame(jig), heartbeat, &slow_profile) &&
      jig_profile_frame(jig, typical.number, heartbeat, &typical_profile)) {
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
}
