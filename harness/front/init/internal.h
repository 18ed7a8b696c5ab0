/* The steps of project_examine, and what they share. */
#pragma once

#include "front/init/project.h"
#include "os/folder.h"

/* Each needs the folder and the repository, and what the steps above it have found. */
bool project_find_sketch(project_t *project, const char *named, problem_t *problem);
void project_find_fx(project_t *project);
void project_find_settings(project_t *project);

/* Whether the file is the project's own: not hidden, too deep, or among a library's examples. */
bool project_is_near(const folder_entry_t *entry);
/* Reads a source or a script into an empty buffer. */
bool project_read(const char *path, buffer_t *text);
/* The way from the project's folder to a file in its repository. */
path_t project_path_to(const project_t *project, const char *path);
