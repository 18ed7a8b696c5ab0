#include "os/pool.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/process.h"
#include "os/system.h"

enum { TICK_MS = 100, GATHER_US = 1000, CACHE_LINE = 64 };

static const size_t no_task = SIZE_MAX;
static const pool_role_t *const *registered_roles;

/* The memory that the parent and its workers share. */
typedef struct {
  atomic_size_t next_task;
  size_t task_count;
  struct slot {
    _Alignas(CACHE_LINE) atomic_bool alive; /* Set by the worker, cleared by the watchdog. */
    atomic_size_t task;
  } slots[PROCESS_MOST_CHILDREN];
  char setup[]; /* After the role's name. */
} shared_t;

struct pool_link {
  shared_t *shared;
  struct slot *slot;
};

typedef struct {
  uint64_t task, kind, size;
} header_t;

/* ---- In a worker ---- */

static void serve(void *memory, size_t number) {
  shared_t *shared = memory;
  const pool_role_t *const *role = registered_roles;
  while (strcmp((*role)->name, shared->setup) != 0) role++;
  (*role)->serve(&(pool_link_t){shared, &shared->slots[number]},
                 &(message_t){.in = shared->setup + strlen(shared->setup) + 1});
}

void pool_register(const pool_role_t *const *roles, char **argv) {
  registered_roles = roles;
  process_register(serve, argv);
}

bool pool_next_task(pool_link_t *link, size_t *task) {
  *task = link->shared->next_task++;
  link->slot->task = *task < link->shared->task_count ? *task : no_task;
  pool_beat(link);
  return *task < link->shared->task_count;
}

void pool_beat(void *link) {
  atomic_store_explicit(&((pool_link_t *)link)->slot->alive, true, memory_order_relaxed);
}

void pool_send(pool_link_t *link, uint32_t kind, const buffer_t *bytes) {
  scoped_buffer_t reply = {.failed = bytes->failed};
  buffer_append(&reply, &(header_t){link->slot->task, kind, bytes->size}, sizeof(header_t));
  buffer_append(&reply, bytes->data, bytes->size);
  if (reply.failed) _Exit(EXIT_FAILURE);
  process_send(reply.data, reply.size);
}

void pool_send_text(pool_link_t *link, uint32_t kind, const char *text) {
  pool_send(link, kind, &(buffer_t){.data = (char *)text, .size = strlen(text)});
}

/* ---- In the parent ---- */

typedef struct {
  const pool_t *pool;
  shared_memory_t memory;
  shared_t *shared;
  size_t count, running, idle_deaths;
  double stall_seconds;
  process_t workers[PROCESS_MOST_CHILDREN];
  buffer_t inboxes[PROCESS_MOST_CHILDREN];
  unsigned silent_ticks[PROCESS_MOST_CHILDREN];
} supervisor_t;

static bool start_worker(supervisor_t *supervisor, size_t index, problem_t *problem) {
  supervisor->shared->slots[index].task = no_task;
  supervisor->inboxes[index].size = 0;
  supervisor->silent_ticks[index] = 0;
  supervisor->running++;
  return process_start(&supervisor->workers[index], &supervisor->memory, index, problem);
}

static bool has_stalled(const supervisor_t *supervisor, size_t index) {
  return supervisor->silent_ticks[index] * (double)TICK_MS >= supervisor->stall_seconds * 1000;
}

static bool replace_worker(supervisor_t *supervisor, size_t index, problem_t *problem) {
  const pool_t *pool = supervisor->pool;
  problem_t cause;
  process_end_t end = process_reap(&supervisor->workers[index], &cause);
  supervisor->running--;
  size_t task = supervisor->shared->slots[index].task;
  if ((end == PROCESS_SUCCEEDED && task == no_task) || interrupt_signal()) return true;

  if (has_stalled(supervisor, index))
    problem_set(&cause, "made no progress for %g s and was stopped (see --stall-timeout)",
                supervisor->stall_seconds);
  if (task != no_task && !pool->on_lost(pool->context, task, cause.message, problem)) return false;
  /* Between tasks, a kill from outside costs nothing; anything else would only happen again. */
  if (task == no_task && (end != PROCESS_KILLED || ++supervisor->idle_deaths > supervisor->count))
    return problem_set(problem, "a worker %s", cause.message);
  return supervisor->shared->next_task >= pool->task_count ||
         start_worker(supervisor, index, problem);
}

static bool deliver_replies(const pool_t *pool, buffer_t *inbox, problem_t *problem) {
  size_t at = 0;
  for (header_t header; inbox->size - at >= sizeof header; at += sizeof header + header.size) {
    memcpy(&header, inbox->data + at, sizeof header);
    if (inbox->size - at - sizeof header < header.size) break;
    scoped_buffer_t bytes = {0};
    buffer_append(&bytes, inbox->data + at + sizeof header, header.size);
    if (bytes.failed) return problem_out_of_memory(problem);
    if (!pool->on_reply(pool->context, header.task, (uint32_t)header.kind, &bytes, problem))
      return false;
  }
  inbox->size -= at;
  if (at) memmove(inbox->data, inbox->data + at, inbox->size);
  return true;
}

static bool hear_worker(supervisor_t *supervisor, size_t index, problem_t *problem) {
  buffer_t *inbox = &supervisor->inboxes[index];
  if (!process_receive(&supervisor->workers[index], inbox))
    return replace_worker(supervisor, index, problem);
  supervisor->shared->slots[index].alive = true;
  return inbox->failed ? problem_out_of_memory(problem)
                       : deliver_replies(supervisor->pool, inbox, problem);
}

/* Silence is counted in ticks, so that time spent suspended, as by Ctrl-Z, is not held against a
 * worker. */
static void tick_watchdog(supervisor_t *supervisor) {
  for (size_t i = 0; i < supervisor->count; i++) {
    if (has_stalled(supervisor, i)) continue;
    bool alive = atomic_exchange(&supervisor->shared->slots[i].alive, false);
    supervisor->silent_ticks[i] = alive ? 0 : supervisor->silent_ticks[i] + 1;
    if (has_stalled(supervisor, i)) process_kill(&supervisor->workers[i]);
  }
}

static bool supervise(supervisor_t *supervisor, problem_t *problem) {
  process_t *workers = supervisor->workers;
  for (size_t i = 0; i < supervisor->count; i++)
    if (!start_worker(supervisor, i, problem)) return false;

  for (uint64_t last_tick = clock_steady_us(); supervisor->running > 0;) {
    /* Killed workers are still heard out, so that nothing finished is lost. */
    for (size_t i = 0; i < supervisor->count && interrupt_signal(); i++) process_kill(&workers[i]);
    bool has_heard = process_wait(workers, supervisor->count, TICK_MS);
    for (size_t i = 0; i < supervisor->count; i++)
      if (workers[i].has_spoken && !hear_worker(supervisor, i, problem)) return false;
    /* Waking for each quick task would take a processor from the workers. */
    if (has_heard && supervisor->running > 0) clock_sleep_us(GATHER_US);
    if (clock_steady_us() - last_tick < (uint64_t)TICK_MS * 1000) continue;
    last_tick = clock_steady_us();
    tick_watchdog(supervisor);
  }
  return true;
}

bool pool_run(const pool_t *pool, problem_t *problem) {
  size_t name_size = strlen(pool->role->name) + 1;
  size_t per_processor = (pool->jobs - 1) / processor_count() + 1;
  supervisor_t supervisor = {.pool = pool,
                             .count = pool->jobs < pool->task_count ? pool->jobs : pool->task_count,
                             .stall_seconds = pool->stall_seconds * (double)per_processor};
  bool done =
      (shared_memory_open(&supervisor.memory, sizeof(shared_t) + name_size + pool->setup->size) &&
       !pool->setup->failed) ||
      problem_out_of_memory(problem);
  if (done) {
    shared_t *shared = supervisor.shared = supervisor.memory.bytes;
    shared->task_count = pool->task_count;
    memcpy(shared->setup, pool->role->name, name_size);
    memcpy(shared->setup + name_size, buffer_text(pool->setup), pool->setup->size);
    done = supervise(&supervisor, problem);
  }
  for (size_t i = 0; i < supervisor.count; i++) {
    process_kill(&supervisor.workers[i]);
    if (supervisor.workers[i].id) process_reap(&supervisor.workers[i], &(problem_t){0});
    buffer_free(&supervisor.inboxes[i]);
  }
  shared_memory_close(&supervisor.memory);
  return done;
}
