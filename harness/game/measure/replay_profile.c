#include "game/measure/replay_profile.h"

#include "game/measure/profiler.h"

typedef struct {
  jig_t *jig;
  uint64_t frame;
  profiler_t *of_frame, *whole; /* `whole` may be NULL. */
  profile_t *frame_profile;
  jig_observer_t *pulse;
  bool failed;
} replay_t;

static profiler_t *open_profiler(jig_t *jig) {
  const symbols_t *symbols = jig_symbols(jig);
  return symbols ? profiler_open(jig_image(jig), symbols) : NULL;
}

bool jig_profile_since(jig_t *jig, uint64_t from, const jig_snapshot_t *end, jig_observer_t *pulse,
                       profile_t *profile) {
  profiler_t *profiler = open_profiler(jig);
  probes_t probes = {.on_step = profiler_step, .step_context = profiler};
  bool good = profiler && jig_replay(jig, &(jig_replay_t){end, pulse, &probes, from}) &&
              profiler_read(profiler, profile);
  profiler_close(profiler);
  return good;
}

static void step_both(void *context, const probe_step_t *step) {
  replay_t *replay = context;
  if (replay->whole) profiler_step(replay->whole, step);
  if (replay->of_frame) profiler_step(replay->of_frame, step);
}

/* Alone, the frame's profiler starts a frame early, to learn the calls in progress. */
static bool watch_frames(void *context, const probe_frame_t *frame) {
  replay_t *replay = context;
  if (replay->pulse) replay->pulse->on_frame(replay->pulse->context, frame);
  if (!replay->whole && frame->number + 2 == replay->frame)
    *jig_probes(replay->jig) = (probes_t){.on_step = step_both, .step_context = replay};
  if (frame->number + 1 == replay->frame) profiler_clear(replay->of_frame);
  if (frame->number != replay->frame) return true;
  replay->failed = !profiler_read(replay->of_frame, replay->frame_profile);
  profiler_close(replay->of_frame);
  replay->of_frame = NULL;
  return replay->whole != NULL;
}

/* `whole` may be NULL. */
static bool replay_frame(jig_t *jig, uint64_t from, uint64_t frame, jig_observer_t *pulse,
                         profile_t *whole, profile_t *of_frame) {
  replay_t replay = {jig,
                     frame,
                     open_profiler(jig),
                     whole ? open_profiler(jig) : NULL,
                     .frame_profile = of_frame,
                     .pulse = pulse};
  jig_observer_t observer = {.on_frame = watch_frames, .context = &replay};
  probes_t probes = {.on_step = step_both, .step_context = &replay};
  jig_replay_t request = {
      .observer = &observer, .probes = whole || frame <= 2 ? &probes : NULL, .probes_from = from};
  bool good = replay.of_frame && (replay.whole || !whole) && jig_replay(jig, &request) &&
              !replay.failed && (!whole || profiler_read(replay.whole, whole));
  profiler_close(replay.of_frame);
  profiler_close(replay.whole);
  if (!good) profile_free(of_frame);
  return good;
}

bool jig_profile_frame(jig_t *jig, uint64_t frame, jig_observer_t *pulse, profile_t *profile) {
  return replay_frame(jig, 0, frame, pulse, NULL, profile);
}

bool jig_profile_run(jig_t *jig, uint64_t from, uint64_t frame, profile_t *whole,
                     profile_t *of_frame) {
  return replay_frame(jig, from, frame, NULL, whole, of_frame);
}
