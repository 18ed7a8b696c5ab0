#include "machine/check/checker.h"

struct checker {
  uint16_t pc;
};

void checker_step(checker_t *checker, const instruction_t *instruction, unsigned word) {
  checker->pc = (uint16_t)(2 * (word + instruction->words));
}

void checker_interrupt(checker_t *checker, uint16_t pc) { checker->pc = pc; }
