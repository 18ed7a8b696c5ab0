#include "os/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

const bool system_has_unix_shell = true;

void system_prepare(char **argv) { (void)argv; }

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
