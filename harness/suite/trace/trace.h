/* The frame-by-frame record of a run that the report's page shows. It is made by replay after the
 * run has ended, so a run that needs none pays nothing. */
#pragma once

#include "script/scenario/script.h"

typedef struct {
  const script_run_t *run;
  const result_t *scenario;
  const char *folder, *name; /* Writes folder/name.json, and folder/name.gif. */
  bool with_gif, with_profile;
  heartbeat_t heartbeat;
} trace_request_t;

/* Names what it wrote in the run's record. */
bool trace_save(const trace_request_t *request, problem_t *problem);
/* Appends the JSON instead, and needs no folder or name. */
void trace_format(const trace_request_t *request, buffer_t *json);
