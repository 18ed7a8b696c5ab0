/* `ardujig init`: a first scenario, a build script and a CI workflow for someone's own game. */
#include <string.h>

#include "formats/escape.h"
#include "front/cli/command.h"
#include "front/cli/print.h"
#include "front/init/starter.h"
#include "os/file.h"
#include "os/system.h"

typedef struct {
  const char *from;
  builder_t builder;
} settings_t;

static const char *const builder_names[] = {"arduino-cli", "arduino-builder", "platformio", NULL};

/* Shortens a path in or below the current folder. */
static const char *from_here(const char *path) {
  const char *below = path_below(path_resolve(".").text, path);
  return below ? below : path;
}

static bool write_files(starter_t *starter, problem_t *problem) {
  for (size_t i = 0; i < STARTER_FILE_COUNT; i++) {
    if (starter->files[i].text.size == 0) continue;
    const char *path = from_here(starter->files[i].path.text);
    /* Even a link that leads nowhere is the user's. */
    bool exists = file_exists(path) || file_is_link(path);
    if (!exists && !file_write_buffer(path, &starter->files[i].text, problem)) return false;
    print_safely(stdout, "%s %s%s\n", exists ? "kept " : "wrote", path,
                 exists && i == STARTER_IGNORE_LIST ? ", which should list build/ and reports/"
                                                    : "");
  }
  return true;
}

static void tell_findings(const project_t *project) {
  if (*project->sketch.text)
    print_safely(stdout, "\nThe sketch is %s, and the board %s.\n", project->sketch.text,
                 project->board);
  if (*project->other_sketch.text)
    print_safely(stdout, "For another, such as %s, give its name to ardujig init.\n",
                 project->other_sketch.text);
  if (project->flags.properties.count)
    print_safely(stdout, "build-game.sh has the flags of %s.\n", project->flags_file.text);
  for (size_t i = 0; i < project->flags.left_out.count; i++)
    print_safely(stdout,
                 "warning: %s also gives the flag %s. Add what that stands for to build-game.sh.\n",
                 project->flags_file.text, buffer_text(&project->flags.left_out.items[i]));
  if (*project->fx_data.text)
    print_safely(stdout, "The FX data is %s%s%s.\n", project->fx_data.text,
                 *project->fx_save.text ? ", and the save " : "", project->fx_save.text);
  else if (project->uses_fx)
    print_safely(stdout,
                 "warning: the game uses the FX flash, but no .bin file here fits its FX data "
                 "header.\nBuild the data from %s with fxdata-build.py, of the Arduboy Python "
                 "Utilities,\nand name the file as options.flash in scenarios/start.lua.\n",
                 *project->fx_script.text ? project->fx_script.text : "its fxdata.txt");
}

static void tell_next_steps(const project_t *project, const settings_t *settings) {
  scoped_buffer_t first_steps = {0};
  const char *folder = from_here(project->folder.text);
  if (strcmp(folder, ".") != 0) {
    buffer_printf(&first_steps, "  cd");
    escape_shell_word(&first_steps, folder);
    buffer_printf(&first_steps, "\n");
  }
  if (project->builder != BUILDER_PLATFORMIO && system_has_unix_shell)
    buffer_printf(&first_steps,
                  "  sh install-libraries.sh  # unless you have the board and libraries\n");
  print_safely(stdout, "\nNext, build with %s and test:\n%s  %s\n  ardujig test\n",
               builder_names[project->builder], buffer_text(&first_steps), starter_build_command());
  if (!settings->from)
    puts("\nWith no --from, the workflow takes the git URL of ardujig from the variable\n"
         "ARDUJIG_FROM. Set that in the repository's settings for GitHub Actions.");
}

static int init(const arguments_t *arguments, const void *context) {
  const settings_t *settings = context;
  if (settings->from && !*settings->from) return print_error("--from: the URL is empty");
  scoped_project_t project = {0};
  problem_t problem;
  if (!project_examine(&project, arguments->operand_count ? arguments->operands[0] : ".",
                       arguments_given(arguments, "builder") ? &settings->builder : NULL, &problem))
    return print_problem(&problem);

  starter_t starter;
  bool written =
      starter_make(&starter, &project, settings->from, &problem) && write_files(&starter, &problem);
  starter_free(&starter);
  if (!written) return print_problem(&problem);
  tell_findings(&project);
  tell_next_steps(&project, settings);
  return EXIT_PASSED;
}

static const option_t options[] = {
    {"from", "URL", "The git URL from which the workflow gets ardujig", OPTION_TEXT, AT(from)},
    {"builder", "BUILDER",
     "Build with arduino-cli, arduino-builder or platformio (default: the one in use)",
     OPTION_CHOICE, AT(builder), .choices = builder_names},
    {0},
};

const command_t init_command = {
    .name = "init",
    .operands = "[SKETCH]",
    .summary = "Add a first scenario and a CI workflow to a game",
    .details = "SKETCH is a .ino file, or a folder with a sketch or with platformio.ini; the "
               "default is the current folder. It also gets scripts that install its libraries "
               "and build it with its own board and flags, and editor support. "
               "The workflow goes to the top of the git checkout. Nothing is overwritten.",
    .options = options,
    .settings_size = sizeof(settings_t),
    .run = init,
};
