#include "os/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "os/posix/flavour.h"

/* A forked child starts several milliseconds sooner. The tests' build spawns its children afresh,
 * which proves that they need nothing that a fork would give them. */
#ifndef SPAWN_CHILDREN
#define SPAWN_CHILDREN 0
#endif
#define CHILD_FLAG "--worker"
#define CHILD_FORMAT "%d,%d,%zu,%zu"

static volatile sig_atomic_t interrupted;
static process_main_t *registered_main;
static int pipe_to_parent;

static void note_interrupt(int number) { interrupted = number; }
int interrupt_signal(void) { return interrupted; }

void interrupt_catch(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    if (signal(numbers[i], note_interrupt) == SIG_IGN && numbers[i] == SIGHUP)
      signal(SIGHUP, SIG_IGN); /* Under nohup. */
}

size_t processor_count(void) {
  size_t count = flavour_processor_count();
  return count < PROCESS_MOST_CHILDREN ? count : PROCESS_MOST_CHILDREN;
}

static bool map_shared(shared_memory_t *memory) {
  int flags = MAP_SHARED | (memory->handle < 0 ? MAP_ANONYMOUS : 0);
  memory->bytes = mmap(NULL, memory->size, PROT_READ | PROT_WRITE, flags, memory->handle, 0);
  return memory->bytes != MAP_FAILED;
}

bool shared_memory_open(shared_memory_t *memory, size_t size) {
  *memory = (shared_memory_t){MAP_FAILED, size, SPAWN_CHILDREN ? flavour_nameless_file() : -1};
  return (!SPAWN_CHILDREN || ftruncate(memory->handle, (off_t)size) == 0) && map_shared(memory);
}

void shared_memory_close(shared_memory_t *memory) {
  if (memory->bytes != MAP_FAILED) munmap(memory->bytes, memory->size);
  if (memory->handle >= 0) close(memory->handle);
}

/* ---- In a child ---- */

void process_register(process_main_t *child_main, char **argv) {
  registered_main = child_main;
  signal(SIGXFSZ, SIG_IGN); /* A write past the limit then fails like any other. */
  if (!SPAWN_CHILDREN || !argv[0] || strcmp(argv[0], CHILD_FLAG) != 0) return;
  shared_memory_t memory;
  size_t number;
  if (sscanf(argv[1], CHILD_FORMAT, &pipe_to_parent, &memory.handle, &memory.size, &number) != 4 ||
      !map_shared(&memory))
    exit(EXIT_FAILURE);
  child_main(memory.bytes, number);
  exit(EXIT_SUCCESS);
}

void process_send(const void *bytes, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t part = UNTIL_DONE(write(pipe_to_parent, (const char *)bytes + sent, size - sent));
    if (part < 0) _exit(EXIT_FAILURE);
    sent += (size_t)part;
  }
}

static _Noreturn void become_child(const shared_memory_t *memory, size_t number, pid_t parent) {
  flavour_end_with_parent();
  if (getppid() != parent) _exit(EXIT_FAILURE);
  /* A terminal signals the whole group, and only the parent should act on that. */
  signal(SIGINT, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  signal(SIGTERM, SIG_DFL);
  if (SPAWN_CHILDREN) {
    char handles[64];
    snprintf(handles, sizeof handles, CHILD_FORMAT, pipe_to_parent, memory->handle, memory->size,
             number);
    execl("/proc/self/exe", CHILD_FLAG, handles, (char *)NULL);
    _exit(EXIT_FAILURE);
  }
  registered_main(memory->bytes, number);
  _exit(EXIT_SUCCESS); /* Not exit, which would also flush and seek the parent's streams. */
}

/* ---- In the parent ---- */

bool process_start(process_t *child, const shared_memory_t *memory, size_t number,
                   problem_t *problem) {
  int ends[2];
  if (pipe(ends) != 0) return problem_set(problem, "cannot start a worker: %s", strerror(errno));
  signal(SIGCHLD, SIG_DFL); /* If it came to us ignored, waitpid would learn nothing. */
  fflush(NULL);
  pipe_to_parent = ends[1];
  pid_t parent = getpid(), id = fork();
  if (id == 0) become_child(memory, number, parent);
  if (id < 0) problem_set(problem, "cannot start a worker: %s", strerror(errno));
  if (id < 0) close(ends[0]);
  close(ends[1]);
  *child = (process_t){.id = id < 0 ? 0 : id, .pipe = ends[0]};
  return id > 0;
}

bool process_wait(process_t *children, size_t count, int ms) {
  struct pollfd pipes[PROCESS_MOST_CHILDREN];
  for (size_t i = 0; i < count; i++)
    pipes[i] = (struct pollfd){children[i].id ? children[i].pipe : -1, POLLIN, 0};
  int ready = poll(pipes, count, ms);
  for (size_t i = 0; i < count; i++) children[i].has_spoken = ready > 0 && pipes[i].revents;
  return ready > 0;
}

bool process_receive(const process_t *child, buffer_t *inbox) {
  char chunk[65536];
  ssize_t size = UNTIL_DONE(read(child->pipe, chunk, sizeof chunk));
  if (size > 0) buffer_append(inbox, chunk, (size_t)size);
  return size > 0;
}

void process_kill(const process_t *child) {
  if (child->id) kill(child->id, SIGKILL);
}

process_end_t process_reap(process_t *child, problem_t *cause) {
  int status = 0;
  UNTIL_DONE(waitpid(child->id, &status, 0));
  close(child->pipe);
  child->id = 0;
  if (WIFSIGNALED(status)) {
    problem_set(cause, "died of signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return PROCESS_KILLED;
  }
  problem_set(cause, "exited with status %d", WEXITSTATUS(status));
  return status == 0 ? PROCESS_SUCCEEDED : PROCESS_FAILED;
}
