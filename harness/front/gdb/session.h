/* The state of a debugging session, which the files of this folder share. */
#pragma once

#include "front/gdb/link.h"
#include "front/gdb/target.h"

typedef enum { GDB_DETACHED, GDB_STOPPED, GDB_RUNNING, GDB_REVERSING, GDB_KILLED } gdb_state_t;

typedef enum {
  STOP_TRAP,
  STOP_CTRL_C,
  STOP_BAD_OPCODE,
  STOP_FAULT,
  STOP_AT_BEGINNING,
  STOP_AT_PRESENT
} gdb_stop_t;

struct gdb {
  link_t link;
  target_t target;
  gdb_state_t state;
  char stop_reply[32]; /* Why the game last stopped. */
  uint64_t listen_at;  /* The cycle at which to look for Ctrl-C again. */
  uint64_t ms_ended, ms_overshoot;
};

/* Answers one packet, and may change the state. */
void gdb_answer(gdb_t *gdb, const char *packet);

/* Goes back by a step, or to the last breakpoint or watched write. */
gdb_stop_t gdb_go_back(gdb_t *gdb);

/* Carries out a `monitor` command, and appends what it has to say. */
void gdb_monitor(const target_t *target, char *command, buffer_t *text);

/* Prints in the debugger's console. Allowed only while it waits for a reply. */
void gdb_say(gdb_t *gdb, const buffer_t *text);
