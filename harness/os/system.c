#include "os/system.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static uint64_t nanoseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t clock_steady_us(void) { return nanoseconds_on(CLOCK_MONOTONIC) / 1000; }
uint64_t clock_wall_ns(void) { return nanoseconds_on(CLOCK_REALTIME); }
void clock_sleep_us(unsigned microseconds) { usleep(microseconds); }

int terminal_columns(FILE *stream) {
  enum { USUAL_COLUMNS = 80 };
  const char *kind = getenv("TERM");
  if (!isatty(fileno(stream)) || (kind && strcmp(kind, "dumb") == 0)) return 0;
  struct winsize size;
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

void *library_find_sdl(const char *function, const char **cause) {
  void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
  void *address = library ? dlsym(library, function) : NULL;
  *cause = dlerror();
  return address;
}

const char *find_bytes(const void *bytes, size_t size, const char *part, size_t part_size) {
  return memmem(bytes, size, part, part_size);
}

bool contains_ignoring_case(const char *text, const char *part) { return strcasestr(text, part); }

bool matches_wildcards(const char *pattern, const char *text) {
  return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}
