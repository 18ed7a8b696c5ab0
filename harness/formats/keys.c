#include "formats/keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/suggest.h"
#include "formats/lines.h"
#include "formats/replacing.h"
#include "os/file.h"

static const char *const BUTTON_NAMES[BUTTON_COUNT] = {"up", "down", "left", "right", "a", "b"};
/* Across before down, as a position is given. */
static const button_t LABEL_ORDER[BUTTON_COUNT] = {BUTTON_LEFT, BUTTON_RIGHT, BUTTON_UP,
                                                   BUTTON_DOWN, BUTTON_A,     BUTTON_B};

int keys_button_named(const char *name, problem_t *problem) {
  for (int button = 0; button < BUTTON_COUNT; button++)
    if (strcasecmp(name, BUTTON_NAMES[button]) == 0) return button;
  return suggest_choose("button", name, BUTTON_NAMES, BUTTON_COUNT, problem);
}

bool keys_buttons_listed(const char *list, const char *separators, uint8_t *buttons,
                         problem_t *problem) {
  for (*buttons = 0; *(list += strspn(list, separators)); list += strcspn(list, separators)) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(list, separators), list);
    int button = keys_button_named(name, problem);
    if (button < 0) return false;
    *buttons |= (uint8_t)(1U << button);
  }
  return true;
}

keys_label_t keys_label(uint8_t buttons) {
  keys_label_t label = {""};
  for (size_t i = 0; i < BUTTON_COUNT; i++) {
    size_t used = strlen(label.text);
    if (buttons >> LABEL_ORDER[i] & 1)
      snprintf(label.text + used, sizeof label.text - used, "%s%s", used ? "+" : "",
               BUTTON_NAMES[LABEL_ORDER[i]]);
  }
  return label;
}

void keys_describe_holding(const char *held, const char *before, uint64_t since, buffer_t *text) {
  if (*held)
    buffer_printf(text, ", holding %s since frame %" PRIu64, held, since);
  else if (*before)
    buffer_printf(text, ", after releasing %s at frame %" PRIu64, before, since);
}

bool keys_append(keys_t *keys, keys_step_t step) {
  if (step.length == 0) return true;
  keys_step_t *last = keys->count ? &keys->steps[keys->count - 1] : NULL;
  if (last && last->unit == step.unit && last->buttons == step.buttons &&
      step.length <= UINT32_MAX - last->length) {
    last->length += step.length;
    return true;
  }
  return array_add(&keys->steps, &keys->count, &keys->capacity, &step, sizeof step);
}

bool keys_extend(keys_t *keys, const keys_t *more) {
  for (size_t i = 0; i < more->count; i++)
    if (!keys_append(keys, more->steps[i])) return false;
  return true;
}

bool keys_transfer(message_t *message, keys_t *keys) {
  size_t count = keys->count;
  message_value(message, &count);
  if (!array_reserve(&keys->steps, &keys->capacity, count, sizeof *keys->steps)) return false;
  keys->count = count;
  if (count) message_bytes(message, keys->steps, count * sizeof *keys->steps);
  return true;
}

bool keys_are_equal(const keys_t *a, const keys_t *b) {
  for (size_t i = 0; i < a->count && i < b->count; i++) {
    keys_step_t one = a->steps[i], other = b->steps[i];
    if (one.length != other.length || one.unit != other.unit || one.buttons != other.buttons)
      return false;
  }
  return a->count == b->count;
}

uint64_t keys_frames(const keys_t *keys) {
  uint64_t frames = 0;
  for (size_t i = 0; i < keys->count; i++) {
    uint64_t length = keys->steps[i].length;
    frames += keys->steps[i].unit == KEYS_FRAMES ? length : keys_frames_in_ms(length);
  }
  return frames;
}

void keys_free(keys_t *keys) {
  free(keys->steps);
  *keys = (keys_t){0};
}

static bool take_step(void *keys, char *line, problem_t *problem) {
  char *cursor = line;
  uint64_t length;
  if (!lines_take_number(&cursor, UINT32_MAX, &length) || (*cursor && strchr(".,:", *cursor)))
    return problem_set(problem,
                       "expected a whole number of frames or ms, up to %u, and then the buttons, "
                       "as in '12 right+a' or '500ms'; got '%.60s'",
                       UINT32_MAX, line);
  keys_step_t step = {(uint32_t)length, lines_take_word(&cursor, "ms") ? KEYS_MS : KEYS_FRAMES, 0};
  if (!keys_buttons_listed(cursor, " +", &step.buttons, problem)) return false;
  return keys_append(keys, step) || problem_out_of_memory(problem);
}

static const lines_format_t FORMAT = {"keys", 1, take_step};

bool keys_parse(keys_t *keys, const char *name, const char *text, size_t size, problem_t *problem) {
  bool good = lines_parse(&FORMAT, keys, name, text, size, problem);
  if (!good) keys_free(keys);
  return good;
}

bool keys_load(keys_t *keys, const char *path, problem_t *problem) {
  bool good =
      lines_load(&FORMAT, keys, path, problem) &&
      (keys->count || problem_set(problem, "%s: has no steps, so there is nothing to run", path));
  if (!good) keys_free(keys);
  return good;
}

void keys_format(const keys_t *keys, buffer_t *text) {
  lines_format_version(&FORMAT, text);
  for (size_t i = 0; i < keys->count; i++) {
    keys_step_t step = keys->steps[i];
    buffer_printf(text, "%u%s%s%s\n", step.length, step.unit == KEYS_MS ? "ms" : "",
                  step.buttons ? " " : "", keys_label(step.buttons).text);
  }
}

bool keys_save(const keys_t *keys, const char *path, problem_t *problem) {
  if (!replacing_is_safe(path, ".keys", problem)) return false;
  buffer_t text = {0};
  keys_format(keys, &text);
  return file_write_buffer(path, &text, problem);
}
