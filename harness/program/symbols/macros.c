/* A macro leaves no trace in an ELF file, so it is looked for in the sources that the file names.
 */
#include <string.h>

#include "base/text_set.h"
#include "os/file.h"
#include "program/symbols/constant.h"

enum { MOST_FILES = 500, LARGEST_FILE = 4 << 20, MOST_QUOTED = 80 };

#define BLANKS " \t"

/* What follows the directive, if the line is one. */
static const char *after_directive(const char *line, const char *directive) {
  line += strspn(line, BLANKS "\xEF\xBB\xBF");
  if (*line++ != '#') return NULL;
  line += strspn(line, BLANKS);
  if (strncmp(line, directive, strlen(directive)) != 0) return NULL;
  line += strlen(directive);
  return line + strspn(line, BLANKS);
}

static bool search_file(const char *path, const char *name, text_set_t *files, buffer_t *text) {
  scoped_buffer_t contents = {0};
  if (!file_read(path, LARGEST_FILE, &contents, &(problem_t){0})) return false;
  unsigned number = 1;
  for (const char *line = buffer_text(&contents), *rest; *line; number++) {
    if ((rest = after_directive(line, "include")) && *rest++ == '"') {
      path_t included = path_format("%.*s", (int)strcspn(rest, "\"\n"), rest);
      text_set_add(files, path_resolve(path_beside(path, included.text).text).text);
    } else if ((rest = after_directive(line, "define")) &&
               strcspn(rest, BLANKS "(\r\n") == strlen(name) &&
               strncmp(rest, name, strlen(name)) == 0) {
      size_t length = strcspn(rest, "\r\n");
      buffer_printf(text, "#define %.*s (%s:%u)",
                    (int)(length < MOST_QUOTED ? length : MOST_QUOTED), rest, path_name(path),
                    number);
      return true;
    }
    line += strcspn(line, "\n");
    line += *line == '\n';
  }
  return false;
}

bool symbols_find_macro(const symbols_t *symbols, const char *name, buffer_t *text) {
  scoped_text_set_t files = {0};
  const source_file_t *file;
  for (size_t i = 0; (file = symbols_file(symbols, i)); i++) text_set_add(&files, file->path);
  for (size_t i = 0; *name && i < files.texts.count && i < MOST_FILES; i++)
    if (search_file(path_format("%s", files.texts.items[i].data).text, name, &files, text))
      return true;
  return false;
}
