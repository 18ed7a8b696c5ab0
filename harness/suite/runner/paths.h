/* Lists of paths, and the search for scenario files. */
#pragma once

#include "base/problem.h"

#include <stddef.h>

/* Start from `paths_t paths = {0}`. */
typedef struct {
  char **items;
  size_t count, capacity;
} paths_t;

/* Adds a copy, unless the list has it already. False when memory runs out. */
bool paths_add(paths_t *paths, const char *path);
bool paths_has(const paths_t *paths, const char *path);
void paths_free(paths_t *paths);

/* Finds the named files, and the .lua files in and below the named folders in order of name,
 * leaving out those whose names start with '_' or '.'. A file reached twice counts once. */
bool paths_find_scripts(char *const *named, size_t count, paths_t *scripts, problem_t *problem);
