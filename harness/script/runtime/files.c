/* The files that a script names, and those that a run leaves in the reports folder. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/random.h"
#include "script/runtime/internal.h"

enum { LONGEST_SLUG = 60 };

/* Takes the last folder off `path`, which ends in a slash. Not if that would lead elsewhere than
 * ".." does, as from a link. */
static bool go_up(char *path, size_t *size) {
  if (*size < 2) return false;
  path[*size - 1] = '\0';
  char *name = strrchr(path, '/');
  name = name ? name + 1 : path;
  struct stat status;
  bool can = strcmp(name, "..") != 0 && strcmp(name, ".") != 0 && lstat(path, &status) == 0 &&
             S_ISDIR(status.st_mode);
  path[*size - 1] = '/';
  if (can) *size = (size_t)(name - path);
  return can;
}

const char *script_push_path(lua_State *lua, int index) {
  const script_t *script = script_of(lua);
  const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
  if (!*name || strlen(name) != lua_rawlen(lua, index))
    script_refuse(lua, index, "the argument", "a file's name");

  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s", name[0] == '/' ? "" : script->path);
  const char *slash = strrchr(folder, '/');
  size_t size = slash ? (size_t)(slash + 1 - folder) : 0;
  while (strncmp(name, "./", 2) == 0 || (strncmp(name, "../", 3) == 0 && go_up(folder, &size)))
    name += strcspn(name, "/") + strspn(name + strcspn(name, "/"), "/");
  folder[size] = '\0';
  const char *path = lua_pushfstring(lua, "%s%s", folder, name);

  const script_options_t *options = session_options(script->session);
  if (options->on_path) options->on_path(options->context, path);
  return path;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  for (; *text; text++) hash = random_mix(hash + (unsigned char)*text);
  return hash;
}

/* The scenario's name, made safe for any file system, and a hash that tells it from any other. */
const char *scenario_push_report_path(lua_State *lua, const char *suffix) {
  const run_t *run = run_of(lua);
  const scenario_t *scenario = &run->scenario;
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
  uint64_t hash = hash_text(run->index, scenario->file);
  hash = hash_text(hash, buffer_text(&scenario->record->firmware));
  snprintf(slug + size, sizeof slug - size, "%08x", (unsigned)hash);

  const char *folder = scenario->options->reports ? scenario->options->reports : "reports";
  bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
  return lua_pushfstring(lua, "%s%sfailures/%s-%s", folder, has_slash ? "" : "/", slug, suffix);
}

void scenario_note_written(lua_State *lua, const char *path) {
  enum { MOST_LISTED = 1000 };
  result_texts_t *written = &scenario_of(lua)->record->written;
  for (size_t i = 0; i < written->count; i++)
    if (strcmp(buffer_text(&written->items[i]), path) == 0) return;
  buffer_t *copy = written->count < MOST_LISTED ? result_add_text(written) : NULL;
  if (copy) buffer_printf(copy, "%s", path);
}

int scenario_check_saved(lua_State *lua, bool is_saved, const char *path,
                         const problem_t *problem) {
  enum { STEPS_PER_FILE = 5000 };
  if (!is_saved) script_error(lua, "%s", problem->message);
  scenario_note_written(lua, path);
  script_spend(lua, STEPS_PER_FILE);
  return 0;
}
