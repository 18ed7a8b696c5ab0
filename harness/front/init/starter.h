/* Fills in the templates that `ardujig init` adds to a game. The caller writes the files. */
#pragma once

#include "front/init/project.h"

typedef enum {
  STARTER_SCENARIO,
  STARTER_ANNOTATIONS,
  STARTER_EDITOR_SETTINGS,
  STARTER_BUILD_SCRIPT,
  STARTER_BATCH_FILE, /* The same, where there is no Unix shell. */
  STARTER_INSTALL_SCRIPT,
  STARTER_IGNORE_LIST,
  STARTER_WORKFLOW,
  STARTER_FILE_COUNT
} starter_kind_t;

typedef struct {
  struct {
    path_t path;   /* Absolute. */
    buffer_t text; /* Empty if this builder needs no such file. */
  } files[STARTER_FILE_COUNT];
} starter_t;

/* `from` is the git URL of ardujig; with NULL, the workflow reads it from a repository variable.
 * Free the starter whatever happens. */
bool starter_make(starter_t *starter, const project_t *project, const char *from,
                  problem_t *problem);
void starter_free(starter_t *starter);

/* What builds the game on this system. */
const char *starter_build_command(void);
