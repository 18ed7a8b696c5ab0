/* Reads variables from two sources, matched by address. Types come from DWARF, and C++ names from
 * the symbol table, since link-time optimisation takes class and function statics out of their
 * scopes. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "program/dwarf/reader.h"
#include "program/values/derive.h"

typedef struct {
  const char *name;
  uint32_t address, size;
  bool is_mangled, is_local, is_taken;
} data_symbol_t;

/* Leaves out the I/O registers that avr-libc describes, and what the linker discarded to 0. */
static bool place_at(uint64_t linked, object_t *object) {
  if (linked >= LINKED_EEPROM)
    object->space = SPACE_EEPROM;
  else
    object->space = linked >= LINKED_RAM ? SPACE_DATA : SPACE_FLASH;
  object->address = linked & UINT16_MAX;
  if (object->space == SPACE_EEPROM) return linked < LINKED_EEPROM + EEPROM_BYTES;
  if (object->space == SPACE_FLASH) return linked > 0 && linked < FLASH_BYTES;
  return object->address >= RAM_START && object->address < RAM_END;
}

static bool fixed_address(Dwarf_Die *die, uint32_t *address) {
  Dwarf_Attribute attribute;
  Dwarf_Op *operation;
  size_t count;
  if (!dwarf_attr(die, DW_AT_location, &attribute) ||
      dwarf_getlocation(&attribute, &operation, &count) != 0 || count != 1)
    return false;
  Dwarf_Addr value = operation->number;
  Dwarf_Attribute indexed;
  bool found = operation->atom == DW_OP_addr ||
               (operation->atom == DW_OP_addrx &&
                dwarf_getlocation_attr(&attribute, operation, &indexed) == 0 &&
                dwarf_formaddr(&indexed, &value) == 0);
  *address = (uint32_t)value;
  return found;
}

static void collect_symbols(reader_t *reader, list_t *all, map_t *by_address) {
  for (size_t i = 0; reader->is_linked && i < reader->table.count; i++) {
    const Elf32_Sym *entry = &reader->table.entries[i];
    bool is_data = ELF32_ST_TYPE(entry->st_info) == STT_OBJECT || entry->st_value >= LINKED_RAM;
    if (!is_data || entry->st_size == 0 || entry->st_size > TYPE_MOST_BYTES) continue;
    const char *name = elf_symbol_name(&reader->table, i);
    data_symbol_t symbol = {name_from_symbol(reader->arena, name),
                            entry->st_value,
                            entry->st_size,
                            name_is_mangled(name),
                            name_is_c_static(name),
                            false};
    list_t *here = map_get(by_address, &symbol.address, sizeof symbol.address);
    if (!here) here = arena_allocate(&reader->scratch, 1, sizeof *here);
    if (!here) return;
    map_put(&reader->scratch, by_address, &symbol.address, sizeof symbol.address, here);
    list_add(&reader->scratch, here,
             list_add(&reader->scratch, all, arena_copy(&reader->scratch, &symbol, sizeof symbol)));
  }
}

/* Equal constants can share one address, so the name decides among several. */
static data_symbol_t *symbol_for(const list_t *here, const char *name) {
  data_symbol_t *symbol, *found = NULL;
  for (size_t i = 0; here && (symbol = list_at(here, i)); i++)
    if (strcmp(name_last_part(symbol->name), name_last_part(name)) == 0 &&
        (!found || found->is_taken))
      found = symbol;
  return found || !here || here->count != 1 ? found : here->items[0];
}

static void add_variable(reader_t *reader, const variable_t *variable) {
  list_add(reader->arena, &reader->symbols->variables,
           arena_copy(reader->arena, variable, sizeof *variable));
}

/* A type that is incomplete here takes its size from the symbol. */
static const type_t *complete(reader_t *reader, const type_t *type, uint32_t size) {
  if (type->size > 0) return type;
  type_t sized = {
      .name = type->name, .size = size, .tags = type->tags, .tag_count = type->tag_count};
  const type_t *whole = type->kind == TYPE_ARRAY && type->target->size
                            ? type_array_of(reader->arena, type->target, size / type->target->size)
                            : arena_copy(reader->arena, &sized, sizeof sized);
  return whole ? whole : type;
}

static void add_described(reader_t *reader, Dwarf_Die *die, const map_t *by_address, map_t *seen) {
  uint32_t address;
  variable_t variable = {.has_type = true};
  if (!fixed_address(die, &address) || (reader->is_linked && !place_at(address, &variable.object)))
    return;
  const char *name = die_full_name(reader, die);
  if (!*name || strcmp(name, "__eeprom") == 0) return; /* avr-libc's name for all of it. */
  data_symbol_t *symbol = symbol_for(map_get(by_address, &address, sizeof address), name);
  if (symbol && symbol->is_mangled) name = symbol->name;
  if (symbol) symbol->is_taken = true;

  /* Each inlined copy of a function describes its statics again. */
  const char *key = arena_printf(&reader->scratch, "%x %s", address, name);
  if (reader->is_linked && map_get(seen, key, strlen(key))) return;
  map_put(&reader->scratch, seen, key, strlen(key), die);

  variable.name = arena_printf(reader->arena, "%s", name);
  variable.declared = die_line(reader, die, DW_AT_decl_file, DW_AT_decl_line);
  variable.object.type = complete(reader, reader_type_of(reader, die), symbol ? symbol->size : 0);
  add_variable(reader, &variable);
}

static int compare_variables(const void *first, const void *second) {
  const variable_t *a = *(const variable_t *const *)first, *b = *(const variable_t *const *)second;
  if (a->object.space != b->object.space) return COMPARE(a->object.space, b->object.space);
  if (a->object.address != b->object.address) return COMPARE(a->object.address, b->object.address);
  if (a->object.type->size != b->object.type->size)
    return COMPARE(a->object.type->size, b->object.type->size);
  return strcmp(a->name, b->name);
}

void read_variables(reader_t *reader) {
  static const type_t unknown = {.name = "(no type)"};
  list_t symbols = {0};
  map_t by_address = {0}, seen = {0};
  collect_symbols(reader, &symbols, &by_address);
  indexed_die_t *entry;
  for (size_t i = 0; (entry = list_at(&reader->variables, i)); i++)
    add_described(reader, &entry->die, &by_address, &seen);

  const data_symbol_t *symbol;
  for (size_t i = 0; (symbol = list_at(&symbols, i)); i++) {
    variable_t variable = {.name = symbol->name};
    if (symbol->is_taken || !place_at(symbol->address, &variable.object)) continue;
    if (symbol->is_local)
      variable.name = arena_printf(reader->arena, NAME_UNKNOWN_SCOPE "%s", symbol->name);
    variable.object.type = complete(reader, &unknown, symbol->size);
    add_variable(reader, &variable);
  }
  list_t *variables = &reader->symbols->variables;
  if (variables->count)
    qsort(variables->items, variables->count, sizeof(void *), compare_variables);
}
