#include "game/measure/replay_profile.h"

#include "game/jig/timeline.h"
#include "game/measure/profiler.h"

typedef struct {
  jig_t *jig;
  uint64_t frame;
  profiler_t *of_frame, *whole; /* `whole` may be NULL. */
  profile_t *frame_profile;
  bool failed;
} profiling_t;

static profiler_t *open_profiler(jig_t *jig) {
  const symbols_t *symbols = jig_symbols(jig);
  return symbols ? profiler_open(jig_image(jig), symbols) : NULL;
}

bool jig_profile_since(jig_t *jig, uint64_t from, const jig_snapshot_t *end, heartbeat_t heartbeat,
                       profile_t *profile) {
  profiler_t *profiler = open_profiler(jig);
  probes_t probes = {.on_step = profiler_step, .step_context = profiler};
  bool good = profiler && jig_replay(jig, &(jig_replay_t){end, NULL, &probes, from, heartbeat}) &&
              profiler_read(profiler, profile);
  profiler_close(profiler);
  return good;
}

static void step_both(void *context, const probe_step_t *step) {
  profiling_t *profiling = context;
  if (profiling->whole) profiler_step(profiling->whole, step);
  if (profiling->of_frame) profiler_step(profiling->of_frame, step);
}

/* Alone, the frame's profiler starts a frame early, to learn the calls in progress. */
static bool watch_frames(void *context, const probe_frame_t *frame) {
  profiling_t *profiling = context;
  if (!profiling->whole && frame->number + 2 == profiling->frame)
    *jig_probes(profiling->jig) = (probes_t){.on_step = step_both, .step_context = profiling};
  if (frame->number + 1 == profiling->frame) profiler_clear(profiling->of_frame);
  if (frame->number != profiling->frame) return true;
  profiling->failed = !profiler_read(profiling->of_frame, profiling->frame_profile);
  profiler_close(profiling->of_frame);
  profiling->of_frame = NULL;
  return profiling->whole != NULL;
}

/* `whole` may be NULL. */
static bool replay_frame(jig_t *jig, uint64_t from, uint64_t frame, heartbeat_t heartbeat,
                         profile_t *whole, profile_t *of_frame) {
  profiling_t profiling = {jig, frame, open_profiler(jig), whole ? open_profiler(jig) : NULL,
                           .frame_profile = of_frame};
  jig_observer_t observer = {.on_frame = watch_frames, .context = &profiling};
  probes_t probes = {.on_step = step_both, .step_context = &profiling};
  jig_replay_t request = {.observer = &observer,
                          .probes = whole || frame <= 2 ? &probes : NULL,
                          .probes_from = from,
                          .heartbeat = heartbeat};
  bool good = profiling.of_frame && (profiling.whole || !whole) && jig_replay(jig, &request) &&
              !profiling.failed && (!whole || profiler_read(profiling.whole, whole));
  profiler_close(profiling.of_frame);
  profiler_close(profiling.whole);
  if (!good) profile_free(of_frame);
  return good;
}

bool jig_profile_frame(jig_t *jig, uint64_t frame, heartbeat_t heartbeat, profile_t *profile) {
  return replay_frame(jig, 0, frame, heartbeat, NULL, profile);
}

bool jig_profile_run(jig_t *jig, uint64_t from, uint64_t frame, profile_t *whole,
                     profile_t *of_frame) {
  return replay_frame(jig, from, frame, (heartbeat_t){0}, whole, of_frame);
}
