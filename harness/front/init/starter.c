#include "front/init/starter.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"
#include "formats/escape.h"
#include "front/init/github.h"
#include "init-templates.inc"
#include "os/system.h"

/* What a @NAME@ of a template stands for: the user's text as it is, or another template. */
typedef struct {
  const char *name, *text, *form;
} blank_t;

static const struct {
  const char *build, *tools, *packages;
  const char *property; /* The option that sets one. */
} builders[] = {
    [BUILDER_ARDUINO_CLI] = {arduino_cli_sh, arduino_cli_yml, arduino_cli_packages_sh,
                             "--build-property"},
    [BUILDER_ARDUINO_BUILDER] = {arduino_builder_sh, arduino_builder_yml,
                                 arduino_builder_packages_sh, "-prefs"},
    [BUILDER_PLATFORMIO] = {platformio_sh, platformio_yml, NULL, ""},
};

static const struct {
  const char *path, *form;
} files[STARTER_FILE_COUNT] = {
    [STARTER_SCENARIO] = {"scenarios/start.lua", start_lua},
    [STARTER_ANNOTATIONS] = {"scenarios/_ardujig.lua", ardujig_lua},
    [STARTER_EDITOR_SETTINGS] = {".luarc.json", luarc_json},
    [STARTER_BUILD_SCRIPT] = {"build-game.sh", build_game_sh},
    [STARTER_BATCH_FILE] = {"build-game.cmd", build_game_cmd},
    [STARTER_INSTALL_SCRIPT] = {"install-libraries.sh", install_libraries_sh},
    [STARTER_IGNORE_LIST] = {".gitignore", gitignore},
    [STARTER_WORKFLOW] = {".github/workflows/ardujig.yml", workflow_yml},
};

/* A blank that has a line to itself brings its own line breaks, if it has any lines. */
static void fill(buffer_t *text, const char *form, const blank_t *blanks) {
  for (const char *at = form; *at;) {
    const blank_t *blank = blanks;
    while (blank->name && strncmp(at, blank->name, strlen(blank->name)) != 0) blank++;
    if (!blank->name) {
      buffer_append(text, at++, 1);
      continue;
    }
    if (blank->form)
      fill(text, blank->form, blanks);
    else
      buffer_printf(text, "%s", blank->text);
    bool starts_line = at == form || at[-1] == '\n';
    at += strlen(blank->name);
    at += starts_line && *at == '\n';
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

static void write_flags(buffer_t *text, const project_t *project) {
  const texts_t *properties = &project->flags.properties;
  if (properties->count == 0) return;
  buffer_printf(text, "# The game's own flags, from ");
  escape_bytes(text, ESCAPE_LINE, project->flags_file.text, strlen(project->flags_file.text));
  buffer_printf(text, "\nset -- \\\n");
  for (size_t i = 0; i < properties->count; i++) {
    buffer_printf(text, "  %s ", builders[project->builder].property);
    quote(text, buffer_text(&properties->items[i]), "", "'\\''");
    buffer_printf(text, " \\\n");
  }
  buffer_printf(text, "  \"$@\"\n");
}

/* For the inside of double quotes in a batch file. */
static void write_for_batch(buffer_t *text, const char *word) {
  for (const char *at = word; *at; at++)
    buffer_printf(text, "%s%c", *at == '%' ? "%" : *at == '"' ? "\\" : "", *at);
}

static void write_batch_flags(buffer_t *text, const texts_t *properties) {
  for (size_t i = 0; i < properties->count; i++) {
    buffer_printf(text, "--build-property \"");
    write_for_batch(text, buffer_text(&properties->items[i]));
    buffer_printf(text, "\" ");
  }
}

/* cmd.exe can miss a label in a file whose lines end otherwise. */
static void end_lines_with_crlf(buffer_t *text) {
  buffer_t lines = {.failed = text->failed};
  for (const char *at = buffer_text(text); *at; at++)
    buffer_printf(&lines, *at == '\n' ? "\r%c" : "%c", *at);
  buffer_free(text);
  *text = lines;
}

const char *starter_build_command(void) {
  return system_has_unix_shell ? "sh build-game.sh" : ".\\build-game.cmd";
}

static void write_fx_file(buffer_t *text, const char *option, const path_t *file) {
  if (!*file->text) return;
  path_t path = path_format("../%s", file->text);
  buffer_printf(text, "options.%s = ", option);
  escape_lua_string(text, path.text, strlen(path.text));
  buffer_printf(text, "\n");
}

static void write_fx(buffer_t *text, const project_t *project) {
  if (project->uses_fx && !*project->fx_data.text)
    buffer_printf(text, "-- options.flash = \"../fxdata/fxdata.bin\"\n");
  write_fx_file(text, "flash", &project->fx_data);
  write_fx_file(text, "flash_save", &project->fx_save);
}

bool starter_make(starter_t *starter, const project_t *project, const char *from,
                  problem_t *problem) {
  *starter = (starter_t){0};
  const char *folder = project->folder.text + strlen(project->repository.text);
  folder = *folder ? folder + 1 : ".";
  if (!fits_workflow(folder, problem) || (from && !fits_workflow(from, problem))) return false;

  enum {
    SKETCH,
    ENVIRONMENT,
    FLAGS,
    FLASH,
    FROM,
    FOLDER,
    REPORTS,
    ACTION,
    BATCH_SKETCH,
    BATCH_ENVIRONMENT,
    BATCH_FLAGS,
    VALUE_COUNT
  };
  buffer_t values[VALUE_COUNT] = {0};
  quote(&values[SKETCH], project->sketch.text, "", "'\\''");
  quote(&values[ENVIRONMENT], project->environment, "", "'\\''");
  write_flags(&values[FLAGS], project);
  write_fx(&values[FLASH], project);
  quote(&values[FROM], from ? from : "${{ vars.ARDUJIG_FROM }}", "", "''");
  quote(&values[FOLDER], folder, "", "''");
  quote(&values[REPORTS], strcmp(folder, ".") == 0 ? "reports" : folder,
        strcmp(folder, ".") == 0 ? "" : "/reports", "''");
  bool has_action = from && github_action_of(from, &values[ACTION]);
  write_for_batch(&values[BATCH_SKETCH], project->sketch.text);
  write_for_batch(&values[BATCH_ENVIRONMENT], project->environment);
  write_batch_flags(&values[BATCH_FLAGS], &project->flags.properties);
  const blank_t blanks[] = {
      {"@SKETCH@", .text = buffer_text(&values[SKETCH])},
      {"@ENVIRONMENT@", .text = buffer_text(&values[ENVIRONMENT])},
      {"@FLAGS@", .text = buffer_text(&values[FLAGS])},
      {"-- @FLASH@", .text = buffer_text(&values[FLASH])},
      {"@FROM@", .text = buffer_text(&values[FROM])},
      {"@FOLDER@", .text = buffer_text(&values[FOLDER])},
      {"@REPORTS@", .text = buffer_text(&values[REPORTS])},
      {"@ACTION@", .text = buffer_text(&values[ACTION])},
      {"@BATCH_SKETCH@", .text = buffer_text(&values[BATCH_SKETCH])},
      {"@BATCH_ENVIRONMENT@", .text = buffer_text(&values[BATCH_ENVIRONMENT])},
      {"@BATCH_FLAGS@", .text = buffer_text(&values[BATCH_FLAGS])},
      {"@BUILD_COMMAND@", .text = starter_build_command()},
      {"@BOARD@", .text = project->board},
      {"@PROPERTY@", .text = builders[project->builder].property},
      {"@BUILD@", .form = builders[project->builder].build},
      {"@BATCH@",
       .form = project->builder == BUILDER_PLATFORMIO ? platformio_cmd : arduino_cli_cmd},
      {"@ARDUJIG@", .form = has_action ? from_action_yml : from_git_yml},
      {"@TOOLS@", .form = builders[project->builder].tools},
      {"@PACKAGES@", .form = builders[project->builder].packages},
      {"@ARDUINO_CLI@", .form = arduino_cli_yml},
      {"@DEBUG@", .form = debug_flags_sh},
      {"@OUTCOME@", .form = outcome_sh},
      {0},
  };

  bool whole = true;
  for (size_t i = 0; i < STARTER_FILE_COUNT; i++) {
    if (i == STARTER_INSTALL_SCRIPT && !builders[project->builder].packages) continue;
    if (i == STARTER_BATCH_FILE && system_has_unix_shell) continue;
    const path_t *home = i == STARTER_WORKFLOW ? &project->repository : &project->folder;
    starter->files[i].path = path_format("%s/%s", home->text, files[i].path);
    fill(&starter->files[i].text, files[i].form, blanks);
    if (i == STARTER_BATCH_FILE) end_lines_with_crlf(&starter->files[i].text);
    whole = whole && !starter->files[i].text.failed;
  }
  for (size_t i = 0; i < VALUE_COUNT; i++) {
    whole = whole && !values[i].failed;
    buffer_free(&values[i]);
  }
  return whole || problem_out_of_memory(problem);
}

void starter_free(starter_t *starter) {
  for (size_t i = 0; i < COUNT_OF(starter->files); i++) buffer_free(&starter->files[i].text);
}
