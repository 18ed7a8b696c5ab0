/* Examines a game's folder for `ardujig init`: its sketch, how it is built, and its FX data. */
#pragma once

#include "front/init/flags.h"
#include "os/path.h"

typedef enum { BUILDER_ARDUINO_CLI, BUILDER_ARDUINO_BUILDER, BUILDER_PLATFORMIO } builder_t;

typedef struct {
  path_t folder;     /* Absolute. */
  path_t repository; /* The top of the git checkout; the folder itself if there is none. */
  builder_t builder;
  char environment[128]; /* PlatformIO's. */

  /* For the two Arduino builders. Files are named from the folder, and are "" if there is none. */
  path_t sketch;       /* The main .ino file. */
  path_t other_sketch; /* One that was passed over. */
  char board[80];      /* Its fully qualified name. */
  build_flags_t flags;
  path_t flags_file;

  bool uses_fx;
  path_t fx_data, fx_save;
  path_t fx_script; /* The fxdata.txt from which they are built. */
} project_t;

/* `path` is a .ino file, or a folder with platformio.ini in it or a sketch in or below it.
 * With no `builder`, the folder and then PATH decide. Free the project whatever happens. */
bool project_examine(project_t *project, const char *path, const builder_t *builder,
                     problem_t *problem);
void project_free(project_t *project);
#define scoped_project_t project_t __attribute__((cleanup(project_free)))
