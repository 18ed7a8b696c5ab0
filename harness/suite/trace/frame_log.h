/* Replays a run, and logs the times, picture, buttons and variables of each of its last frames. */
#pragma once

#include "formats/gif.h"
#include "suite/trace/lanes.h"
#include "suite/trace/trace.h"

enum { LOG_MOST_FRAMES = 3 * 60 * 60 };

typedef struct {
  uint64_t first_frame;
  size_t count;
  bool ends_mid_frame; /* Then the last entry is where the run stopped, and has no times. */
  jig_budget_t budget;
  uint64_t budget_from; /* The first frame that it can have applied to. */

  struct logged_frame {
    probe_frame_t frame;
    uint64_t stack, buttons, line;
  } * frames;
  /* Laid out like the display's memory: a byte is a column of 8 pixels, with bit 0 on top. */
  uint8_t (*pictures)[SCREEN_BYTES];
  const lanes_t *lanes;
  double *values; /* [frame][lane] */
  gif_t *gif;     /* Of its last few seconds, if the request asks for one. */
} frame_log_t;

/* False when memory runs out. Free the log whatever happens. */
bool frame_log_record(frame_log_t *log, const trace_request_t *request, const lanes_t *lanes);
void frame_log_free(frame_log_t *log);

/* Appends a comma and the member "profile", which compares the worst frame with a typical one; or
 * nothing, if no frame ended. */
void hotspots_write(buffer_t *json, const frame_log_t *log, const trace_request_t *request);
