#include "program/dwarf/open.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "os/file.h"
#include "os/system.h"
#include "program/dwarf/reader.h"

enum { RELOCATION_AVR_32 = 1 };

/* In an object file every offset into another debug section is still to be filled in, and libdw
 * does not know the AVR's relocations. Types need only this one. */
static void relocate_section(reader_t *reader, Elf_Scn *relocations) {
  const Elf_Data *list = elf_getdata(relocations, NULL);
  const Elf_Data *data =
      elf_getdata(elf_getscn(reader->elf, elf32_getshdr(relocations)->sh_info), NULL);
  if (!list || !list->d_buf || !data || !data->d_buf || data->d_type != ELF_T_BYTE) return;
  const Elf32_Rela *entries = list->d_buf;
  for (const Elf32_Rela *entry = entries; entry < entries + list->d_size / sizeof *entry; entry++) {
    if (ELF32_R_TYPE(entry->r_info) != RELOCATION_AVR_32 ||
        ELF32_R_SYM(entry->r_info) >= reader->table.count ||
        (uint64_t)entry->r_offset + 4 > data->d_size)
      continue;
    uint32_t value =
        reader->table.entries[ELF32_R_SYM(entry->r_info)].st_value + (uint32_t)entry->r_addend;
    for (unsigned i = 0; i < 4; i++)
      ((uint8_t *)data->d_buf)[entry->r_offset + i] = (uint8_t)(value >> 8 * i);
  }
}

static void relocate(reader_t *reader) {
  static const char *const sections[] = {".rela.debug_info", ".rela.debug_types",
                                         ".rela.debug_line", ".rela.debug_str_offsets"};
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    Elf_Scn *section = elf_section_named(reader->elf, sections[i]);
    if (section && elf32_getshdr(section)->sh_type == SHT_RELA) relocate_section(reader, section);
  }
}

/* libdw trusts string sections to end with a zero, and would open other files that these name. */
static bool is_safe_for_libdw(Elf *elf) {
  static const char *const strings[] = {".debug_str", ".debug_line_str"};
  for (size_t i = 0; i < COUNT_OF(strings); i++) {
    const Elf_Data *data = elf_rawdata(elf_section_named(elf, strings[i]), NULL);
    if (data && data->d_buf && data->d_size && ((const char *)data->d_buf)[data->d_size - 1])
      return false;
  }
  return !elf_section_named(elf, ".gnu_debugaltlink") && !elf_section_named(elf, ".zdebug_info");
}

/* avr-libc's start-up code brings a little DWARF into every program, describing only the chip. */
static bool describes_source(const reader_t *reader) {
  indexed_die_t *unit;
  for (size_t i = 0; (unit = list_at(&reader->units, i)); i++)
    if (dwarf_hasattr(&unit->die, DW_AT_name)) return true;
  return false;
}

/* Debian's avr-libc has STABS of its own, but only for assembly, which has no types. */
static bool has_stabs(Elf *elf) {
  const Elf_Data *data = elf_rawdata(elf_section_named(elf, ".stabstr"), NULL);
  return data && data->d_buf && find_bytes(data->d_buf, data->d_size, "gcc2_compiled", 13);
}

static source_state_t source_state(const reader_t *reader) {
  if (describes_source(reader)) return SOURCE_PRESENT;
  if (reader->has_narrow_unit) return SOURCE_NARROW;
  if (has_stabs(reader->elf)) return SOURCE_STABS;
  return reader->table.count ? SOURCE_NOT_BUILT : SOURCE_STRIPPED;
}

/* Code is read only if `flash` is given. */
static void read_elf(symbols_t *symbols, Elf *elf, const uint8_t *flash) {
  reader_t reader = {.symbols = symbols,
                     .arena = &symbols->arena,
                     .elf = elf,
                     .table = elf_symbols(elf),
                     .is_linked = elf32_getehdr(elf)->e_type != ET_REL};
  if (!reader.is_linked) relocate(&reader);
  if (is_safe_for_libdw(elf)) reader.dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
  if (reader.dwarf) die_index(&reader);
  symbols->state = source_state(&reader);
  read_fixed_formats(&reader);
  read_types(&reader);
  read_variables(&reader);
  read_constants(&reader);
  if (flash) symbols->words = arena_allocate(reader.arena, FLASH_WORDS, sizeof *symbols->words);
  if (symbols->words) {
    read_functions(&reader);
    read_lines(&reader);
    read_routines(&reader);
    read_locals(&reader);
    read_relocations(&reader);
    find_inlined_entries(&reader, flash);
  }
  symbols->arena.failed |= reader.scratch.failed;
  arena_free(&reader.scratch);
  dwarf_end(reader.dwarf);
}

static symbols_t *open_file(buffer_t *file, const uint8_t *flash, problem_t *problem) {
  Elf *elf = elf_open_avr(file, problem);
  if (!elf) return NULL;
  symbols_t *symbols = calloc(1, sizeof *symbols);
  if (symbols) read_elf(symbols, elf, flash);
  elf_end(elf);
  if (symbols && !symbols->arena.failed) return symbols;
  symbols_close(symbols);
  problem_set(problem, "its debug information needs more than %d MB", ARENA_MOST_BYTES >> 20);
  return NULL;
}

static symbols_t *open_empty(source_state_t state) {
  symbols_t *symbols = calloc(1, sizeof *symbols);
  if (symbols) symbols->state = state;
  return symbols;
}

symbols_t *symbols_open(const image_t *image) {
  if (image->kind != IMAGE_ELF) return open_empty(SOURCE_NOT_IN_HEX);
  scoped_buffer_t file = {0};
  buffer_append(&file, image->elf.data, image->elf.size);
  symbols_t *symbols = open_file(&file, image->flash, &(problem_t){0});
  return symbols ? symbols : open_empty(SOURCE_TOO_LARGE);
}

static void read_files(reader_t *reader) {
  die_list_units(reader);
  indexed_die_t *unit;
  for (size_t i = 0; (unit = list_at(&reader->units, i)); i++) {
    Dwarf_Files *files;
    size_t count;
    if (dwarf_getsrcfiles(&unit->die, &files, &count) != 0) continue;
    for (size_t index = 0; index < count; index++) die_file(reader, &unit->die, index);
  }
}

symbols_t *symbols_open_files(const image_t *image) {
  symbols_t *symbols = open_empty(SOURCE_NOT_BUILT);
  scoped_buffer_t file = {0};
  buffer_append(&file, buffer_text(&image->elf), image->elf.size);
  Elf *elf = symbols && image->kind == IMAGE_ELF ? elf_open_avr(&file, &(problem_t){0}) : NULL;
  if (!elf) return symbols;
  reader_t reader = {.symbols = symbols, .arena = &symbols->arena, .elf = elf, .is_linked = true};
  if (is_safe_for_libdw(elf)) reader.dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
  if (reader.dwarf) read_files(&reader);
  arena_free(&reader.scratch);
  dwarf_end(reader.dwarf);
  elf_end(elf);
  return symbols;
}

symbols_t *symbols_open_types(const char *path, problem_t *problem) {
  scoped_buffer_t file = {0};
  if (!file_read(path, IMAGE_MOST_FILE_BYTES, &file, problem)) return NULL;
  symbols_t *symbols = NULL;
  if (strncmp(buffer_text(&file), ELFMAG, SELFMAG) == 0)
    symbols = open_file(&file, NULL, problem);
  else
    problem_set(problem, "is not an ELF or object file");
  if (!symbols) problem_prefix(problem, "%s: ", path);
  return symbols;
}
