#include "front/cli/debug.h"

#include <inttypes.h>
#include <string.h>

#include "front/cli/print.h"
#include "suite/report/wording.h"

bool debug_listen(gdb_t **gdb, const arguments_t *arguments, problem_t *problem) {
  bool is_wanted = arguments_given(arguments, "gdb");
  *gdb = is_wanted ? gdb_listen((uint16_t)arguments->gdb_port, problem) : NULL;
  return !is_wanted || *gdb || problem_prefix(problem, "--gdb: ");
}

bool debug_await(gdb_t *gdb, jig_t *jig, gdb_pulse_t pulse, problem_t *problem) {
  buffer_t file = {0};
  if (jig_image(jig)->kind == IMAGE_ELF)
    describe_shell_word(&file, jig_path(jig), strlen(jig_path(jig)));
  print_safely(stderr,
               "Waiting at frame %" PRIu64 " for: avr-gdb%s -ex 'target remote 127.0.0.1:%u'\n",
               jig_frame(jig), buffer_text(&file), gdb_port(gdb));
  buffer_free(&file);
  return gdb_attach(gdb, jig, pulse, problem);
}

void debug_failure(void *context, const result_t *scenario, const script_run_t *run,
                   void (*beat)(void *), void *beat_context) {
  gdb_t **gdb = context;
  if (!*gdb) return;
  print_safely(stderr, "\nPAUSE %s:%" PRIu64 "  %s\n%s\n", buffer_text(&run->record->file),
               run->record->line, buffer_text(&scenario->name), buffer_text(&run->record->message));
  problem_t problem;
  if (!debug_await(*gdb, run->jig, (gdb_pulse_t){beat, beat_context}, &problem))
    print_problem(&problem);
  else if (gdb_serve(*gdb))
    return;
  /* After `kill`, the failures that follow do not wait. */
  gdb_close(*gdb, EXIT_FAILED);
  *gdb = NULL;
}
