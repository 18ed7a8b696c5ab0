#include <stdlib.h>

#include "base/arduboy.h"
#include "program/image/image.h"
#include "program/isa/instruction.h"
#include "program/isa/startup.h"
#include "tests/support/support.h"

static instruction_t decode(unsigned opcode, unsigned second, unsigned word) {
  static uint8_t flash[FLASH_BYTES];
  uint16_t words[] = {(uint16_t)opcode, (uint16_t)second};
  memcpy(flash + 2 * word, words, sizeof words);
  return instruction_decode(flash, word);
}

START_TEST(operands_come_out_as_the_manual_gives_them) {
  instruction_t ldd = decode(0xAD1F, 0, 0); /* ldd r17, Y+63 */
  ck_assert(ldd.operation == OP_LOAD_INDIRECT && ldd.d == 17 && ldd.r == REGISTER_Y && ldd.k == 63);
  instruction_t st = decode(0x920E, 0, 0); /* st -X, r0 */
  ck_assert(st.operation == OP_STORE_INDIRECT && st.r == REGISTER_X && st.step == -1);
  instruction_t out = decode(0xBFCD, 0, 0); /* out 0x3D, r28 */
  ck_assert(out.operation == OP_STORE && out.d == 28 && out.k == 0x5D && out.cycles == 1);
  instruction_t call = decode(0x940F, 0x1234, 0);
  ck_assert(call.operation == OP_CALL && call.target == 0x11234 && call.words == 2);
  ck_assert_uint_eq(decode(0xCFFD, 0, 1).target, FLASH_WORDS - 1);
  ck_assert_uint_eq(decode(0xF7E1, 0, 100).target, 97);
}
END_TEST

/* What binutils knows of larger chips, and this one lacks. */
static bool is_foreign(const char *mnemonic, unsigned opcode) {
  static const char *const foreign[] = {".word", "des", "xch",   "las",
                                        "lac",   "lat", "eijmp", "eicall"};
  for (size_t i = 0; i < COUNT_OF(foreign); i++)
    if (strcmp(mnemonic, foreign[i]) == 0) return true;
  return opcode == 0x95F8; /* spm Z+ */
}

START_TEST(every_opcode_is_defined_and_sized_as_binutils_has_it) {
  static uint16_t words[2 * 0x10000]; /* Each opcode, and a NOP or its second word. */
  for (unsigned opcode = 0; opcode < 0x10000; opcode++) words[2 * opcode] = (uint16_t)opcode;
  const char *path = scratch_file("opcodes", words, sizeof words);
  char *listing =
      strdup(shell("avr-objdump -D -z -b binary -m avr5 '%s' | tail -n +8", path).output);

  unsigned checked = 0;
  for (char *line = strtok(listing, "\n"); line; line = strtok(NULL, "\n")) {
    unsigned long address = strtoul(line, NULL, 16);
    if (address % 4) continue;
    char *bytes = strchr(line, '\t') + 1, *mnemonic = strchr(bytes, '\t') + 1;
    mnemonic[strcspn(mnemonic, "\t ")] = '\0';
    instruction_t instruction = decode(checked, 0, 0);
    if ((instruction.operation == OP_UNDEFINED) != is_foreign(mnemonic, checked) ||
        instruction.words != (bytes[6] == ' ' ? 1 : 2))
      ck_abort_msg("0x%04X is %s", checked, mnemonic);
    checked++;
  }
  free(listing);
  ck_assert_uint_eq(checked, 0x10000);
}
END_TEST

START_TEST(the_start_up_code_shows_where_static_data_ends) {
  static const char *const paths[] = {"build/firmware/doors.elf", "build/firmware/roots.elf",
                                      TEST_FIRMWARE "sketch.elf", TEST_FIRMWARE "half_sp.elf",
                                      TEST_FIRMWARE "chip_core.elf"};
  static image_t image;
  problem_t problem;
  ck_assert(image_load(&image, paths[_i], &problem));
  ck_assert_uint_gt(image.static_end, RAM_START);
  ck_assert_uint_eq(startup_static_end(image.flash), image.static_end);
  image_free(&image);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, operands_come_out_as_the_manual_gives_them);
  tcase_add_test(tests, every_opcode_is_defined_and_sized_as_binutils_has_it);
  tcase_add_loop_test(tests, the_start_up_code_shows_where_static_data_ends, 0, 5);
}
