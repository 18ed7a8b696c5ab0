#include "formats/replacing.h"

#include <string.h>

#include "base/array.h"
#include "os/file.h"

bool replacing_is_safe(const char *path, const char *extension, problem_t *problem) {
  static const char *const kinds[] = {".arduboy", ".baseline", ".c",   ".cpp", ".elf",
                                      ".gif",     ".h",        ".hex", ".ino", ".keys",
                                      ".lua",     ".png",      ".wav"};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (path_has_extension(path, kinds[i]) && strcmp(extension, kinds[i]) != 0 &&
        file_status(path).size > 0)
      return problem_set(problem,
                         "%s: cannot write: it would replace a %s file; choose a name "
                         "that ends in %s",
                         path, kinds[i], extension);
  return true;
}
