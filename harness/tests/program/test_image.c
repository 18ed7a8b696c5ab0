#include <ctype.h>
#include <elf.h>
#include <stdlib.h>

#include "base/random.h"
#include "os/file.h"
#include "program/image/image.h"
#include "tests/support/support.h"
#include "tests/support/zips.h"

#define SHAPES TEST_FIRMWARE "symbols/shapes-dwarf4"
#define END ":00000001FF\n"
#define TINY ":0400000001020304F2\n" END
#define OTHER ":0100000009F6\n" END

static image_t image, clean;
static problem_t problem;

static bool parse_text(const char *text) {
  return image_parse(&image, "game", text, strlen(text), &problem);
}

static bool parse_and_free(buffer_t *file) {
  bool parsed = image_parse(&image, "game", file->data, file->size, &problem);
  buffer_free(file);
  return parsed;
}

static bool parse_zip(const zip_member_t *members) {
  buffer_t zip = {0};
  zip_of(members, &zip);
  return parse_and_free(&zip);
}

static void add_record(buffer_t *hex, unsigned address, const uint8_t *bytes, unsigned count) {
  unsigned sum = count + address + (address >> 8);
  buffer_printf(hex, ":%02X%04X00", count, address);
  for (unsigned i = 0; i < count; sum += bytes[i++]) buffer_printf(hex, "%02X", bytes[i]);
  buffer_printf(hex, "%02X\n", -sum & 0xFF);
}

static void assert_same_program_as(const char *path) {
  ck_assert(image_load(&clean, path, &problem));
  ck_assert_uint_eq(image.flash_used, clean.flash_used);
  ck_assert_mem_eq(image.flash, clean.flash, FLASH_BYTES);
  image_free(&clean);
}

/* ---- ELF ---- */

START_TEST(an_elf_gives_the_flash_of_its_hex) {
  ck_assert(image_load(&image, SHAPES ".elf", &problem));
  ck_assert_int_eq(image.kind, IMAGE_ELF);
  assert_same_program_as(SHAPES ".hex");

  const char *end = shell("avr-nm " SHAPES ".elf | grep ' _end$'").output;
  ck_assert_uint_eq(image.static_end, strtoul(end, NULL, 16) & 0xFFFF);
  ck_assert_uint_eq(image.heap_pointer, 0);
  image_free(&image);
}
END_TEST

static const char *compile(const char *source, const char *flags) {
  scratch_text("game.c", source);
  ck_assert_int_eq(shell("cd $SCRATCH && avr-gcc -w %s game.c -o game && (avr-objcopy -O ihex game "
                         "game.hex || true)",
                         flags)
                       .status,
                   0);
  return scratch_path("game");
}

START_TEST(the_end_of_the_heap_is_found) {
  ck_assert(image_load(
      &image,
      compile("#include <stdlib.h>\nint main() { return (int)malloc(2); }", "-mmcu=atmega32u4"),
      &problem));
  ck_assert_uint_ne(image.heap_pointer, 0);
  const char *address = shell("avr-nm $SCRATCH/game | grep __brkval").output;
  ck_assert_uint_eq(image.heap_pointer, strtoul(address, NULL, 16) & 0xFFFF);
  image_free(&image);
}
END_TEST

START_TEST(another_chips_program_is_refused) {
  ck_assert(!image_load(&image, compile("int main() {}", "-mmcu=atmega328p"), &problem));
  assert_contains(problem.message, "game: was built for atmega328p; build it for the ATmega32U4");
  ck_assert(!image_load(&image, scratch_path("game.hex"), &problem));
  assert_contains(problem.message, "game.hex: was built for another chip, whose RAM ends at 0x8FF");
  ck_assert(
      !image_load(&image, compile("int main() {}", "-mmcu=attiny85 -nostartfiles"), &problem));
  assert_contains(problem.message, "was built for another chip");
  ck_assert(!image_load(&image, TEST_FIRMWARE "symbols/objects/classes.o", &problem));
  assert_contains(problem.message, "classes.o: is an object file");
}
END_TEST

START_TEST(a_moved_stack_is_not_another_chip) {
  compile("int main() {}", "-mmcu=atmega32u4 -Wl,--defsym=__stack=0x8FF");
  ck_assert(image_load(&image, scratch_path("game.hex"), &problem));
}
END_TEST

START_TEST(static_data_must_fit_in_ram) {
  const char *flags =
      "-mmcu=atmega32u4 -Wl,--defsym=__DATA_REGION_LENGTH__=9000 -Wl,--noinhibit-exec";
  ck_assert(!image_load(&image, compile("char big[2561]; int main() {}", flags), &problem));
  assert_contains(problem.message, "has 2561 bytes of static data");
}
END_TEST

START_TEST(an_elf_cut_anywhere_is_refused) {
  buffer_t elf = {0};
  ck_assert(file_read(SHAPES ".elf", SIZE_MAX, &elf, &problem));
  for (size_t size = 4; size < elf.size; size += size < 64 ? 1 : 97) {
    ck_assert(!image_parse(&image, "game", elf.data, size, &problem));
    assert_contains(problem.message, "game: is cut short");
  }
  ((Elf32_Ehdr *)elf.data)->e_shoff--;
  ck_assert(!image_parse(&image, "game", elf.data, elf.size, &problem));
  assert_contains(problem.message, "its ELF tables are out of place");
  ((Elf32_Ehdr *)elf.data)->e_machine = EM_ARM;
  ck_assert(!parse_and_free(&elf));
  assert_contains(problem.message, "game: was built for another processor");
}
END_TEST

/* ---- HEX ---- */

static const struct {
  const char *text, *message;
} bad_files[] = {
    {"", "game: is empty"},
    {" \r\n", "game: is empty"},
    {"void setup() {}", "game: is not a game"},
    {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
    {END, "game: holds no program"},
    {"\n\r\n:0400000001020304F3\n" END,
     "game:3: bad checksum: the line says F3, but its bytes give F2"},
    {":0400000001020304F2\n:04000000010", "game:2: the record is cut short"},
    {":0400000001020304F2\n\n", "game:1: the file is cut short"},
    {":0400000001020304F200\n" END, "game:1: the record is too long"},
    {":04000000010G0304F2\n" END, "game:1: 'G' is not a hex digit"},
    {":04\001", "game:1: byte 0x01 is not a hex digit"},
    {TINY "junk", "game:3: a record starts with ':'"},
    {":00000007F9\n", "game:1: unknown record type 07"},
    {":0100000400FB\n", "game:1: an address record needs 2 bytes"},
    {":027FFF0001027D\n" END, "game:1: has data up to address 0x8000"},
    {":020000021000EC\n" TINY, "game:2: has data up to address 0x10003"},
    {"PK\003\004 cut", "game: is cut short or damaged"},
};

START_TEST(a_bad_file_is_named_with_its_line_and_cause) {
  ck_assert(!parse_text(bad_files[_i].text));
  assert_contains(problem.message, bad_files[_i].message);
}
END_TEST

START_TEST(missing_and_huge_files_are_refused) {
  ck_assert(!image_load(&image, scratch_path("absent.hex"), &problem));
  assert_contains(problem.message, "absent.hex: cannot read");
  shell("truncate -s 65M $SCRATCH/huge.hex");
  ck_assert(!image_load(&image, scratch_path("huge.hex"), &problem));
  assert_contains(problem.message, "huge.hex: is too large");
}
END_TEST

START_TEST(eeprom_and_fuse_records_are_dropped) {
  ck_assert(parse_text(":0400000001020304F2\n:02000004008179\n:0100020007F6\n:02000004008278\n"
                       ":0100000009F6\n:0400000500000000F7\n" END));
  ck_assert_uint_eq(image.flash_used, 4);
  ck_assert_uint_eq(image.flash[0], 1);
  ck_assert_uint_eq(image.flash[2], 3);
}
END_TEST

START_TEST(a_hex_is_the_same_however_it_was_saved) {
  static const char *const marks[] = {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
  static const char *const line_ends[] = {"\n", "\r\n", "\r", " \t\r\n\n  "};
  random_t random = {(uint64_t)_i};
  int mark = _i % 4;
  buffer_t text = {0}, saved = {0};
  for (const char *at = read_text(SHAPES ".hex"); *at; at++) {
    if (*at == '\n')
      buffer_printf(&text, "%s", line_ends[random_below(&random, 4)]);
    else if (*at != '\r')
      buffer_printf(&text, "%c", random_below(&random, 2) ? tolower(*at) : *at);
  }
  buffer_printf(&saved, "%s", marks[mark]);
  for (size_t i = 0; i < text.size; i++)
    buffer_append(&saved, (char[]){0, text.data[i], 0} + (mark != 3), mark < 2 ? 1 : 2);
  buffer_free(&text);
  ck_assert_msg(parse_and_free(&saved), "%s", problem.message);
  assert_same_program_as(SHAPES ".hex");
}
END_TEST

START_TEST(a_bootloader_is_left_out) {
  static const uint8_t jump[] = {0x55, 0xC0}, signature[] = {0xFB, 0xDC};
  buffer_t hex = {0};
  buffer_printf(&hex, "%s", read_text(SHAPES ".hex"));
  add_record(&hex, _i ? 0x7400 : 0x7000, jump, 2);
  add_record(&hex, _i ? 0x7FFE : 0x7F00, signature, 2);
  buffer_printf(&hex, END);
  ck_assert(parse_and_free(&hex));
  assert_same_program_as(SHAPES ".hex");
}
END_TEST

START_TEST(a_program_may_fill_the_flash) {
  buffer_t hex = {0};
  for (unsigned address = 0; address < FLASH_BYTES; address += 2)
    add_record(&hex, address, (uint8_t[]){0x55, 0xC0}, 2);
  buffer_printf(&hex, END);
  ck_assert(parse_and_free(&hex));
  ck_assert_uint_eq(image.flash_used, FLASH_BYTES);
}
END_TEST

/* ---- Packages ---- */

#define INFO(builds) "{\"binaries\": [" builds "]}"

START_TEST(a_package_gives_its_program_and_fx_files) {
  ck_assert(parse_zip((zip_member_t[]){
      {"info.json",
       INFO("{\"filename\": \"kit.hex\", \"device\": \"DevKit\"}, {\"filename\": \"gone.hex\"},"
            "{\"filename\": \"game.hex\", \"flashdata\": \"gone.bin\"},"
            "{\"filename\": \"game.hex\", \"flashdata\": \"d\", \"flashsave\": \"s\"}"),
       0},
      {"kit.hex", OTHER, 0},
      {"game.hex", TINY, 0},
      {"d", "data", 0},
      {"s", "save", 0},
      {0}}));
  ck_assert_int_eq(image.kind, IMAGE_PACKAGE);
  ck_assert_uint_eq(image.flash_used, 4);
  ck_assert_str_eq(buffer_text(&image.fx_data), "data");
  ck_assert_str_eq(buffer_text(&image.fx_save), "save");
  image_free(&image);
}
END_TEST

static const char *const untidy_infos[] = {
    "\xEF\xBB\xBF{\r\n\"Binaries\": [{\"FileName\": \" ./BIN\\\\\xC3\xA9t\xC3\xA9.HEX \"}]}\r\n",
    "{\"title\": \"two\nlines, \\\"quoted\\\",]\", \"binaries\": [{\"filename\": "
    "\"bin/\xE9t\xE9.hex\",},],}",
    INFO("{\"filename\": \"bin/\xC3\xA9t\xC3\xA9.hex\", \"flashsave\": \"gone.bin\"}"),
    "// a \"note\n{\"url\": \"http://x/*\\\\\", /* two\nlines */ \"binaries\": [{\"filename\": "
    "\"bin/\xE9t\xE9.hex\"}, // last\n]} //",
    "{\"hexes\": [{\"filename\": \"bin/\xE9t\xE9.hex\"}]}",
    "{\"hexes\": [\"bin/\xE9t\xE9.hex\"]}",
};

START_TEST(a_package_is_taken_as_people_write_it) {
  ck_assert_msg(parse_zip((zip_member_t[]){{"Game/other.hex", OTHER, 0},
                                           {"Game/Info.JSON", untidy_infos[_i], 0},
                                           {"Game/bin/\xC3\xA9t\xC3\xA9.hex", TINY, 0},
                                           {0}}),
                "%s", problem.message);
  ck_assert_uint_eq(image.flash_used, 4);
  ck_assert_uint_eq(image.fx_save.size, 0);
}
END_TEST

START_TEST(the_only_hex_stands_in_for_a_misnamed_one) {
  ck_assert(parse_zip((zip_member_t[]){{"info.json", INFO("{\"filename\": \"old.hex\"}"), 0},
                                       {"new.hex", TINY, 0},
                                       {"__MACOSX/._new.hex", "junk", 0},
                                       {0}}));
  ck_assert_uint_eq(image.flash_used, 4);
}
END_TEST

static const struct {
  const char *info_name, *info, *message;
} bad_packages[] = {
    {"readme", "", "game: is a zip with no info.json"},
    {"info.json", "{\n\n oops", "game: info.json:3: "},
    {"info.json", "{/*\n\n*/ oops", "game: info.json:3: "},
    {"info.json", "{}", "game: info.json lists no \"binaries\""},
    {"info.json", INFO("{\"filename\": \"gone.hex\"}"),
     "names 'gone.hex', which is not in the package"},
    {"info.json", INFO("{\"filename\": \"a.hex\", \"flashdata\": \"gone\"}"),
     "names 'gone', which"},
    {"info.json", INFO("{\"filename\": \"b.hex\"}"), "game: b.hex:1: the record is cut short"},
};

START_TEST(a_bad_package_is_explained) {
  ck_assert(!parse_zip((zip_member_t[]){{bad_packages[_i].info_name, bad_packages[_i].info, 0},
                                        {"a.hex", TINY, 0},
                                        {"b.hex", ":04", 0},
                                        {0}}));
  assert_contains(problem.message, bad_packages[_i].message);
}
END_TEST

START_TEST(unpacking_stops_at_the_limit_and_at_damage) {
  static char zeros[FX_BYTES + 1];
  const char *info = INFO("{\"filename\": \"a.hex\", \"flashdata\": \"bomb\"}");
  ck_assert(!parse_zip((zip_member_t[]){
      {"info.json", info, 0}, {"a.hex", TINY, 0}, {"bomb", zeros, sizeof zeros}, {0}}));
  assert_contains(problem.message, "game: bomb: is too large: the limit is 16777216 bytes");

  buffer_t zip = {0};
  zip_of((zip_member_t[]){{"info.json", info, 0}, {0}}, &zip);
  zip.data[50] ^= 1;
  ck_assert(!parse_and_free(&zip));
  assert_contains(problem.message, "game: info.json: cannot be unpacked");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, an_elf_gives_the_flash_of_its_hex);
  tcase_add_test(tests, the_end_of_the_heap_is_found);
  tcase_add_test(tests, another_chips_program_is_refused);
  tcase_add_test(tests, a_moved_stack_is_not_another_chip);
  tcase_add_test(tests, static_data_must_fit_in_ram);
  tcase_add_test(tests, an_elf_cut_anywhere_is_refused);
  tcase_add_loop_test(tests, a_bad_file_is_named_with_its_line_and_cause, 0, COUNT_OF(bad_files));
  tcase_add_test(tests, missing_and_huge_files_are_refused);
  tcase_add_test(tests, eeprom_and_fuse_records_are_dropped);
  tcase_add_loop_test(tests, a_hex_is_the_same_however_it_was_saved, 0, 8);
  tcase_add_loop_test(tests, a_bootloader_is_left_out, 0, 2);
  tcase_add_test(tests, a_program_may_fill_the_flash);
  tcase_add_test(tests, a_package_gives_its_program_and_fx_files);
  tcase_add_loop_test(tests, a_package_is_taken_as_people_write_it, 0, COUNT_OF(untidy_infos));
  tcase_add_test(tests, the_only_hex_stands_in_for_a_misnamed_one);
  tcase_add_loop_test(tests, a_bad_package_is_explained, 0, COUNT_OF(bad_packages));
  tcase_add_test(tests, unpacking_stops_at_the_limit_and_at_damage);
}
