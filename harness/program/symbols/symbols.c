/* Look-ups by index and by address. */
#include "program/symbols/symbols.h"

#include <stdlib.h>
#include <string.h>

#include "program/symbols/store.h"

#define HOW_TO_BUILD "pass -gdwarf-4 both when compiling and when linking; the HEX stays the same"

bool symbols_have_source(const symbols_t *symbols, problem_t *problem) {
  static const char *const causes[] = {
      [SOURCE_NOT_IN_HEX] = "a HEX file holds no names: use the game's ELF file",
      [SOURCE_STRIPPED] = "the ELF file has been stripped of its names: use it as it was linked, "
                          "without strip or -s",
      [SOURCE_STABS] = "the ELF file has STABS debug information, which plain -g gives, and not "
                       "DWARF: " HOW_TO_BUILD,
      [SOURCE_NOT_BUILT] = "the ELF file has no debug information: " HOW_TO_BUILD,
      [SOURCE_NARROW] = "the ELF file's debug information has 16-bit addresses, as clang's does, "
                        "which cannot be read: build with avr-gcc",
      [SOURCE_TOO_LARGE] = "the ELF file's debug information needs too much memory: is it damaged?",
  };
  return symbols->state == SOURCE_PRESENT || problem_set(problem, "%s", causes[symbols->state]);
}

bool function_is_new_or_delete(const function_t *function) {
  return strncmp(function->name, "operator new", strlen("operator new")) == 0 ||
         strncmp(function->name, "operator delete", strlen("operator delete")) == 0 ||
         (function->declared.file && strcmp(function->declared.file->name, "new.cpp") == 0);
}

const source_file_t *symbols_file(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->files, index);
}

const function_t *symbols_function(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->functions, index);
}

const function_copy_t *symbols_copy(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->copies, index);
}

const statement_t *symbols_statement(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->statements, index);
}

const line_range_t *symbols_line_range(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->line_ranges, index);
}

const variable_t *symbols_variable(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->variables, index);
}

const local_t *symbols_local(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->locals, index);
}

const relocation_t *symbols_relocation(const symbols_t *symbols, size_t index) {
  return list_at(&symbols->relocations, index);
}

size_t symbols_file_count(const symbols_t *symbols) { return symbols->files.count; }
size_t symbols_function_count(const symbols_t *symbols) { return symbols->functions.count; }
size_t symbols_copy_count(const symbols_t *symbols) { return symbols->copies.count; }

static code_word_t word_at(const symbols_t *symbols, uint32_t pc) {
  return symbols->words && pc < FLASH_BYTES ? symbols->words[pc / 2] : (code_word_t){0};
}

const function_copy_t *symbols_copy_at(const symbols_t *symbols, uint32_t pc) {
  return list_at(&symbols->copies, (size_t)word_at(symbols, pc).copy - 1);
}

source_line_t symbols_line_at(const symbols_t *symbols, uint32_t pc) {
  const line_range_t *range =
      list_at(&symbols->line_ranges, (size_t)word_at(symbols, pc).line_range - 1);
  return range ? range->line : (source_line_t){0};
}

bool symbols_is_code(const symbols_t *symbols, uint32_t pc) {
  code_word_t word = word_at(symbols, pc);
  return word.copy || word.line_range;
}

void symbols_describe_pc(const symbols_t *symbols, uint32_t pc, buffer_t *text) {
  const function_copy_t *copy = symbols_copy_at(symbols, pc);
  source_line_t line = symbols_line_at(symbols, pc);
  if (copy) buffer_printf(text, "%s (", copy->function->name);
  if (line.file)
    buffer_printf(text, "%s:%u", line.file->name, line.number);
  else
    buffer_printf(text, "0x%04X", pc);
  if (copy) buffer_printf(text, ")");
}

const variable_t *symbols_variable_at(const symbols_t *symbols, space_t space, uint32_t address) {
  size_t low = 0, high = symbols->variables.count; /* Finds the first that starts past it. */
  while (low < high) {
    size_t middle = (low + high) / 2;
    const object_t *object = &symbols_variable(symbols, middle)->object;
    if (object->space < space || (object->space == space && object->address <= address))
      low = middle + 1;
    else
      high = middle;
  }
  const variable_t *variable = symbols_variable(symbols, low - 1);
  return variable && variable->object.space == space && object_holds(&variable->object, address)
             ? variable
             : NULL;
}

void symbols_close(symbols_t *symbols) {
  if (symbols) arena_free(&symbols->arena);
  free(symbols);
}
