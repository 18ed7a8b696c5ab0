/* Each line as a packet from a debugger, to a game that is stopped at power-on. */
#include <string.h>

#include "front/gdb/session.h"
#include "os/socket.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static jig_t *jig;
  static jig_snapshot_t *at_power_on;
  static struct gdb gdb;
  if (!jig) {
    jig = jig_open("build/firmware/tests/walker.hex", &(game_options_t){0}, &(problem_t){0});
    REQUIRE(jig && (at_power_on = jig_save(jig)));
  }
  jig_restore(jig, at_power_on);
  gdb = (struct gdb){.link = {.listener = NO_SOCKET, .peer = NO_SOCKET}, .target.jig = jig};

  char *text = strndup((const char *)data, size), *rest = text;
  for (const char *packet; (packet = strsep(&rest, "\n"));) {
    gdb.state = GDB_STOPPED;
    buffer_free(&gdb.link.last_sent);
    gdb_answer(&gdb, packet);
    /* A debugger waits for ever for a reply that does not come. */
    REQUIRE(gdb.link.last_sent.size > 0 || gdb.state != GDB_STOPPED);
  }
  link_close(&gdb.link);
  free(text);
  return 0;
}
