#include "front/cli/debug.h"

#include <inttypes.h>

#include "formats/escape.h"
#include "front/cli/print.h"
#include "suite/runner/worker.h"

bool debug_listen(gdb_t **gdb, const arguments_t *arguments, problem_t *problem) {
  bool is_wanted = arguments_given(arguments, "gdb");
  *gdb = is_wanted ? gdb_listen((uint16_t)arguments->gdb_port, problem) : NULL;
  return !is_wanted || *gdb || problem_prefix(problem, "--gdb: ");
}

bool debug_await(gdb_t *gdb, jig_t *jig, heartbeat_t heartbeat, problem_t *problem) {
  scoped_buffer_t file = {0};
  if (jig_image(jig)->kind == IMAGE_ELF) escape_shell_word(&file, jig_path(jig));
  print_safely(stderr,
               "Waiting at frame %" PRIu64 " for: avr-gdb%s -ex 'target remote 127.0.0.1:%u'\n",
               jig_frame(jig), buffer_text(&file), gdb_port(gdb));
  return gdb_attach(gdb, jig, heartbeat, problem);
}

static void pause_at_failure(void *context, const result_t *scenario, const script_run_t *run,
                             heartbeat_t heartbeat) {
  gdb_t **gdb = context;
  if (!*gdb) return;
  print_safely(stderr, "\nPAUSE %s:%" PRIu64 "  %s\n%s\n", buffer_text(&run->record->file),
               run->record->line, buffer_text(&scenario->name), buffer_text(&run->record->message));
  problem_t problem;
  if (!debug_await(*gdb, run->jig, heartbeat, &problem))
    print_problem(&problem);
  else if (gdb_serve(*gdb))
    return;
  /* After `kill`, the failures that follow do not wait. */
  gdb_close(*gdb, EXIT_FAILED);
  *gdb = NULL;
}

static void serve(pool_link_t *link, message_t *setup) {
  uint16_t port;
  message_value(setup, &port);
  problem_t problem;
  gdb_t *gdb = gdb_listen(port, &problem);
  if (!gdb) print_error("--gdb: %s", problem.message);
  worker_serve(link, setup, pause_at_failure, &gdb);
  gdb_close(gdb, EXIT_FAILED);
}

const pool_role_t debug_role = {"debugged scenarios", serve};
