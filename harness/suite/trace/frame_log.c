#include "suite/trace/frame_log.h"

#include <stdlib.h>

#include "game/jig/planes.h"
#include "game/jig/timeline.h"

enum { GIF_SCALE = 3, GIF_CYCLES = 4 * CYCLES_PER_SECOND };

typedef struct {
  frame_log_t *log;
  const script_run_t *run;
  uint64_t last_frame, end_cycle, logged_to_cycle;
  planes_t *planes;
} logger_t;

static void pack_screen(const jig_t *jig, uint8_t packed[SCREEN_BYTES]) {
  picture_t screen;
  jig_screen(jig, &screen);
  picture_pack(&screen, packed);
}

static void add_frame(logger_t *logger, const probe_frame_t *frame) {
  frame_log_t *log = logger->log;
  jig_t *jig = logger->run->jig;
  size_t at = log->count++;
  log->frames[at] = (struct logged_frame){*frame, frame->stack, jig_buttons(jig), jig_tag(jig)};
  logger->logged_to_cycle = jig_cycle(jig);
  pack_screen(jig, log->pictures[at]);
  for (size_t i = 0; i < log->lanes->count; i++)
    log->values[at * log->lanes->count + i] = lane_value(jig, &log->lanes->items[i]);
}

/* Planes are gathered from a second before the GIF begins, so that its first picture is whole. */
static void add_to_gif(logger_t *logger, bool has_ended_frame) {
  jig_t *jig = logger->run->jig;
  uint64_t left = logger->end_cycle - jig_cycle(jig);
  if (has_ended_frame && left <= GIF_CYCLES + CYCLES_PER_SECOND) planes_add(logger->planes, jig);
  if (left > GIF_CYCLES) return;
  picture_t picture;
  if (has_ended_frame || jig_is_greyscale(jig))
    planes_blend(logger->planes, jig, &picture);
  else
    jig_screen(jig, &picture);
  gif_add(logger->log->gif, &picture, jig_cycle(jig));
}

static bool on_frame(void *context, const probe_frame_t *frame) {
  logger_t *logger = context;
  if (frame->number >= logger->log->first_frame && frame->number <= logger->last_frame)
    add_frame(logger, frame);
  if (logger->log->gif) add_to_gif(logger, true);
  return true;
}

/* Breaking a budget ends the run, so a frame that was over it earlier came before it was set. */
static uint64_t find_budget_start(const frame_log_t *log, bool failed) {
  size_t at = log->count - failed;
  while (at > 0 && jig_budget_allows(log->budget, &log->frames[at - 1].frame, &(jig_failure_t){0}))
    at--;
  return log->first_frame + at;
}

bool frame_log_record(frame_log_t *log, const trace_request_t *request, const lanes_t *lanes) {
  const script_run_t *run = request->run;
  jig_t *jig = run->jig;
  uint64_t frames = jig_frame(jig), kept = frames < LOG_MOST_FRAMES ? frames : LOG_MOST_FRAMES;
  *log = (frame_log_t){.first_frame = frames - kept + 1,
                       .budget = jig_budget(jig),
                       .frames = calloc(kept + 1, sizeof *log->frames),
                       .pictures = calloc(kept + 1, sizeof *log->pictures),
                       .lanes = lanes,
                       .values = calloc((kept + 1) * lanes->count + 1, sizeof *log->values),
                       .gif = request->with_gif ? gif_begin(GIF_SCALE) : NULL};
  logger_t logger = {log, run, frames, jig_cycle(jig), .planes = planes_open(0)};
  jig_observer_t observer = {.on_frame = on_frame, .context = &logger};
  jig_replay_t replay = {.observer = &observer,
                         .heartbeat = request->heartbeat,
                         .may_skip = {log->first_frame - 1, UINT64_MAX}};
  bool is_whole = log->frames && log->pictures && log->values && logger.planes &&
                  (log->gif || !request->with_gif) && jig_replay(jig, &replay);
  log->ends_mid_frame = is_whole && logger.logged_to_cycle != jig_cycle(jig);
  if (log->ends_mid_frame) add_frame(&logger, &(probe_frame_t){.stack = jig_stack_peak(jig)});
  if (log->ends_mid_frame && log->gif) add_to_gif(&logger, false);
  if (is_whole) log->budget_from = find_budget_start(log, run->record->status == RESULT_FAILED);
  free(logger.planes);
  return is_whole;
}

void frame_log_free(frame_log_t *log) {
  free(log->frames);
  free(log->pictures);
  free(log->values);
  gif_free(log->gif);
}
