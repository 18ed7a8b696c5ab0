#include "front/init/starter.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"
#include "init-templates.inc"

/* What each @NAME@ of a template stands for. */
enum { SKETCH, ENVIRONMENT, FROM, FOLDER, REPORTS, LIBRARIES, BUILD, TOOLS, BLANK_COUNT };

static const char *const blank_names[BLANK_COUNT] = {"@SKETCH@", "@ENVIRONMENT@", "@FROM@",
                                                     "@FOLDER@", "@REPORTS@",     "@LIBRARIES@",
                                                     "@BUILD@",  "@TOOLS@"};

static const struct {
  const char *build, *tools;
} builders[] = {
    [BUILDER_ARDUINO_CLI] = {arduino_cli_sh, arduino_cli_yml},
    [BUILDER_ARDUINO_BUILDER] = {arduino_builder_sh, arduino_builder_yml},
    [BUILDER_PLATFORMIO] = {platformio_sh, platformio_yml},
};

static const struct {
  const char *path, *form;
} files[STARTER_FILE_COUNT] = {
    [STARTER_SCENARIO] = {"scenarios/start.lua", start_lua},
    [STARTER_ANNOTATIONS] = {"scenarios/_ardujig.lua", ardujig_lua},
    [STARTER_EDITOR_SETTINGS] = {".luarc.json", luarc_json},
    [STARTER_BUILD_SCRIPT] = {"build-game.sh", build_game_sh},
    [STARTER_IGNORE_LIST] = {".gitignore", gitignore},
    [STARTER_WORKFLOW] = {".github/workflows/ardujig.yml", workflow_yml},
};

/* A blank that has a line to itself brings its own line break. */
static void fill(buffer_t *text, const char *form, const buffer_t *blanks) {
  while (*form) {
    size_t i = 0;
    while (i < BLANK_COUNT && strncmp(form, blank_names[i], strlen(blank_names[i])) != 0) i++;
    if (i == BLANK_COUNT) {
      buffer_append(text, form++, 1);
    } else {
      buffer_printf(text, "%s", buffer_text(&blanks[i]));
      text->failed |= blanks[i].failed;
      form += strlen(blank_names[i]) + (i == BUILD || i == TOOLS);
    }
  }
}

/* The shell and YAML differ only in how they spell a quote inside quotes. */
static void quote(buffer_t *text, const char *start, const char *end, const char *inner_quote) {
  buffer_printf(text, "'");
  for (const char *at = start; *at; at++)
    buffer_append(text, *at == '\'' ? inner_quote : at, *at == '\'' ? strlen(inner_quote) : 1);
  buffer_printf(text, "%s'", end);
}

static bool fits_workflow(const char *text, problem_t *problem) {
  const char *at = text;
  while (*at && !iscntrl((unsigned char)*at)) at++;
  return (!*at && !strstr(text, "${{")) ||
         problem_set(problem, "%s: a workflow cannot hold a control character or '${{'", text);
}

static void list_libraries(const project_t *project, buffer_t *lines) {
  for (unsigned i = 0; known_libraries[i].name; i++) {
    const library_t *library = &known_libraries[i];
    if (!(project->libraries >> i & 1)) continue;
    if (project->builder == BUILDER_ARDUINO_CLI)
      buffer_printf(lines, "\n          arduino-cli lib install %s", library->name);
    else
      buffer_printf(lines, "\n          git clone --depth 1 %s ~/Arduino/libraries/%s",
                    library->url, library->name);
  }
}

bool starter_make(starter_t *starter, const project_t *project, const char *from,
                  problem_t *problem) {
  *starter = (starter_t){0};
  const char *folder = project->folder + strlen(project->repository);
  folder = *folder ? folder + 1 : ".";
  if (!fits_workflow(folder, problem) || (from && !fits_workflow(from, problem))) return false;

  buffer_t blanks[BLANK_COUNT] = {0};
  quote(&blanks[SKETCH], project->sketch, "", "'\\''");
  quote(&blanks[ENVIRONMENT], project->environment, "", "'\\''");
  quote(&blanks[FROM], from ? from : "${{ vars.ARDUJIG_FROM }}", "", "''");
  quote(&blanks[FOLDER], folder, "", "''");
  quote(&blanks[REPORTS], strcmp(folder, ".") == 0 ? "reports" : folder,
        strcmp(folder, ".") == 0 ? "" : "/reports", "''");
  list_libraries(project, &blanks[LIBRARIES]);
  fill(&blanks[BUILD], builders[project->builder].build, blanks);
  fill(&blanks[TOOLS], builders[project->builder].tools, blanks);

  bool whole = true;
  for (size_t i = 0; i < STARTER_FILE_COUNT; i++) {
    starter->files[i].path = path_format(
        "%s/%s", i == STARTER_WORKFLOW ? project->repository : project->folder, files[i].path);
    fill(&starter->files[i].text, files[i].form, blanks);
    whole = whole && !starter->files[i].text.failed;
  }
  for (size_t i = 0; i < BLANK_COUNT; i++) buffer_free(&blanks[i]);
  return whole || problem_out_of_memory(problem);
}

void starter_free(starter_t *starter) {
  for (size_t i = 0; i < COUNT_OF(starter->files); i++) buffer_free(&starter->files[i].text);
}
