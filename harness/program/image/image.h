/* Loads a game file into the bytes that the chip and the FX flash start with. The file may be ELF,
 * Intel HEX or .arduboy, which are told apart by content. */
#pragma once

#include "base/arduboy.h"
#include "base/buffer.h"

enum { IMAGE_MOST_FILE_BYTES = 64 << 20 };

typedef enum { IMAGE_ELF, IMAGE_HEX, IMAGE_PACKAGE } image_kind_t;

typedef struct {
  image_kind_t kind;
  uint8_t flash[FLASH_BYTES]; /* 0xFF where the file gives nothing. */
  uint32_t flash_used;        /* One past the program's last byte; a bootloader is left out. */

  /* Data-space addresses from an ELF's sections and symbol table; 0 when not known. */
  uint16_t static_end;   /* One past .data, .bss and .noinit. */
  uint16_t heap_pointer; /* Where avr-libc keeps the end of its heap: __brkval. */

  buffer_t fx_data, fx_save; /* From a package; empty otherwise. */
  buffer_t elf;              /* The whole file if it is an ELF, for its symbols. */
} image_t;

/* On failure there is nothing to free. `name` stands for the file in messages. */
bool image_load(image_t *image, const char *path, problem_t *problem);
bool image_parse(image_t *image, const char *name, const void *bytes, size_t size,
                 problem_t *problem);
void image_free(image_t *image);
