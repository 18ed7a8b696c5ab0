#include "os/pool.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MS = 100, GATHER_US = 1000, CACHE_LINE = 64 };
static const size_t no_task = SIZE_MAX;

struct pool_link {
  _Alignas(CACHE_LINE) atomic_bool alive; /* Set by the worker, cleared by the watchdog. */
  atomic_size_t task;
  int pipe;
};

/* The memory that the parent and its workers share. */
typedef struct {
  atomic_size_t next_task;
  pool_link_t links[];
} shared_t;

typedef struct {
  uint64_t task, kind, size;
} header_t;

typedef struct {
  pid_t pid; /* 0 while there is none. */
  buffer_t inbox;
  uint64_t silent_us;
} process_t;

typedef struct {
  const pool_t *pool;
  size_t count;
  shared_t *shared;
  process_t *workers;
  struct pollfd *pipes;
  size_t idle_deaths;
} crew_t;

uint64_t pool_now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

/* ---- In a worker ---- */

void pool_beat(pool_link_t *link) {
  atomic_store_explicit(&link->alive, true, memory_order_relaxed);
}

void pool_send(pool_link_t *link, uint32_t kind, const buffer_t *bytes) {
  buffer_t message = {.failed = bytes->failed};
  buffer_append(&message, &(header_t){link->task, kind, bytes->size}, sizeof(header_t));
  buffer_append(&message, bytes->data, bytes->size);
  if (message.failed) _exit(EXIT_FAILURE);
  for (size_t sent = 0; sent < message.size;) {
    ssize_t size = write(link->pipe, message.data + sent, message.size - sent);
    if (size < 0 && errno != EINTR) _exit(EXIT_FAILURE);
    if (size > 0) sent += (size_t)size;
  }
  buffer_free(&message);
}

static _Noreturn void serve(const crew_t *crew, pool_link_t *link, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(EXIT_FAILURE);
  /* A terminal signals the whole group, and only the parent should act on that. */
  signal(SIGINT, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  signal(SIGTERM, SIG_DFL);
  for (size_t i = 0; i < crew->count; i++)
    if (crew->pipes[i].fd >= 0) close(crew->pipes[i].fd);

  const pool_t *pool = crew->pool;
  for (size_t task; (task = crew->shared->next_task++) < pool->task_count;) {
    link->task = task;
    pool_beat(link);
    pool->work(pool->context, task, link);
  }
  link->task = no_task;
  pool->finish(pool->context);
  exit(EXIT_SUCCESS);
}

/* ---- In the parent ---- */

static bool start_worker(crew_t *crew, size_t index, problem_t *problem) {
  int ends[2];
  if (pipe(ends) != 0) return problem_set(problem, "cannot start a worker: %s", strerror(errno));
  pool_link_t *link = &crew->shared->links[index];
  link->task = no_task;
  link->pipe = ends[1];
  crew->pipes[index] = (struct pollfd){ends[0], POLLIN, 0};

  fflush(NULL);
  pid_t parent = getpid(), pid = fork();
  if (pid == 0) serve(crew, link, parent);
  if (pid < 0) problem_set(problem, "cannot start a worker: %s", strerror(errno));
  if (pid < 0) close(ends[0]);
  close(ends[1]);
  crew->workers[index] = (process_t){.pid = pid < 0 ? 0 : pid};
  return pid > 0;
}

/* Returns its wait status. */
static int reap_worker(crew_t *crew, size_t index) {
  process_t *worker = &crew->workers[index];
  int status = 0;
  while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR) continue;
  close(crew->pipes[index].fd);
  crew->pipes[index].fd = -1;
  buffer_free(&worker->inbox);
  worker->pid = 0;
  return status;
}

static bool has_stalled(const crew_t *crew, size_t index) {
  return crew->workers[index].silent_us >= crew->pool->stall_ms * 1000;
}

static bool replace_worker(crew_t *crew, size_t index, problem_t *problem) {
  const pool_t *pool = crew->pool;
  int status = reap_worker(crew, index);
  size_t task = crew->shared->links[index].task;
  if ((status == 0 && task == no_task) || *pool->interrupted) return true;

  char cause[128];
  if (has_stalled(crew, index))
    snprintf(cause, sizeof cause, "made no progress for %g s and was stopped (see --stall-timeout)",
             (double)pool->stall_ms / 1000);
  else if (WIFSIGNALED(status))
    snprintf(cause, sizeof cause, "died of signal %d (%s)", WTERMSIG(status),
             strsignal(WTERMSIG(status)));
  else
    snprintf(cause, sizeof cause, "exited with status %d", WEXITSTATUS(status));

  if (task != no_task && !pool->on_lost(pool->context, task, cause, problem)) return false;
  /* Between tasks, a kill from outside costs nothing; anything else would only happen again. */
  if (task == no_task && (!WIFSIGNALED(status) || ++crew->idle_deaths > crew->count))
    return problem_set(problem, "a worker %s", cause);
  return crew->shared->next_task >= pool->task_count || start_worker(crew, index, problem);
}

static bool deliver_replies(const pool_t *pool, buffer_t *inbox, problem_t *problem) {
  size_t at = 0;
  for (header_t header; inbox->size - at >= sizeof header; at += sizeof header + header.size) {
    memcpy(&header, inbox->data + at, sizeof header);
    if (inbox->size - at - sizeof header < header.size) break;
    buffer_t bytes = {0};
    buffer_append(&bytes, inbox->data + at + sizeof header, header.size);
    bool taken = bytes.failed ? problem_out_of_memory(problem)
                              : pool->on_reply(pool->context, header.task, (uint32_t)header.kind,
                                               &bytes, problem);
    buffer_free(&bytes);
    if (!taken) return false;
  }
  inbox->size -= at;
  if (at) memmove(inbox->data, inbox->data + at, inbox->size);
  return true;
}

static bool hear_worker(crew_t *crew, size_t index, problem_t *problem) {
  char chunk[65536];
  ssize_t size = read(crew->pipes[index].fd, chunk, sizeof chunk);
  if (size < 0 && errno == EINTR) return true;
  if (size <= 0) return replace_worker(crew, index, problem);
  buffer_t *inbox = &crew->workers[index].inbox;
  buffer_append(inbox, chunk, (size_t)size);
  pool_beat(&crew->shared->links[index]);
  return inbox->failed ? problem_out_of_memory(problem)
                       : deliver_replies(crew->pool, inbox, problem);
}

/* Silence is counted in ticks, so that time spent suspended, as by Ctrl-Z, is not held against a
 * worker. */
static void tick_watchdog(crew_t *crew) {
  for (size_t i = 0; i < crew->count; i++) {
    process_t *worker = &crew->workers[i];
    if (!worker->pid || has_stalled(crew, i)) continue;
    bool alive = atomic_exchange(&crew->shared->links[i].alive, false);
    worker->silent_us = alive ? 0 : worker->silent_us + TICK_MS * 1000;
    if (has_stalled(crew, i)) kill(worker->pid, SIGKILL);
  }
}

static bool anyone_works(const crew_t *crew) {
  for (size_t i = 0; i < crew->count; i++)
    if (crew->workers[i].pid) return true;
  return false;
}

static bool supervise(crew_t *crew, problem_t *problem) {
  for (size_t i = 0; i < crew->count; i++) crew->pipes[i].fd = -1;
  for (size_t i = 0; i < crew->count; i++)
    if (!start_worker(crew, i, problem)) return false;

  uint64_t last_tick = pool_now_us();
  while (anyone_works(crew)) {
    /* Killed workers are still heard out, so that nothing finished is lost. */
    for (size_t i = 0; i < crew->count && *crew->pool->interrupted; i++)
      if (crew->workers[i].pid) kill(crew->workers[i].pid, SIGKILL);
    int ready = poll(crew->pipes, crew->count, TICK_MS);
    if (ready < 0 && errno != EINTR)
      return problem_set(problem, "cannot wait for the workers: %s", strerror(errno));
    for (size_t i = 0; i < crew->count && ready > 0; i++)
      if (crew->pipes[i].revents && !hear_worker(crew, i, problem)) return false;
    /* Waking for each quick task would take a processor from the workers. */
    if (ready > 0) usleep(GATHER_US);
    if (pool_now_us() - last_tick < (uint64_t)TICK_MS * 1000) continue;
    last_tick = pool_now_us();
    tick_watchdog(crew);
  }
  return true;
}

bool pool_run(const pool_t *pool, problem_t *problem) {
  size_t count = pool->jobs < pool->task_count ? pool->jobs : pool->task_count;
  if (count == 0) return true;
  signal(SIGCHLD, SIG_DFL); /* If it came to us ignored, waitpid would learn nothing. */
  size_t shared_size = sizeof(shared_t) + count * sizeof(pool_link_t);
  crew_t crew = {
      .pool = pool,
      .count = count,
      .shared = mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0),
      .workers = calloc(count, sizeof *crew.workers),
      .pipes = calloc(count, sizeof *crew.pipes),
  };
  bool ready = crew.shared != MAP_FAILED && crew.workers && crew.pipes;
  bool done = ready ? supervise(&crew, problem) : problem_out_of_memory(problem);

  for (size_t i = 0; ready && i < count; i++) {
    if (!crew.workers[i].pid) continue;
    kill(crew.workers[i].pid, SIGKILL);
    reap_worker(&crew, i);
  }
  if (crew.shared != MAP_FAILED) munmap(crew.shared, shared_size);
  free(crew.workers);
  free(crew.pipes);
  return done;
}
