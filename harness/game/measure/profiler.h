/* Follows a run step by step and makes its profile, in bounded memory.
 *
 * It may start anywhere: callers that it never saw are learnt as the program returns to them. A
 * jump into another function is a tail call. Without symbols, a function is the target of a call.
 */
#pragma once

#include "game/measure/profile.h"
#include "machine/probe/probe.h"
#include "program/image/image.h"

typedef struct profiler profiler_t;

/* Both must outlive it. NULL when memory runs out. */
profiler_t *profiler_open(const image_t *image, const symbols_t *symbols);
void profiler_close(profiler_t *profiler);

/* `context` is the profiler: this fits a probe's on_step. */
void profiler_step(void *context, const probe_step_t *step);

/* A probe's `step_groups`, with which steps are far fewer and the profile is the same. They last as
 * long as the profiler, and suit any other of the same game. */
const uint16_t *profiler_step_groups(profiler_t *profiler);

/* Forgets the costs so far, but not the calls in progress. */
void profiler_clear(profiler_t *profiler);

/* Fills an empty profile with the costs so far. False when memory runs out. */
bool profiler_read(const profiler_t *profiler, profile_t *profile);
