/* The screenshot, the GIF and the sound of `run` and `profile`. */
#include <stdlib.h>

#include "formats/blend.h"
#include "formats/gif.h"
#include "formats/screenshot.h"
#include "formats/wav.h"
#include "game/run/run.h"

/* The screen may be half drawn when time is up, so a whole picture this recent is shown instead. */
enum { RECENT_CYCLES = 100 * CYCLES_PER_MS };

struct run_media {
  jig_t *jig;
  const run_settings_t *settings;
  jig_observer_t observer;
  gif_t *gif;
  wav_t wav;
  picture_t planes[RUN_MOST_PLANES]; /* A ring of the latest frames. */
  uint8_t contrasts[RUN_MOST_PLANES];
  uint64_t frames, last_frame_cycle;
};

/* Six planes are a whole number of rounds of both two and three. */
static void blend(const run_media_t *media, picture_t *picture) {
  uint64_t count = media->settings->planes;
  if (count == 0) count = jig_is_greyscale(media->jig) ? RUN_MOST_PLANES : 1;
  if (count > media->frames) count = media->frames;
  *picture = media->planes[(media->frames - 1) % RUN_MOST_PLANES];
  if (count == 1) return;
  blend_t planes = {0};
  for (uint64_t age = 1; age <= count; age++) {
    uint64_t slot = (media->frames - age) % RUN_MOST_PLANES;
    blend_add(&planes, &media->planes[slot], media->contrasts[slot]);
  }
  blend_render(&planes, picture);
}

static bool on_frame(void *context, const probe_frame_t *frame) {
  (void)frame;
  run_media_t *media = context;
  uint64_t slot = media->frames++ % RUN_MOST_PLANES;
  jig_screen(media->jig, &media->planes[slot]);
  media->contrasts[slot] = jig_contrast(media->jig);
  media->last_frame_cycle = jig_cycle(media->jig);
  if (media->gif) {
    picture_t picture;
    blend(media, &picture);
    gif_add(media->gif, &picture, media->last_frame_cycle);
  }
  return true;
}

run_media_t *run_media_open(jig_t *jig, const run_settings_t *settings) {
  run_media_t *media = calloc(1, sizeof *media);
  if (media && settings->gif) media->gif = gif_begin((int)settings->scale);
  if (!media || (settings->gif && !media->gif)) {
    free(media);
    return NULL;
  }
  media->jig = jig;
  media->settings = settings;
  media->observer = (jig_observer_t){.on_frame = on_frame, .context = media};
  if (settings->screenshot || settings->gif) jig_observe(jig, &media->observer);
  if (settings->wav) {
    jig_probes(jig)->on_sample = wav_add_sample;
    jig_probes(jig)->sample_context = &media->wav;
  }
  return media;
}

bool run_media_save(run_media_t *media, problem_t *problem) {
  const run_settings_t *settings = media->settings;
  uint64_t now = jig_cycle(media->jig);
  picture_t last;
  if (media->frames > 0 && now - media->last_frame_cycle < RECENT_CYCLES)
    blend(media, &last);
  else
    jig_screen(media->jig, &last);
  if (media->gif) gif_add(media->gif, &last, now);

  return (!settings->screenshot ||
          screenshot_save(&last, (int)settings->scale, settings->screenshot, problem)) &&
         (!media->gif || gif_save(media->gif, now, settings->gif, problem)) &&
         (!settings->wav ||
          wav_save(&media->wav, PROBE_SAMPLES_PER_SECOND, settings->wav, problem));
}

void run_media_close(run_media_t *media) {
  if (media->settings->screenshot || media->gif) jig_unobserve(media->jig, &media->observer);
  jig_probes(media->jig)->on_sample = NULL;
  gif_free(media->gif);
  wav_free(&media->wav);
  free(media);
}
