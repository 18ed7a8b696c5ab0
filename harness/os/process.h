/* Ctrl-C, and child processes that run this same program.
 *
 * A child is given one block of shared memory and its own number, and answers through a pipe. It
 * may count on nothing else of its parent's, so a system can start it by fork or by spawning. It
 * ends when its parent does, however that ends. */
#pragma once

#include "base/buffer.h"

/* From now on Ctrl-C and its like are only noted, so that a command can end in good order. */
void interrupt_catch(void);
/* The number of the signal that came, or 0. */
int interrupt_signal(void);

/* Those that this process may use. */
size_t processor_count(void);

typedef struct {
  void *bytes; /* Zeros at first. */
  size_t size;
  int handle;
} shared_memory_t;

bool shared_memory_open(shared_memory_t *memory, size_t size);
void shared_memory_close(shared_memory_t *memory);

/* ---- In a child ---- */

/* Call it early in main(), to name what children run. In a child it does not return. */
typedef void process_main_t(void *shared, size_t number);
void process_register(process_main_t *child_main, char **argv);
/* Ends the child if its parent has gone. */
void process_send(const void *bytes, size_t size);

/* ---- In the parent ---- */

enum { PROCESS_MOST_CHILDREN = 256 };

typedef struct {
  int id; /* 0 while there is no such child. */
  int pipe;
  bool has_spoken; /* Set by process_wait. */
} process_t;

bool process_start(process_t *child, const shared_memory_t *memory, size_t number,
                   problem_t *problem);
/* Waits up to `ms` for any child to send something or end. False if none did. */
bool process_wait(process_t *children, size_t count, int ms);
/* Appends what a child has sent. False once it has ended. */
bool process_receive(const process_t *child, buffer_t *inbox);
void process_kill(const process_t *child);

typedef enum { PROCESS_SUCCEEDED, PROCESS_FAILED, PROCESS_KILLED } process_end_t;
/* Waits for its end, which `cause` puts into words: "exited with status 3". */
process_end_t process_reap(process_t *child, problem_t *cause);
