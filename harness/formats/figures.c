#include "formats/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/lines.h"
#include "formats/text.h"
#include "os/file.h"

#define SPACES " \t"

static const char *find(const figures_t *figures, const char *name) {
  for (size_t i = 0; i < figures->names.count; i++)
    if (strcmp(buffer_text(&figures->names.items[i]), name) == 0)
      return buffer_text(&figures->values.items[i]);
  return NULL;
}

bool figures_add(figures_t *figures, const char *name, const char *value, problem_t *problem) {
  if (find(figures, name)) return problem_set(problem, "'%.80s' is given twice", name);
  if (figures->names.count == FIGURES_MOST)
    return problem_set(problem, "too many figures: the limit is %d", FIGURES_MOST);
  return (texts_add(&figures->values, value) && texts_add(&figures->names, name)) ||
         problem_out_of_memory(problem);
}

void figures_free(figures_t *figures) {
  texts_free(&figures->names);
  texts_free(&figures->values);
  *figures = (figures_t){0};
}

/* ---- The file ---- */

static bool take_line(void *figures, char *line, problem_t *problem) {
  char *end = line + strcspn(line, SPACES), *value = end + strspn(end, SPACES);
  if (!*value) return problem_set(problem, "expected a name and its value, got '%.40s'", line);
  *end = '\0';
  return figures_add(figures, line, value, problem);
}

static const lines_format_t FORMAT = {"figures", 1, take_line};

bool figures_load(figures_t *figures, const char *path, problem_t *problem) {
  *figures = (figures_t){0};
  if (lines_load(&FORMAT, figures, path, problem)) return true;
  figures_free(figures);
  return false;
}

/* Almost any text would load as figures, so the heading decides. */
static bool check_replaceable(const char *path, problem_t *problem) {
  scoped_buffer_t old = {0}, heading = {0};
  lines_format_version(&FORMAT, &heading);
  if (!text_read(path, LINES_FILE_LIMIT, &old, problem)) return false;
  return old.size == 0 || strstr(buffer_text(&old), buffer_text(&heading)) ||
         problem_set(problem, "%s: it lacks the line '%.*s', so it is not replaced", path,
                     (int)heading.size - 1, buffer_text(&heading));
}

bool figures_save(const figures_t *figures, const char *path, problem_t *problem) {
  if (file_exists(path) && !check_replaceable(path, problem)) return false;
  buffer_t text = {0};
  lines_format_version(&FORMAT, &text);
  buffer_printf(&text, "# `ardujig test --update` rewrites this file.\n");
  for (size_t i = 0; i < figures->names.count; i++)
    buffer_printf(&text, "%-24s %s\n", buffer_text(&figures->names.items[i]),
                  buffer_text(&figures->values.items[i]));
  return file_write_buffer(path, &text, problem);
}

/* ---- Comparing ---- */

static bool is_number(const char *word, size_t size, double *number) {
  char *end;
  *number = strtod(word, &end);
  return size > 0 && end == word + size;
}

static bool values_match(const char *expected, const char *actual, double percent) {
  while (*expected || *actual) {
    size_t size = strcspn(expected, SPACES), actual_size = strcspn(actual, SPACES);
    double wanted, got;
    bool is_near = is_number(expected, size, &wanted) && is_number(actual, actual_size, &got) &&
                   fabs(got - wanted) * 100 <= fabs(wanted) * percent;
    if (!is_near && (size != actual_size || memcmp(expected, actual, size) != 0)) return false;
    expected += size + strspn(expected + size, SPACES);
    actual += actual_size + strspn(actual + actual_size, SPACES);
  }
  return true;
}

size_t figures_compare(const figures_t *expected, const figures_t *actual, double percent,
                       buffer_t *text) {
  size_t count = 0;
  for (size_t i = 0; i < expected->names.count; i++) {
    const char *name = buffer_text(&expected->names.items[i]), *got = find(actual, name);
    const char *wanted = buffer_text(&expected->values.items[i]);
    if (got && values_match(wanted, got, percent)) continue;
    buffer_printf(text, "\n%s was %.120s, and is %.120s", name, wanted, got ? got : "gone");
    count++;
  }
  for (size_t i = 0; i < actual->names.count; i++) {
    const char *name = buffer_text(&actual->names.items[i]);
    if (find(expected, name)) continue;
    buffer_printf(text, "\n%s is new, at %.120s", name, find(actual, name));
    count++;
  }
  return count;
}
