#include "game/run/capture.h"

#include <stdlib.h>

#include "formats/golden.h"
#include "formats/wav.h"

/* The screen may be half drawn when time is up, so a whole picture this recent is shown instead. */
enum { RECENT_CYCLES = 100 * CYCLES_PER_MS };

static bool on_frame(void *context, const probe_frame_t *frame) {
  (void)frame;
  capture_t *capture = context;
  planes_add(capture->planes, capture->jig);
  capture->last_frame_cycle = jig_cycle(capture->jig);
  if (!capture->gif) return true;
  picture_t picture;
  planes_blend(capture->planes, capture->jig, &picture);
  gif_add(capture->gif, &picture, capture->last_frame_cycle);
  return true;
}

bool capture_open(capture_t *capture, jig_t *jig, const capture_plan_t *plan) {
  *capture = (capture_t){jig, *plan, .observer = {.on_frame = on_frame, .context = capture}};
  capture->planes = planes_open((unsigned)plan->planes);
  if (plan->gif) capture->gif = gif_begin((int)plan->scale);
  if (plan->screenshot || plan->gif) jig_observe(jig, &capture->observer);
  jig_probes(jig)->on_sample = plan->wav ? wav_add_sample : NULL;
  jig_probes(jig)->sample_context = &capture->wav;
  return capture->planes && (capture->gif || !plan->gif);
}

bool capture_save(capture_t *capture, problem_t *problem) {
  const capture_plan_t *plan = &capture->plan;
  uint64_t now = jig_cycle(capture->jig);
  picture_t last;
  jig_screen(capture->jig, &last);
  if (now - capture->last_frame_cycle < RECENT_CYCLES)
    planes_blend(capture->planes, capture->jig, &last);
  if (plan->gif) gif_add(capture->gif, &last, now);
  return (!plan->screenshot ||
          screenshot_save(&last, (int)plan->scale, plan->screenshot, problem)) &&
         (!plan->gif || gif_save(capture->gif, now, plan->gif, problem)) &&
         (!plan->wav || wav_save(&capture->wav, PROBE_SAMPLES_PER_SECOND, plan->wav, problem));
}

void capture_close(capture_t *capture) {
  jig_unobserve(capture->jig, &capture->observer);
  jig_probes(capture->jig)->on_sample = NULL;
  free(capture->planes);
  gif_free(capture->gif);
  buffer_free(&capture->wav);
}
