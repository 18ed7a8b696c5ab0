#include "front/init/project.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "formats/text.h"
#include "os/folder.h"

enum { MOST_DEPTH = 4, MOST_SOURCE_BYTES = 16 << 20 };

const library_t known_libraries[] = {
    {"Arduboy2.h", "Arduboy2", "https://github.com/MLXXXp/Arduboy2"},
    {"ArduboyTones.h", "ArduboyTones", "https://github.com/MLXXXp/ArduboyTones"},
    {"FixedPoints.h", "FixedPoints", "https://github.com/Pharap/FixedPointsArduino"},
    {0},
};

static bool has_file(const char *folder, size_t length, const char *name) {
  return file_exists(path_format("%.*s/%s", (int)length, folder, name).text);
}

/* Hidden files are left out, and so are others' libraries and their examples. */
static bool is_near(const folder_entry_t *entry) {
  return entry->name[0] != '.' && entry->depth <= MOST_DEPTH &&
         strcmp(entry->name, "examples") != 0;
}

/* ---- The sketch ---- */

/* The two best so far. */
typedef struct {
  char path[PATH_BYTES], rival[PATH_BYTES];
  int rank;
} sketch_search_t;

/* Of a sketch's .ino files, the main one has the name of its folder. */
static bool is_named_for_folder(const folder_entry_t *file) {
  size_t stem = strlen(file->name) - strlen(".ino");
  const char *slash = path_name(file->path) - 1;
  return (size_t)(slash - file->path) > stem && *(slash - stem - 1) == '/' &&
         strncasecmp(slash - stem, file->name, stem) == 0;
}

static walk_t consider_sketch(void *context, const folder_entry_t *file) {
  sketch_search_t *search = context;
  if (!is_near(file)) return WALK_SKIP;
  if (file->kind != FILE_REGULAR || !path_has_extension(file->name, ".ino")) return WALK_ON;
  int rank = 1 + 2 * (file->depth == 1) + is_named_for_folder(file);
  if (rank < search->rank) return WALK_ON;
  snprintf(search->rival, sizeof search->rival, "%s", rank == search->rank ? search->path : "");
  snprintf(search->path, sizeof search->path, "%s", file->path);
  search->rank = rank;
  return WALK_ON;
}

static bool find_sketch(project_t *project, const char *path, problem_t *problem) {
  sketch_search_t search = {0};
  folder_walk(project->folder, consider_sketch, &search);
  size_t start = strlen(project->folder) + (project->folder[1] != '\0');
  if (!search.rank)
    return problem_set(problem, "%s: there is no .ino file or platformio.ini in this folder", path);
  if (*search.rival)
    return problem_set(problem, "%s: there are several sketches, such as %s and %s; name one", path,
                       search.rival + start, search.path + start);
  snprintf(project->sketch, sizeof project->sketch, "%s", search.path + start);
  return true;
}

static walk_t note_libraries(void *context, const folder_entry_t *file) {
  if (!is_near(file)) return WALK_SKIP;
  project_t *project = context;
  const char *name = file->name;
  scoped_buffer_t source = {0};
  if ((path_has_extension(name, ".ino") || strstr(name, ".h") || strstr(name, ".c")) &&
      text_read(file->path, MOST_SOURCE_BYTES, &source, &(problem_t){0}))
    for (unsigned i = 0; known_libraries[i].name; i++)
      if (strstr(buffer_text(&source), known_libraries[i].header)) project->libraries |= 1U << i;
  return WALK_ON;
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
  path_t path = path_format("%s/platformio.ini", project->folder);
  if (!text_read(path.text, MOST_SOURCE_BYTES, &text, problem)) return false;
  choose_environment(project, &text);
  return *project->environment || problem_set(problem, "%s: has no [env:NAME] section", path.text);
}

/* ---- The whole ---- */

static bool find_folder(project_t *project, const char *path, problem_t *problem) {
  if (!file_exists(path)) return problem_set(problem, "%s: cannot read: %s", path, strerror(errno));
  memcpy(project->folder, path_resolve(path).text, sizeof project->folder);
  if (file_status(project->folder).kind == FILE_FOLDER) return true;

  char *slash = strrchr(project->folder, '/');
  if (path_has_extension(slash, ".ino"))
    snprintf(project->sketch, sizeof project->sketch, "%s", slash + 1);
  else if (strcmp(slash, "/platformio.ini") != 0)
    return problem_set(problem, "%s: expected a sketch's folder or its .ino file", path);
  slash[slash == project->folder] = '\0';
  return true;
}

static void find_repository(project_t *project) {
  size_t length = strlen(project->folder);
  while (length > 0 && !has_file(project->folder, length, ".git"))
    while (project->folder[--length] != '/') continue;
  snprintf(project->repository, sizeof project->repository, "%.*s",
           length ? (int)length : PATH_BYTES, project->folder);
}

static builder_t guess_builder(const project_t *project) {
  if (has_file(project->folder, strlen(project->folder), "platformio.ini"))
    return BUILDER_PLATFORMIO;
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
  if (project->builder == BUILDER_PLATFORMIO) return find_environment(project, problem);
  if (!*project->sketch && !find_sketch(project, path, problem)) return false;
  folder_walk(project->folder, note_libraries, project);
  return true;
}
