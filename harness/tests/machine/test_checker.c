/* Each deed of bugs.c, done rightly and then wrongly, in each way of building it. */
#include <stdio.h>

#include "../firmware/tests/checked/bugs.h"
#include "base/random.h"
#include "bench/compare.h"
#include "front/api/handle.h"
#include "game/jig/timeline.h"
#include "tests/support/games.h"
#include "tests/support/random_program.h"

static const char *const builds[] = {"plain", "relocs", "lto", "speed", "prologues"};
enum { BUILDS = COUNT_OF(builds) };

typedef struct {
  deed_t deed;
  const char *marker; /* In a comment on the line that must be named. */
  int right, wrong;
  const char *kind, *text;
  unsigned only_builds, frames;
} case_t;

#define DEED(name) name, #name
#define WRITE "out-of-bounds-write"

static const case_t cases[] = {
    {DEED(GLOBAL_INDEX), 7, 9, WRITE, .text = "wrote scores[9], 2 bytes past its end, into "},
    {DEED(GLOBAL_INDEX), 0, -1, WRITE, .text = "scores[-1], 1 byte before its start"},
    {DEED(GLOBAL_WALK), 5, 6, WRITE, .text = "; inventory has 5 bytes"},
    {DEED(GLOBAL_MASK), 0x17, 0x18, WRITE, .text = "wrote scores[8]"},
    {DEED(GLOBAL_MASK), 0x07, 0x08, "out-of-bounds-read", .text = "read scores[8]"},
    {DEED(BIASED_INDEX), 2, 8, WRITE, .text = "; heights has 6 elements in 12 bytes"},
    {DEED(POINTER_FROM_TABLE), 7, 8, WRITE, .text = "wrote scores[8]"},
    {DEED(MEMBER_INDEX), 2, 3, WRITE,
     .text = "player.trail[3], 1 byte past its end, into player.lives"},
    {DEED(MEMBER_OF_ELEMENT), 3, 4, WRITE,
     .text = "foes[1].path[4], 1 byte past its end, into foes[1].speed"},
    {DEED(MEMBER_OF_ELEMENT), 3, 5, WRITE,
     .text = "foes[1].path[5], 2 bytes past its end, into foes[2].health"},
    {DEED(MEMBER_WALK), 4, 5, WRITE, .text = "wrote player.times[4], "},
    {DEED(MEMBER_STRING), 5, 6, WRITE,
     .text = "player.name[6], 1 byte past its end, into player.trail[0]"},
    {DEED(LOCAL_INDEX), 5, 6, WRITE, .text = "wrote rolls[6], 1 byte past its end, into the stack"},
    {DEED(LOCAL_WALK), 10, 11, WRITE, .text = "wrote line[10]"},
    {DEED(LOCAL_IN_CALLEE), 999, 12345, WRITE, .text = "wrote label[4]"},
    {DEED(FLASH_INDEX), 3, 4, "out-of-bounds-read", .text = "read notes[4], 1 byte past its end"},
    {DEED(NULL_STORE), 0, 1, "null-write", .text = "at offset 5, into the CPU's register r5"},
    {DEED(NULL_LOAD), 0, 1, "null-read", .text = "read through a null pointer, at offset 5"},
    {DEED(FLASH_READ_AS_RAM), 0, 2, "flash-as-ram", .text = "read widths[2] as if it were in RAM"},
    {DEED(RAM_READ_AS_FLASH), 0, 2, "ram-as-flash", .text = "inventory[2] as if it were in flash"},
    {DEED(UNSET_BRANCH), 0, 2, "unset-value",
     .text = "a branch depends on seen[2], which was never set"},
    {DEED(UNSET_INDEX), 0, 3, "unset-value", .text = "an address depends on order[3]"},
    {DEED(UNSET_BIT), 0, 1, "unset-value", .text = "a branch depends on flags"},
    {DEED(UNSET_IN_HEAP), 0, 3, "unset-value", .text = "byte 3 of a heap block of 4 bytes"},
    {DEED(HEAP_INDEX), 11, 12, WRITE,
     .text = "1 byte past the end of a heap block of 12 bytes that was allocated in heap_index"},
    {DEED(HEAP_AFTER_RESIZE), 0, 1, "write-after-free",
     .text = "byte 1 of a heap block of 4 bytes"},
    {DEED(WRITE_FREED), 0, 1, "write-after-free", .text = " and freed in use_freed (bugs.c:"},
    {DEED(READ_FREED), 0, 1, "read-after-free", .text = "read byte 2 of a heap block of 3 bytes"},
    {DEED(FREE_TWICE), 0, 1, "double-free", .text = "freed again a heap block of 6 bytes"},
    {DEED(FREE_INSIDE), 0, 1, "invalid-free",
     .text = "it is 2 bytes after the start of a heap block"},
    {DEED(FREE_GLOBAL), 0, 1, "invalid-free", .text = "it points to inventory[1]"},
    {DEED(EXHAUST_HEAP), 500, 3000, "heap-full", .text = "no room for 3000 more bytes"},
    {DEED(DIVIDE_8), 3, 0, "division-by-zero", .text = "__udivmodqi4"},
    {DEED(DIVIDE_16), -3, 0, "division-by-zero", .text = "__udivmodhi4"},
    {DEED(DIVIDE_32), 3, 0, "division-by-zero", .text = "__udivmodsi4"},
    {DEED(WEAR_EEPROM), 0, 1, "eeprom-wear", "byte 40 is written 62 times a second", 1, 60},
    {DEED(RUSH_FX), 0, 1, "fx-busy", .text = "ignored command 0x03"},
    {DEED(LOWER_TOP), 0, 1, "missed-compare",
     .text = "timer 3's TOP was set to 100 when its count was 500"},
    {DEED(SPOIL_KEY), 0, 1, "boot-key", "in no variable, ", 1, 12},
};

static jig_t *open_checked(const char *program, const char *build, game_options_t options) {
  char path[256];
  snprintf(path, sizeof path, TEST_FIRMWARE "checked/%s-%s.%s", program, build ? build : "plain",
           build ? "elf" : "hex");
  problem_t problem;
  jig_t *jig = jig_open(path, &options, &problem);
  ck_assert_msg(jig, "%s", problem.message);
  return jig;
}

static jig_t *open_bugs(const char *build) {
  return open_checked("bugs", build, (game_options_t){.check = true});
}

static object_t place_of(jig_t *jig, const char *name) {
  object_t place;
  problem_t problem;
  ck_assert_msg(scope_locate(jig_scope(jig), name, &place, &problem), "%s", problem.message);
  return place;
}

/* Returns all that was found, in words. `named` is a build with symbols of the same program. */
static const char *do_named_deed(jig_t *jig, jig_t *named, deed_t deed, int amount,
                                 unsigned frames) {
  static buffer_t text;
  if (jig_frame(jig) == 0) jig_run_frame(jig);
  jig_write(jig, SPACE_DATA, place_of(named, "deed").address, &(uint8_t){(uint8_t)deed}, 1);
  jig_write(jig, SPACE_DATA, place_of(named, "amount").address, &(int16_t){(int16_t)amount}, 2);
  bool has_failed = false;
  while (!has_failed && frames-- > 0) has_failed = jig_run_frame(jig) == JIG_FAILED;

  buffer_free(&text);
  if (has_failed) jig_describe_failure(jig, &text);
  for (size_t i = 0; i < jig_faults(jig)->noted_count; i++) {
    buffer_printf(&text, "\nwarning: ");
    jig_describe_fault(jig, &jig_faults(jig)->noted[i], &text);
    jig_describe_backtrace(jig, &jig_faults(jig)->noted[i], &text);
  }
  return buffer_text(&text);
}

static const char *do_deed(jig_t *jig, deed_t deed, int amount) {
  return do_named_deed(jig, jig, deed, amount, 2);
}

static const char *marked_line(const char *marker) {
  static char place[32];
  const char *source = read_text("firmware/tests/checked/bugs.c"), *at = strstr(source, "; /* ");
  for (; at; at = strstr(at + 1, "/* ")) {
    const char *found = strstr(at, marker);
    if (found && found < strchr(at, '\n')) break;
  }
  ck_assert_ptr_nonnull(at);
  int line = 1;
  while (source < at) line += *source++ == '\n';
  snprintf(place, sizeof place, "(bugs.c:%d)", line);
  return place;
}

START_TEST(a_wrong_deed_is_found_at_its_line_and_a_right_one_is_not) {
  jig_t *jig = open_bugs(builds[_i]);
  for (const case_t *it = cases; it < cases + COUNT_OF(cases); it++) {
    if (it->only_builds && !(it->only_builds >> _i & 1)) continue;
    ck_assert(jig_start(jig, &(game_options_t){.check = true}, &(problem_t){0}));
    unsigned frames = it->frames ? it->frames : 2;
    const char *found = do_named_deed(jig, jig, it->deed, it->right, frames);
    ck_assert_msg(!*found, "%s, done rightly: %s", it->marker, found);
    found = do_named_deed(jig, jig, it->deed, it->wrong, frames);
    ck_assert_msg(strstr(found, it->kind) && strstr(found, it->text) &&
                      strstr(found, marked_line(it->marker)),
                  "%s, in the %s build: %s", it->marker, builds[_i], found);
    bool corrupts = strstr(it->kind, "write") || strstr(it->kind, "-free");
    ck_assert_int_eq(*found != '\n', corrupts && !strstr(it->kind, "read"));
  }
  jig_close(jig);
}
END_TEST

START_TEST(correct_code_gives_no_finding) {
  jig_t *jig = open_checked("idioms", builds[_i], (game_options_t){.check = true});
  scoped_buffer_t text = {0};
  for (int frame = 0; frame < 45 && !text.size; frame++)
    if (jig_run_frame(jig) == JIG_FAILED) jig_describe_failure(jig, &text);
  if (jig_faults(jig)->noted_count) jig_describe_fault(jig, jig_faults(jig)->noted, &text);
  ck_assert_msg(!text.size, "%s: %s", builds[_i], buffer_text(&text));
  jig_close(jig);
}
END_TEST

START_TEST(an_index_is_a_fault_exactly_when_it_is_out_of_range) {
  static const struct {
    deed_t deed;
    int first, count;
  } arrays[] = {{GLOBAL_INDEX, 0, 8}, {BIASED_INDEX, 2, 6}, {MEMBER_INDEX, 0, 3},
                {LOCAL_INDEX, 0, 6},  {HEAP_INDEX, 0, 12},  {POINTER_FROM_TABLE, 0, 8}};
  random_t random = {(uint64_t)_i};
  jig_t *jig = open_bugs(builds[_i]);
  for (size_t i = 0; i < COUNT_OF(arrays); i++)
    do_named_deed(jig, jig, arrays[i].deed, arrays[i].first, 1);
  jig_snapshot_t *start = jig_save(jig);
  for (int round = 0; round < 60; round++) {
    size_t which = random_below(&random, COUNT_OF(arrays));
    int index = (int)random_below(&random, 20) - 3;
    /* Just before a biased array lies what its constant points into, which is left in doubt. */
    if (arrays[which].first && index < 0) continue;
    jig_restore(jig, start);
    const char *found = do_named_deed(jig, jig, arrays[which].deed, arrays[which].first + index, 1);
    ck_assert_msg((*found != 0) == (index < 0 || index >= arrays[which].count), "deed %d, %d: %s",
                  arrays[which].deed, index, found);
  }
  jig_snapshot_free(start);
  jig_close(jig);
}
END_TEST

START_TEST(a_relocation_finds_a_first_access_that_is_wrong) {
  jig_t *jig = open_bugs("relocs");
  assert_contains(do_deed(jig, BIASED_INDEX, 0), "wrote heights[-2]");
  jig_close(jig);
}
END_TEST

START_TEST(the_calls_lead_through_an_interrupt) {
  jig_t *jig = open_bugs(builds[_i]);
  do_deed(jig, IN_INTERRUPT, 1);
  const char *found = do_deed(jig, NO_DEED, 8);
  assert_contains(found, "\ncalls: global_index (bugs.c:");
  assert_contains(found, " < an interrupt in ");
  assert_contains(found, " < main (bugs.c:");
  jig_close(jig);
}
END_TEST

START_TEST(each_kind_can_be_allowed_and_none_is_found_unasked) {
  game_options_t options = {.check = _i == 0};
  for (fault_kind_t kind = 0; options.check && kind < FAULT_KIND_COUNT; kind++)
    ck_assert(option_read(game_option_named("allow"), fault_name(kind), &options, &(problem_t){0}));
  jig_t *jig = open_checked("bugs", "plain", options);
  do_deed(jig, MEMBER_INDEX, 0);
  ck_assert_str_eq(do_deed(jig, DIVIDE_16, 0), "");
  const char *found = do_deed(jig, MEMBER_INDEX, 3);
  if (options.check)
    assert_contains(found, "\nwarning: out-of-bounds-write in member_index");
  else
    ck_assert_str_eq(found, "");
  jig_close(jig);
}
END_TEST

START_TEST(a_hex_file_is_checked_as_far_as_it_can_be) {
  jig_t *named = open_bugs("plain"), *jig = open_bugs(NULL);
  ck_assert_str_eq(do_named_deed(jig, named, MEMBER_INDEX, 3, 2), "");
  assert_contains(do_named_deed(jig, named, DIVIDE_32, 0, 2), "division-by-zero at 0x");
  assert_contains(do_named_deed(jig, named, UNSET_BRANCH, 1, 2), "that was never set");
  assert_contains(do_named_deed(jig, named, NULL_STORE, 1, 2), "null-write at 0x");
  scoped_buffer_t note = {0};
  jig_describe_unchecked(named, &note);
  ck_assert_uint_eq(note.size, 0);
  jig_describe_unchecked(jig, &note);
  assert_contains(buffer_text(&note), "the heap cannot be checked, because a HEX file holds no");
  jig_close(jig);
  jig_close(named);
}
END_TEST

START_TEST(the_c_api_turns_it_on) {
  ardujig_t *game = ardujig_open(TEST_FIRMWARE "checked/bugs-plain.elf",
                                 &(ardujig_options_t){.check = true, .portable_engine = true});
  ardujig_run(game, 1);
  ardujig_set(game, "deed", NULL_STORE);
  ardujig_set(game, "amount", 1);
  ardujig_run(game, 1);
  ck_assert_int_eq(jig_engine(game->jig), JIG_ENGINE_PORTABLE);
  assert_stopped(game, ARDUJIG_FAILED, "null-write in null_store");
  ardujig_close(game);
}
END_TEST

/* ---- Its state ---- */

/* Stops inside the deed, with a block allocated and half set. */
static jig_t *open_inside_heap_deed(int amount) {
  static bool entries[FLASH_WORDS];
  jig_t *jig = open_bugs("plain");
  do_named_deed(jig, jig, UNSET_IN_HEAP, amount, 0);
  ck_assert(symbols_mark_entries(jig_symbols(jig), "unset_in_heap", entries, &(problem_t){0}));
  ck_assert_int_eq(jig_run_to(jig, entries, 2), JIG_BREAKPOINT);
  uint16_t block = 0;
  for (uint8_t byte = 1; block != RAM_START + jig_static_size(jig) + 2 || byte != 0;) {
    jig_run_frame_or_cycle(jig, jig_cycle(jig) + 1);
    jig_read(jig, SPACE_DATA, place_of(jig, "block").address, &block, sizeof block);
    jig_read(jig, SPACE_DATA, block, &byte, 1);
  }
  return jig;
}

START_TEST(a_snapshot_brings_back_the_heap) {
  jig_t *jig = open_inside_heap_deed(0);
  jig_snapshot_t *allocated = jig_save(jig);
  for (int round = 0; round < 3; round++, jig_restore(jig, allocated))
    ck_assert_str_eq(do_deed(jig, NO_DEED, 0), "");
  jig_snapshot_free(allocated);
  jig_close(jig);
}
END_TEST

START_TEST(a_replay_leaves_the_checker_as_it_was) {
  jig_t *jig = open_inside_heap_deed(2);
  timeline_t *timeline = timeline_open(jig);
  while (!timeline_seek(timeline, 1000)) {
  }
  timeline_close(timeline);
  const char *found = do_deed(jig, NO_DEED, 0);
  assert_contains(found, "byte 2 of a heap block of 4 bytes");
  ck_assert_ptr_null(strstr(found, "-free"));
  jig_close(jig);
}
END_TEST

START_TEST(a_poke_sets_a_value_and_a_reset_empties_the_heap) {
  jig_t *jig = open_inside_heap_deed(2);
  uint16_t block;
  jig_read(jig, SPACE_DATA, place_of(jig, "block").address, &block, sizeof block);
  jig_write(jig, SPACE_DATA, block + 2U, &(uint8_t){0}, 1);
  if (_i) jig_reset(jig);
  ck_assert_str_eq(do_deed(jig, NO_DEED, 0), "");
  assert_contains(do_deed(jig, EXHAUST_HEAP, 3000), "the result is null (");
  jig_close(jig);
}
END_TEST

/* ---- The engines ---- */

static void assert_runs_agree(const char *path, uint64_t cycles) {
  game_options_t options = {.allowed = FAULTS_THAT_STOP};
  jig_t *plain = jig_open(path, &options, &(problem_t){0});
  options.check = true;
  jig_t *checked = jig_open(path, &options, &(problem_t){0});
  options.engine = JIG_ENGINE_SIMAVR;
  jig_t *reference = jig_open(path, &options, &(problem_t){0});
  jig_t *jigs[] = {plain, checked, reference};
  for (size_t i = 0; i < COUNT_OF(jigs); i++)
    while (jig_cycle(jigs[i]) < cycles) jig_run_frame_or_cycle(jigs[i], cycles);

  problem_t difference;
  ck_assert_msg(jigs_agree(checked, reference, &difference), "%s", difference.message);
  uint8_t memory[2][RAM_END];
  jig_read(plain, SPACE_DATA, 0, memory[0], RAM_END);
  jig_read(checked, SPACE_DATA, 0, memory[1], RAM_END);
  ck_assert_uint_eq(jig_cycle(plain), jig_cycle(checked));
  ck_assert(memcmp(memory[0], memory[1], RAM_END) == 0);
  for (size_t i = 0; i < COUNT_OF(jigs); i++) jig_close(jigs[i]);
}

START_TEST(checking_changes_nothing_and_is_the_same_on_each_engine) {
  random_t random = {(uint64_t)_i};
  assert_runs_agree(random_program(&random), 60000);
  assert_runs_agree(random_bytes_program(&random), 60000);
  if (_i == 0) assert_runs_agree(TEST_FIRMWARE "checked/idioms-lto.elf", 900000);
}
END_TEST

START_TEST(a_block_from_new_is_put_down_to_the_game) {
  ardujig_t *game = open_program("new_block.elf", 0, (ardujig_options_t){.check = true});
  ardujig_run_ms(game, 1);
  assert_stopped(game, ARDUJIG_FAILED, "allocated in make_cells (new_block.cpp:16)");
  ardujig_close(game);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_block_from_new_is_put_down_to_the_game);
  tcase_add_loop_test(tests, a_wrong_deed_is_found_at_its_line_and_a_right_one_is_not, 0, BUILDS);
  tcase_add_loop_test(tests, correct_code_gives_no_finding, 0, BUILDS);
  tcase_add_loop_test(tests, an_index_is_a_fault_exactly_when_it_is_out_of_range, 0, BUILDS);
  tcase_add_test(tests, a_relocation_finds_a_first_access_that_is_wrong);
  tcase_add_loop_test(tests, the_calls_lead_through_an_interrupt, 0, BUILDS);
  tcase_add_loop_test(tests, each_kind_can_be_allowed_and_none_is_found_unasked, 0, 2);
  tcase_add_test(tests, a_hex_file_is_checked_as_far_as_it_can_be);
  tcase_add_test(tests, the_c_api_turns_it_on);
  tcase_add_test(tests, a_snapshot_brings_back_the_heap);
  tcase_add_test(tests, a_replay_leaves_the_checker_as_it_was);
  tcase_add_loop_test(tests, a_poke_sets_a_value_and_a_reset_empties_the_heap, 0, 2);
  tcase_add_loop_test(tests, checking_changes_nothing_and_is_the_same_on_each_engine, 0, 12);
}
