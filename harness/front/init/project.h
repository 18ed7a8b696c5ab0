/* Examines a game's folder for `ardujig init`: its sketch, its build tool and its libraries. */
#pragma once

#include "base/buffer.h"
#include "os/path.h"

typedef enum { BUILDER_ARDUINO_CLI, BUILDER_ARDUINO_BUILDER, BUILDER_PLATFORMIO } builder_t;

typedef struct {
  const char *header, *name, *url; /* The name is the one in Arduino's library index. */
} library_t;

/* The libraries that a workflow knows how to install. Ends with {0}. */
extern const library_t known_libraries[];

typedef struct {
  char folder[PATH_BYTES]; /* Absolute. */
  char
      repository[PATH_BYTES]; /* The top of the git checkout; the folder itself if there is none. */
  builder_t builder;
  char sketch[PATH_BYTES]; /* The main .ino file, from the folder; unless PlatformIO builds it. */
  char environment[128];   /* PlatformIO's. */
  unsigned libraries;      /* Bit n is known_libraries[n]. */
} project_t;

/* `path` is a .ino file, or a folder with platformio.ini in it or one sketch in or below it.
 * With no `builder`, the folder and then PATH decide. */
bool project_examine(project_t *project, const char *path, const builder_t *builder,
                     problem_t *problem);
