#include "suite/trace/frame_log.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/gif.h"

enum { GREY_PLANES = 3, GIF_SCALE = 3, GIF_CYCLES = 4 * CYCLES_PER_SECOND };

typedef struct {
  film_t *film;
  const trace_request_t *request;
  size_t capacity;
} camera_t;

static void pack_screen(const jig_t *jig, uint8_t packed[FILM_PICTURE_BYTES]) {
  picture_t screen;
  jig_screen(jig, &screen);
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      packed[y / 8 * SCREEN_WIDTH + x] |= (uint8_t)(screen.shade[y][x] >> 7 << y % 8);
}

static double read_number(jig_t *jig, const object_t *object) {
  uint8_t bytes[SCALAR_MOST_BYTES];
  uint32_t size = object_size(object);
  if (size > sizeof bytes || !jig_read(jig, object->space, object->address, bytes, size))
    return NAN;
  return object_get_number(object, bytes);
}

static void shoot(camera_t *camera, const probe_frame_t *frame) {
  film_t *film = camera->film;
  const script_run_t *run = camera->request->run;
  size_t at = film->count++;
  film->shots[at] = (film_shot_t){jig_cycle(run->jig), frame->work,           frame->period,
                                  frame->stack,        jig_buttons(run->jig), jig_tag(run->jig)};
  pack_screen(run->jig, film->pictures[at]);
  for (size_t i = 0; i < film->reading_count; i++)
    film->readings[at * film->reading_count + i] =
        read_number(run->jig, &views_reading(run->views, i)->object);
}

static bool on_frame(void *context, const probe_frame_t *frame) {
  camera_t *camera = context;
  trace_beat(camera->request);
  if (frame->number >= camera->film->first_frame && camera->film->count + 1 < camera->capacity)
    shoot(camera, frame);
  return true;
}

static bool is_over(uint64_t value, uint64_t limit) { return limit && value > limit; }

/* Breaking a budget ends the run, so a frame that was over it earlier came before it was set. */
static uint64_t find_budget_start(const film_t *film, bool failed) {
  size_t at = film->count - failed;
  for (; at > 0; at--) {
    const film_shot_t *shot = &film->shots[at - 1];
    if (is_over(shot->work, film->budget.work) || is_over(shot->period, film->budget.period) ||
        is_over(shot->stack, film->budget.stack))
      break;
  }
  return film->first_frame + at;
}

bool film_record(film_t *film, const trace_request_t *request) {
  jig_t *jig = request->run->jig;
  uint64_t frames = jig_frame(jig), kept = frames < FILM_MOST_FRAMES ? frames : FILM_MOST_FRAMES;
  *film =
      (film_t){.first_frame = frames - kept + 1, .planes = jig_is_greyscale(jig) ? GREY_PLANES : 1};
  while (request->run->views && views_reading(request->run->views, film->reading_count))
    film->reading_count++;

  camera_t camera = {film, request, kept + 1};
  film->shots = calloc(camera.capacity, sizeof *film->shots);
  film->pictures = calloc(camera.capacity, sizeof *film->pictures);
  film->readings = calloc(camera.capacity * film->reading_count + 1, sizeof *film->readings);
  jig_observer_t observer = {.on_frame = on_frame, .context = &camera};
  if (!film->shots || !film->pictures || !film->readings ||
      !jig_replay(jig, &(jig_replay_t){.observer = &observer}))
    return false;

  film->ends_mid_frame = film->count == 0 || film->shots[film->count - 1].cycle != jig_cycle(jig);
  if (film->ends_mid_frame) shoot(&camera, &(probe_frame_t){.stack = jig_stack_peak(jig)});
  film->budget = jig_budget(jig);
  film->budget_from = find_budget_start(film, request->run->record->status == RESULT_FAILED);
  return true;
}

void film_free(film_t *film) {
  free(film->shots);
  free(film->pictures);
  free(film->readings);
}

static void blend_planes(const film_t *film, size_t last, picture_t *picture) {
  size_t planes = film->planes > 1 && last + 1 >= film->planes ? film->planes : 1;
  *picture = (picture_t){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
  for (size_t at = last + 1 - planes; at <= last; at++) {
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
      const uint8_t *page = &film->pictures[at][y / 8 * SCREEN_WIDTH];
      for (int x = 0; x < SCREEN_WIDTH; x++)
        if (page[x] >> y % 8 & 1) picture->shade[y][x] += (uint8_t)(SHADE_LIT / planes);
    }
  }
}

bool film_save_gif(const film_t *film, const char *path, problem_t *problem) {
  gif_t *gif = gif_begin(GIF_SCALE);
  if (!gif) return problem_out_of_memory(problem);
  uint64_t end = film->shots[film->count - 1].cycle;
  for (size_t at = 0; at < film->count; at++) {
    if (end - film->shots[at].cycle > GIF_CYCLES) continue;
    picture_t picture;
    blend_planes(film, at, &picture);
    gif_add(gif, &picture, film->shots[at].cycle);
  }
  /* Lingers on the failure before it loops. */
  bool saved = gif_save(gif, end + CYCLES_PER_SECOND, path, problem);
  gif_free(gif);
  return saved;
}
