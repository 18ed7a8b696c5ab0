/* Chooses the main .ino file of the game, among a repository's tools, tests and old versions. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "front/init/internal.h"

/* What speaks for a file, from the least to the most. Its rank is the sum. */
enum {
  STARTS_PROGRAM = 1,
  NAMED_LIKE_FOLDER = 2,
  NAMED_AS_FOLDER = 4,
  EACH_LEVEL_HIGHER = 8,
  NAMED_LIKE_PROJECT = 64,
  AT_THE_TOP = 128,
  CHOSEN_IN_EDITOR = 256,
};

typedef struct {
  const project_t *project;
  uint64_t chosen;    /* The identity of the folder that VS Code builds. */
  path_t best, rival; /* The rival has the same rank. */
  path_t other;       /* In a folder of a lower rank. */
  int rank;
} search_t;

/* Names are compared by their letters and digits, since "My-Game" holds MyGame.ino. */
static path_t plain_name(const char *name, size_t length) {
  path_t plain = {0};
  for (size_t from = 0, to = 0; from < length; from++)
    if (isalnum((unsigned char)name[from]))
      plain.text[to++] = (char)tolower((unsigned char)name[from]);
  return plain;
}

static bool is_named_in(const char *whole, const char *name, size_t length) {
  path_t part = plain_name(name, length);
  return strlen(part.text) > 2 && strstr(plain_name(whole, strlen(whole)).text, part.text);
}

static bool starts_program(const char *path) {
  scoped_buffer_t text = {0};
  project_read(path, &text);
  const char *source = buffer_text(&text);
  return find_uncommented(source, source, "void setup") ||
         find_uncommented(source, source, "int main");
}

static path_t folder_of(const char *path) {
  return path_format("%.*s", (int)(path_name(path) - path) - 1, path);
}

static int rank_of(const project_t *project, const folder_entry_t *file) {
  path_t folder = folder_of(file->path);
  const char *folder_name = path_name(folder.text);
  const char *below = path_below(project->folder.text, file->path);
  size_t stem = strlen(file->name) - strlen(".ino");
  int rank = (8 - file->depth) * EACH_LEVEL_HIGHER;
  if (file->depth == 1) rank += AT_THE_TOP;
  if (file->depth > 1 && is_named_in(path_name(project->folder.text), below, strcspn(below, "/")))
    rank += NAMED_LIKE_PROJECT;
  if (strlen(folder_name) == stem && strncasecmp(folder_name, file->name, stem) == 0)
    return rank + NAMED_AS_FOLDER;
  if (is_named_in(folder_name, file->name, stem)) rank += NAMED_LIKE_FOLDER;
  return rank + (starts_program(file->path) ? STARTS_PROGRAM : 0);
}

static walk_t consider(void *context, const folder_entry_t *file) {
  search_t *search = context;
  if (!project_is_near(file)) return WALK_SKIP;
  if (file->kind != FILE_REGULAR || !path_has_extension(file->name, ".ino")) return WALK_ON;
  int rank = rank_of(search->project, file);
  if (file_status(folder_of(file->path).text).identity == search->chosen) rank += CHOSEN_IN_EDITOR;
  path_t path = path_format("%s", file->path);
  if (search->rank && strcmp(folder_of(path.text).text, folder_of(search->best.text).text) != 0)
    search->other = rank > search->rank ? search->best : path;
  if (rank == search->rank && !*search->rival.text) search->rival = path;
  if (rank <= search->rank) return WALK_ON;
  search->best = path;
  search->rival = (path_t){""};
  search->rank = rank;
  return WALK_ON;
}

static uint64_t chosen_in_editor(const project_t *project) {
  scoped_buffer_t text = {0};
  project_read(path_format("%s/.vscode/arduino.json", project->folder.text).text, &text);
  json_auto_t *settings = vscode_settings(buffer_text(&text));
  const char *name = json_string_value(json_object_get(settings, "sketch"));
  path_t path = path_format("%s/%s", project->folder.text, name ? name : "");
  for (char *at = path.text + strlen(project->folder.text); (at = strchr(at, '\\'));) *at = '/';
  bool is_there = file_status(path.text).kind == FILE_REGULAR;
  return is_there ? file_status(folder_of(path.text).text).identity : 0;
}

bool project_find_sketch(project_t *project, const char *named, problem_t *problem) {
  search_t search = {project, .chosen = chosen_in_editor(project)};
  folder_walk(project->folder.text, consider, &search);
  if (!search.rank)
    return problem_set(problem, "%s: there is no .ino file or platformio.ini in this folder",
                       named);
  project->sketch = project_path_to(project, search.best.text);
  if (*search.other.text) project->other_sketch = project_path_to(project, search.other.text);
  return !*search.rival.text ||
         problem_set(problem,
                     "%s: there are several sketches, such as %s and %s; give the game's .ino file "
                     "to ardujig init",
                     named, project->sketch.text, project_path_to(project, search.rival.text).text);
}
