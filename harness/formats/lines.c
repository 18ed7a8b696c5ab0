#include "formats/lines.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>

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

static bool starts_with(const char *text, size_t size, const char *start) {
  return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

/* Windows PowerShell's `>` and Notepad's "Unicode" both write UTF-16. */
static bool append_utf16(buffer_t *utf8, const char *text, size_t size) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1) return false;
  char *next = (char *)text;
  size_t before;
  do {
    char chunk[1024], *end = chunk;
    size_t room = sizeof chunk;
    before = size;
    iconv(converter, &next, &size, &end, &room);
    buffer_append(utf8, chunk, (size_t)(end - chunk));
  } while (size > 0 && size < before);
  iconv_close(converter);
  return size == 0;
}

static bool decode(buffer_t *utf8, const char *text, size_t size, problem_t *problem) {
  bool decoded = true;
  if (starts_with(text, size, "\xFF\xFE") || starts_with(text, size, "\xFE\xFF"))
    decoded = append_utf16(utf8, text, size);
  else
    buffer_append(utf8, text, size);
  if (utf8->failed) return problem_out_of_memory(problem);
  return (decoded && strlen(buffer_text(utf8)) == utf8->size) ||
         problem_set(problem, "is not a text file");
}

/* Byte order marks count as spaces, since joining two files leaves one in the middle. */
static void flatten_spaces(char *line) {
  static const char *const spaces[] = {"\t", "\f", "\x1A", "\xC2\xA0", "\xEF\xBB\xBF", NULL};
  for (const char *const *space = spaces; *space; space++)
    for (char *at = line; (at = strstr(at, *space));) memset(at, ' ', strlen(*space));
}

/* The # of a C++ name such as {lambda()#1} opens no comment. */
static void cut_comment_and_spaces(char *line) {
  char *end = strchrnul(line, '#');
  while (*end && end > line && end[-1] == ')') end = strchrnul(end + 1, '#');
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

/* Ends the line at `line` with a zero, and returns the next. */
static char *cut_line(char *line) {
  char *end = line + strcspn(line, "\r\n");
  if (!*end) return end;
  char *after_returns = end + strspn(end, "\r");
  char *next = *after_returns == '\n' ? after_returns + 1 : end + 1;
  /* A run of bare returns is that many lines; turning them keeps the scan linear. */
  if (*after_returns != '\n') memset(end, '\n', (size_t)(after_returns - end));
  *end = '\0';
  return next;
}

bool lines_parse(const lines_format_t *format, void *context, const char *name, const char *text,
                 size_t size, problem_t *problem) {
  buffer_t utf8 = {0};
  bool good = decode(&utf8, text, size, problem) || problem_prefix(problem, "%s: ", name);
  char *next = utf8.data;
  for (size_t number = 1; good && next && *next; number++) {
    char *line = next;
    next = cut_line(line);
    good = take_line(format, context, line, problem) ||
           problem_prefix(problem, "%s:%zu: ", name, number);
  }
  buffer_free(&utf8);
  return good;
}

bool lines_load(const lines_format_t *format, void *context, const char *path, problem_t *problem) {
  buffer_t text = {0};
  bool good = file_read(path, LINES_FILE_LIMIT, &text, problem) &&
              lines_parse(format, context, path, buffer_text(&text), text.size, problem);
  buffer_free(&text);
  return good;
}
