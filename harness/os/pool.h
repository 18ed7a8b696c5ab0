/* Runs numbered tasks in worker processes, so that a crash or a hang costs one task.
 *
 *   parent ──▶ the setup, in shared memory ──▶ worker: claims task after task from a counter
 *          ◀────────── pipe of replies ───────
 *
 * The setup is all that a worker knows of its parent. Workers never wait for the parent. */
#pragma once

#include "base/message.h"

/* A worker's connection to its parent. */
typedef struct pool_link pool_link_t;

/* A kind of worker. `serve` unpacks the setup, and calls pool_next_task until there is none. */
typedef struct {
  const char *name;
  void (*serve)(pool_link_t *link, message_t *setup);
} pool_role_t;

/* Call it early in main(), with a list that ends with NULL. In a worker it does not return. */
void pool_register(const pool_role_t *const *roles, char **argv);

bool pool_next_task(pool_link_t *link, size_t *task);
/* Tells the watchdog that the task is making progress. Takes the link, and costs one store. */
void pool_beat(void *link);
/* Sends a part of the task's reply; `kind` is the caller's. It arrives whole or not at all. */
void pool_send(pool_link_t *link, uint32_t kind, const buffer_t *bytes);
void pool_send_text(pool_link_t *link, uint32_t kind, const char *text);

typedef struct {
  const pool_role_t *role;
  const buffer_t *setup;
  size_t task_count, jobs;
  /* A worker that is silent for so long is killed. Workers that share a processor get longer. */
  double stall_seconds;

  /* Called in the parent. False, with a problem, ends the run. */
  void *context;
  bool (*on_reply)(void *context, size_t task, uint32_t kind, const buffer_t *bytes,
                   problem_t *problem);
  /* `cause` completes "its worker ...". The task may have replied already. */
  bool (*on_lost)(void *context, size_t task, const char *cause, problem_t *problem);
} pool_t;

/* No worker outlives the call. An interrupt ends it early, which is not a failure. */
bool pool_run(const pool_t *pool, problem_t *problem);
