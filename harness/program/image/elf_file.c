#include "program/image/elf_file.h"

#include <string.h>

static bool lies_in(const buffer_t *file, uint64_t offset, uint64_t size) {
  return offset + size <= file->size;
}

/* libelf hands out pointers into the file as they are. */
static bool is_aligned(uint32_t offset) { return offset % sizeof(Elf32_Word) == 0; }

static bool check_file(Elf *elf, const buffer_t *file, problem_t *problem) {
  const char *cut = "is cut short or damaged";
  if (file->size < sizeof(Elf32_Ehdr)) return problem_set(problem, "%s: it has no ELF header", cut);
  if (elf_kind(elf) != ELF_K_ELF) return problem_set(problem, "has no valid ELF header");
  const Elf32_Ehdr *header = elf32_getehdr(elf);
  if (!header || header->e_machine != EM_AVR || header->e_ident[EI_DATA] != ELFDATA2LSB)
    return problem_set(problem, "was built for another processor, not the Arduboy's AVR chip");
  if (!lies_in(file, header->e_shoff, (uint64_t)header->e_shnum * sizeof(Elf32_Shdr)) ||
      !lies_in(file, header->e_phoff, (uint64_t)header->e_phnum * sizeof(Elf32_Phdr)))
    return problem_set(problem, "%s: its ELF tables lie past its %zu bytes", cut, file->size);
  if (!is_aligned(header->e_shoff) || !is_aligned(header->e_phoff))
    return problem_set(problem, "%s: its ELF tables are out of place", cut);
  for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
    const Elf32_Shdr *about = elf32_getshdr(section);
    if (!about ||
        (about->sh_type != SHT_NOBITS && !lies_in(file, about->sh_offset, about->sh_size)))
      return problem_set(problem, "%s: a section lies past its %zu bytes", cut, file->size);
    if ((about->sh_type == SHT_SYMTAB || about->sh_type == SHT_RELA) &&
        !is_aligned(about->sh_offset))
      return problem_set(problem, "%s: a section is out of place", cut);
    /* libdw would inflate it with no limit, and the AVR tools never compress. */
    if (about->sh_flags & SHF_COMPRESSED)
      return problem_set(problem, "has compressed sections; build it without -gz");
  }
  return true;
}

Elf *elf_open_avr(buffer_t *file, problem_t *problem) {
  if (file->failed) {
    problem_out_of_memory(problem);
    return NULL;
  }
  elf_version(EV_CURRENT);
  Elf *elf = elf_memory(file->data, file->size);
  if (check_file(elf, file, problem)) return elf;
  elf_end(elf);
  return NULL;
}

Elf_Scn *elf_section_named(Elf *elf, const char *name) {
  size_t names;
  if (elf_getshdrstrndx(elf, &names) != 0) return NULL;
  for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
    const char *found = elf_strptr(elf, names, elf32_getshdr(section)->sh_name);
    if (found && strcmp(found, name) == 0) return section;
  }
  return NULL;
}

elf_symbols_t elf_symbols(Elf *elf) {
  Elf_Scn *section = elf_section_named(elf, ".symtab");
  const Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
  if (!data || !data->d_buf || data->d_type != ELF_T_SYM) return (elf_symbols_t){0};
  return (elf_symbols_t){data->d_buf, data->d_size / sizeof(Elf32_Sym), elf,
                         elf32_getshdr(section)->sh_link};
}

const char *elf_symbol_name(const elf_symbols_t *symbols, size_t index) {
  const char *name =
      elf_strptr(symbols->elf, symbols->names_section, symbols->entries[index].st_name);
  return name ? name : "";
}
