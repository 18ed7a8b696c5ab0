#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

path_t path_format(const char *format, ...) {
  path_t path;
  FORMAT_INTO(path.text, format);
  return path;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_absolute(const char *path) { return path[0] == '/'; }

path_t path_resolve(const char *path) {
  path_t resolved;
  return realpath(path, resolved.text) ? resolved : path_format("%s", path);
}

const char *path_below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  while (length > 0 && folder[length - 1] == '/') length--;
  if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/')) return NULL;
  path += length + strspn(path + length, "/");
  return *path ? path : ".";
}

/* Takes the last folder off the first `size` bytes of `path`, which end in a slash. Not if that
 * would lead elsewhere than ".." does, as from a link. */
static bool go_up(const char *path, int *size) {
  if (*size < 2) return false;
  path_t folder = path_format("%.*s", *size - 1, path);
  const char *name = path_name(folder.text);
  struct stat status;
  bool can = strcmp(name, "..") != 0 && strcmp(name, ".") != 0 &&
             lstat(folder.text, &status) == 0 && S_ISDIR(status.st_mode);
  if (can) *size = (int)(name - folder.text);
  return can;
}

path_t path_beside(const char *file, const char *name) {
  int size = path_is_absolute(name) ? 0 : (int)(path_name(file) - file);
  while (strncmp(name, "./", 2) == 0 || (strncmp(name, "../", 3) == 0 && go_up(file, &size)))
    name += strcspn(name, "/") + strspn(name + strcspn(name, "/"), "/");
  return path_format("%.*s%s", size, file, name);
}

bool path_has_command(const char *command) {
  for (const char *at = getenv("PATH"); at && *at; at += strspn(at, ":")) {
    if (stat(path_format("%.*s/%s", (int)strcspn(at, ":"), at, command).text, &(struct stat){0}) ==
        0)
      return true;
    at += strcspn(at, ":");
  }
  return false;
}
