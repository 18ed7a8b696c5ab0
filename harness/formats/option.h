/* Named options that fill the fields of a struct, described once in a table. The command line, its
 * help, scenarios and the messages to workers all go by the same tables. */
#pragma once

#include "base/buffer.h"

/* Each kind fills a field of the type named. */
typedef enum {
  OPTION_FLAG,    /* bool */
  OPTION_TEXT,    /* const char * */
  OPTION_FILE,    /* const char * */
  OPTION_FOLDER,  /* const char * */
  OPTION_NUMBER,  /* uint64_t, from `least` to `most` */
  OPTION_DECIMAL, /* double, above 0 and up to `most` */
  OPTION_CHOICE,  /* An int or an enum: the index among `choices` */
  OPTION_SET,     /* uint32_t: a bit for each of `choices`. The only kind that may be repeated. */
} option_kind_t;

/* A table ends with {0}. */
typedef struct {
  const char *name;  /* Without the dashes. */
  const char *value; /* What --help calls the value: "N". NULL for a flag. */
  const char *help;  /* One line, from a capital and with no full stop. */
  option_kind_t kind;
  size_t offset;
  uint64_t least, most;
  const char *const *choices; /* Ends with NULL. */
  const char *noun;           /* For a choice that is unknown, if the name will not do: "fault". */
} option_t;

static inline void *option_field(const option_t *option, const void *fields) {
  return (char *)fields + option->offset;
}
static inline bool option_is_text(const option_t *option) {
  return option->kind == OPTION_TEXT || option->kind == OPTION_FILE ||
         option->kind == OPTION_FOLDER;
}

/* Fills the option's field from what the user typed. A text is kept, not copied. */
bool option_read(const option_t *option, const char *text, void *fields, problem_t *problem);
/* Whether all of the text is a whole number: decimal, or hexadecimal after 0x. */
bool option_is_number(const char *text, uint64_t *number);
/* Appends " --name value", quoted for a shell; nothing if the value is NULL. */
void option_format(buffer_t *text, const char *name, const char *value);
