#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "formats/text.h"
#include "front/init/internal.h"

enum { MOST_DEPTH = 5, MOST_SOURCE_BYTES = 16 << 20 };

bool project_is_near(const folder_entry_t *entry) {
  return entry->name[0] != '.' && entry->depth <= MOST_DEPTH &&
         strcmp(entry->name, "examples") != 0;
}

bool project_read(const char *path, buffer_t *text) {
  return text_read(path, MOST_SOURCE_BYTES, text, &(problem_t){0});
}

path_t project_path_to(const project_t *project, const char *path) {
  path_t above = project->folder, climb = {0};
  char *slash;
  while (!path_below(above.text, path) && (slash = strrchr(above.text, '/')) > above.text) {
    *slash = '\0';
    climb = path_format("../%s", climb.text);
  }
  const char *below = path_below(above.text, path);
  return below ? path_format("%s%s", climb.text, below) : path_format("%s", path);
}

static bool has_file(const char *folder, const char *name) {
  return file_exists(path_format("%s/%s", folder, name).text);
}

/* ---- PlatformIO ---- */

/* The first with an Arduboy's chip, or else the first. */
static void choose_environment(project_t *project, buffer_t *text) {
  char section[sizeof project->environment] = "", key[32], board[32];
  for (text_line_t next = text_lines(text->data, text->size); text_next_line(&next);) {
    const char *line = text_cut_line(&next);
    const char *header = strstr(line, "[env:");
    if (header && !memchr(line, ';', (size_t)(header - line)))
      sscanf(header, "[env:%127[^]]", section);
    bool fits = sscanf(line, " %31[A-Za-z_] = %31s", key, board) == 2 &&
                strcasecmp(key, "board") == 0 &&
                (strstr(board, "arduboy") || strcmp(board, "leonardo") == 0);
    if (fits || !*project->environment) memcpy(project->environment, section, sizeof section);
    if (fits && *section) return;
  }
}

static bool find_environment(project_t *project, problem_t *problem) {
  scoped_buffer_t text = {0};
  path_t path = path_format("%s/platformio.ini", project->folder.text);
  if (!text_read(path.text, MOST_SOURCE_BYTES, &text, problem)) return false;
  choose_environment(project, &text);
  return *project->environment || problem_set(problem, "%s: has no [env:NAME] section", path.text);
}

/* ---- The whole ---- */

static bool find_folder(project_t *project, const char *path, problem_t *problem) {
  if (!file_exists(path)) return problem_set(problem, "%s: cannot read: %s", path, strerror(errno));
  project->folder = path_resolve(path);
  if (file_status(project->folder.text).kind == FILE_FOLDER) return true;

  char *slash = strrchr(project->folder.text, '/');
  if (path_has_extension(slash, ".ino"))
    project->sketch = path_format("%s", slash + 1);
  else if (strcmp(slash, "/platformio.ini") != 0)
    return problem_set(problem, "%s: expected a sketch's folder or its .ino file", path);
  slash[slash == strchr(project->folder.text, '/')] = '\0'; /* The root keeps its slash. */
  return true;
}

static void find_repository(project_t *project) {
  path_t above = project->repository = project->folder;
  while (!has_file(above.text, ".git")) {
    char *slash = strrchr(above.text, '/');
    if (!slash || slash == above.text) return;
    *slash = '\0';
  }
  project->repository = above;
}

static builder_t guess_builder(const project_t *project) {
  if (has_file(project->folder.text, "platformio.ini")) return BUILDER_PLATFORMIO;
  return !path_has_command("arduino-cli") && path_has_command("arduino-builder")
             ? BUILDER_ARDUINO_BUILDER
             : BUILDER_ARDUINO_CLI;
}

bool project_examine(project_t *project, const char *path, const builder_t *builder,
                     problem_t *problem) {
  *project = (project_t){0};
  if (!find_folder(project, path, problem)) return false;
  find_repository(project);
  project->builder = builder ? *builder : guess_builder(project);
  bool is_platformio = project->builder == BUILDER_PLATFORMIO;
  if (is_platformio ? !find_environment(project, problem)
                    : !*project->sketch.text && !project_find_sketch(project, path, problem))
    return false;
  project_find_fx(project);
  if (!is_platformio) project_find_settings(project);
  return true;
}

void project_free(project_t *project) { flags_free(&project->flags); }
