/* The `monitor` commands: the parts of the board that a debugger knows nothing of. */
#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "base/suggest.h"
#include "front/gdb/session.h"

enum { MONITOR_STATUS, MONITOR_SCREEN, MONITOR_HOLD, MONITOR_RELEASE };

static const char *const names[] = {"status", "screen", "hold", "release"};
static const char separators[] = " \t+,";

static void tell_status(const jig_t *jig, buffer_t *text) {
  buffer_printf(text, "frame %" PRIu64 ", cycle %" PRIu64 ", holding %s\n", jig_frame(jig),
                jig_cycle(jig), jig_buttons(jig) ? keys_label(jig_buttons(jig)).text : "nothing");
}

static void draw_screen(const jig_t *jig, buffer_t *text) {
  picture_t picture;
  jig_screen(jig, &picture);
  for (int y = 0; y < SCREEN_HEIGHT; y += 2) {
    picture_draw_rows(text, &picture, y);
    buffer_printf(text, "\n");
  }
}

static bool change_buttons(jig_t *jig, char *words, bool is_down, problem_t *problem) {
  uint8_t named;
  if (!keys_buttons_listed(words, separators, &named, problem)) return false;
  unsigned held = jig_buttons(jig);
  jig_set_buttons(jig, (uint8_t)(is_down ? held | named : named ? held & ~(unsigned)named : 0));
  return true;
}

void gdb_monitor(const target_t *target, char *command, buffer_t *text) {
  jig_t *jig = target->jig;
  char *rest;
  const char *name = strtok_r(command, separators, &rest);
  if (!name || strcmp(name, "help") == 0) {
    buffer_printf(text, "monitor status              the frame, the cycle and the buttons held\n"
                        "monitor screen              what the display shows\n"
                        "monitor hold BUTTON...      presses up, down, left, right, a or b\n"
                        "monitor release [BUTTON...] lets go of those, or of all\n");
    return;
  }
  problem_t problem;
  int which = suggest_choose("monitor command", name, names, COUNT_OF(names), &problem);
  if (which == MONITOR_SCREEN)
    draw_screen(jig, text);
  else if (which >= MONITOR_HOLD && target->timeline)
    buffer_printf(text, "the past cannot be changed; continue to the present first\n");
  else if (which == MONITOR_STATUS ||
           (which >= 0 && change_buttons(jig, rest, which == MONITOR_HOLD, &problem)))
    tell_status(jig, text);
  else
    buffer_printf(text, "%s\n", problem.message);
}
