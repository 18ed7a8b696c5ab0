/* Converts structs to and from JSON objects, by a table of each struct's fields. */
#pragma once

#include "formats/json.h"

typedef enum {
  FIELD_NUMBER, /* uint64_t */
  FIELD_FLAG,   /* bool */
  FIELD_TEXT,   /* buffer_t */
  FIELD_TEXTS,  /* texts_t */
  FIELD_STATUS, /* result_status_t */
} field_kind_t;

/* A table ends with {0}. An optional field is left out when it is zero or empty. */
typedef struct {
  const char *name;
  size_t offset;
  field_kind_t kind;
  bool optional;
} field_t;

#define ALWAYS(type, member, kind)                                                                 \
  { #member, offsetof(type, member), FIELD_##kind, false }
#define IF_ANY(type, member, kind)                                                                 \
  { #member, offsetof(type, member), FIELD_##kind, true }

/* NULL when memory runs out. */
json_t *fields_to_json(const field_t *fields, const void *record);
/* Fills a zeroed record. Keys that the table lacks are ignored. */
bool fields_from_json(const field_t *fields, const json_t *object, void *record,
                      problem_t *problem);
