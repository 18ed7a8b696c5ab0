/* Reverse stepping and continuing. It replays the past in stretches, from the latest back, to find
 * the last place where running forwards would have stopped. */
#include "front/gdb/session.h"

#define NOWHERE UINT64_MAX

typedef struct {
  target_t *target;
  uint64_t cycle;   /* At which the next step begins. */
  uint64_t found;   /* The latest place, or NOWHERE. */
  uint32_t written; /* The watched address that is about to be written there, or 0. */

  /* Inside an interrupt; otherwise 0. A step back passes over one that has ended. */
  uint16_t interrupted_sp;
  uint64_t found_before_interrupt;
} stop_search_t;

static void on_write(void *context, const probe_write_t *write) {
  stop_search_t *search = context;
  uint32_t address = target_watched_address(search->target, write);
  if (!address || search->target->is_stepping) return;
  search->found = search->cycle;
  search->written = address;
}

static void follow_interrupts(stop_search_t *search, const probe_step_t *step) {
  if (search->interrupted_sp && step->sp >= search->interrupted_sp) {
    search->found = search->found_before_interrupt;
    search->interrupted_sp = 0;
  } else if (!search->interrupted_sp && step->kind == STEP_INTERRUPT) {
    search->found_before_interrupt = search->found;
    search->interrupted_sp = target_sp_before_interrupt(step);
  }
}

static void on_step(void *context, const probe_step_t *step) {
  stop_search_t *search = context;
  const target_t *target = search->target;
  bool is_instruction =
      step->kind == STEP_PLAIN || step->kind == STEP_CALL || step->kind == STEP_RETURN;
  if (is_instruction && (target->is_stepping || target->breakpoints[step->pc / 2]) &&
      search->found != search->cycle) {
    search->found = search->cycle;
    search->written = 0;
  }
  if (target->is_stepping) follow_interrupts(search, step);
  search->cycle += step->cycles;
}

static void seek(gdb_t *gdb, uint64_t cycle) {
  while (!timeline_seek(gdb->target.timeline, cycle)) heartbeat_beat(gdb->link.heartbeat);
}

static stop_search_t search_stretch(gdb_t *gdb, uint64_t from, uint64_t to) {
  target_t *target = &gdb->target;
  stop_search_t search = {.target = target, .cycle = from, .found = NOWHERE};
  seek(gdb, from);
  *jig_probes(target->jig) = (probes_t){
      .on_step = on_step, .step_context = &search, .on_write = on_write, .write_context = &search};
  while (jig_cycle(target->jig) < to) timeline_run(target->timeline, to);
  *jig_probes(target->jig) = (probes_t){0};
  return search;
}

gdb_stop_t gdb_go_back(gdb_t *gdb) {
  target_t *target = &gdb->target;
  uint64_t to = jig_cycle(target->jig);
  if (!target->timeline && to > 0) target->timeline = timeline_open(target->jig);
  if (!target->timeline) return STOP_AT_BEGINNING;

  bool can_stop = target->is_stepping || target->breakpoint_count || target->watchpoint_count;
  seek(gdb, can_stop ? to : 0);
  while (can_stop && to > 0) {
    uint64_t from = timeline_snapshot_before(target->timeline, to);
    stop_search_t search = search_stretch(gdb, from, to);
    seek(gdb, search.found == NOWHERE ? from : search.found);
    target->written = search.written;
    if (search.found != NOWHERE) {
      timeline_run(target->timeline, search.found); /* Repeats the pokes of that moment. */
      return STOP_TRAP;
    }
    if (link_is_interrupted(&gdb->link)) return STOP_CTRL_C;
    to = from;
  }
  return STOP_AT_BEGINNING;
}
