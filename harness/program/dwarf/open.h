/* Reads the symbols of an ELF file, from its DWARF and its symbol table. */
#pragma once

#include "program/image/image.h"
#include "program/symbols/symbols.h"

/* Keeps no pointer into the image. NULL means out of memory. */
symbols_t *symbols_open(const image_t *image);
/* Reads only the names of the source files, with those of headers that hold no code. */
symbols_t *symbols_open_files(const image_t *image);
/* Reads only types, variables and constants, from a linked or an object file. The latter's have no
 * address. */
symbols_t *symbols_open_types(const char *path, problem_t *problem);
