/* The line table, as a line for each word of code. */
#include "program/dwarf/reader.h"

typedef struct {
  Dwarf_Addr address;
  size_t file;
  int number;
  bool starts_statement, ends_sequence;
} row_t;

static row_t row_at(Dwarf_Lines *rows, size_t index) {
  Dwarf_Line *line = dwarf_onesrcline(rows, index);
  Dwarf_Files *files;
  row_t row = {0};
  dwarf_lineaddr(line, &row.address);
  dwarf_line_file(line, &files, &row.file);
  dwarf_lineno(line, &row.number);
  dwarf_linebeginstatement(line, &row.starts_statement);
  dwarf_lineendsequence(line, &row.ends_sequence);
  return row;
}

/* Before version 8, gcc calls every change of line a statement, which says nothing. */
static bool marks_statements(Dwarf_Lines *rows, size_t count) {
  for (size_t i = 1; i < count; i++) {
    row_t row = row_at(rows, i), before = row_at(rows, i - 1);
    if (!row.starts_statement && !row.ends_sequence && row.number != before.number &&
        !before.ends_sequence)
      return true;
  }
  return false;
}

static void add_statement(reader_t *reader, statement_t statement) {
  if (statement.line.file && statement.pc < FLASH_BYTES)
    list_add(reader->arena, &reader->symbols->statements,
             arena_copy(reader->arena, &statement, sizeof statement));
}

/* A row holds up to the address of the next. Those of discarded code are at address 0. */
static void read_unit(reader_t *reader, Dwarf_Die *unit, source_line_t *lines) {
  Dwarf_Lines *rows;
  size_t count;
  if (dwarf_getsrclines(unit, &rows, &count) != 0) return;
  bool has_statements = marks_statements(rows, count);
  Dwarf_Addr ended_at = 0;
  for (size_t i = 0; i + 1 < count; i++) {
    row_t row = row_at(rows, i);
    Dwarf_Addr end = row_at(rows, i + 1).address;
    if (row.ends_sequence) ended_at = row.address;
    if (row.ends_sequence || row.number <= 0 || row.address == 0 || end > FLASH_BYTES) continue;
    /* libdw sorts an empty last row after the end of its sequence, into another unit's code. */
    if (row.address == ended_at && dwarf_haspc(unit, row.address) == 0) continue;
    bool is_statement = has_statements && row.starts_statement;
    if (row.address >= end && !is_statement) continue;
    source_line_t line = {die_file(reader, unit, row.file), (uint32_t)row.number};
    if (is_statement) add_statement(reader, (statement_t){(uint32_t)row.address, line});
    for (Dwarf_Addr word = row.address / 2; word < end / 2; word++) lines[word] = line;
  }
}

static void gather_ranges(reader_t *reader, const source_line_t *lines) {
  symbols_t *symbols = reader->symbols;
  line_range_t *range = NULL;
  for (unsigned word = 0; word < FLASH_WORDS; word++) {
    source_line_t line = lines[word];
    uint16_t pc = (uint16_t)(2 * word);
    if (!line.file || symbols_variable_at(symbols, SPACE_FLASH, pc)) continue;
    if (!range || range->range.end != pc || !source_lines_equal(range->line, line))
      range = list_add(reader->arena, &symbols->line_ranges,
                       arena_copy(reader->arena, &(line_range_t){{pc, pc}, line}, sizeof *range));
    if (!range) return;
    range->range.end += 2;
    symbols->words[word].line_range = (uint16_t)symbols->line_ranges.count;
  }
}

void read_lines(reader_t *reader) {
  source_line_t *lines = arena_allocate(&reader->scratch, FLASH_WORDS, sizeof *lines);
  if (!lines) return;
  indexed_die_t *unit;
  for (size_t i = 0; (unit = list_at(&reader->units, i)); i++) read_unit(reader, &unit->die, lines);
  gather_ranges(reader, lines);
}
