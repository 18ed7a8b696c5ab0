#include "os/posix/flavour.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>

const char flavour_sdl_library[] = "libSDL2-2.0.so.0";

int flavour_nameless_file(void) { return memfd_create("ardujig", 0); }
void flavour_end_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

size_t flavour_processor_count(void) {
  cpu_set_t usable;
  return sched_getaffinity(0, sizeof usable, &usable) == 0 ? (size_t)CPU_COUNT(&usable) : 1;
}

#else

const char flavour_sdl_library[] = "libSDL2-2.0.0.dylib";

int flavour_nameless_file(void) {
  FILE *file = tmpfile();
  int handle = file ? dup(fileno(file)) : -1;
  if (file) fclose(file);
  return handle;
}

/* An orphan is handed to process 1. */
static void look_for_parent(int number) {
  (void)number;
  if (getppid() == 1) _exit(EXIT_FAILURE);
  alarm(1);
}

void flavour_end_with_parent(void) {
  signal(SIGALRM, look_for_parent);
  alarm(1);
}

size_t flavour_processor_count(void) { return (size_t)sysconf(_SC_NPROCESSORS_ONLN); }

#endif
