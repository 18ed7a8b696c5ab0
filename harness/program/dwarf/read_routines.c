/* Code that DWARF does not describe, such as assembly and libgcc, named from the symbol table. */
#include <string.h>

#include "program/dwarf/reader.h"
#include "program/isa/registers.h"

static bool is_free(const reader_t *reader, uint32_t pc) {
  return pc < FLASH_BYTES && !symbols_copy_at(reader->symbols, pc) &&
         !symbols_variable_at(reader->symbols, SPACE_FLASH, pc);
}

/* Claims the free words from `start`, stopping at `limit` or at one that is taken. */
static void claim(reader_t *reader, const char *name, const function_t *continued, uint32_t start,
                  uint32_t limit) {
  uint32_t end = start;
  while (start % 2 == 0 && end < limit && is_free(reader, end)) end += 2;
  if (end == start) return;
  function_copy_t copy = {
      .function = continued ? continued
                            : reader_function(reader, name_of_function(&reader->scratch, name),
                                              (source_line_t){0}),
      .entry = (uint16_t)start,
      .is_continuation = continued || name_is_continuation(name),
      .ranges = &(code_range_t){(uint16_t)start, (uint16_t)end},
      .range_count = 1,
  };
  reader_add_copy(reader, &copy);
}

uint32_t reader_address_of(const reader_t *reader, const char *name, uint32_t fallback) {
  for (size_t i = 0; i < reader->table.count; i++)
    if (strcmp(elf_symbol_name(&reader->table, i), name) == 0 &&
        reader->table.entries[i].st_value <= FLASH_BYTES)
      return reader->table.entries[i].st_value;
  return fallback;
}

static bool is_in_code(const reader_t *reader, const Elf32_Sym *symbol) {
  const Elf32_Shdr *section = elf32_getshdr(elf_getscn(reader->elf, symbol->st_shndx));
  unsigned type = ELF32_ST_TYPE(symbol->st_info);
  return section && (section->sh_flags & SHF_EXECINSTR) &&
         (type == STT_FUNC || type == STT_NOTYPE) && symbol->st_value < FLASH_BYTES;
}

/* The linker script's marks, such as __dtors_end, are not routines. */
static bool is_mark(const char *name) {
  const char *last = strrchr(name, '_');
  return strncmp(name, "__", 2) == 0 && (strcmp(last, "_start") == 0 || strcmp(last, "_end") == 0);
}

static void claim_sized(reader_t *reader) {
  for (size_t i = 0; i < reader->table.count; i++) {
    const Elf32_Sym *symbol = &reader->table.entries[i];
    if (symbol->st_size && is_in_code(reader, symbol))
      claim(reader, elf_symbol_name(&reader->table, i), NULL, symbol->st_value,
            symbol->st_value + symbol->st_size);
  }
}

/* A global label with no size runs to the next routine, so the last claims first. */
static void claim_labels(reader_t *reader, uint32_t code_start, uint32_t code_end) {
  const char **labels = arena_allocate(&reader->scratch, FLASH_WORDS, sizeof *labels);
  for (size_t i = 0; labels && i < reader->table.count; i++) {
    const Elf32_Sym *symbol = &reader->table.entries[i];
    const char *name = elf_symbol_name(&reader->table, i);
    if (ELF32_ST_BIND(symbol->st_info) == STB_GLOBAL && is_in_code(reader, symbol) &&
        !is_mark(name))
      labels[symbol->st_value / 2] = name;
  }
  for (uint32_t word = code_end / 2; labels && word-- > code_start / 2;)
    if (labels[word]) claim(reader, labels[word], NULL, 2 * word, code_end);
}

/* Some of avr-libc's routines run on past their stated size. Before them comes start-up code. */
static void claim_leftovers(reader_t *reader, uint32_t code_start, uint32_t code_end) {
  uint32_t start_up_end = reader_address_of(reader, "__bad_interrupt", code_start + 2);
  for (uint32_t pc = code_start; pc < code_end; pc += 2) {
    if (!is_free(reader, pc)) continue;
    const function_copy_t *before = symbols_copy_at(reader->symbols, pc - 2);
    if (pc < start_up_end)
      claim(reader, "__init", NULL, pc, code_end);
    else if (before && !before->function->declared.file)
      claim(reader, "", before->function, pc, code_end);
  }
}

void read_routines(reader_t *reader) {
  if (reader->table.count == 0) return;
  /* The linker script puts the vectors first, then PROGMEM data and tables, then all code. */
  uint32_t code_start = reader_address_of(reader, "__dtors_end", 0) & ~1U;
  uint32_t code_end = reader_address_of(reader, "_etext", 0);
  claim_sized(reader);
  uint32_t vectors_end = VECTOR_COUNT * VECTOR_WORDS * 2;
  if (code_start >= vectors_end) claim(reader, "__vectors", NULL, 0, vectors_end);
  claim_labels(reader, code_start, code_end);
  claim_leftovers(reader, code_start, code_end);
}
