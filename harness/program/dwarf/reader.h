/* The state shared by the files that read one ELF. It lasts only while the file is read: what they
 * make goes into `symbols` and its arena, and points neither into the file nor into libdw. */
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "program/image/elf_file.h"
#include "program/symbols/names.h"
#include "program/symbols/store.h"

enum { DIE_MOST_DEPTH = 256, DIE_MOST_RANGES = 1024 };

typedef struct {
  Dwarf_Die die;
  Dwarf_Die *parent; /* The nearest namespace, type or function around it, or NULL. */
  Dwarf_Die *block;  /* What it is a child of. */
} indexed_die_t;

typedef struct {
  symbols_t *symbols;
  arena_t *arena; /* The symbols' own. */
  arena_t scratch;
  Elf *elf;
  Dwarf *dwarf; /* NULL if there is none. */
  elf_symbols_t table;
  bool is_linked, has_narrow_unit;

  /* The index that die_index makes. Lists hold indexed_die_t, in the order of the file. */
  list_t units, variables, subprograms, types;
  map_t entries; /* By DIE. */

  map_t files;             /* By path. */
  map_t files_by_place;    /* By the address of the name that libdw holds. */
  map_t functions;         /* By name and line. */
  map_t converted_types;   /* By DIE. */
  map_t definitions;       /* Of structs, by name. */
  list_t pending_pointers; /* Whose targets are still to be converted. */
  map_t fixed_formats;     /* By the struct's DIE. */
  map_t fixed_families;    /* By sign and size. */
} reader_t;

/* ---- Debugging information entries (DIEs) ---- */

void die_index(reader_t *reader);
/* Its first step, which fills only `units`. */
void die_list_units(reader_t *reader);

/* For the maps whose key is a DIE. */
static inline void *die_map_get(const map_t *map, const Dwarf_Die *die) {
  return map_get(map, &die->addr, sizeof die->addr);
}
static inline void die_map_put(reader_t *reader, map_t *map, const Dwarf_Die *die, void *value) {
  map_put(&reader->scratch, map, &die->addr, sizeof die->addr, value);
}

/* These look through DW_AT_abstract_origin and DW_AT_specification. */
const char *die_text(Dwarf_Die *die, unsigned attribute);
uint64_t die_number(Dwarf_Die *die, unsigned attribute, uint64_t fallback);
int64_t die_constant(Dwarf_Die *die);
bool die_type(Dwarf_Die *die, Dwarf_Die *type);
const char *die_linkage_name(Dwarf_Die *die);
source_line_t die_line(reader_t *reader, Dwarf_Die *die, unsigned file_attribute,
                       unsigned line_attribute);

/* Its code. Returns how many ranges that takes. */
size_t die_ranges(Dwarf_Die *die, code_range_t ranges[DIE_MOST_RANGES]);

bool die_is_struct(Dwarf_Die *die);
bool die_is_declaration(Dwarf_Die *die);
/* Follows DW_AT_abstract_origin and DW_AT_specification to the declaration. */
Dwarf_Die die_origin(Dwarf_Die *die);
/* The namespace, type or function around its origin, or NULL. */
Dwarf_Die *die_scope(const reader_t *reader, Dwarf_Die *die);
/* With the scopes around it, in the scratch arena. Empty if it has no name. */
const char *die_full_name(reader_t *reader, Dwarf_Die *die);
/* File `index` of the unit's line table, or NULL. */
const source_file_t *die_file(reader_t *reader, Dwarf_Die *unit, uint64_t index);

#define FOR_EACH_CHILD(child, parent) for (Dwarf_Die child = {0}; die_next_child(parent, &(child));)
bool die_next_child(Dwarf_Die *parent, Dwarf_Die *child);

/* ---- The steps of reading, in order ---- */

void read_fixed_formats(reader_t *reader);
void read_types(reader_t *reader);
void read_variables(reader_t *reader);
void read_constants(reader_t *reader);
void read_functions(reader_t *reader);
void read_lines(reader_t *reader);
void read_routines(reader_t *reader);
void read_locals(reader_t *reader);
void read_relocations(reader_t *reader);
void find_inlined_entries(reader_t *reader, const uint8_t *flash);

/* ---- What the steps share ---- */

/* The address of a symbol in flash, or `fallback`. */
uint32_t reader_address_of(const reader_t *reader, const char *name, uint32_t fallback);
/* The type of a variable's DIE; opaque if it has none. */
const type_t *reader_type_of(reader_t *reader, Dwarf_Die *die);
/* The same for a part of a type that is being converted. Pointers get their targets later. */
const type_t *reader_part_type(reader_t *reader, Dwarf_Die *die, int depth);
/* Gives a named and sized type its tags and, unless it is only declared, its members. */
void reader_fill_struct(reader_t *reader, Dwarf_Die *die, type_t *type, int depth);
/* Makes a FixedPoints struct a number if its format is known. */
void reader_recognise_fixed(reader_t *reader, Dwarf_Die *die, type_t *type);
/* For a copy that stands alone. */
void read_signature(reader_t *reader, Dwarf_Die *die, const function_copy_t *copy);
/* Adds a copy, which becomes the innermost in its ranges. */
function_copy_t *reader_add_copy(reader_t *reader, const function_copy_t *copy);
const function_t *reader_function(reader_t *reader, const char *name, source_line_t declared);
