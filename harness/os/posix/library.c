/* By itself, because a static program cannot load a library. */
#include <dlfcn.h>

#include "os/posix/flavour.h"
#include "os/system.h"

void *library_find_sdl(const char *function, const char **cause) {
  void *library = dlopen(flavour_sdl_library, RTLD_NOW);
  void *address = library ? dlsym(library, function) : NULL;
  *cause = dlerror();
  return address;
}
