#include "machine/cpu/program.h"

#include "program/isa/registers.h"

enum {
  LONGEST_TIGHT_LOOP = 16, /* Words. */
  NEAR_WORDS = 8,
  SP_HALVES_APART = 3, /* Instructions: avr-gcc restores SREG between the two. */
};

/* Sets `reached` for each instruction that direct jumps and calls lead to from `start`. A jump
 * back to the reset vector, which is what an unexpected interrupt does, is not followed. */
static void mark_reachable(const program_t *program, unsigned start, bool *reached) {
  uint16_t unvisited[FLASH_WORDS + 1];
  unsigned count = 0;
  unvisited[count++] = (uint16_t)start;
  while (count > 0) {
    unsigned word = unvisited[--count];
    for (; !reached[word]; word = program_next(program, word)) {
      reached[word] = true;
      unsigned target = program_has_target(program, word) ? program_target(program, word) : 0;
      if (target > 0 && target < FLASH_WORDS) unvisited[count++] = (uint16_t)target;
      if (!instruction_falls_through(&program->code[word])) break;
    }
  }
}

static bool reads_directly(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  return operation == OP_LOAD || operation == OP_SBIC || operation == OP_SBIS;
}

/* Code that reads a running count, as micros() does, never repeats with the same registers. */
static bool is_near_count_read(const program_t *program, unsigned word) {
  for (unsigned offset = 0; offset <= 2 * NEAR_WORDS; offset++) {
    const instruction_t *other = &program->code[(word + offset - NEAR_WORDS) % FLASH_WORDS];
    if (other->operation == OP_LOAD && other->k == TCNT0) return true;
  }
  return false;
}

/* A variable that is read just after CLI is a handler's, even if that writes it through a pointer,
 * as some cores do with the count behind millis(). */
static bool is_atomic_read(const program_t *program, unsigned word) {
  const instruction_t *before = &program->code[(word - 1) % FLASH_WORDS];
  return before->operation == OP_BCLR && before->bit == FLAG_I &&
         program->code[word].k >= RAM_START;
}

/* Marks reads of pins, of flags, and of the variables that interrupt handlers write. */
static void mark_signal_reads(program_t *program) {
  bool in_main[FLASH_WORDS] = {0}, in_handler[FLASH_WORDS] = {0}, is_signal[RAM_END] = {0};
  mark_reachable(program, 0, in_main);
  for (unsigned vector = 1; vector < VECTOR_COUNT; vector++)
    mark_reachable(program, vector * VECTOR_WORDS, in_handler);

  for (unsigned address = 0; address < RAM_START; address++)
    is_signal[address] = register_is_signal(address) || address == GPIOR0;
  for (unsigned word = 0; word < FLASH_WORDS; word++) {
    const instruction_t *instruction = &program->code[word];
    if (in_handler[word] && instruction->operation == OP_STORE && instruction->k >= RAM_START &&
        instruction->k < RAM_END)
      is_signal[instruction->k] = true;
  }

  bool in_run_of_loads = false;
  for (unsigned word = 0; word < FLASH_WORDS; word += program->code[word].words) {
    const instruction_t *instruction = &program->code[word];
    bool polls = reads_directly(instruction) && instruction->k < RAM_END &&
                 (is_signal[instruction->k] || is_atomic_read(program, word)) &&
                 (in_main[word] || !in_handler[word]);
    if (polls && !in_run_of_loads && !is_near_count_read(program, word))
      program->marks[word] |= MARK_POLL;
    in_run_of_loads = polls && instruction->operation == OP_LOAD;
  }
}

/* Polling a bus counts as work, so such a loop needs no mark. */
static bool polls_a_bus(const instruction_t *instruction) {
  unsigned address = instruction->k;
  return reads_directly(instruction) && (address == SPSR || address == EECR || address == ADCSRA);
}

/* Whether running it again, with nothing new to read, leaves everything as it is. `fresh` has a bit
 * for each register that the loop has loaded so far, and may therefore compute with. */
static bool only_reads(const instruction_t *instruction, uint32_t *fresh) {
  if (polls_a_bus(instruction)) return false;
  uint32_t destination = 1U << instruction->d;
  switch (instruction->operation) {
  case OP_LOAD_INDIRECT:
  case OP_LOAD:
  case OP_MOV:
  case OP_MOVW:
  case OP_LDI:
    *fresh |= instruction->operation == OP_MOVW ? 3 * destination : destination;
    return instruction->step == 0;
  case OP_NOP:
  case OP_CP:
  case OP_CPC:
  case OP_CPI:
  case OP_AND:
  case OP_ANDI:
  case OP_BSET:
  case OP_BCLR:
  case OP_WDR: return true;
  default:
    if (instruction->operation >= OP_ADD && instruction->operation <= OP_ROR)
      return *fresh & destination;
    return instruction_is_conditional(instruction);
  }
}

/* A short loop that only reads is a wait, even if it reads through a pointer or reads nothing. */
static void mark_tight_loop(program_t *program, unsigned last) {
  const instruction_t *jump = &program->code[last];
  if (jump->operation != OP_JUMP && !instruction_is_branch(jump)) return;
  if (jump->target > last || last - jump->target > LONGEST_TIGHT_LOOP) return;
  uint32_t fresh = 0;
  for (unsigned word = jump->target; word < last; word += program->code[word].words)
    if (!only_reads(&program->code[word], &fresh) || program->marks[word] & MARK_POLL) return;
  program->marks[jump->target] |= MARK_POLL;
}

static bool stores_to(const instruction_t *instruction, unsigned address) {
  return instruction->operation == OP_STORE && instruction->k == address;
}

static void mark_half_sp(program_t *program, unsigned word) {
  const instruction_t *first = &program->code[word];
  if (!stores_to(first, SPL) && !stores_to(first, SPH)) return;
  unsigned later = word;
  for (int i = 0; i < SP_HALVES_APART; i++) {
    later = program_next(program, later);
    if (stores_to(&program->code[later], SPL + SPH - first->k))
      program->marks[word] |= MARK_HALF_SP;
    if (!instruction_falls_through(&program->code[later])) return;
  }
}

static void mark_spi_wait(program_t *program, unsigned word) {
  enum { SPIF = 7 };
  const instruction_t *read = &program->code[word], *test = read + 1, *jump = read + 2;
  if (word + SPI_WAIT_WORDS < FLASH_WORDS && read->operation == OP_LOAD && read->k == SPSR &&
      read->words == 1 && test->operation == OP_SBRS && test->d == read->d && test->bit == SPIF &&
      jump->operation == OP_JUMP && jump->words == 1 && jump->target == word)
    program->marks[word] |= MARK_SPI_WAIT;
}

void program_decode(program_t *program, const uint8_t *flash) {
  for (unsigned word = 0; word < FLASH_WORDS; word++) {
    program->code[word] = instruction_decode(flash, word);
    program->marks[word] = (flash[2 * word] & flash[2 * word + 1]) == 0xFF ? MARK_ERASED : 0;
  }
  mark_signal_reads(program);
  for (unsigned word = 0; word < FLASH_WORDS; word++) {
    mark_tight_loop(program, word);
    mark_half_sp(program, word);
    mark_spi_wait(program, word);
  }
}

static bool is_same_load(const instruction_t *a, const instruction_t *b) {
  return a->operation == b->operation && a->d == b->d && !b->step;
}

/* The compiler keeps nothing in r0 across a jump. */
bool program_only_delays(const program_t *program, unsigned word) {
  const instruction_t *load = &program->code[word];
  if (load->step) return false;
  if (is_same_load(load, &program->code[program_next(program, word)]) ||
      (word > 0 && is_same_load(load, load - 1)))
    return true;
  for (;;) {
    const instruction_t *next = &program->code[word = program_next(program, word)];
    if (instruction_registers_read(next) >> load->d & 1) return false;
    if (instruction_registers_written(next) >> load->d & 1) return true;
    if (program_has_target(program, word) || !instruction_falls_through(next)) return load->d == 0;
  }
}
