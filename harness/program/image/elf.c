/* A linked ELF file: its segments are what a programmer would write to the chip. */
#include <ctype.h>
#include <string.h>

#include "os/system.h"
#include "program/image/elf_file.h"
#include "program/image/loaders.h"

enum { ARCHITECTURE_MASK = 0x7F, ARCHITECTURE_AVR5 = 5 };

/* avr-libc's note ends with the device's name, as in "atmega32u4". */
static const char *device_name(Elf *elf) {
  Elf_Scn *note = elf_section_named(elf, ".note.gnu.avr.deviceinfo");
  const Elf_Data *data = note ? elf_rawdata(note, NULL) : NULL;
  if (!data || !data->d_buf) return NULL;
  const char *start = data->d_buf, *end = start + data->d_size;
  const char *name = find_bytes(start, data->d_size, "\0at", 3);
  if (!name) return NULL;
  const char *after = ++name;
  while (after < end && isalnum((unsigned char)*after)) after++;
  return after < end && *after == '\0' ? name : NULL;
}

static bool check_chip(Elf *elf, problem_t *problem) {
  const Elf32_Ehdr *header = elf32_getehdr(elf);
  if (header->e_type != ET_EXEC)
    return problem_set(problem, "is an object file or a library, not a linked program");
  const char *device = device_name(elf);
  if (device ? strcmp(device, "atmega32u4") == 0
             : (header->e_flags & ARCHITECTURE_MASK) == ARCHITECTURE_AVR5)
    return true;
  return problem_set(problem,
                     "was built for %s; build it for the ATmega32U4 (-mmcu=atmega32u4, or the "
                     "Arduboy or Leonardo board)",
                     device ? device : "another chip");
}

static bool place_segments(image_t *image, Elf *elf, problem_t *problem) {
  size_t count;
  const Elf32_Phdr *segments = elf32_getphdr(elf);
  if (!segments || elf_getphdrnum(elf, &count) != 0) return true;
  for (const Elf32_Phdr *segment = segments; segment < segments + count; segment++) {
    if (segment->p_type != PT_LOAD) continue;
    if ((uint64_t)segment->p_offset + segment->p_filesz > image->elf.size)
      return problem_set(problem, "is cut short or damaged: a segment lies past its %zu bytes",
                         image->elf.size);
    bool is_ram = segment->p_paddr >= LINKED_RAM && segment->p_paddr < LINKED_EEPROM;
    if (!is_ram && !image_place(image, segment->p_paddr, image->elf.data + segment->p_offset,
                                segment->p_filesz, problem))
      return false;
  }
  return true;
}

static bool find_static_end(image_t *image, Elf *elf, problem_t *problem) {
  uint64_t end = RAM_START;
  for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
    const Elf32_Shdr *about = elf32_getshdr(section);
    if (!(about->sh_flags & SHF_ALLOC) || about->sh_addr < LINKED_RAM ||
        about->sh_addr >= LINKED_EEPROM)
      continue;
    uint64_t section_end = (uint64_t)about->sh_addr - LINKED_RAM + about->sh_size;
    if (section_end > end) end = section_end;
  }
  if (end > RAM_END)
    return problem_set(problem, "has %llu bytes of static data, and the chip has %d bytes of RAM",
                       (unsigned long long)(end - RAM_START), RAM_BYTES);
  image->static_end = (uint16_t)end;
  return true;
}

static void find_heap_pointer(image_t *image, Elf *elf) {
  elf_symbols_t symbols = elf_symbols(elf);
  for (size_t i = 0; i < symbols.count; i++) {
    uint32_t address = symbols.entries[i].st_value - LINKED_RAM;
    if (address >= RAM_START && address < RAM_END - 1 &&
        strcmp(elf_symbol_name(&symbols, i), "__brkval") == 0)
      image->heap_pointer = (uint16_t)address;
  }
}

bool elf_load(image_t *image, const char *name, const void *bytes, size_t size,
              problem_t *problem) {
  buffer_append(&image->elf, bytes, size);
  Elf *elf = elf_open_avr(&image->elf, problem);
  bool loaded = elf && check_chip(elf, problem) && place_segments(image, elf, problem) &&
                find_static_end(image, elf, problem);
  if (loaded) find_heap_pointer(image, elf);
  elf_end(elf);
  return loaded || problem_prefix(problem, "%s: ", name);
}
