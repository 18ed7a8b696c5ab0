/* The part of a trace that says where the worst frame's work went, beside a typical frame's. */
#pragma once

#include "suite/trace/frame_log.h"

/* Appends the member "profile", after a comma; or nothing, if no frame ended. */
void hotspots_write(buffer_t *json, const frame_log_t *log, const trace_request_t *request);
