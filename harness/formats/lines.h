/* The reader that our line-based text formats share. It deals with encodings, comments and spaces.
 *
 * A file may open with "# ardujig KIND VERSION"; without that line it is version 1. */
#pragma once

#include "base/buffer.h"

enum { LINES_FILE_LIMIT = 64 << 20 };

typedef struct {
  const char *kind; /* "keys". */
  unsigned version; /* The newest that this build reads, and the one it writes. */
  /* Takes a line that is not empty, less its comment and the spaces at its ends. It may change
   * the text. The reader puts the file and line before its problem. */
  bool (*take)(void *context, char *line, problem_t *problem);
} lines_format_t;

bool lines_load(const lines_format_t *format, void *context, const char *path, problem_t *problem);
/* `name` stands for the file in messages. */
bool lines_parse(const lines_format_t *format, void *context, const char *name, const char *text,
                 size_t size, problem_t *problem);

void lines_format_version(const lines_format_t *format, buffer_t *text);

/* Reads decimal digits at `*cursor`, then moves it past them and any spaces. False, moving
 * nothing, if there are none or they come to more than `most`. */
bool lines_take_number(char **cursor, uint64_t most, uint64_t *number);
/* Moves past `word`, in any case, and any spaces. False if the text has another word there. */
bool lines_take_word(char **cursor, const char *word);
