/* A study, for a terminal. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "formats/escape.h"
#include "game/physics/study.h"

static void format_place(const study_t *study, axis_t axis, buffer_t *text) {
  const object_t *variable =
      axis == AXIS_X ? &study->location.x.variable : &study->location.y.variable;
  const buffer_t *name = &study->names[axis];
  if (name->size)
    escape_lua_string(text, name->data, name->size);
  else
    buffer_printf(text, "{ at = 0x%X, type = \"%s\" }", variable->address,
                  study_type_name(variable));
}

void study_format_body(const study_t *study, buffer_t *text) {
  double x_units = study->location.x.units, y_units = fabs(study->location.y.units);
  buffer_printf(text, "local body = game:body { x = ");
  format_place(study, AXIS_X, text);
  if (study->body.has_y) {
    buffer_printf(text, ", y = ");
    format_place(study, AXIS_Y, text);
  }
  if (fabs(x_units) != 1) buffer_printf(text, ", units = %g", fabs(x_units));
  if (study->body.has_y && y_units != fabs(x_units)) buffer_printf(text, ", y_units = %g", y_units);
  if (x_units < 0) buffer_printf(text, ", x_left = true");
  if (study->body.is_y_up) buffer_printf(text, ", y_up = true");
  buffer_printf(text, " }");
}

static void describe_coordinate(const study_t *study, axis_t axis, buffer_t *text) {
  const coordinate_t *coordinate = axis == AXIS_X ? &study->location.x : &study->location.y;
  const buffer_t *name = &study->names[axis];
  buffer_printf(text, "%c  ", "xy"[axis]);
  if (!coordinate->variable.type) {
    buffer_printf(text, "could not be told: name it with --y\n");
    return;
  }
  buffer_printf(text, "%s%s%s at 0x%X, %g to a pixel, now %.10g", buffer_text(name),
                name->size ? ": " : "", study_type_name(&coordinate->variable),
                coordinate->variable.address, fabs(coordinate->units),
                flaw_round(axis == AXIS_X ? study->start.x : study->start.y));
  if (!coordinate->is_on_screen)
    buffer_printf(text, "; the screen does not bear this out%s",
                  study->plan->units ? "" : ", so check --units");
  buffer_printf(text, "\n");
}

static void describe_figures(const feel_figure_t *figures, const void *feel, buffer_t *text) {
  for (const feel_figure_t *figure = figures; figure->name; figure++) {
    double value = feel_value(figure, feel);
    if (isnan(value))
      buffer_printf(text, "  %-18s not measured here\n", figure->name);
    else
      buffer_printf(text, "  %-18s %g%s%s\n", figure->name, flaw_round(value),
                    *figure->unit ? " " : "", feel_unit(figure, value));
  }
}

static void describe_feel(const study_t *study, buffer_t *text) {
  buffer_printf(text, study->has_run ? "\nrun\n" : "\nrun: he has no room to run here\n");
  if (study->has_run) describe_figures(run_figures, &study->run, text);
  if (!study->body.has_y) return;
  if (study->jump.button) {
    buffer_printf(text, "jump, with %s\n", keys_label(study->jump.button).text);
    describe_figures(jump_figures, &study->jump, text);
  } else {
    buffer_printf(text, "jump: %s\n",
                  study->can_rest ? "neither A, B nor up makes him jump"
                                  : "he does not come to rest, so he has nothing to jump from");
  }
}

static void describe_findings(const study_t *study, buffer_t *text) {
  for (size_t i = 0; i < study->finding_count; i++) {
    const study_finding_t *finding = &study->findings[i];
    buffer_printf(text, "FAIL  ");
    flaw_describe(&finding->flaw, &study->body, text);
    buffer_printf(text, "\n      it takes ");
    explore_describe_size(&(finding_t){.frames = finding->frames, .presses = finding->presses},
                          text);
    buffer_printf(text, " from the start of play\n      see %s\n      as a scenario: %s\n      ",
                  finding->picture.text, finding->scenario.text);
    game_options_format_again(&study->plan->options, study->plan->game, finding->keys.text, text);
    buffer_printf(text, "\n\n");
  }
  explore_describe_tally(&study->tally, text);
  if (study->fault_count)
    buffer_printf(text, "\nthe game faulted on the way; `ardujig explore` tells where");
  if (study->finding_count)
    buffer_printf(text, "\n%zu finding%s\n", study->finding_count, PLURAL(study->finding_count));
  else
    buffer_printf(text, "\nno snag or pop was found, which is no proof that there is none\n");
}

void study_format_text(const study_t *study, buffer_t *text) {
  buffer_printf(text, "in play at frame %" PRIu64 ": see %s\n", jig_frame(study->jig),
                study->screen_path.text);
  for (axis_t axis = 0; axis < AXIS_COUNT; axis++) describe_coordinate(study, axis, text);
  describe_feel(study, text);
  buffer_printf(text, "\nfor a scenario, after playing %s:\n  ", study->opening_path.text);
  study_format_body(study, text);
  buffer_printf(text, "\n\n");
  if (study->body.has_y) describe_findings(study, text);
  buffer_printf(text, "page: %s\n", study->page_path.text);
}
