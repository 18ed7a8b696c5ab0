#include "game/measure/replay_profile.h"

#include "game/jig/timeline.h"
#include "game/measure/profiler.h"

typedef struct {
  jig_t *jig;
  const profile_request_t *request;
  profiler_t *of_frame, *whole; /* Either may be NULL. */
  bool failed;
} profiling_t;

static profiler_t *open_profiler(jig_t *jig) {
  const symbols_t *symbols = jig_symbols(jig);
  return symbols ? profiler_open(jig_image(jig), symbols) : NULL;
}

static void step_both(void *context, const probe_step_t *step) {
  profiling_t *profiling = context;
  if (profiling->whole) profiler_step(profiling->whole, step);
  if (profiling->of_frame) profiler_step(profiling->of_frame, step);
}

static probes_t probes_for(profiling_t *profiling) {
  profiler_t *lasting = profiling->whole ? profiling->whole : profiling->of_frame;
  return (probes_t){.on_step = step_both,
                    .step_context = profiling,
                    .step_groups = lasting ? profiler_step_groups(lasting) : NULL};
}

/* With no whole profile, stepping starts one frame before the wanted one, to learn the calls in
 * progress. */
static bool watch_frames(void *context, const probe_frame_t *frame) {
  profiling_t *profiling = context;
  if (!profiling->whole && frame->number + 2 == profiling->request->frame)
    *jig_probes(profiling->jig) = probes_for(profiling);
  if (frame->number + 1 == profiling->request->frame) profiler_clear(profiling->of_frame);
  if (frame->number != profiling->request->frame) return true;
  profiling->failed = !profiler_read(profiling->of_frame, profiling->request->of_frame);
  profiler_close(profiling->of_frame);
  profiling->of_frame = NULL;
  return profiling->whole != NULL;
}

bool jig_profile(jig_t *jig, const profile_request_t *request) {
  profiling_t profiling = {jig, request, request->of_frame ? open_profiler(jig) : NULL,
                           .whole = request->whole ? open_profiler(jig) : NULL};
  jig_observer_t observer = {.on_frame = watch_frames, .context = &profiling};
  probes_t probes = probes_for(&profiling);
  jig_replay_t replay = {request->end,
                         request->of_frame ? &observer : NULL,
                         request->whole || request->frame <= 2 ? &probes : NULL,
                         request->from,
                         request->heartbeat,
                         .may_skip = {UINT64_MAX, UINT64_MAX}};
  if (request->whole) replay.may_skip.cycles = request->from;
  if (request->of_frame) replay.may_skip.frames = request->frame > 3 ? request->frame - 3 : 0;
  bool good = (profiling.of_frame || !request->of_frame) && (profiling.whole || !request->whole) &&
              jig_replay(jig, &replay) && !profiling.failed &&
              (!request->whole || profiler_read(profiling.whole, request->whole));
  profiler_close(profiling.of_frame);
  profiler_close(profiling.whole);
  return good;
}

bool jig_profile_frame(jig_t *jig, uint64_t frame, heartbeat_t heartbeat, profile_t *profile) {
  profile_request_t request = {.of_frame = profile, .frame = frame, .heartbeat = heartbeat};
  return frame == 0 || jig_profile(jig, &request);
}
