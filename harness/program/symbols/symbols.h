/* What a game's ELF says about it: functions, source lines and variables.
 *
 * Everything is read when the set is opened and never changes, so every pointer handed out lasts
 * until it is closed, and equal things have equal pointers. A HEX file, or a stripped or damaged
 * ELF, gives an empty or partial set whose failed look-ups say what to do about it.
 *
 * Program addresses are in bytes. scope.h finds variables by name, and object.h reads them. */
#pragma once

#include "program/values/object.h"

typedef struct symbols symbols_t;

/* dwarf/open.h opens a set. */
void symbols_close(symbols_t *symbols);

/* Whether there are source lines and types. If not, the problem says why, and what to do. */
bool symbols_have_source(const symbols_t *symbols, problem_t *problem);

/* ---- Code ---- */

typedef struct {
  const char *path; /* Joined to the compiler's folder, with no "." or "..". */
  const char *name; /* The last part of the path. */
  size_t index;     /* In symbols_file. */
} source_file_t;

typedef struct {
  const source_file_t *file; /* NULL when not known. */
  uint32_t number;
} source_line_t;

static inline bool source_lines_equal(source_line_t a, source_line_t b) {
  return a.file == b.file && a.number == b.number;
}

typedef struct {
  uint16_t start, end; /* `end` is one past the last byte. */
} code_range_t;

/* A function of the source, however many copies the compiler made. Overloads share a name. */
typedef struct {
  const char *name;       /* With its class or namespace, without parameters: "Game::update". */
  source_line_t declared; /* No file if only the symbol table knows it: assembly and libgcc. */
  size_t index;           /* In symbols_function. */
  unsigned vector;        /* The interrupt that it handles, or 0. */
} function_t;

/* Whether it is C++'s `new` or `delete`, or a helper in the Arduino core's file of them. */
bool function_is_new_or_delete(const function_t *function);

/* One copy of a function's code: inlined into `caller`, or standing alone as code to be called. */
typedef struct function_copy {
  const function_t *function;
  const struct function_copy *caller; /* NULL if it stands alone. */
  source_line_t call;                 /* Where `caller` calls it. */
  /* Where its work begins. An inlined copy can have more ways in than `entry`, the first. */
  uint16_t entry;
  const uint16_t *entries;
  size_t entry_count;
  bool is_continuation;       /* A piece that the compiler split off: entering it is no new call. */
  const code_range_t *ranges; /* They include whatever is inlined into this copy. */
  size_t range_count;
  size_t index; /* In symbols_copy. */
} function_copy_t;

/* The copy that stands alone and holds this one, which may be itself. NULL for NULL. */
static inline const function_copy_t *copy_outermost(const function_copy_t *copy) {
  while (copy && copy->caller) copy = copy->caller;
  return copy;
}

typedef struct {
  code_range_t range;
  source_line_t line;
} line_range_t;

/* Where a statement begins. Parts of its code may have been moved ahead of that. gcc 8 and later
 * record these. */
typedef struct {
  uint32_t pc;
  source_line_t line;
} statement_t;

/* Counting from 0, each returns NULL past the last. Only functions that have code are listed.
 * Line ranges are in order of address, hold only code, and do not overlap. */
const source_file_t *symbols_file(const symbols_t *symbols, size_t index);
const function_t *symbols_function(const symbols_t *symbols, size_t index);
const function_copy_t *symbols_copy(const symbols_t *symbols, size_t index);
const line_range_t *symbols_line_range(const symbols_t *symbols, size_t index);
const statement_t *symbols_statement(const symbols_t *symbols, size_t index);
size_t symbols_file_count(const symbols_t *symbols);
size_t symbols_function_count(const symbols_t *symbols);
size_t symbols_copy_count(const symbols_t *symbols);
/* The function that handles an interrupt, or NULL. */
const function_t *symbols_handler(const symbols_t *symbols, unsigned vector);

/* These three are table look-ups, quick enough for every instruction. The copy is the innermost,
 * or NULL; its `caller` leads outwards. Code is what lies in a function or has a line, which
 * leaves out PROGMEM data and jump tables. */
const function_copy_t *symbols_copy_at(const symbols_t *symbols, uint32_t pc);
source_line_t symbols_line_at(const symbols_t *symbols, uint32_t pc);
bool symbols_is_code(const symbols_t *symbols, uint32_t pc);

/* Appends "load_save (save.c:10)", "memcpy (0x01A4)" or "0x01A4", as much as is known. */
void symbols_describe_pc(const symbols_t *symbols, uint32_t pc, buffer_t *text);

/* A function's name may leave out its class or namespace where that is not ambiguous, may start
 * with its file ("hero.c:step"), or may be an address ("0x1A4").
 *
 * Sets the flag of each word at which a copy of the function, inlined or not, is entered. */
bool symbols_mark_entries(const symbols_t *symbols, const char *name, bool entries[FLASH_WORDS],
                          problem_t *problem);
/* The address of the function's one copy that stands alone. */
bool symbols_function_address(const symbols_t *symbols, const char *name, uint16_t *address,
                              problem_t *problem);

/* ---- Variables ---- */

typedef struct {
  const char *name;       /* In full: "Arduboy2Base::frameCount", "loop::count". */
  source_line_t declared; /* No file when not known. */
  object_t object;        /* Opaque, with a size, if only the symbol table knows it. */
  bool has_type;          /* Whether debug information gave the type. */
} variable_t;

/* In order of space and address; NULL past the last. */
const variable_t *symbols_variable(const symbols_t *symbols, size_t index);
/* The variable that holds this byte, or NULL. */
const variable_t *symbols_variable_at(const symbols_t *symbols, space_t space, uint32_t address);

/* A variable in a function's stack frame. Those whose scopes are apart may share their bytes. */
typedef struct {
  const char *name;
  const type_t *type;
  uint16_t offset;           /* From the frame pointer, Y. */
  const code_range_t *scope; /* The code that can see it. */
  size_t scope_count;
} local_t;

/* NULL past the last. */
const local_t *symbols_local(const symbols_t *symbols, size_t index);

/* ---- Relocations, which an ELF file keeps if it was linked with --emit-relocs ---- */

/* An address of data that the linker put into the program. */
typedef struct {
  uint16_t place; /* In flash: the instruction that holds its high byte, or that byte itself. */
  uint16_t value;
  space_t space;
  const variable_t *variable; /* The one that the source named, or NULL if that is not known. */
} relocation_t;

/* NULL past the last. */
const relocation_t *symbols_relocation(const symbols_t *symbols, size_t index);
