/* The files that a script names, and those that a run leaves in the reports folder. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "formats/text.h"
#include "os/path.h"
#include "script/runtime/internal.h"

enum { LONGEST_SLUG = 60 };

const char *script_push_path(lua_State *lua, int index) {
  const runtime_t *runtime = runtime_of(lua);
  const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
  if (!*name || strlen(name) != lua_rawlen(lua, index))
    script_refuse(lua, index, "the argument", "a file's name");

  path_t path = path_beside(runtime->setup.path, name);
  if (runtime->setup.on_path) runtime->setup.on_path(runtime->setup.heartbeat.context, path.text);
  return lua_pushstring(lua, path.text);
}

/* Code that is pasted from a web page or a document comes with spaces and quotes that Lua refuses.
 */
static bool mend_characters(const char *path, buffer_t *text, problem_t *problem) {
  size_t ascii = 0;
  while (ascii < text->size && !(text->data[ascii] & 0x80)) ascii++;
  if (ascii == text->size) return true;
  token_scanner_t scanner = {text->data, text->data + text->size, 1};
  if (*scanner.at == '#') scanner.at += strcspn(scanner.at, "\n");
  for (token_t token; (token = token_scan(&scanner)).kind != TOKEN_END;) {
    if (token.kind != TOKEN_FOREIGN) continue;
    /* No-break, thin, zero-width, narrow and ideographic spaces, and a byte order mark. */
    if (token_is(&token, "\u00A0 \u2009 \u200B \u202F \u3000 \uFEFF"))
      memset((char *)token.start, ' ', token.size);
    else
      return problem_set(problem, "%s:%d: %.*s is not part of Lua%s", path, token.line,
                         (int)token.size, token.start,
                         token_is(&token, "\u2018 \u2019 \u201C \u201D") ? "; use a straight quote"
                         : token_is(&token, "\u2013 \u2014 \u2212")
                             ? "; use a plain -"
                             : ", outside strings and comments");
  }
  return true;
}

bool script_push_source(lua_State *lua, const char *path) {
  buffer_t *text = script_text(lua);
  problem_t problem;
  if (!text_read(path, SCRIPT_LARGEST_FILE, text, &problem) ||
      !mend_characters(path, text, &problem)) {
    lua_pushstring(lua, problem.message);
    return false;
  }
  lua_pushlstring(lua, text->data, text->size);
  sources_add(runtime_of(lua), path, text);
  return true;
}

/* The scenario's name, made safe for any file system, and a hash that tells it from any other. */
const char *scenario_push_report_path(lua_State *lua, const char *suffix) {
  const scenario_t *scenario = scenario_of(lua);
  char slug[LONGEST_SLUG + 16];
  size_t size = 0;
  for (const unsigned char *c = (const unsigned char *)scenario->name; *c && size < LONGEST_SLUG;
       c++) {
    if (*c < 0x80 && isalnum(*c))
      slug[size++] = (char)tolower(*c);
    else if (size > 0 && slug[size - 1] != '-')
      slug[size++] = '-';
  }
  if (size > 0 && slug[size - 1] != '-') slug[size++] = '-';
  uint64_t hash = random_hash(scenario->index, scenario->file, strlen(scenario->file));
  hash = random_hash(hash, scenario->record->firmware.data, scenario->record->firmware.size);
  snprintf(slug + size, sizeof slug - size, "%08x", (unsigned)hash);

  const char *folder = scenario->reports ? scenario->reports : "reports";
  bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
  return lua_pushfstring(lua, "%s%sfailures/%s-%s", folder, has_slash ? "" : "/", slug, suffix);
}

void scenario_note_written(lua_State *lua, const char *path) {
  enum { MOST_LISTED = 1000 };
  texts_t *written = &scenario_of(lua)->record->written;
  if (written->count < MOST_LISTED) texts_add_once(written, path);
}

int scenario_check_saved(lua_State *lua, bool is_saved, const char *path,
                         const problem_t *problem) {
  enum { STEPS_PER_FILE = 5000 };
  script_check(lua, is_saved, problem);
  scenario_note_written(lua, path);
  script_spend(lua, STEPS_PER_FILE);
  return 0;
}
