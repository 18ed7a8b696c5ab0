/* A study, for programs. docs/physics.md lists the fields. */
#include <math.h>

#include "formats/json.h"
#include "game/physics/study.h"

enum { STUDY_JSON_VERSION = 1, DIGITS = 12 };

static json_t *number_json(double value) {
  value = feel_round(value);
  if (isnan(value)) return json_null();
  return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *list_json(const double *values, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++) list = json_plus(list, number_json(values[i]));
  return list;
}

static json_t *figures_json(json_t *object, const feel_figure_t *figures, const void *feel) {
  for (const feel_figure_t *figure = figures; figure->name; figure++)
    object = json_with(object, figure->name, number_json(feel_value(figure, feel)));
  return object;
}

static json_t *run_json(const study_t *study) {
  if (!study->has_run) return json_null();
  return json_with(figures_json(json_object(), run_figures, &study->run), "steps",
                   list_json(study->run.steps, study->run.step_count));
}

static json_t *jump_json(const jump_feel_t *jump) {
  if (!jump->button) return json_null();
  json_t *object =
      figures_json(json_pack("{ss}", "button", keys_label(jump->button).text), jump_figures, jump);
  object = json_with(object, "heights", list_json(jump->heights, jump->press_count));
  return json_with(object, "air_times", list_json(jump->air_times, jump->press_count));
}

static json_t *coordinate_json(const coordinate_t *coordinate, const buffer_t *name) {
  const object_t *variable = &coordinate->variable;
  if (!variable->type) return json_null();
  return json_pack("{si si so so so sb}", "address", (int)variable->address, "size",
                   (int)object_size(variable), "type", json_of_text(study_type_name(variable)),
                   "name", name->size ? json_of_text(name->data) : json_null(), "units",
                   number_json(coordinate->units), "on_screen", coordinate->is_on_screen);
}

static json_t *findings_json(const study_t *study) {
  json_t *list = json_array();
  for (size_t i = 0; i < study->finding_count; i++) {
    const study_finding_t *finding = &study->findings[i];
    const flaw_t *flaw = &finding->flaw;
    list = json_plus(list, json_pack("{ss so so ss so so so}", "kind", flaw_names[flaw->kind], "x",
                                     number_json(flaw->x), "y", number_json(flaw->y), "message",
                                     flaw->why, "keys", json_of_text(finding->keys.text),
                                     "scenario", json_of_text(finding->scenario.text), "picture",
                                     json_of_text(finding->picture.text)));
  }
  return list;
}

void study_format_json(const study_t *study, buffer_t *text) {
  scoped_buffer_t body = {0};
  study_format_body(study, &body);
  json_t *all = json_pack("{si so so so so so so so sI so so}", "version", STUDY_JSON_VERSION,
                          "game", json_of_text(study->plan->game), "x",
                          coordinate_json(&study->location.x, &study->names[AXIS_X]), "y",
                          coordinate_json(&study->location.y, &study->names[AXIS_Y]), "body",
                          json_of_text(buffer_text(&body)), "run", run_json(study), "jump",
                          jump_json(&study->jump), "findings", findings_json(study),
                          "frames_searched", (json_int_t)study->tally.frames, "start_keys",
                          json_of_text(study->opening_path.text), "page",
                          json_of_text(study->page_path.text));
  json_write(text, all, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
  buffer_printf(text, "\n");
}
