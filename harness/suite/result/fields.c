#include "suite/result/fields.h"

#include <string.h>

#include "script/runtime/result.h"

static json_t *text_to_json(const buffer_t *text) {
  return text->failed ? NULL : json_of_bytes(buffer_text(text), text->size);
}

static json_t *texts_to_json(const texts_t *texts) {
  json_t *list = json_array();
  for (size_t i = 0; i < texts->count; i++) list = json_plus(list, text_to_json(&texts->items[i]));
  return list;
}

static bool is_empty(field_kind_t kind, const void *value) {
  switch (kind) {
  case FIELD_NUMBER: return *(const uint64_t *)value == 0;
  case FIELD_FLAG: return !*(const bool *)value;
  case FIELD_TEXT: return ((const buffer_t *)value)->size == 0;
  case FIELD_TEXTS: return ((const texts_t *)value)->count == 0;
  default: return false;
  }
}

static json_t *value_to_json(field_kind_t kind, const void *value) {
  switch (kind) {
  case FIELD_NUMBER: return json_integer(*(const int64_t *)value);
  case FIELD_FLAG: return json_boolean(*(const bool *)value);
  case FIELD_TEXT: return text_to_json(value);
  case FIELD_TEXTS: return texts_to_json(value);
  default: return json_string(result_status_name(*(const result_status_t *)value));
  }
}

json_t *fields_to_json(const field_t *fields, const void *record) {
  json_t *object = json_object();
  for (const field_t *field = fields; field->name; field++) {
    const void *value = (const char *)record + field->offset;
    if (field->optional && is_empty(field->kind, value)) continue;
    object = json_with(object, field->name, value_to_json(field->kind, value));
  }
  return object;
}

static bool text_from_json(const json_t *json, buffer_t *text) {
  if (!text || !json_is_string(json)) return false;
  buffer_append(text, json_string_value(json), json_string_length(json));
  return !text->failed;
}

static bool texts_from_json(const json_t *json, texts_t *texts) {
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!text_from_json(json_array_get(json, i), texts_add(texts, ""))) return false;
  return json_is_array(json);
}

static bool status_from_json(const json_t *json, result_status_t *status) {
  for (*status = 0; json_is_string(json) && *status < RESULT_STATUS_COUNT; ++*status)
    if (strcmp(json_string_value(json), result_status_name(*status)) == 0) return true;
  *status = RESULT_ERROR;
  return false;
}

static bool value_from_json(field_kind_t kind, const json_t *json, void *value) {
  switch (kind) {
  case FIELD_NUMBER:
    *(uint64_t *)value = (uint64_t)json_integer_value(json);
    return json_is_integer(json);
  case FIELD_FLAG: *(bool *)value = json_is_true(json); return json_is_boolean(json);
  case FIELD_TEXT: return text_from_json(json, value);
  case FIELD_TEXTS: return texts_from_json(json, value);
  default: return status_from_json(json, value);
  }
}

bool fields_from_json(const field_t *fields, const json_t *object, void *record,
                      problem_t *problem) {
  for (const field_t *field = fields; field->name; field++) {
    const json_t *json = json_object_get(object, field->name);
    if (!json && field->optional) continue;
    if (!value_from_json(field->kind, json, (char *)record + field->offset))
      return problem_set(problem, "'%s' is %s", field->name, json ? "not valid" : "missing");
  }
  return true;
}
