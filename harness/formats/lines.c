#include "formats/lines.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "formats/text.h"
#include "os/file.h"

static char *skip_spaces(char *text) { return text + strspn(text, " "); }

bool lines_take_number(char **cursor, uint64_t most, uint64_t *number) {
  char *next = *cursor;
  uint64_t sum = 0;
  for (; isdigit((unsigned char)*next); next++) {
    uint64_t digit = (uint64_t)(*next - '0');
    if (digit > most || sum > (most - digit) / 10) return false;
    sum = sum * 10 + digit;
  }
  if (next == *cursor) return false;
  *number = sum;
  *cursor = skip_spaces(next);
  return true;
}

bool lines_take_word(char **cursor, const char *word) {
  size_t length = strlen(word);
  if (strncasecmp(*cursor, word, length) != 0 || isalpha((unsigned char)(*cursor)[length]))
    return false;
  *cursor = skip_spaces(*cursor + length);
  return true;
}

void lines_format_version(const lines_format_t *format, buffer_t *text) {
  buffer_printf(text, "# ardujig %s %u\n", format->kind, format->version);
}

/* Byte order marks count as spaces, since joining two files leaves one in the middle. */
static void flatten_spaces(char *line) {
  static const char *const spaces[] = {"\t", "\f", "\x1A", "\xC2\xA0", "\xEF\xBB\xBF", NULL};
  for (const char *const *space = spaces; *space; space++)
    for (char *at = line; (at = strstr(at, *space));) memset(at, ' ', strlen(*space));
}

/* The # of a C++ name such as {lambda()#1} opens no comment. */
static void cut_comment_and_spaces(char *line) {
  char *end = line + strcspn(line, "#");
  while (*end && end > line && end[-1] == ')') end += 1 + strcspn(end + 1, "#");
  while (end > line && end[-1] == ' ') end--;
  *end = '\0';
}

/* Any comment may be a version line, so that joined files are checked too. */
static bool check_version(const lines_format_t *format, char *comment, problem_t *problem) {
  if (!lines_take_word(&comment, "ardujig")) return true;
  char *kind = comment;
  bool is_ours = lines_take_word(&comment, format->kind);
  size_t kind_length = strcspn(kind, " ");
  comment = is_ours ? comment : skip_spaces(kind + kind_length);
  uint64_t version;
  if (!lines_take_number(&comment, UINT64_MAX, &version) || (*comment && !is_ours)) return true;
  if (!is_ours)
    return problem_set(problem, "this is a %.*s file, not a %s file", (int)kind_length, kind,
                       format->kind);
  if (version <= format->version) return true;
  return problem_set(problem,
                     "this %s file is version %llu, and this ardujig reads up to version %u; "
                     "upgrade ardujig",
                     format->kind, (unsigned long long)version, format->version);
}

static bool take_line(const lines_format_t *format, void *context, char *line, problem_t *problem) {
  flatten_spaces(line);
  line = skip_spaces(line);
  if (*line == '#') return check_version(format, skip_spaces(line + 1), problem);
  cut_comment_and_spaces(line);
  return !*line || format->take(context, line, problem);
}

bool lines_parse(const lines_format_t *format, void *context, const char *name, const char *text,
                 size_t size, problem_t *problem) {
  scoped_buffer_t utf8 = {0};
  bool good = text_decode_string(name, text, size, &utf8, problem);
  for (text_line_t line = text_lines(utf8.data, utf8.size); good && text_next_line(&line);) {
    good = take_line(format, context, text_cut_line(&line), problem) ||
           problem_prefix(problem, "%s:%zu: ", name, line.number);
  }
  return good;
}

bool lines_load(const lines_format_t *format, void *context, const char *path, problem_t *problem) {
  scoped_buffer_t text = {0};
  return file_read(path, LINES_FILE_LIMIT, &text, problem) &&
         lines_parse(format, context, path, buffer_text(&text), text.size, problem);
}
