/* The stub, packet by packet, with the game on a second thread. e2e/gdb.sh has a real debugger. */
#include <arpa/inet.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "front/gdb/link.h"
#include "program/scope/scope.h"
#include "tests/support/support.h"

#define WALKER TEST_FIRMWARE "walker.elf"

static problem_t problem;
static jig_t *jig;
static gdb_t *gdb;
static pthread_t thread;
static int line;
static char console[16384]; /* What came with the last reply. */
static jig_stop_t last_stop;

static void *serve_for_ever(void *unused) {
  if (gdb_attach(gdb, jig, (heartbeat_t){0}, &problem)) gdb_serve(gdb);
  return unused;
}

static void *serve_three_spans(void *unused) {
  if (gdb_attach(gdb, jig, (heartbeat_t){0}, &problem))
    for (int i = 0; i < 3; i++) last_stop = gdb_run_ms(gdb, 21);
  return unused;
}

static int dial(void) {
  int peer = socket(AF_INET, SOCK_STREAM, 0);
  struct sockaddr_in address = {AF_INET, htons(gdb_port(gdb)), {htonl(INADDR_LOOPBACK)}, {0}};
  ck_assert_int_eq(connect(peer, (struct sockaddr *)&address, sizeof address), 0);
  return peer;
}

static void begin(const char *game, void *(*server)(void *)) {
  jig = jig_open(game, &(game_options_t){0}, &problem);
  gdb = gdb_listen(0, &problem);
  ck_assert_msg(jig && gdb, "%s", problem.message);
  pthread_create(&thread, NULL, server, NULL);
  close(dial()); /* A knock is not a debugger. */
  line = dial();
}

static void hang_up(void) {
  close(line);
  pthread_join(thread, NULL);
  gdb_close(gdb, 0);
}

static void end(void) {
  hang_up();
  jig_close(jig);
}

static char next_byte(void) {
  char byte = 0;
  if (read(line, &byte, 1) != 1) ck_abort_msg("the stub hung up");
  return byte;
}

static const char *reply(void) {
  static char text[LINK_PACKET_BYTES + 1];
  for (memset(console, 0, sizeof console);;) {
    while (next_byte() != '$') continue;
    size_t size = 0;
    while ((text[size] = next_byte()) != '#') size++;
    text[size] = '\0';
    next_byte();
    next_byte();
    if (text[0] != 'O' || !link_read_hex(text + 1, console + strlen(console), size / 2))
      return text;
  }
}

static void tell(const char *text) {
  uint8_t sum = 0;
  for (const char *at = text; *at; at++) sum += (uint8_t)*at;
  buffer_t packet = {0};
  buffer_printf(&packet, "$%s#%02x", text, sum);
  ck_assert_int_eq(write(line, packet.data, packet.size), (ssize_t)packet.size);
  buffer_free(&packet);
}

static const char *ask(const char *text) {
  tell(text);
  return reply();
}

static const char *ask_at(const char *start, unsigned address, const char *rest) {
  char text[64];
  snprintf(text, sizeof text, "%s%x%s", start, address, rest);
  return ask(text);
}

static const char *monitor(const char *command) {
  buffer_t text = {0};
  buffer_printf(&text, "qRcmd,");
  link_append_hex(&text, command, strlen(command));
  ck_assert_str_eq(ask(text.data), "OK");
  buffer_free(&text);
  return console;
}

static unsigned variable(const char *name) {
  scope_t *scope = scope_open(jig_symbols(jig), (memory_t){0});
  object_t object;
  ck_assert(scope_find(scope, name, &object, &problem));
  scope_close(scope);
  return 0x800000U + object.address;
}

static unsigned function(const char *name) {
  uint16_t address;
  ck_assert(symbols_function_address(jig_symbols(jig), name, &address, &problem));
  return address;
}

static unsigned pc(void) {
  uint8_t bytes[4];
  ck_assert(link_read_hex(ask("p22"), bytes, sizeof bytes));
  return bytes[0] | (unsigned)bytes[1] << 8;
}

START_TEST(requests_get_their_answers) {
  static const char *const talk[][2] = {
      {"?", "S05"},
      {"qAttached", "1"},
      {"vMustReplyEmpty", ""},
      {"Hg0", "OK"},
      {"P5=2a", "OK"},
      {"m800005,1", "2a"},
      {"P20=80", "OK"},
      {"p20", "80"},
      {"p21", "ff0a"},
      {"P22=34120000", "OK"},
      {"p22", "34120000"},
      {"p23", "E01"},
      {"P5=2", "E01"},
      {"m0,2", "0c94"},
      {"M0,1:00", "E01"},
      {"m7fff,9", "ff"},
      {"M8103ff,1:07", "OK"},
      {"m8103fe,9", "ff07"},
      {"m810400,1", "E01"},
      {"m800b00,1", "E01"},
      {"m-1,1", "E01"},
      {"M800100,2:00", "E01"},
      {"Z0,8000,2", "E01"},
      {"Z2,10,1", "E01"},
      {"Z3,800100,1", "E01"},
      {"z2,800100,1", "E01"},
      {"Z2,800aff,2", "E01"},
      {"", ""},
  };
  begin(WALKER, serve_for_ever);
  for (size_t i = 0; i < COUNT_OF(talk); i++)
    ck_assert_msg(strcmp(ask(talk[i][0]), talk[i][1]) == 0, "%s", talk[i][0]);
  ck_assert_uint_eq(strlen(ask("g")), 2 * 39);
  assert_contains(ask("qSupported:swbreak+"), "PacketSize=");
  ck_assert_uint_eq(strlen(ask("m0,ffff")), LINK_PACKET_BYTES);
  ck_assert_ptr_null(gdb_listen(gdb_port(gdb), &problem));
  assert_contains(problem.message, "in use");
  end();
}
END_TEST

START_TEST(a_damaged_packet_is_asked_for_again) {
  begin(WALKER, serve_for_ever);
  dprintf(line, "$?#00");
  ck_assert_int_eq(next_byte(), '-');
  ask("?");
  dprintf(line, "-");
  ck_assert_str_eq(reply(), "S05");
  char too_long[2 * LINK_PACKET_BYTES] = {0};
  ck_assert_str_eq(ask(memset(too_long, '?', sizeof too_long - 1)), "");
  end();
}
END_TEST

START_TEST(any_request_gets_an_answer) {
  static const char letters[] = "pPmMzZq", rest[] = "00128af,,,:=-R";
  begin(WALKER, serve_for_ever);
  random_t random = {1};
  for (int i = 0; i < 300; i++) {
    char text[20] = {letters[random_below(&random, sizeof letters - 1)]};
    for (uint32_t at = random_below(&random, sizeof text - 1); at > 0; at--)
      text[at] = rest[random_below(&random, sizeof rest - 1)];
    ask(text);
  }
  ck_assert_str_eq(ask("?"), "S05");
  end();
}
END_TEST

START_TEST(the_game_stops_at_breakpoints_writes_faults_and_ctrl_c) {
  begin(WALKER, serve_for_ever);
  unsigned walk = function("walk"), x = variable("dot.x"), stray = variable("stray_write");
  ask_at("Z0,", walk, ",2");
  ck_assert_str_eq(ask("c"), "S05");
  ck_assert_uint_eq(pc(), walk);
  ask_at("z0,", walk, ",2");

  assert_contains(monitor("hold right+b"), "holding right+b");
  assert_contains(monitor("release b"), "holding right\n");
  ask_at("Z2,", x, ",1");
  assert_contains(ask("c"), "T05watch:800");
  ck_assert_str_eq(ask_at("m", x, ",1"), "0b");
  ask_at("z2,", x, ",1");

  ask_at("M", stray, ",2:000f");
  ck_assert_str_eq(ask("c"), "S0b");
  assert_contains(console, "bad-write in play_frame");
  ask_at("M", stray, ",2:0000");
  tell("C0b");
  dprintf(line, "\003");
  ck_assert_str_eq(reply(), "S02");

  assert_contains(monitor("release"), "holding nothing");
  assert_contains(monitor("hold rihgt"), "did you mean 'right'");
  assert_contains(monitor("stauts"), "did you mean 'status'");
  assert_contains(monitor(""), "monitor screen");
  assert_contains(monitor("screen"), "         █");
  end();
}
END_TEST

START_TEST(a_step_either_way_passes_over_sleep_and_interrupts) {
  begin(TEST_FIRMWARE "asks_for_b.elf", serve_for_ever);
  unsigned handler = function("__vector_17"), main_begins = function("main");
  ask_at("Z1,", handler, ",2");
  ask("c");
  ask_at("z1,", handler, ",2");
  while (pc() < main_begins) ask("s");
  uint64_t before = jig_cycle(jig);
  unsigned path[14];
  for (size_t i = 0; i < COUNT_OF(path); i++, ask("s"))
    ck_assert_uint_ge(path[i] = pc(), main_begins);
  ck_assert_uint_gt(jig_cycle(jig) - before, 250000);
  for (size_t i = COUNT_OF(path); i-- > 0;) {
    ask("bs");
    ck_assert_uint_eq(pc(), path[i]);
  }
  end();
}
END_TEST

/* The registers and the start of RAM. */
static uint64_t digest(void) {
  uint64_t sum = jig_cycle(jig);
  for (int part = 0; part < 2; part++)
    for (const char *at = ask(part ? "m800100,20" : "g"); *at; at++)
      sum = random_mix(sum) + (uint8_t)*at;
  return sum;
}

START_TEST(going_back_retraces_every_stop_with_its_buttons_and_pokes) {
  begin(WALKER, serve_for_ever);
  assert_contains(ask("bc"), "replaylog:begin");
  unsigned walk = function("walk"), x = variable("dot.x");
  uint64_t stops[12];
  ask_at("Z0,", walk, ",2");
  for (size_t i = 0; i < COUNT_OF(stops); i++) {
    ask("c");
    stops[i] = jig_cycle(jig);
    if (i == 3) monitor("hold right");
    if (i == 6) ask_at("M", x, ",1:02");
  }
  uint64_t present = digest();
  for (size_t i = COUNT_OF(stops) - 1; i-- > 0;) {
    ck_assert_str_eq(ask("bc"), "S05");
    ck_assert_uint_eq(jig_cycle(jig), stops[i]);
    if (i == 9) ck_assert_str_eq(ask_at("m", x, ",1"), "05");
  }
  ck_assert_str_eq(ask_at("M", x, ",1:02"), "E01");
  assert_contains(monitor("release"), "the past cannot be changed");
  assert_contains(ask("bc"), "replaylog:begin");
  ask_at("z0,", walk, ",2");
  assert_contains(ask("c"), "replaylog:end");
  ck_assert_uint_eq(digest(), present);

  ask_at("Z2,", x, ",1");
  assert_contains(ask("bc"), "T05watch:");
  ck_assert_str_eq(ask_at("m", x, ",1"), "06");
  ask("s");
  ck_assert_str_eq(ask_at("m", x, ",1"), "07");
  hang_up();
  ck_assert_uint_eq(jig_cycle(jig), stops[COUNT_OF(stops) - 1]);
  jig_close(jig);
}
END_TEST

START_TEST(stopping_changes_no_cycle) {
  begin(WALKER, serve_three_spans);
  ask_at("Z0,", function("walk"), ",2");
  for (int i = 0; i < 8; i++) ask(i < 2 ? "c" : "s");
  tell(_i ? "k" : "D");
  if (!_i) reply();
  hang_up();
  ck_assert_int_eq(last_stop, _i ? JIG_BREAKPOINT : JIG_TIME);
  uint64_t cycle = jig_cycle(jig);
  ck_assert(jig_start(jig, &(game_options_t){0}, &problem));
  jig_run_ms(jig, 63);
  ck_assert(_i ? cycle < jig_cycle(jig) : cycle == jig_cycle(jig));
  jig_close(jig);
}
END_TEST

START_TEST(a_failed_scenario_waits_until_it_is_killed_once) {
  scratch_text("a.lua", "for i = 1, 2 do scenario('fails ' .. i, function(game) "
                        "game:run(3) expect(i):equals(0) end) end");
  outcome_t outcome = shell(
      "cd $SCRATCH; : >log; $ARDUJIG test a.lua --firmware $TOP/" WALKER " --gdb 0 >log 2>&1 &"
      "until grep -qE '^(Waiting|ardujig)' log; do sleep 0.01; done;"
      "bash -c \"printf '\\$k#6b' >/dev/tcp/127.0.0.1/$(grep -oP '\\.1:\\K\\d+' log)\";"
      "wait $!; cat log");
  assert_contains(outcome.output, "PAUSE a.lua:1  fails 1\nexpected 0, got 1\nWaiting at frame 3 ");
  assert_contains(outcome.output, "\n0 passed, 2 failed\n");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, requests_get_their_answers);
  tcase_add_test(tests, a_damaged_packet_is_asked_for_again);
  tcase_add_test(tests, any_request_gets_an_answer);
  tcase_add_test(tests, the_game_stops_at_breakpoints_writes_faults_and_ctrl_c);
  tcase_add_test(tests, a_step_either_way_passes_over_sleep_and_interrupts);
  tcase_add_test(tests, going_back_retraces_every_stop_with_its_buttons_and_pokes);
  tcase_add_loop_test(tests, stopping_changes_no_cycle, 0, 2);
  tcase_add_test(tests, a_failed_scenario_waits_until_it_is_killed_once);
}
