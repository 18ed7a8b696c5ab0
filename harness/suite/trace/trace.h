/* The frame-by-frame record of a run that the report's page shows. It is made by replay after the
 * run has ended, so a run that needs none pays nothing. */
#pragma once

#include "script/scenario/script.h"

typedef struct {
  const script_run_t *run;
  const result_t *scenario;
  const char *folder, *name; /* Writes folder/name.json, and folder/name.gif. */
  bool with_gif, with_profile;
  jig_observer_t *pulse; /* Called often, for the watchdog. */
} trace_request_t;

static inline void trace_beat(const trace_request_t *request) {
  request->pulse->on_frame(request->pulse->context, NULL);
}

/* Names what it wrote in the run's record. */
bool trace_save(const trace_request_t *request, problem_t *problem);
