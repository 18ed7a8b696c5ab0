#include "front/cli/print.h"

#include <stdarg.h>
#include <stdlib.h>

#include "formats/escape.h"
#include "front/cli/command.h"
#include "game/measure/stale.h"
#include "os/path.h"
#include "os/system.h"

/* Standard error is shown at once, and after what came before it. Windows buffers both streams. */
static void put(FILE *stream, const char *text) {
  if (stream == stderr) fflush(stdout);
  fputs(text, stream);
  if (stream == stderr) fflush(stderr);
}

void print_progress(const char *format, ...) {
  char text[256];
  FORMAT_INTO(text, format);
  put(stderr, text);
}

void print_bytes_safely(FILE *stream, const char *bytes, size_t size) {
  scoped_buffer_t safe = {0};
  escape_bytes(&safe, ESCAPE_TEXT, bytes, size);
  put(stream, buffer_text(&safe));
}

void print_safely(FILE *stream, const char *format, ...) {
  scoped_buffer_t text = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&text, format, arguments);
  va_end(arguments);
  print_bytes_safely(stream, text.data, text.size);
}

int print_error(const char *format, ...) {
  char message[PATH_BYTES + 2 * sizeof(problem_t)];
  FORMAT_INTO(message, format);
  print_safely(stderr, "ardujig: %s\n", message);
  return EXIT_CANNOT_RUN;
}

int print_problem(const problem_t *problem) { return print_error("%s", problem->message); }

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

bool print_has_colour(FILE *stream) {
  return !*setting("NO_COLOR") && (*setting("FORCE_COLOR") || terminal_columns(stream));
}

void print_if_stale(const char *game) {
  scoped_buffer_t text = {0};
  if (stale_describe(game, &text)) print_safely(stderr, "warning: %s\n", buffer_text(&text));
}
