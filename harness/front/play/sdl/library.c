#include "front/play/sdl/library.h"

#include <string.h>

#include "os/system.h"

static bool find(const char *name, void *function_pointer, problem_t *problem) {
  const char *cause;
  void *address = library_find_sdl(name, &cause);
  memcpy(function_pointer, &address, sizeof address);
  return address ||
         problem_set(problem,
                     "play needs SDL2 (apt-get install libsdl2-2.0-0, or brew install sdl2): %s",
                     cause);
}

bool sdl_load(sdl_t *sdl, problem_t *problem) {
#define FIND(name) find("SDL_" #name, &sdl->name, problem) &&
  return EACH_SDL_FUNCTION(FIND) true;
}
