#include "game/physics/flaw.h"

#include <math.h>

const char *const flaw_names[] = {"snag", "pop", "tunnelling", NULL};

double flaw_round(double pixels) { return round(pixels * 100) / 100 + 0.0; }

void flaw_describe(const flaw_t *flaw, const body_t *body, buffer_t *text) {
  buffer_printf(text, "%s at ", flaw_names[flaw->kind]);
  if (body->has_y)
    buffer_printf(text, "(%.10g, %.10g)", flaw_round(flaw->x), flaw_round(flaw->y));
  else
    buffer_printf(text, "x = %.10g", flaw_round(flaw->x));
  buffer_printf(text, ": %s", flaw->why);
}
