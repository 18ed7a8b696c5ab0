#include "front/play/sdl/library.h"

#include <dlfcn.h>
#include <string.h>

static bool find(void *library, const char *name, void *function_pointer) {
  void *address = dlsym(library, name);
  memcpy(function_pointer, &address, sizeof address);
  return address != NULL;
}

bool sdl_load(sdl_t *sdl, problem_t *problem) {
  void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
  bool found = library != NULL;
#define FIND(name) found = found && find(library, "SDL_" #name, &sdl->name);
  EACH_SDL_FUNCTION(FIND)
  return found ||
         problem_set(problem, "play needs SDL2 (apt-get install libsdl2-2.0-0): %s", dlerror());
}
