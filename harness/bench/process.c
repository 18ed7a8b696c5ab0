#include "bench/process.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench/games.h"
#include "os/file.h"

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_in(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

double process_cpu_seconds(void) { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

cost_t process_cost(const char *format, ...) {
  char command[4096];
  FORMAT_INTO(command, format);

  double began = seconds_on(CLOCK_MONOTONIC);
  pid_t child = fork();
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", path_format("exec >/dev/null 2>&1 %s", command).text,
          (char *)NULL);
    _exit(127);
  }
  int status;
  struct rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) != child) games_quit("cannot start a process");
  return (cost_t){.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0,
                  .cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
                  .wall_seconds = seconds_on(CLOCK_MONOTONIC) - began,
                  .megabytes = (double)usage.ru_maxrss / 1024};
}

void process_write_input(const char *name, const char *format, ...) {
  char text[4096];
  FORMAT_INTO(text, format);
  problem_t problem;
  if (!file_write(path_format(BENCH_FOLDER "/%s", name).text, text, strlen(text), &problem))
    games_quit(problem.message);
}
