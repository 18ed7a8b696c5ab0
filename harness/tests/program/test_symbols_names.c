/* Variables and types, with no game running. test_views.c reads their values. */
#include "base/random.h"
#include "program/symbols/names.h"
#include "tests/support/opened.h"

static problem_t problem;
static buffer_t text;

static void tear_down(void) {
  close_symbols();
  buffer_free(&text);
}

/* ---- Names ---- */

static const char *const spellings[][3] = {
    {"_ZZ4loopvE5count", "loop::count", "loop::count"},
    {"_ZZNK4Game4drawEhE1n.lto_priv.3", "Game::draw::n", "Game::draw::n"},
    {"_ZN12_GLOBAL__N_16hiddenE", "hidden", "hidden"},
    {"_ZN6SFixedILj7ELj8EEpLERKS0_", "SFixed<7u, 8u>::operator+=", "SFixed::operator+="},
    {"_ZltILj7EEbRK1AIXT_EE", "operator< <7u>", "operator<"},
    {"_ZgtILj7EEbRK1AIXT_EE", "operator><7u>", "operator>"},
    {"_ZN1AclEv", "A::operator()", "A::operator()"},
    {"_ZN1AlsEi.part.2", "A::operator<<", "A::operator<<"},
    {"count.1234", "count", "count"},
    {"_Znot mangled", "_Znot mangled", "_Znot mangled"},
};

START_TEST(symbols_are_spelt_as_in_the_source) {
  arena_t arena = {0};
  ck_assert_str_eq(name_from_symbol(&arena, spellings[_i][0]), spellings[_i][1]);
  ck_assert_str_eq(name_of_function(&arena, spellings[_i][0]), spellings[_i][2]);
  arena_free(&arena);
}
END_TEST

START_TEST(an_ambiguity_offers_spellings_that_tell_all_apart) {
  const char *paths[] = {"/a/x/m.c", "/a/y/m.c"};
  source_file_t first = {paths[0], paths[0] + 5, 0}, second = {paths[1], paths[1] + 5, 1};
  name_candidate_t candidates[] = {{"f::n", {&first, 3}, true, NULL},
                                   {"f::n", {&first, 9}, true, NULL},
                                   {"f::n", {&second, 3}, true, NULL},
                                   {"n", {0}, false, NULL}};
  static const char *const typed[] = {"x/m.c:3:f::n", "m.c:9:n", "y/m.c:f::n", "::n", "n"};
  name_search_t search;
  for (size_t i = 0; i < COUNT_OF(typed); i++) {
    search = name_search(typed[i]);
    for (size_t j = 0; j < COUNT_OF(candidates); j++) name_offer(&search, candidates[j]);
    if (i < COUNT_OF(candidates))
      ck_assert(search.match_count == 1 && name_is_best(&search, candidates[i]));
  }
  name_explain_ambiguity(&search, &problem);
  assert_contains(problem.message, "one of \"x/m.c:3:f::n\", \"x/m.c:9:f::n\" or \"y/m.c:f::n\"");
}
END_TEST

START_TEST(the_name_of_the_variable_at_any_byte_leads_back_to_it) {
  open_symbols(symbol_builds[_i]);
  unsigned named = 0;
  for (uint32_t address = RAM_START; address < RAM_START + 200; address++) {
    const variable_t *variable = symbols_variable_at(opened_symbols, SPACE_DATA, address);
    if (!variable || !variable->has_type) continue;
    buffer_free(&text);
    if (variable->declared.file) buffer_printf(&text, "%s:", variable->declared.file->name);
    buffer_printf(&text, "%s", variable->name);
    object_t object = find_path(text.data);
    ck_assert_msg(object_holds(&object, address), "%s", text.data);
    named++;
  }
  ck_assert_uint_gt(named, 50);
}
END_TEST

static const char *const bad_paths[][2] = {
    {"heor", "no variable 'heor'; did you mean 'hero'?"},
    {"timer", "name one of \"second.c:timer\" or \"shapes.c:timer\""},
    {"count", "name one of \"step::count\" or \"count_up::count\""},
    {"hero.lifes", "hero: hero_t has no member 'lifes'; did you mean 'lives'?"},
    {"head.weight", "node_t has no member 'weight'; it has value, next"},
    {"grid[1][3]", "grid[1]: index 3 is outside int8_t[3], whose indexes are 0 to 2"},
    {"grid[-1]", "index -1 is outside int8_t[2][3]"},
    {"grid[i]", "expected a number and ']' at '[i]'"},
    {"grid[1]x", "expected .member or [index] at 'x'"},
    {"score[0]", "uint32_t is not an array"},
    {"bag.items[5000]", "does not fit in RAM"},
    {"list->next", "cannot read the node_t *"},
};

START_TEST(a_bad_path_is_explained) {
  open_symbols(BUILT "shapes-dwarf4.elf");
  for (size_t i = 0; i < COUNT_OF(bad_paths); i++)
    assert_contains(path_refusal(bad_paths[i][0]), bad_paths[i][1]);
  ck_assert_uint_eq(find_path(" grid [ 1 ] [0x2] ").address, find_path("grid").address + 5);
}
END_TEST

/* ---- Types ---- */

START_TEST(types_are_found_by_name) {
  static const struct {
    const char *typed, *name;
    uint32_t size;
  } types[] = {{"struct node", "node", 4}, {"hero_t[2][0x3]", "hero_t[2][3]", 102},
               {"u8 * [4]", "u8 *[4]", 8}, {"UFixed<4, 4>", "UFixed<4, 4>", 1},
               {"SQ15x16", "SQ15x16", 4},  {"unsigned int", "unsigned int", 2}};
  open_symbols(BUILT "shapes-dwarf4.elf");
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    const type_t *type = scope_find_type(opened_scope, types[i].typed, &problem);
    ck_assert_msg(type, "%s", problem.message);
    ck_assert_str_eq(type->name, types[i].name);
    ck_assert_uint_eq(type->size, types[i].size);
  }
  static const char *const bad[][2] = {{"hero", "did you mean 'hero_t'?"},
                                       {"Monster", "-ffat-lto-objects"},
                                       {"u8[0]", "is not a type"},
                                       {"u32[60000]", "at most 65536 bytes"}};
  for (size_t i = 0; i < COUNT_OF(bad); i++) {
    ck_assert_ptr_null(scope_find_type(opened_scope, bad[i][0], &problem));
    assert_contains(problem.message, bad[i][1]);
  }
}
END_TEST

static void open_source(const char *flags) {
  scratch_text("game.cpp", buffer_text(&text));
  outcome_t built = shell(
      "cd $SCRATCH && avr-g++ -mmcu=atmega32u4 -std=gnu++11 -Os -gdwarf-4 %s game.cpp -o game",
      flags);
  ck_assert_msg(built.status == 0, "%s", built.output);
  buffer_free(&text);
  open_symbols(scratch_path("game"));
}

START_TEST(nesting_has_a_limit) {
  buffer_printf(&text, "struct s0 { char m; };\n");
  for (int i = 1; i <= TYPE_MOST_NESTING; i++)
    buffer_printf(&text, "struct s%d { s%d m; } v%d;\n", i, i - 1, i);
  buffer_printf(&text, "int main() {}");
  open_source("");
  ck_assert_int_eq(find_path("v63").type->kind, TYPE_STRUCT);
  assert_contains(path_refusal("v64.m"), "nested too deeply");
}
END_TEST

START_TEST(a_fixed_point_format_is_never_guessed) {
  buffer_printf(&text, "template <unsigned W, unsigned F> struct SFixed { volatile int value;\n"
                       "  __attribute__((noinline)) void up() { value++; } };\n"
                       "SFixed<7, 8> known; SFixed<3, 12> unknown;\n"
                       "int main() { known.up(); unknown.value++; }");
  open_source("-flto");
  ck_assert_uint_eq(find_path("known").type->fraction_bits, 8);
  const type_t *unknown = find_path("unknown").type;
  ck_assert(lto_loses_types() ? unknown->lost_fraction : unknown->fraction_bits == 12);
}
END_TEST

START_TEST(copies_of_a_headers_statics_are_told_apart_if_they_can_differ) {
  scratch_text(
      "both.h",
      "#include <avr/pgmspace.h>\n__attribute__((used)) static const char art[] PROGMEM = {1};\n"
      "__attribute__((used)) static char count;");
  scratch_text("other.cpp", "#include \"both.h\"");
  buffer_printf(&text, "#include \"both.h\"\nint main() {}");
  open_source("other.cpp");
  ck_assert_int_eq(find_path("art").space, SPACE_FLASH);
  assert_contains(path_refusal("count"),
                  "it has 2 copies; choose one with game:cast and its address, 0x0100, 0x0101");
}
END_TEST

START_TEST(added_files_fill_in_what_was_lost) {
  open_symbols(BUILT "classes-lto.elf");
  if (lto_loses_types()) assert_contains(path_refusal("ship.y"), "leaves out 4 of its bytes");
  ck_assert(!scope_add_types(opened_scope, BUILT "shapes-stabs.elf", &problem));
  assert_contains(problem.message, "shapes-stabs.elf: holds no types");
  ck_assert(!scope_add_types(opened_scope, BUILT "shapes-dwarf4.hex", &problem));
  assert_contains(problem.message, "shapes-dwarf4.hex: is not an ELF or object file");
  ck_assert(!scope_add_types(opened_scope, scratch_path(""), &problem));
  assert_contains(problem.message, "holds no object file");
  static const char *const files[] = {BUILT "objects", BUILT "objects/classes.o",
                                      BUILT "classes-plain.elf"};
  ck_assert(scope_add_types(opened_scope, files[_i], &problem));
  ck_assert_uint_eq(find_path("ship.y").address, find_path("ship").address + 2);
  ck_assert_uint_eq(find_path("ship.fuel").type->fraction_bits, 2);
  ck_assert_uint_eq(scope_find_type(opened_scope, "Body", &problem)->count, 2);
}
END_TEST

START_TEST(an_added_type_serves_variables_that_its_file_lacks) {
  scratch_text("types.h",
               "struct Base { volatile int x; };\nstruct Derived : Base { volatile char own; };\n"
               "namespace a { struct Twin { char m; }; } namespace b { struct Twin { int m; }; }");
  scratch_text("types.cpp", "#include \"types.h\"\nDerived other; a::Twin first; b::Twin second;");
  buffer_printf(
      &text,
      "#include \"types.h\"\nDerived many[2]; int main() { return many[1].x + many[0].own; }");
  open_source("-flto");
  if (lto_loses_types()) assert_contains(path_refusal("many[1].x"), "leaves out 2 of its bytes");
  ck_assert_int_eq(shell("cd $SCRATCH && avr-g++ -gdwarf-4 -c types.cpp").status, 0);
  ck_assert(scope_add_types(opened_scope, scratch_path("types.o"), &problem));
  ck_assert_uint_eq(find_path("many[1].x").address, find_path("many").address + 3);
  ck_assert_ptr_null(scope_find_type(opened_scope, "Twin", &problem));
  assert_contains(problem.message, "name one of \"a::Twin\" or \"b::Twin\"");
  ck_assert_uint_eq(scope_find_type(opened_scope, "b::Twin", &problem)->size, 2);
}
END_TEST

START_TEST(a_files_path_is_whole_and_tidy) {
  scratch_text("lib/moved.h", "volatile char moved;");
  scratch_text("src/keep", "");
  buffer_printf(&text, "#include \"src/.././lib//moved.h\"\nint main() {}");
  open_source("");
  const variable_t *moved = symbols_variable_at(opened_symbols, SPACE_DATA, RAM_START);
  ck_assert_str_eq(moved->declared.file->path, scratch_path("lib/moved.h"));
}
END_TEST

START_TEST(a_stored_value_comes_back_and_spares_its_neighbours) {
  random_t random = {1};
  for (int round = 0; round < 2000; round++) {
    type_t type = {
        .kind = TYPE_INTEGER, .name = "wide", .size = 8, .is_signed = random_below(&random, 2)};
    object_t field = {.type = &type,
                      .bit_offset = (uint8_t)random_below(&random, 8),
                      .bit_size = (uint8_t)(1 + random_below(&random, 62))};
    int64_t span = (int64_t)1 << field.bit_size, least = type.is_signed ? -span / 2 : 0;
    int64_t value = least + (int64_t)(random_next(&random) % (uint64_t)span);
    uint8_t before[SCALAR_MOST_BYTES], bytes[SCALAR_MOST_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++) before[i] = bytes[i] = (uint8_t)random_next(&random);
    bool holds = !object_set_integer(&field, bytes, least - 1, &problem) &&
                 !object_set_integer(&field, bytes, least + span, &problem) &&
                 object_set_integer(&field, bytes, value, &problem) &&
                 object_get_integer(&field, bytes) == value;
    for (unsigned bit = 0; bit < 8 * sizeof bytes; bit++)
      holds &= bit - field.bit_offset < field.bit_size ||
               !((before[bit / 8] ^ bytes[bit / 8]) >> bit % 8 & 1);
    ck_assert_msg(holds, "round %d", round);
  }
}
END_TEST

/* ---- The command ---- */

START_TEST(vars_lists_names_types_and_addresses) {
  open_symbols(BUILT "shapes-dwarf4.elf");
  outcome_t listed = shell("$ARDUJIG vars " BUILT "shapes-dwarf4.elf --members | tr -s ' '");
  buffer_printf(&text, "RAM 0x%04X 6 int8_t[2][3] grid (shapes.c:", find_path("grid").address);
  assert_contains(listed.output, text.data);
  assert_contains(listed.output, "EEPROM 0x0000 1 uint8_t saved_level");
  assert_contains(listed.output, " 1 int8_t : 4 hero.tilt\n");
  assert_contains(listed.output, " 3 uint8_t[3] sprites[0].rows\n");
  ck_assert_str_eq(shell("$ARDUJIG vars " BUILT "classes-lto.elf GOAL | grep -c ::goals").output,
                   "2\n");
  ck_assert_str_eq(shell("$ARDUJIG vars " BUILT "classes-lto.elf 'h*s' | grep -c ::goals").output,
                   "1\n");
  assert_contains(
      shell("$ARDUJIG vars " BUILT "classes-lto.elf ship.y --types " BUILT "objects").output,
      " int16_t ");

  outcome_t missing = shell("$ARDUJIG vars " BUILT "classes-lto.elf only_written");
  ck_assert_int_eq(missing.status, 1);
  assert_contains(missing.output, "may have been optimised away");
  ck_assert_int_eq(shell("$ARDUJIG vars " BUILT "shapes-dwarf4.hex").status, 2);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_checked_fixture(tests, NULL, tear_down);
  tcase_add_loop_test(tests, symbols_are_spelt_as_in_the_source, 0, COUNT_OF(spellings));
  tcase_add_test(tests, an_ambiguity_offers_spellings_that_tell_all_apart);
  tcase_add_loop_test(tests, the_name_of_the_variable_at_any_byte_leads_back_to_it, 0, BUILD_COUNT);
  tcase_add_test(tests, a_bad_path_is_explained);
  tcase_add_test(tests, types_are_found_by_name);
  tcase_add_test(tests, copies_of_a_headers_statics_are_told_apart_if_they_can_differ);
  tcase_add_test(tests, nesting_has_a_limit);
  tcase_add_test(tests, a_fixed_point_format_is_never_guessed);
  tcase_add_loop_test(tests, added_files_fill_in_what_was_lost, 0, 3);
  tcase_add_test(tests, an_added_type_serves_variables_that_its_file_lacks);
  tcase_add_test(tests, a_files_path_is_whole_and_tidy);
  tcase_add_test(tests, a_stored_value_comes_back_and_spares_its_neighbours);
  tcase_add_test(tests, vars_lists_names_types_and_addresses);
}
