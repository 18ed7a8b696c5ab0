#include "os/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os/internal.h"

static bool is_separator(char letter) { return letter && strchr(native_separators, letter); }

path_t path_format(const char *format, ...) {
  path_t path;
  FORMAT_INTO(path.text, format);
  return path;
}

const char *path_name(const char *path) {
  const char *name = path + strlen(path), *start = path + native_drive_size(path);
  while (name > start && !is_separator(name[-1])) name--;
  return name;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_absolute(const char *path) { return is_separator(*path) || native_drive_size(path); }

bool path_stays_inside(const char *path) {
  for (const char *part = path; *part; part += strspn(part, native_separators)) {
    size_t size = strcspn(part, native_separators);
    if (size == 2 && strncmp(part, "..", 2) == 0) return false;
    part += size;
  }
  return !path_is_absolute(path);
}

static bool are_alike(char a, char b) {
  return a == b || (is_separator(a) && is_separator(b)) ||
         (native_ignores_case && tolower((unsigned char)a) == tolower((unsigned char)b));
}

const char *path_below(const char *folder, const char *path) {
  /* A path with no drive, as in an ELF file that was built elsewhere, is on the folder's. */
  if (is_separator(*path) && !native_drive_size(path)) folder += native_drive_size(folder);
  size_t length = strlen(folder);
  while (length > 0 && is_separator(folder[length - 1])) length--;
  for (size_t i = 0; i < length; i++)
    if (!are_alike(path[i], folder[i])) return NULL;
  if (path[length] && !is_separator(path[length])) return NULL;
  path += length + strspn(path + length, native_separators);
  return *path ? path : ".";
}

/* Takes the last folder off the first `size` bytes of `path`, which end in a separator. Not if that
 * would lead elsewhere than ".." does, as from a link. */
static bool go_up(const char *path, int *size) {
  if (*size < 2) return false;
  path_t folder = path_format("%.*s", *size - 1, path);
  const char *name = path_name(folder.text);
  bool can = *name && strcmp(name, "..") != 0 && strcmp(name, ".") != 0 &&
             file_status(folder.text).kind == FILE_FOLDER && !file_is_link(folder.text);
  if (can) *size = (int)(name - folder.text);
  return can;
}

path_t path_beside(const char *file, const char *name) {
  int size = path_is_absolute(name) ? 0 : (int)(path_name(file) - file);
  for (size_t dots; (dots = strspn(name, ".")) && is_separator(name[dots]);) {
    if (dots > 2 || (dots == 2 && !go_up(file, &size))) break;
    name += dots + strspn(name + dots, native_separators);
  }
  return path_format("%.*s%s", size, file, name);
}

bool path_has_command(const char *command) {
  for (const char *at = getenv("PATH"); at && *at; at += strspn(at, native_list_separator)) {
    size_t size = strcspn(at, native_list_separator);
    if (file_exists(path_format("%.*s/%s%s", (int)size, at, command, native_program_suffix).text))
      return true;
    at += size;
  }
  return false;
}
