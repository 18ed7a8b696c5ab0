#include "bench/process.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench/games.h"
#include "os/file.h"
#include "os/system.h"

static double seconds_in(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

double process_cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

cost_t process_cost(const char *format, ...) {
  char command[4096];
  FORMAT_INTO(command, format);

  uint64_t began = clock_steady_us();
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
                  .wall_seconds = (double)(clock_steady_us() - began) / 1e6,
                  .megabytes = (double)usage.ru_maxrss / 1024};
}

void process_write_input(const char *name, const char *format, ...) {
  char text[4096];
  FORMAT_INTO(text, format);
  problem_t problem;
  if (!file_write(path_format(BENCH_FOLDER "/%s", name).text, text, strlen(text), &problem))
    games_quit(problem.message);
}
