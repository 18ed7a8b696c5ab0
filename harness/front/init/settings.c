/* The board and the flags, from the scripts and settings that a project already has. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "front/init/internal.h"

#define HOMEMADE "arduboy-homemade:avr:"

typedef struct {
  project_t *project;
  path_t sketch;
  size_t flags_cost, board_cost; /* Of the files that they came from; 0 for none. */
  bool is_fx_board, has_arduino_core, has_small_bootloader;
} search_t;

typedef void flags_reader_t(build_flags_t *flags, const char *text);

/* The kinds of file that are read. A script comes first, since it is what makes a release. */
static const struct {
  const char *ending;
  flags_reader_t *read;
} kinds[] = {
    {"makefile", flags_from_script},
    {"justfile", flags_from_script},
    {".sh", flags_from_script},
    {".bat", flags_from_script},
    {".cmd", flags_from_script},
    {".ps1", flags_from_script},
    {".yml", flags_from_script},
    {".yaml", flags_from_script},
    {"platform.local.txt", flags_from_properties},
    {"arduino.json", flags_from_vscode},
};

static bool ends_with(const char *name, const char *ending) {
  size_t length = strlen(name), size = strlen(ending);
  return length >= size && strcasecmp(name + length - size, ending) == 0;
}

static bool is_passed_over(const folder_entry_t *entry) {
  const char *name = entry->name;
  if (strcmp(name, ".vscode") == 0 || strcmp(name, ".github") == 0) return false;
  return !project_is_near(entry) || strstr(name, "test") || strstr(name, "debug") ||
         strcmp(name, "build-game.sh") == 0 || strcmp(name, "install-libraries.sh") == 0;
}

static walk_t stop_at_sketch(void *context, const folder_entry_t *entry) {
  (void)context;
  return path_has_extension(entry->name, ".ino") ? WALK_STOP : WALK_SKIP;
}

/* What lies in it says nothing of this game. */
static bool is_another_sketch(const search_t *search, const char *folder) {
  return !path_below(folder, search->sketch.text) && !folder_walk(folder, stop_at_sketch, NULL);
}

static void take_board(search_t *search, const char *text, size_t cost) {
  const char *name = find_uncommented(text, text, HOMEMADE);
  if (!name || (search->board_cost && cost >= search->board_cost)) return;
  name += strlen(HOMEMADE);
  search->board_cost = cost;
  search->is_fx_board = strncmp(name, "arduboy-fx", strlen("arduboy-fx")) == 0 ||
                        strncmp(name, "arduboy-mini", strlen("arduboy-mini")) == 0;
  search->has_arduino_core = strstr(text, "core=arduino-core");
  search->has_small_bootloader = strstr(text, "boot=cathy3k");
}

static void take_flags(search_t *search, const char *path, build_flags_t *flags, size_t cost) {
  project_t *project = search->project;
  if (flags->properties.count + flags->left_out.count == 0 ||
      (search->flags_cost && cost >= search->flags_cost)) {
    flags_free(flags);
    return;
  }
  flags_free(&project->flags);
  project->flags = *flags;
  project->flags_file = project_path_to(project, path);
  search->flags_cost = cost;
}

static walk_t consider(void *context, const folder_entry_t *entry) {
  search_t *search = context;
  if (!path_below(entry->path, search->sketch.text) && is_passed_over(entry)) return WALK_SKIP;
  if (entry->kind == FILE_FOLDER)
    return is_another_sketch(search, entry->path) ? WALK_SKIP : WALK_ON;
  size_t kind = 0;
  while (kind < COUNT_OF(kinds) && !ends_with(entry->name, kinds[kind].ending)) kind++;
  scoped_buffer_t text = {0};
  if (kind == COUNT_OF(kinds) || !project_read(entry->path, &text)) return WALK_ON;

  /* The shortest name is the usual build: build.sh, beside build-sh1106.sh. */
  size_t cost = kind * PATH_BYTES + strlen(entry->path);
  build_flags_t flags = {0};
  kinds[kind].read(&flags, buffer_text(&text));
  take_flags(search, entry->path, &flags, cost);
  take_board(search, buffer_text(&text), cost);
  return WALK_ON;
}

/* Of the board package's many wirings and displays, the virtual Arduboy has the stock ones. */
void project_find_settings(project_t *project) {
  search_t search = {project,
                     .sketch = path_format("%s/%s", project->folder.text, project->sketch.text)};
  folder_walk(project->repository.text, consider, &search);
  bool is_fx = project->uses_fx || search.is_fx_board;
  if (is_fx || search.board_cost)
    snprintf(project->board, sizeof project->board, HOMEMADE "%s:core=%s%s",
             is_fx ? "arduboy-fx" : "arduboy",
             search.has_arduino_core ? "arduino-core" : "arduboy-core",
             !is_fx && search.has_small_bootloader ? ",boot=cathy3k" : "");
  else
    snprintf(project->board, sizeof project->board, "arduino:avr:leonardo");
}
