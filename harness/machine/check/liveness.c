#include "machine/check/liveness.h"

#include "machine/check/internal.h"

enum { MOST_VISITS = 128 };

typedef struct {
  const uint8_t *flash;
  const code_note_t *notes;
  struct {
    unsigned word;
    uint32_t registers;
  } visits[MOST_VISITS];
  size_t count;
} search_t;

/* Those whose tags it checks, or passes on to another register or to memory. */
static uint32_t tags_used(const instruction_t *instruction, const code_note_t *note) {
  operation_t operation = instruction->operation;
  if (note->flags & NOTE_LOW_HALF)
    return operation == OP_SUBI ? 0 : 1U << note->high_operand % REGISTER_COUNT;
  bool moves = operation == OP_MOV || operation == OP_MOVW || operation == OP_PUSH ||
               (operation >= OP_LOAD && operation <= OP_ELPM);
  return moves ? instruction_registers_read(instruction) : 0;
}

static uint32_t tags_replaced(const instruction_t *instruction, const code_note_t *note) {
  operation_t operation = instruction->operation;
  if (operation == OP_STORE_INDIRECT || operation == OP_ADIW || operation == OP_SBIW) return 0;
  if (operation == OP_LOAD_INDIRECT || operation == OP_LPM || operation == OP_ELPM)
    return 1U << instruction->d;
  bool loads = operation == OP_LDI || operation == OP_LOAD || operation == OP_POP ||
               (operation >= OP_MOV && operation <= OP_FMULSU);
  return loads || pointers_ends_tag(instruction, note) ? instruction_registers_written(instruction)
                                                       : 0;
}

static bool is_needed_from(search_t *search, unsigned word, uint32_t registers) {
  while (registers) {
    for (size_t i = 0; i < search->count; i++)
      if (search->visits[i].word == word && !(registers & ~search->visits[i].registers))
        return false;
    if (search->count == MOST_VISITS || word >= FLASH_WORDS - 2) return true;
    search->visits[search->count].word = word;
    search->visits[search->count++].registers = registers;

    instruction_t instruction = instruction_decode(search->flash, word);
    const code_note_t *note = &search->notes[word];
    operation_t operation = instruction.operation;
    if (note->routine || operation >= OP_CALL || registers & tags_used(&instruction, note))
      return true;
    registers &= ~tags_replaced(&instruction, note);
    word += instruction.words;
    unsigned other = instruction_is_skip(&instruction)
                         ? word + instruction_decode(search->flash, word).words
                         : instruction.target;
    if (operation == OP_JUMP) word = other;
    if (instruction_is_conditional(&instruction) && is_needed_from(search, other, registers))
      return true;
  }
  return false;
}

bool liveness_needs_tags(const uint8_t *flash, const code_note_t *notes, unsigned word,
                         uint32_t registers) {
  search_t search = {.flash = flash, .notes = notes};
  return is_needed_from(&search, word, registers);
}
