/* The bugs of physics that can be told with no knowledge of the level.
 *
 * Each check has two steps. The first looks at the trail, and is quick enough for every frame. If
 * that looks suspect, the second experiments to rule out whatever a correct game might be doing. A
 * check that is in any doubt finds nothing. */
#pragma once

#include "game/physics/experiment.h"
#include "game/physics/trail.h"

typedef enum { FLAW_SNAG, FLAW_POP, FLAW_TUNNELLING, FLAW_KIND_COUNT } flaw_kind_t;

/* "snag", "pop" and "tunnelling". */
extern const char *const flaw_names[FLAW_KIND_COUNT + 1]; /* Ends with NULL. */

typedef struct {
  flaw_kind_t kind;
  double x, y;
  char why[200]; /* What the body did there. */
} flaw_t;

bool snag_is_suspected(const trail_t *trail, const body_t *body);
bool snag_confirm(experiment_t *experiment, const trail_t *trail, flaw_t *flaw);

bool pop_is_suspected(const trail_t *trail, const body_t *body);
/* Whether the last frame might have been a pop, at a lower speed if not at this one. */
bool pop_is_near(const trail_t *trail, const body_t *body);
bool pop_confirm(experiment_t *experiment, const trail_t *trail, flaw_t *flaw);

/* This one's first step asks the body what is solid. If that fails, it sets `has_ended`. */
bool tunnelling_is_suspected(const trail_t *trail, const body_t *body, bool *has_ended);
bool tunnelling_confirm(experiment_t *experiment, const trail_t *trail, flaw_t *flaw);
/* Whether the body would overlap anything solid at that place. */
bool body_is_inside(const body_t *body, double x, double y, bool *has_ended);

/* Appends "snag at (10, 21): " and why. */
void flaw_describe(const flaw_t *flaw, const body_t *body, buffer_t *text);
/* A length for a message: to two places at most. */
double flaw_round(double pixels);
