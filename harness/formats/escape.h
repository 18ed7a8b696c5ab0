/* Keeps text from a user or a game as text, wherever it is shown.
 *
 * Every style gives valid UTF-8. A byte that is not UTF-8, a control character other than tab and
 * line feed, and a character that reorders its neighbours are all spelt out, as in "\x1B". So is
 * the start of anything that a CI service would take for a command. */
#pragma once

#include "base/buffer.h"

typedef enum {
  ESCAPE_TEXT,                /* For a terminal. */
  ESCAPE_LINE,                /* The same on one line. */
  ESCAPE_XML,                 /* Content or a quoted attribute, in XML or HTML. */
  ESCAPE_MARKDOWN,            /* On one line, and fit for a table's cell. */
  ESCAPE_ANNOTATION,          /* The message of a GitHub workflow command. */
  ESCAPE_ANNOTATION_PROPERTY, /* Its file or title. */
} escape_style_t;

void escape_bytes(buffer_t *out, escape_style_t style, const char *bytes, size_t size);

static inline void escape_buffer(buffer_t *out, escape_style_t style, const buffer_t *text) {
  escape_bytes(out, style, buffer_text(text), text->size);
}

/* Appends a space, and then the word as this system's shell would need it. */
void escape_shell_word(buffer_t *text, const char *word);
/* Appends the bytes in quotes, as Lua source. */
void escape_lua_string(buffer_t *text, const char *bytes, size_t size);
