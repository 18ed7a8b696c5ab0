#include "game/physics/experiment.h"

#include <math.h>

enum { SLOWEST_FRAME_MS = 250, LONGEST_SETTLING = 400 };

void moment_free(moment_t *moment) {
  jig_snapshot_free(moment->machine);
  *moment = (moment_t){0};
}

void experiment_fault_free(experiment_fault_t *fault) {
  moment_free(&fault->moment);
  buffer_free(&fault->text);
}

experiment_t experiment_begin(jig_t *jig, const body_t *body) {
  experiment_t experiment = {jig, body, .what_if = what_if_begin(jig)};
  experiment.has_ended = !experiment.what_if || !body_read(body, &experiment.now);
  experiment_save(&experiment, &experiment.start);
  return experiment;
}

bool experiment_end(experiment_t *experiment) {
  moment_free(&experiment->start);
  what_if_end(experiment->what_if);
  return !experiment->has_ended;
}

void experiment_save(experiment_t *experiment, moment_t *moment) {
  moment_free(moment);
  *moment = (moment_t){jig_save(experiment->jig), experiment->now};
  experiment->has_ended |= !moment->machine;
}

void experiment_restore(experiment_t *experiment, const moment_t *moment) {
  if (moment->machine) jig_restore(experiment->jig, moment->machine);
  experiment->now = moment->body;
}

static void note_fault(experiment_t *experiment) {
  experiment_fault_t *fault = experiment->fault;
  if (!fault || fault->moment.machine) return;
  jig_describe_failure(experiment->jig, &fault->text);
  experiment_save(experiment, &fault->moment);
}

bool experiment_step(experiment_t *experiment, uint8_t buttons) {
  if (experiment->has_ended) return false;
  experiment->frames++;
  jig_set_buttons(experiment->jig, buttons);
  jig_stop_t stop = jig_run_frame_or_ms(experiment->jig, SLOWEST_FRAME_MS);
  if (stop == JIG_FAILED) note_fault(experiment);
  if (stop != JIG_FRAME) return false;

  body_state_t before = experiment->now;
  experiment->has_ended = !body_read(experiment->body, &experiment->now);
  return !experiment->has_ended && body_has_moved_on(&before, &experiment->now);
}

bool experiment_hold(experiment_t *experiment, uint8_t buttons, int frames) {
  while (frames-- > 0)
    if (!experiment_step(experiment, buttons)) return false;
  return true;
}

bool is_level(double y, double other_y) { return fabs(y - other_y) < 1; }

int experiment_settle(experiment_t *experiment) {
  body_state_t anchor = experiment->now;
  int moving = 0;
  for (int frame = 1; frame <= LONGEST_SETTLING && experiment_step(experiment, 0); frame++) {
    const body_state_t *now = &experiment->now;
    if (fabs(now->x - anchor.x) >= LEAST_MOVE || !is_level(now->y, anchor.y)) {
      anchor = *now;
      moving = frame;
    }
    if (frame - moving >= REST_FRAMES) return moving;
  }
  return -1;
}
