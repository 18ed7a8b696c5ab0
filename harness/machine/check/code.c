#include "machine/check/code.h"

#include <string.h>

#include "base/array.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

enum { MOST_LOADS_BEFORE = 3 };

/* ---- Sums ---- */

static bool is_constant_at(const uint8_t *flash, unsigned word, unsigned reg) {
  for (unsigned back = 1; back <= MOST_LOADS_BEFORE && back <= word; back++) {
    instruction_t before = instruction_decode(flash, word - back);
    if (before.operation != OP_LDI) break;
    if (before.d == reg) return true;
  }
  return reg == ZERO_REGISTER;
}

static void note_sum(code_note_t *notes, const uint8_t *flash, unsigned word, instruction_t low) {
  if (low.operation != OP_ADD && low.operation != OP_SUB && low.operation != OP_SUBI) return;
  instruction_t high = instruction_decode(flash, word + 1);
  operation_t carrying = low.operation == OP_ADD   ? OP_ADC
                         : low.operation == OP_SUB ? OP_SBC
                                                   : OP_SBCI;
  bool is_immediate = low.operation == OP_SUBI;
  if (high.operation != carrying || low.d % 2 == 1 || high.d != low.d + 1 ||
      (!is_immediate && (low.r == low.d || high.r == high.d)))
    return;

  notes[word].flags |= NOTE_LOW_HALF;
  notes[word + 1].flags |= NOTE_HIGH_HALF;
  notes[word].high_operand = is_immediate ? (uint8_t)high.k : high.r;
  if (is_constant_at(flash, word, low.d) && is_constant_at(flash, word, high.d))
    notes[word].flags |= NOTE_LEFT_IS_CONSTANT;
  if (is_immediate || (is_constant_at(flash, word, low.r) && is_constant_at(flash, word, high.r)))
    notes[word].flags |= NOTE_RIGHT_IS_CONSTANT;
}

/* ---- Copies ---- */

/* A loop that only steps through memory and counts down. */
static bool is_block_copy(const uint8_t *flash, unsigned word) {
  instruction_t next = instruction_decode(flash, ++word);
  if (next.operation == OP_STORE_INDIRECT && next.step) next = instruction_decode(flash, ++word);
  if (next.operation != OP_DEC && next.operation != OP_SBIW && next.operation != OP_SUBI)
    return false;
  next = instruction_decode(flash, ++word);
  if (next.operation == OP_SBCI) next = instruction_decode(flash, ++word);
  return instruction_is_branch(&next) && word - next.target <= 4;
}

/* ---- Library routines ---- */

/* libgcc's signed divisions call these. They are known by their first opcodes, so that a HEX file
 * has them too. */
static void note_division(code_note_t *note, const uint8_t *code) {
  static const struct {
    uint8_t code[6], divisor, size;
  } routines[] = {
      {{0x99, 0x1B, 0x79, 0xE0, 0x04, 0xC0}, 22, 1}, {{0xAA, 0x1B, 0xBB, 0x1B, 0x51, 0xE1}, 22, 2},
      {{0x59, 0xE1, 0xAA, 0x27, 0x99, 0x1B}, 18, 3}, {{0xA1, 0xE2, 0x1A, 0x2E, 0xAA, 0x1B}, 18, 4},
      {{0x88, 0x24, 0x99, 0x24, 0xF4, 0x01}, 10, 8}, {{0x99, 0x27, 0x78, 0xE0, 0x88, 0x0F}, 22, 1},
  };
  for (size_t i = 0; i < COUNT_OF(routines); i++)
    if (memcmp(code, routines[i].code, sizeof routines[i].code) == 0)
      *note = (code_note_t){.routine = ROUTINE_DIVIDE,
                            .divisor = {routines[i].divisor, routines[i].size}};
}

static void note_library(code_note_t *note, const symbols_t *symbols, unsigned pc) {
  const function_copy_t *copy = symbols_copy_at(symbols, pc);
  if (!copy || copy->caller) return;
  const char *name = copy->function->name;
  bool is_library = !copy->function->declared.file;
  if (is_library && (strncmp(name, "str", 3) == 0 || strcmp(name, "fputc") == 0))
    note->flags |= NOTE_STRING_ROUTINE;
  /* A function of the game's that has one of these names may do anything. */
  if (!is_library || pc != copy->entry || copy->is_continuation) return;
  if (strcmp(name, "malloc") == 0) note->routine = ROUTINE_MALLOC;
  if (strcmp(name, "realloc") == 0) note->routine = ROUTINE_REALLOC;
  if (strcmp(name, "free") == 0) note->routine = ROUTINE_FREE;
}

/* The compiler's own helpers, such as a shared prologue, come back to the function. */
static bool is_tail_call(const symbols_t *symbols, unsigned word, const instruction_t *jump) {
  if (jump->operation != OP_JUMP || !symbols_line_at(symbols, 2 * word).file) return false;
  const function_copy_t *to = copy_outermost(symbols_copy_at(symbols, 2 * jump->target));
  return to && to->entry == 2 * jump->target && !to->is_continuation &&
         to != copy_outermost(symbols_copy_at(symbols, 2 * word)) &&
         strncmp(to->function->name, "__", 2) != 0;
}

static bool reads_sp_to_y(const uint8_t *flash, unsigned word) {
  instruction_t read = instruction_decode(flash, word);
  return read.operation == OP_LOAD && read.k == SPL && read.d == REGISTER_Y;
}

void code_take_notes(code_note_t notes[FLASH_WORDS], const uint8_t *flash, const layout_t *layout) {
  enum { LOOK_AHEAD = 8 };
  for (unsigned word = 0; word < FLASH_WORDS - LOOK_AHEAD; word++) {
    if (flash[2 * word] == 0xFF && flash[2 * word + 1] == 0xFF) continue;
    instruction_t instruction = instruction_decode(flash, word);
    note_division(&notes[word], &flash[2 * word]);
    note_sum(notes, flash, word, instruction);
    if (instruction.step && is_block_copy(flash, word)) notes[word].flags |= NOTE_BLOCK_COPY;
    if (instruction.operation == OP_LOAD && instruction.k == EEDR)
      notes[word + 1].flags |= NOTE_MAY_FILL_REGISTERS;
    /* One byte of frame is made by pushing r1, or in newer compilers r0. */
    if (instruction.operation == OP_PUSH && instruction.d <= ZERO_REGISTER &&
        reads_sp_to_y(flash, word + 1))
      notes[word].flags |= NOTE_MAKES_ROOM;
    if (is_tail_call(layout->symbols, word, &instruction)) notes[word].flags |= NOTE_TAIL_CALL;
    note_library(&notes[word], layout->symbols, 2 * word);
    unsigned high_byte = instruction.words == 2 ? 3 : instruction.operation == OP_SUBI ? 2 : 0;
    if (instruction.words == 2 || instruction.operation == OP_SUBI ||
        instruction.operation == OP_LDI)
      notes[word].constant = layout->constant_at[2 * word + high_byte];
  }
  notes[0].routine = ROUTINE_RESET;
}
