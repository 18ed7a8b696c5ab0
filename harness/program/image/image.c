#include "program/image/image.h"

#include <string.h>

#include "base/array.h"
#include "os/file.h"
#include "program/image/elf_file.h"
#include "program/image/loaders.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

enum { ERASED = 0xFF };

static unsigned word_at(const image_t *image, uint32_t address) {
  return image->flash[address] + 256U * image->flash[address + 1];
}

/* The size in words of the jump at that word, or 0. No chip like ours can jump past 128 KB. */
static unsigned jump_size(const image_t *image, unsigned word) {
  instruction_t jump = instruction_decode(image->flash, word);
  return jump.operation == OP_JUMP && jump.target <= UINT16_MAX ? jump.words : 0;
}

bool image_place(image_t *image, uint64_t address, const void *bytes, size_t size,
                 problem_t *problem) {
  if (size == 0 || (address >= LINKED_EEPROM && address < LINKED_END)) return true;
  if (address + size > FLASH_BYTES)
    return problem_set(problem,
                       "has data up to address 0x%llX, outside the ATmega32U4's 32 KB of flash; "
                       "was it built for another chip?",
                       (unsigned long long)(address + size - 1));
  memcpy(image->flash + address, bytes, size);
  if (address + size > image->flash_used) image->flash_used = (uint32_t)(address + size);
  return true;
}

/* A bootloader starts with a jump at one of a few addresses. Erased flash comes before it, or it
 * ends with the signature that LUFA's and Cathy's have. */
static void drop_bootloader(image_t *image) {
  static const uint16_t starts[] = {0x7000, 0x7400, 0x7800, 0x7C00, 0x7E00};
  bool is_signed = word_at(image, FLASH_BYTES - 2) == 0xDCFB;
  for (size_t i = 0; i < COUNT_OF(starts); i++) {
    bool after_gap = word_at(image, starts[i] - 2U) == 0xFFFF && image->flash_used > 0x7400;
    if (!jump_size(image, starts[i] / 2U) || !(after_gap || is_signed)) continue;
    memset(image->flash + starts[i], ERASED, FLASH_BYTES - starts[i]);
    image->flash_used = starts[i];
    while (image->flash_used > 0 && word_at(image, image->flash_used - 2) == 0xFFFF)
      image->flash_used -= 2;
    return;
  }
}

/* A HEX file does not name its chip, but avr-libc's start-up code shows the end of RAM: it clears
 * r1 and SREG, and then loads Y with the top of the stack. A game may move its stack on purpose, so
 * the vector table has to be the wrong length too. */
static bool check_start_up_code(const image_t *image, problem_t *problem) {
  unsigned start = instruction_decode(image->flash, 0).target;
  if (!jump_size(image, 0) || start >= FLASH_WORDS) return true;
  instruction_t clear = instruction_decode(image->flash, start);
  instruction_t low = instruction_decode(image->flash, start + 2);
  instruction_t high = instruction_decode(image->flash, start + 3);
  if (clear.operation != OP_EOR || clear.d != 1 || clear.r != 1 || low.operation != OP_LDI ||
      low.d != REGISTER_Y || high.operation != OP_LDI || high.d != REGISTER_Y + 1)
    return true;
  unsigned ram_end = (unsigned)high.k << 8 | low.k, vectors = 0;
  while (vectors <= VECTOR_COUNT && jump_size(image, vectors * VECTOR_WORDS) == VECTOR_WORDS)
    vectors++;
  if (ram_end == RAM_END - 1 || vectors == VECTOR_COUNT) return true;
  return problem_set(problem,
                     "was built for another chip, whose RAM ends at 0x%X; build it for the "
                     "ATmega32U4 (-mmcu=atmega32u4, or the Arduboy or Leonardo board)",
                     ram_end);
}

static bool check_program(image_t *image, problem_t *problem) {
  if (image->kind != IMAGE_ELF) drop_bootloader(image);
  if (word_at(image, 0) == 0xFFFF)
    return problem_set(problem, "holds no program: there is nothing at address 0");
  return check_start_up_code(image, problem);
}

static bool starts_with(const void *bytes, size_t size, const char *magic) {
  return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static bool load_by_content(image_t *image, const char *name, const void *bytes, size_t size,
                            problem_t *problem) {
  if (size == 0) return problem_set(problem, "%s: is empty", name);
  if (starts_with(bytes, size, "version https://git-lfs"))
    return problem_set(problem, "%s: is a Git LFS pointer; fetch the game with 'git lfs pull'",
                       name);
  if (starts_with(bytes, size, "\177ELF")) {
    image->kind = IMAGE_ELF;
    return elf_load(image, name, bytes, size, problem);
  }
  if (starts_with(bytes, size, "PK")) {
    image->kind = IMAGE_PACKAGE;
    return package_load(image, name, bytes, size, problem);
  }
  image->kind = IMAGE_HEX;
  return hex_load(image, name, bytes, size, problem);
}

bool image_parse(image_t *image, const char *name, const void *bytes, size_t size,
                 problem_t *problem) {
  memset(image, 0, sizeof *image);
  memset(image->flash, ERASED, sizeof image->flash);
  bool loaded = load_by_content(image, name, bytes, size, problem) &&
                (check_program(image, problem) || problem_prefix(problem, "%s: ", name));
  if (!loaded) image_free(image);
  return loaded;
}

bool image_load(image_t *image, const char *path, problem_t *problem) {
  scoped_buffer_t file = {0};
  return file_read(path, IMAGE_MOST_FILE_BYTES, &file, problem) &&
         image_parse(image, path, file.data, file.size, problem);
}

void image_free(image_t *image) {
  buffer_free(&image->fx_data);
  buffer_free(&image->fx_save);
  buffer_free(&image->elf);
}
