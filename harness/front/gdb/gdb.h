/* Lets avr-gdb drive a game, over GDB's remote serial protocol.
 *
 *   avr-gdb ◀─ link: packets on 127.0.0.1 ─▶ requests ─▶ target: stops and steps ─▶ jig
 *
 * The debugger can also go back through all that the game has done, and forward again.
 *
 * The caller goes on running it, through gdb_run_* in place of jig_run_*. Those calls serve
 * the debugger for as long as it keeps the game stopped. */
#pragma once

#include "game/jig/jig.h"

typedef struct gdb gdb_t;

/* Listens on the loopback address alone. Port 0 takes any that is free. */
gdb_t *gdb_listen(uint16_t port, problem_t *problem);
uint16_t gdb_port(const gdb_t *gdb);
/* Tells a debugger that is still attached that the program has exited with that status. */
void gdb_close(gdb_t *gdb, int status);

/* Waits for a debugger, which finds the game stopped where it is. Its budget is lifted. The
 * heartbeat comes several times a second, while waiting as well as while running. */
bool gdb_attach(gdb_t *gdb, jig_t *jig, heartbeat_t heartbeat, problem_t *problem);

/* As the jig's own, for a gdb_t. A fault stops in the debugger before it is returned.
 * JIG_BREAKPOINT means that the debugger has killed the game. Once it has detached, these just run
 * the game. A `cycle` of UINT64_MAX stands for jig_run_frame. */
jig_stop_t gdb_run_frame_or_cycle(void *session, uint64_t cycle);
jig_stop_t gdb_run_ms(void *session, uint32_t ms);

/* Leaves the game to the debugger until it goes. Returns false if it killed the game. */
bool gdb_serve(gdb_t *gdb);
