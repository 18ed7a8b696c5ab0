#include "front/init/project.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"

enum { MOST_DEPTH = 4, MOST_SOURCE_BYTES = 16 << 20 };

const library_t known_libraries[] = {
    {"Arduboy2.h", "Arduboy2", "https://github.com/MLXXXp/Arduboy2"},
    {"ArduboyTones.h", "ArduboyTones", "https://github.com/MLXXXp/ArduboyTones"},
    {"FixedPoints.h", "FixedPoints", "https://github.com/Pharap/FixedPointsArduino"},
    {0},
};

static bool has_file(const char *folder, size_t length, const char *name) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name);
  return access(path, F_OK) == 0;
}

static bool is_on_path(const char *command) {
  for (const char *at = getenv("PATH"); at && *at; at += strspn(at, ":")) {
    if (has_file(at, strcspn(at, ":"), command)) return true;
    at += strcspn(at, ":");
  }
  return false;
}

static bool has_extension(const char *name, const char *extension) {
  const char *dot = strrchr(name, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

/* Visits the files near a folder, but not hidden ones, nor others' libraries and their examples. */
static void walk(char *folder, void (*visit)(void *context, const FTSENT *file), void *context) {
  FTS *tree = fts_open((char *[]){folder, NULL}, FTS_LOGICAL, NULL);
  for (FTSENT *entry; tree && (entry = fts_read(tree));) {
    const char *name = entry->fts_name;
    if (entry->fts_level > 0 &&
        (name[0] == '.' || entry->fts_level > MOST_DEPTH || strcmp(name, "examples") == 0))
      fts_set(tree, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_F)
      visit(context, entry);
  }
  if (tree) fts_close(tree);
}

/* ---- The sketch ---- */

/* The two best so far. */
typedef struct {
  char path[PATH_MAX], rival[PATH_MAX];
  int rank;
} search_t;

/* Of a sketch's .ino files, the main one has the name of its folder. */
static bool is_named_for_folder(const FTSENT *file) {
  size_t stem = file->fts_namelen - strlen(".ino");
  const char *slash = file->fts_path + file->fts_pathlen - file->fts_namelen - 1;
  return (size_t)(slash - file->fts_path) > stem && *(slash - stem - 1) == '/' &&
         strncasecmp(slash - stem, file->fts_name, stem) == 0;
}

static void consider_sketch(void *context, const FTSENT *file) {
  search_t *search = context;
  if (!has_extension(file->fts_name, ".ino")) return;
  int rank = 1 + 2 * (file->fts_level == 1) + is_named_for_folder(file);
  if (rank < search->rank) return;
  snprintf(search->rival, sizeof search->rival, "%s", rank == search->rank ? search->path : "");
  snprintf(search->path, sizeof search->path, "%s", file->fts_path);
  search->rank = rank;
}

static bool find_sketch(project_t *project, const char *path, problem_t *problem) {
  search_t search = {0};
  walk(project->folder, consider_sketch, &search);
  size_t start = strlen(project->folder) + (project->folder[1] != '\0');
  if (!search.rank)
    return problem_set(problem, "%s: there is no .ino file or platformio.ini in this folder", path);
  if (*search.rival)
    return problem_set(problem, "%s: there are several sketches, such as %s and %s; name one", path,
                       search.rival + start, search.path + start);
  snprintf(project->sketch, sizeof project->sketch, "%s", search.path + start);
  return true;
}

static void note_libraries(void *context, const FTSENT *file) {
  project_t *project = context;
  const char *name = file->fts_name;
  buffer_t source = {0};
  if ((has_extension(name, ".ino") || strstr(name, ".h") || strstr(name, ".c")) &&
      file_read(file->fts_path, MOST_SOURCE_BYTES, &source, &(problem_t){0}))
    for (unsigned i = 0; known_libraries[i].name; i++)
      if (strstr(buffer_text(&source), known_libraries[i].header)) project->libraries |= 1U << i;
  buffer_free(&source);
}

/* ---- PlatformIO ---- */

/* The first with an Arduboy's chip, or else the first. */
static void choose_environment(project_t *project, char *text) {
  char section[sizeof project->environment] = "", key[32], board[32];
  for (char *line; (line = strsep(&text, "\r\n"));) {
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
  buffer_t path = {0}, text = {0};
  buffer_printf(&path, "%s/platformio.ini", project->folder);
  bool found = file_read(buffer_text(&path), MOST_SOURCE_BYTES, &text, problem);
  if (found) choose_environment(project, text.data);
  if (found && !*project->environment)
    found = problem_set(problem, "%s: has no [env:NAME] section", buffer_text(&path));
  buffer_free(&path);
  buffer_free(&text);
  return found;
}

/* ---- The whole ---- */

static bool find_folder(project_t *project, const char *path, problem_t *problem) {
  struct stat status;
  if (!realpath(path, project->folder) || stat(project->folder, &status) != 0)
    return problem_set(problem, "%s: cannot read: %s", path, strerror(errno));
  if (S_ISDIR(status.st_mode)) return true;

  char *slash = strrchr(project->folder, '/');
  if (has_extension(slash, ".ino"))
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
  snprintf(project->repository, sizeof project->repository, "%.*s", length ? (int)length : PATH_MAX,
           project->folder);
}

static builder_t guess_builder(const project_t *project) {
  if (has_file(project->folder, strlen(project->folder), "platformio.ini"))
    return BUILDER_PLATFORMIO;
  return !is_on_path("arduino-cli") && is_on_path("arduino-builder") ? BUILDER_ARDUINO_BUILDER
                                                                     : BUILDER_ARDUINO_CLI;
}

bool project_survey(project_t *project, const char *path, const builder_t *builder,
                    problem_t *problem) {
  *project = (project_t){0};
  if (!find_folder(project, path, problem)) return false;
  find_repository(project);
  project->builder = builder ? *builder : guess_builder(project);
  if (project->builder == BUILDER_PLATFORMIO) return find_environment(project, problem);
  if (!*project->sketch && !find_sketch(project, path, problem)) return false;
  walk(project->folder, note_libraries, project);
  return true;
}
