/* Runs the game while the debugger lets it, and tells it of each stop. */
#include <stdio.h>
#include <stdlib.h>

#include "front/gdb/session.h"

enum { CYCLES_BETWEEN_LISTENS = 10 * CYCLES_PER_MS };

gdb_t *gdb_listen(uint16_t port, problem_t *problem) {
  gdb_t *gdb = calloc(1, sizeof *gdb);
  if (gdb ? link_listen(&gdb->link, port, problem) : problem_out_of_memory(problem)) return gdb;
  gdb_close(gdb, 0);
  return NULL;
}

uint16_t gdb_port(const gdb_t *gdb) { return gdb->link.port; }

void gdb_close(gdb_t *gdb, int status) {
  if (!gdb) return;
  char reply[8];
  snprintf(reply, sizeof reply, "W%02x", status & 0xFF);
  if (gdb->state == GDB_RUNNING) {
    link_send(&gdb->link, reply);
    link_linger(&gdb->link);
  }
  link_close(&gdb->link);
  free(gdb);
}

static void come_back_to_present(gdb_t *gdb) {
  timeline_close(gdb->target.timeline);
  gdb->target.timeline = NULL;
}

static void stop_with(gdb_t *gdb, gdb_stop_t stop) {
  /* The signals have GDB's own numbers, whatever the host's are. */
  static const char *const replies[] = {[STOP_TRAP] = "S05",
                                        [STOP_CTRL_C] = "S02",
                                        [STOP_BAD_OPCODE] = "S04",
                                        [STOP_FAULT] = "S0b",
                                        [STOP_AT_BEGINNING] = "T05replaylog:begin;",
                                        [STOP_AT_PRESENT] = "T05replaylog:end;"};
  if (stop == STOP_TRAP && gdb->target.written)
    snprintf(gdb->stop_reply, sizeof gdb->stop_reply, "T05watch:%x;", gdb->target.written);
  else
    snprintf(gdb->stop_reply, sizeof gdb->stop_reply, "%s", replies[stop]);
  link_send(&gdb->link, gdb->stop_reply);
  gdb->state = GDB_STOPPED;
  gdb->listen_at = 0;
}

static void stop_at_fault(gdb_t *gdb) {
  jig_t *jig = gdb->target.jig;
  const fault_t *fault = &jig_failure(jig)->fault;
  scoped_buffer_t text = {0};
  jig_describe_fault(jig, fault, &text);
  buffer_printf(&text, "\n");
  gdb_say(gdb, &text);
  stop_with(gdb, fault->kind == FAULT_BAD_OPCODE ? STOP_BAD_OPCODE : STOP_FAULT);
}

static bool is_interrupted(gdb_t *gdb) {
  uint64_t now = jig_cycle(gdb->target.jig);
  if (now < gdb->listen_at) return false;
  gdb->listen_at = now + CYCLES_BETWEEN_LISTENS;
  return link_is_interrupted(&gdb->link);
}

/* Runs a short way, and tells the debugger if the game stops for it. */
static jig_stop_t run_slice(gdb_t *gdb, uint64_t cycle) {
  target_t *target = &gdb->target;
  uint64_t soon = jig_cycle(target->jig) + CYCLES_BETWEEN_LISTENS;
  jig_stop_t stop = target_run(target, cycle < soon ? cycle : soon);
  if (stop == JIG_FAILED && jig_failure(target->jig)->kind == JIG_FAULT)
    stop_at_fault(gdb);
  else if (stop == JIG_BREAKPOINT || target->has_stepped || target->written)
    stop_with(gdb, STOP_TRAP);
  else if (is_interrupted(gdb))
    stop_with(gdb, STOP_CTRL_C);
  return stop;
}

static void run_through_past(gdb_t *gdb) {
  target_t *target = &gdb->target;
  if (jig_cycle(target->jig) < timeline_end(target->timeline)) run_slice(gdb, UINT64_MAX);
  if (jig_cycle(target->jig) < timeline_end(target->timeline)) return;
  come_back_to_present(gdb);
  if (gdb->state == GDB_RUNNING) stop_with(gdb, STOP_AT_PRESENT);
}

/* Serves the debugger until it goes, or lets the game run on from the present. So the caller
 * never sees the past. */
static void attend(gdb_t *gdb) {
  char packet[LINK_PACKET_BYTES];
  for (;;) {
    if (gdb->state == GDB_STOPPED && link_receive(&gdb->link, packet))
      gdb_answer(gdb, packet);
    else if (gdb->state == GDB_REVERSING)
      stop_with(gdb, gdb_go_back(gdb));
    else if (gdb->state == GDB_RUNNING && gdb->target.timeline)
      run_through_past(gdb);
    else
      break;
  }
  if (gdb->state == GDB_RUNNING) return;
  if (gdb->state != GDB_KILLED) gdb->state = GDB_DETACHED;
  come_back_to_present(gdb);
  link_hang_up(&gdb->link);
}

bool gdb_attach(gdb_t *gdb, jig_t *jig, heartbeat_t heartbeat, problem_t *problem) {
  gdb->link.heartbeat = heartbeat;
  if (!link_accept(&gdb->link, problem)) return false;
  jig_set_budget(jig, (jig_budget_t){0});
  *gdb = (gdb_t){.link = gdb->link, .target.jig = jig, .state = GDB_STOPPED, .stop_reply = "S05"};
  attend(gdb);
  return true;
}

jig_stop_t gdb_run_frame_or_cycle(void *session, uint64_t cycle) {
  gdb_t *gdb = session;
  jig_t *jig = gdb->target.jig;
  while (gdb->state == GDB_RUNNING) {
    jig_stop_t stop = run_slice(gdb, cycle);
    attend(gdb);
    if (stop == JIG_FRAME || stop == JIG_FAILED) return stop;
    if (jig_cycle(jig) >= cycle) return JIG_TIME;
  }
  if (gdb->state == GDB_KILLED) return JIG_BREAKPOINT;
  return cycle == UINT64_MAX ? jig_run_frame(jig) : jig_run_frame_or_cycle(jig, cycle);
}

jig_stop_t gdb_run_ms(void *session, uint32_t ms) {
  gdb_t *gdb = session;
  jig_t *jig = gdb->target.jig;
  uint64_t until = jig_cycle(jig) + (uint64_t)ms * CYCLES_PER_MS;
  if (jig_cycle(jig) == gdb->ms_ended) until -= gdb->ms_overshoot;
  jig_stop_t stop = JIG_FRAME;
  while (stop == JIG_FRAME) stop = gdb_run_frame_or_cycle(gdb, until);
  gdb->ms_ended = jig_cycle(jig);
  gdb->ms_overshoot = stop == JIG_TIME ? gdb->ms_ended - until : 0;
  return stop;
}

bool gdb_serve(gdb_t *gdb) {
  for (; gdb->state == GDB_RUNNING; attend(gdb)) run_slice(gdb, UINT64_MAX);
  return gdb->state != GDB_KILLED;
}
