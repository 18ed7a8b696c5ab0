/* The addresses of data that the linker put into the program. */
#include "program/dwarf/reader.h"

enum { AVR_16 = 4, AVR_HI8_LDI = 7, AVR_HI8_LDI_NEG = 10 };

/* The linker script's marks, such as __heap_start, lie between variables and name none. */
static bool is_of_data(const Elf32_Sym *symbol) {
  unsigned type = ELF32_ST_TYPE(symbol->st_info);
  return (type == STT_OBJECT || type == STT_SECTION) && symbol->st_value < LINKED_EEPROM;
}

static void add(reader_t *reader, const Elf32_Rela *entry, uint32_t data_in_flash) {
  unsigned type = ELF32_R_TYPE(entry->r_info), index = ELF32_R_SYM(entry->r_info);
  if (type != AVR_16 && type != AVR_HI8_LDI && type != AVR_HI8_LDI_NEG) return;
  if (index >= reader->table.count || !is_of_data(&reader->table.entries[index])) return;
  const Elf32_Sym *symbol = &reader->table.entries[index];
  uint32_t place = entry->r_offset + (type == AVR_16);
  if (place >= LINKED_RAM) place += data_in_flash - (LINKED_RAM + RAM_START);
  if (place >= FLASH_BYTES) return;

  relocation_t relocation = {(uint16_t)place,
                             (uint16_t)(symbol->st_value + (uint32_t)entry->r_addend),
                             symbol->st_value >= LINKED_RAM ? SPACE_DATA : SPACE_FLASH, NULL};
  if (ELF32_ST_TYPE(symbol->st_info) == STT_OBJECT)
    relocation.variable =
        symbols_variable_at(reader->symbols, relocation.space, symbol->st_value & UINT16_MAX);
  list_add(reader->arena, &reader->symbols->relocations,
           arena_copy(reader->arena, &relocation, sizeof relocation));
}

static void read_section(reader_t *reader, const char *name) {
  Elf_Scn *section = elf_section_named(reader->elf, name);
  const Elf_Data *list = section ? elf_getdata(section, NULL) : NULL;
  if (!list || !list->d_buf || list->d_type != ELF_T_RELA) return;
  uint32_t data_in_flash = reader_address_of(reader, "__data_load_start", FLASH_BYTES);
  const Elf32_Rela *entries = list->d_buf;
  for (size_t i = 0; i < list->d_size / sizeof *entries; i++)
    add(reader, &entries[i], data_in_flash);
}

void read_relocations(reader_t *reader) {
  read_section(reader, ".rela.text");
  read_section(reader, ".rela.data");
}
