#include "suite/result/record.h"

#include <stdlib.h>
#include <zlib.h>

#include "formats/base64.h"
#include "suite/result/fields.h"

static const field_t scenario_fields[] = {
    ALWAYS(result_t, number, NUMBER),  ALWAYS(result_t, file, TEXT),
    ALWAYS(result_t, line, NUMBER),    ALWAYS(result_t, name, TEXT),
    ALWAYS(result_t, status, STATUS),  IF_ANY(result_t, reason, TEXT),
    ALWAYS(result_t, wall_us, NUMBER), {0},
};

static const field_t run_fields[] = {
    ALWAYS(result_run_t, firmware, TEXT),       ALWAYS(result_run_t, status, STATUS),
    IF_ANY(result_run_t, message, TEXT),        IF_ANY(result_run_t, file, TEXT),
    IF_ANY(result_run_t, line, NUMBER),         IF_ANY(result_run_t, helper, TEXT),
    IF_ANY(result_run_t, helper_line, NUMBER),  IF_ANY(result_run_t, excerpt, TEXT),
    IF_ANY(result_run_t, excerpt_line, NUMBER), IF_ANY(result_run_t, held, TEXT),
    IF_ANY(result_run_t, released, TEXT),       IF_ANY(result_run_t, held_since, NUMBER),
    ALWAYS(result_run_t, seed, NUMBER),         ALWAYS(result_run_t, frames, NUMBER),
    ALWAYS(result_run_t, cycles, NUMBER),       ALWAYS(result_run_t, checks, NUMBER),
    ALWAYS(result_run_t, work_mean, NUMBER),    ALWAYS(result_run_t, work_max, NUMBER),
    ALWAYS(result_run_t, stack_max, NUMBER),    IF_ANY(result_run_t, serial, TEXT),
    IF_ANY(result_run_t, output, TEXT),         IF_ANY(result_run_t, warnings, TEXTS),
    IF_ANY(result_run_t, written, TEXTS),       IF_ANY(result_run_t, attachments, TEXTS),
    IF_ANY(result_run_t, trace, TEXT),          {0},
};

static const field_t baseline_fields[] = {
    ALWAYS(result_baseline_t, path, TEXT),
    ALWAYS(result_baseline_t, expected_mean, NUMBER),
    ALWAYS(result_baseline_t, expected_max, NUMBER),
    ALWAYS(result_baseline_t, mean, NUMBER),
    ALWAYS(result_baseline_t, max, NUMBER),
    {0},
};

static const field_t golden_fields[] = {
    ALWAYS(result_golden_t, path, TEXT),
    ALWAYS(result_golden_t, exists, FLAG),
    {0},
};

/* ---- Writing ---- */

static json_t *picture_to_json(const picture_t *picture) {
  uint8_t packed[2 * sizeof picture->shade];
  uLongf size = sizeof packed;
  if (compress(packed, &size, (const Bytef *)picture->shade, sizeof picture->shade) != Z_OK)
    return NULL;
  scoped_buffer_t text = {0};
  base64_encode(&text, packed, size);
  return json_pack("{sisiss}", "width", picture->width, "height", picture->height, "shades",
                   text.failed ? NULL : text.data);
}

static json_t *golden_to_json(const result_golden_t *golden) {
  json_t *json = fields_to_json(golden_fields, golden);
  json = json_with(json, "actual", picture_to_json(&golden->actual));
  if (!golden->exists) return json;

  picture_t ignored = {.width = golden->expected.picture.width,
                       .height = golden->expected.picture.height};
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      ignored.shade[y][x] = golden->expected.matches_anything[y][x] ? SHADE_LIT : SHADE_DARK;
  json = json_with(json, "expected", picture_to_json(&golden->expected.picture));
  return json_with(json, "ignored", picture_to_json(&ignored));
}

static json_t *run_to_json(const result_run_t *run) {
  json_t *json = fields_to_json(run_fields, run);
  if (run->baseline_count) {
    json_t *baselines = json_array();
    for (size_t i = 0; i < run->baseline_count; i++)
      baselines = json_plus(baselines, fields_to_json(baseline_fields, &run->baselines[i]));
    json = json_with(json, "baselines", baselines);
  }
  if (run->golden) json = json_with(json, "golden", golden_to_json(run->golden));
  if (run->screen) json = json_with(json, "screen", picture_to_json(run->screen));
  return json;
}

void record_write(const result_t *result, buffer_t *line) {
  json_t *json = fields_to_json(scenario_fields, result);
  if (result_has_run(result)) json = json_with(json, "run", run_to_json(&result->run));
  if (result->catch_count) {
    json_t *catches = json_array();
    for (size_t i = 0; i < result->catch_count; i++)
      catches = json_plus(catches, run_to_json(&result->catches[i]));
    json = json_with(json, "catches", catches);
  }
  json_write_line(line, json);
}

/* ---- Reading ---- */

static bool picture_from_json(json_t *parent, const char *key, picture_t *picture,
                              problem_t *problem) {
  const char *text;
  scoped_buffer_t packed = {0};
  uLongf size = sizeof picture->shade;
  bool valid =
      json_unpack(parent, "{s{sisiss}}", key, "width", &picture->width, "height", &picture->height,
                  "shades", &text) == 0 &&
      (unsigned)picture->width <= SCREEN_WIDTH && (unsigned)picture->height <= SCREEN_HEIGHT &&
      base64_decode(&packed, text) &&
      uncompress((Bytef *)picture->shade, &size, (Bytef *)packed.data, packed.size) == Z_OK;
  return valid || problem_set(problem, "'%s' is not a picture", key);
}

static bool golden_from_json(json_t *json, result_golden_t *golden, problem_t *problem) {
  if (!golden) return problem_out_of_memory(problem);
  if (!fields_from_json(golden_fields, json, golden, problem) ||
      !picture_from_json(json, "actual", &golden->actual, problem))
    return false;
  if (!golden->exists) return true;

  picture_t ignored = {0};
  if (!picture_from_json(json, "ignored", &ignored, problem)) return false;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      golden->expected.matches_anything[y][x] = ignored.shade[y][x];
  return picture_from_json(json, "expected", &golden->expected.picture, problem);
}

static bool run_from_json(json_t *json, result_run_t *run, problem_t *problem) {
  if (!run) return problem_out_of_memory(problem);
  if (!fields_from_json(run_fields, json, run, problem)) return false;

  const json_t *baselines = json_object_get(json, "baselines");
  for (size_t i = 0; i < json_array_size(baselines); i++) {
    result_baseline_t *baseline = result_add_baseline(run);
    if (!baseline) return problem_out_of_memory(problem);
    if (!fields_from_json(baseline_fields, json_array_get(baselines, i), baseline, problem))
      return false;
  }

  json_t *golden = json_object_get(json, "golden");
  if (golden) run->golden = calloc(1, sizeof *run->golden);
  if (golden && !golden_from_json(golden, run->golden, problem)) return false;

  if (!json_object_get(json, "screen")) return true;
  run->screen = calloc(1, sizeof *run->screen);
  if (!run->screen) return problem_out_of_memory(problem);
  return picture_from_json(json, "screen", run->screen, problem);
}

static bool result_from_json(const json_t *json, result_t *result, problem_t *problem) {
  if (!fields_from_json(scenario_fields, json, result, problem)) return false;
  json_t *run = json_object_get(json, "run");
  if (run && !run_from_json(run, &result->run, problem)) return false;
  const json_t *catches = json_object_get(json, "catches");
  for (size_t i = 0; i < json_array_size(catches); i++)
    if (!run_from_json(json_array_get(catches, i), result_add_catch(result), problem)) return false;
  return true;
}

bool record_read(result_t *result, const char *text, size_t size, size_t *used,
                 problem_t *problem) {
  json_error_t error;
  json_auto_t *json = json_loadb(text, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
  if (used) *used = (size_t)error.position;
  bool valid =
      json ? result_from_json(json, result, problem) : problem_set(problem, "%s", error.text);
  if (!valid) result_free(result);
  return valid;
}
