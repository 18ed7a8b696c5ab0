/* Runs numbered tasks in forked workers, so that a crash or a hang costs one task.
 *
 *   parent ◀── pipe of replies ── worker ──▶ claims the next number from a shared counter
 *
 * Workers never wait for the parent. They end when it does, however it ends. */
#pragma once

#include <signal.h>
#include <stdint.h>

#include "base/buffer.h"

/* A worker's line to its parent. */
typedef struct pool_link pool_link_t;

/* Tells the watchdog that the task is getting on. Costs one store. */
void pool_beat(pool_link_t *link);

/* Sends a part of the task's reply; `kind` is the caller's. It arrives whole or not at all. */
void pool_send(pool_link_t *link, uint32_t kind, const buffer_t *bytes);

typedef struct {
  size_t task_count, jobs;
  uint64_t stall_ms;                        /* A worker that is silent for so long is killed. */
  const volatile sig_atomic_t *interrupted; /* Once it is set, the run ends early. */
  void *context;

  /* In a worker, on its own copy of the context. `finish` follows its last task. */
  void (*work)(void *context, size_t task, pool_link_t *link);
  void (*finish)(void *context);

  /* In the parent. False, with a problem, ends the run. */
  bool (*on_reply)(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                   problem_t *problem);
  /* `cause` completes "its worker ...". The task may have replied already. */
  bool (*on_lost)(void *context, size_t task, const char *cause, problem_t *problem);
} pool_t;

/* No worker outlives the call. An interruption is not a failure. */
bool pool_run(const pool_t *pool, problem_t *problem);

/* A steady clock, in microseconds. */
uint64_t pool_now_us(void);
