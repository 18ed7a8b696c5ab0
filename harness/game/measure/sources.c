#include "game/measure/sources.h"

#include <string.h>

#include "base/array.h"
#include "os/file.h"

bool source_is_of_toolchain(const source_file_t *file) {
  return strstr(file->path, "/libgcc/") || strstr(file->path, "/avr/include/") ||
         strstr(file->path, "/avr-libc") || strstr(file->path, "/lib/gcc/");
}

/* Where the Arduino tools and PlatformIO keep cores and libraries, and what marks a library. */
static bool holds_a_library(const char *folder) {
  static const char *const names[] = {"libraries", "libdeps", "cores", "variants"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(path_name(folder), names[i]) == 0) return true;
  return file_exists(path_format("%s/library.properties", folder).text) ||
         file_exists(path_format("%s/library.json", folder).text);
}

/* The root and the folders above it say nothing, so that a library can be tested from inside. */
bool source_is_of_library(const char *path, const char *root) {
  if (path_has_extension(path, ".ino")) return false;
  path_t folder =
      path_is_absolute(path) ? path_format("%s", path) : path_format("%s/%s", root, path);
  for (char *slash; (slash = strrchr(folder.text, '/')) && slash > folder.text;) {
    *slash = '\0';
    if (path_below(folder.text, root)) return false;
    if (holds_a_library(folder.text)) return true;
  }
  return false;
}
