/* Opens an ELF file with libelf, checks it, and finds its sections and symbols. */
#pragma once

#include <libelf.h>

#include "base/buffer.h"

/* Where the AVR tools put each memory in one address space. Fuses and the like come last. */
enum { LINKED_RAM = 0x800000, LINKED_EEPROM = 0x810000, LINKED_END = 0x860000 };

/* Opens an ELF file for the AVR whose sections are all there. libelf reads `file` in place and may
 * write to it. Close with elf_end. */
Elf *elf_open_avr(buffer_t *file, problem_t *problem);

/* The first section of that name, or NULL. */
Elf_Scn *elf_section_named(Elf *elf, const char *name);

typedef struct {
  const Elf32_Sym *entries;
  size_t count;
  Elf *elf;
  size_t names_section;
} elf_symbols_t;

/* Empty if the file is stripped. */
elf_symbols_t elf_symbols(Elf *elf);
/* Never NULL. */
const char *elf_symbol_name(const elf_symbols_t *symbols, size_t index);
