/* Functions and lines. */
#include "tests/support/opened.h"

static problem_t problem;
static buffer_t text;

static void tear_down(void) {
  close_symbols();
  buffer_free(&text);
}

static uint16_t address_of(const char *function) {
  uint16_t address;
  ck_assert_msg(symbols_function_address(opened_symbols, function, &address, &problem), "%s",
                problem.message);
  return address;
}

static unsigned count_entries(const char *function, uint32_t *last) {
  bool entries[FLASH_WORDS] = {0};
  if (!symbols_mark_entries(opened_symbols, function, entries, &problem)) return 0;
  unsigned count = 0;
  for (uint32_t word = 0; word < FLASH_WORDS; word++)
    if (entries[word]) count++, *last = 2 * word;
  return count;
}

START_TEST(every_line_agrees_with_addr2line) {
  open_symbols(symbol_builds[_i]);
  buffer_t addresses = {0};
  const line_range_t *range;
  for (size_t i = 0; (range = symbols_line_range(opened_symbols, i)); i++) {
    for (unsigned pc = range->range.start; pc < range->range.end; pc += 2) {
      buffer_printf(&addresses, "%x\n", pc);
      buffer_printf(&text, "%s:%u\n", symbols_line_at(opened_symbols, pc).file->name,
                    range->line.number);
      ck_assert_ptr_nonnull(symbols_copy_at(opened_symbols, pc));
    }
  }
  ck_assert_uint_gt(addresses.size, 300);
  scratch_text("ours", buffer_text(&text));
  outcome_t difference =
      shell("addr2line -s -e %s <%s | cut -d' ' -f1 | diff - $SCRATCH/ours", symbol_builds[_i],
            scratch_text("addresses", buffer_text(&addresses)));
  buffer_free(&addresses);
  ck_assert_msg(difference.status == 0, "%.500s", difference.output);
}
END_TEST

START_TEST(inlined_code_leads_out_to_its_callers) {
  open_symbols(BUILT "classes-lto.elf");
  uint32_t pc;
  ck_assert_uint_eq(count_entries("display_command", &pc), 1);
  for (const function_copy_t *copy = symbols_copy_at(opened_symbols, pc + 2); copy;
       copy = copy->caller)
    buffer_printf(&text, "%s %s; ", copy->function->name,
                  copy->caller ? copy->call.file->name : "");
  ck_assert_str_eq(
      text.data,
      "spi_exchange program.h; display_command program.h; start_board classes.cpp; main ; ");

  source_line_t declared =
      symbols_copy_at(opened_symbols, address_of("main"))->caller->function->declared;
  ck_assert_ptr_eq(symbols_file(opened_symbols, declared.file->index), declared.file);
  assert_contains(shell("cd / && sed -n %up '%s'", declared.number, declared.file->path).output,
                  "int main()");
  ck_assert_ptr_null(symbols_file(opened_symbols, symbols_file_count(opened_symbols)));
  ck_assert_ptr_null(symbols_copy(opened_symbols, symbols_copy_count(opened_symbols)));
  ck_assert_ptr_null(symbols_function(opened_symbols, symbols_function_count(opened_symbols)));
}
END_TEST

START_TEST(data_and_discarded_functions_are_not_code) {
  open_symbols(BUILT "shapes-dwarf4.elf");
  uint32_t music = find_path("music").address;
  for (uint32_t pc = music + 1; pc < music + 1200; pc++)
    ck_assert(!symbols_is_code(opened_symbols, pc));
  ck_assert_ptr_null(symbols_line_at(opened_symbols, 8).file);
  ck_assert_uint_eq(count_entries("never_called", &(uint32_t){0}), 0);
  assert_contains(problem.message,
                  "no function 'never_called'; if the source has one, it was optimised away");
  symbols_describe_pc(opened_symbols, 8, &text);
  symbols_describe_pc(opened_symbols, address_of("second_tick"), &text);
  symbols_describe_pc(opened_symbols, FLASH_BYTES, &text);
  ck_assert_str_eq(text.data, "__vectors (0x0008)second_tick (second.c:13)0x8000");
}
END_TEST

START_TEST(every_instruction_of_a_sketch_has_a_function) {
  open_symbols(TEST_FIRMWARE "sketch.elf");
  uint32_t end = address_of("_exit");
  for (uint32_t pc = address_of("__do_copy_data"); pc <= end; pc += 2)
    ck_assert_ptr_nonnull(symbols_copy_at(opened_symbols, pc));
  ck_assert_str_eq(symbols_copy_at(opened_symbols, address_of("__udivmodsi4") + 40)->function->name,
                   "__udivmodsi4");
  ck_assert_uint_eq(address_of("TIMER0_OVF_vect"), address_of("__vector_23"));
  ck_assert_uint_ge(count_entries("nextFrame", &(uint32_t){0}), 1);
}
END_TEST

START_TEST(functions_are_found_by_name) {
  open_symbols(BUILT "shapes-dwarf4.elf");
  uint32_t pc;
  ck_assert_uint_eq(count_entries("spi_exchange", &pc), 2);
  ck_assert_uint_eq(count_entries("0x1a4", &pc), 1);
  ck_assert_uint_eq(pc, address_of("0x1A4"));
  ck_assert_uint_ne(address_of("shapes.c:step"), address_of("symbols/second.c:step"));
  ck_assert_uint_eq(count_entries("0x1a5", &pc) + count_entries("step", &pc), 0);
  assert_contains(problem.message,
                  "'step' is ambiguous; name one of \"shapes.c:step\" or \"second.c:step\"");
  ck_assert_uint_eq(count_entries("cont_up", &pc), 0);
  assert_contains(problem.message, "did you mean 'count_up'?");
  ck_assert(!symbols_function_address(opened_symbols, "count_up", &(uint16_t){0}, &problem));
  assert_contains(problem.message, "'count_up' is inlined wherever it is called");

  open_symbols(BUILT "classes-lto.elf");
  ck_assert_uint_eq(address_of("nudge"), address_of("SFixed::nudge"));
  ck_assert_uint_eq(count_entries("draw", &pc), 2);
  ck_assert(!symbols_function_address(opened_symbols, "Pen::draw", &(uint16_t){0}, &problem));
  assert_contains(problem.message, "has more than one copy");
}
END_TEST

static const char *const nameless_games[][2] = {
    {BUILT "shapes-dwarf4.hex", "a HEX file holds no names: use the game's ELF file, or name the "
                                "address in the scenario's 'vars' option"},
    {BUILT "shapes-stripped.elf", "has been stripped"},
    {BUILT "shapes-stabs.elf", "'hero' has no type: the ELF file has STABS debug information, "
                               "which plain -g gives, and not DWARF: pass -gdwarf-4"},
    {BUILT "shapes-plain.elf", "has no debug information: pass -gdwarf-4"},
};

START_TEST(a_game_without_names_says_how_to_get_them) {
  open_symbols(nameless_games[_i][0]);
  assert_contains(path_refusal("hero"), nameless_games[_i][1]);
  bool has_symbol_table = _i >= 2;
  ck_assert_int_eq(scope_locate(opened_scope, "hero", &(object_t){0}, &problem), has_symbol_table);
  ck_assert_uint_eq(count_entries("main", &(uint32_t){0}), has_symbol_table);
  ck_assert_uint_eq(count_entries("count_up", &(uint32_t){0}), 0);
  assert_contains(problem.message, "or give an address");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_checked_fixture(tests, NULL, tear_down);
  tcase_add_loop_test(tests, every_line_agrees_with_addr2line, 0, BUILD_COUNT);
  tcase_add_test(tests, inlined_code_leads_out_to_its_callers);
  tcase_add_test(tests, data_and_discarded_functions_are_not_code);
  tcase_add_test(tests, every_instruction_of_a_sketch_has_a_function);
  tcase_add_test(tests, functions_are_found_by_name);
  tcase_add_loop_test(tests, a_game_without_names_says_how_to_get_them, 0,
                      COUNT_OF(nameless_games));
}
