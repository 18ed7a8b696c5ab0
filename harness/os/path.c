#include "os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_absolute(const char *path) { return path[0] == '/'; }

const char *path_resolve(const char *path, char resolved[PATH_BYTES]) {
  return realpath(path, resolved) ? resolved : path;
}

const char *path_below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  while (length > 0 && folder[length - 1] == '/') length--;
  if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/')) return NULL;
  path += length + strspn(path + length, "/");
  return *path ? path : ".";
}

/* Takes the last folder off `path`, which ends in a slash. Not if that would lead elsewhere than
 * ".." does, as from a link. */
static bool go_up(buffer_t *path) {
  if (path->size < 2) return false;
  path->data[path->size - 1] = '\0';
  const char *name = path_name(path->data);
  struct stat status;
  bool can = strcmp(name, "..") != 0 && strcmp(name, ".") != 0 && lstat(path->data, &status) == 0 &&
             S_ISDIR(status.st_mode);
  path->data[path->size - 1] = '/';
  if (can) path->size = (size_t)(name - path->data);
  return can;
}

void path_beside(const char *file, const char *name, buffer_t *path) {
  if (!path_is_absolute(name)) buffer_append(path, file, (size_t)(path_name(file) - file));
  while (strncmp(name, "./", 2) == 0 || (strncmp(name, "../", 3) == 0 && go_up(path)))
    name += strcspn(name, "/") + strspn(name + strcspn(name, "/"), "/");
  buffer_printf(path, "%s", name);
}

bool path_has_command(const char *command) {
  char path[PATH_BYTES];
  for (const char *at = getenv("PATH"); at && *at; at += strspn(at, ":")) {
    snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(at, ":"), at, command);
    if (stat(path, &(struct stat){0}) == 0) return true;
    at += strcspn(at, ":");
  }
  return false;
}
