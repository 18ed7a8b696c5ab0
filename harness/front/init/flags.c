#include "front/init/flags.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"

static const char *const keys[] = {
    "build.extra_flags=",
    "compiler.c.extra_flags=",
    "compiler.cpp.extra_flags=",
    "compiler.S.extra_flags=",
    "compiler.elf2hex.extra_flags=",
    "compiler.ldflags=",
    "compiler.c.elf.extra_flags=",
    "compiler.c.flags=",
    "compiler.cpp.flags=",
    "compiler.c.elf.flags=",
};

/* In C, the shell, make or a batch file. */
static bool is_comment(const char *line) {
  line += strspn(line, " \t@");
  return strncmp(line, "//", 2) == 0 || strncmp(line, "::", 2) == 0 ||
         strncasecmp(line, "rem ", 4) == 0 ||
         (*line == '#' && strncmp(line + 1 + strspn(line + 1, " \t"), "include", 7) != 0);
}

const char *find_uncommented(const char *text, const char *from, const char *words) {
  for (const char *at = from; (at = strstr(at, words)); at += strcspn(at, "\n")) {
    const char *line = at;
    while (line > text && line[-1] != '\n') line--;
    if (!is_comment(line)) return at;
  }
  return NULL;
}

/* A variable's name may hold spaces, as $(shell date) and {{ size }} do. */
static size_t flag_length(const char *flag, const char *end) {
  const char *at = flag;
  for (int depth = 0; at < end && (depth > 0 || !isspace((unsigned char)*at)); at++)
    depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
  return (size_t)(at - flag);
}

static void add_property(build_flags_t *flags, const char *key, const char *value, size_t size) {
  scoped_buffer_t kept = {0};
  for (const char *at = value, *end = value + size; at < end; at += at < end) {
    scoped_buffer_t flag = {0};
    size_t length = flag_length(at, end);
    buffer_append(&flag, at, length);
    at += length;
    if (strpbrk(buffer_text(&flag), "$%`\n") || strstr(buffer_text(&flag), "{{"))
      texts_add_once(&flags->left_out, buffer_text(&flag));
    else if (length > 0)
      buffer_printf(&kept, "%s%s", kept.size ? " " : "", buffer_text(&flag));
  }
  buffer_t *property = kept.size ? texts_add(&flags->properties, key) : NULL;
  if (property) buffer_printf(property, "%s", kept.data);
}

static bool is_quote(char letter) { return letter == '"' || letter == '\''; }

/* The quotes may stand round the whole property, or round its value. */
static void add_word(build_flags_t *flags, const char *key, const char *value, char before_key) {
  char quote = before_key;
  if (!is_quote(quote) && is_quote(*value)) quote = *value++;
  scoped_buffer_t word = {0};
  for (const char *at = value; *at && *at != '\n'; at++) {
    if (is_quote(quote) ? *at == quote : isspace((unsigned char)*at)) break;
    if (*at == '\\' && at[1] == '"') at++;
    if (*at == '\\' && at[1] == '\n')
      at++;
    else
      buffer_append(&word, at, 1);
  }
  add_property(flags, key, buffer_text(&word), word.size);
}

void flags_from_script(build_flags_t *flags, const char *text) {
  /* A later build is more often one for debugging, or for another display. */
  const char *first = find_uncommented(text, text, " compile ");
  const char *second = first ? find_uncommented(text, first + 1, " compile ") : NULL;
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    const char *at = find_uncommented(text, text, keys[i]);
    if (at && at > text && (!second || at < second))
      add_word(flags, keys[i], at + strlen(keys[i]), at[-1]);
  }
}

void flags_from_properties(build_flags_t *flags, const char *text) {
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    const char *at = find_uncommented(text, text, keys[i]);
    if (!at) continue;
    at += strlen(keys[i]);
    add_property(flags, keys[i], at, strcspn(at, "\n"));
  }
}

json_t *vscode_settings(const char *text) {
  scoped_buffer_t copy = {0}, json = {0};
  buffer_printf(&copy, "%s", text);
  json_forgive(&copy, &json);
  return json_loads(buffer_text(&json), 0, NULL);
}

void flags_from_vscode(build_flags_t *flags, const char *text) {
  json_auto_t *settings = vscode_settings(text);
  const json_t *pairs = json_object_get(settings, "buildPreferences");
  scoped_buffer_t lines = {0};
  for (size_t i = 0; i < json_array_size(pairs); i++) {
    const char *key, *value;
    if (json_unpack(json_array_get(pairs, i), "[ss]", &key, &value) == 0)
      buffer_printf(&lines, "%s=%s\n", key, value);
  }
  flags_from_properties(flags, buffer_text(&lines));
}

void flags_free(build_flags_t *flags) {
  texts_free(&flags->properties);
  texts_free(&flags->left_out);
  *flags = (build_flags_t){0};
}
