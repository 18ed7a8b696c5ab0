#include "program/isa/fx_vectors.h"

#include <string.h>

#include "base/arduboy.h"
#include "program/isa/instruction.h"

static const uint8_t reti[2] = {0x18, 0x95};

uint16_t fx_vector_page(const uint8_t *flash, fx_vector_t vector) {
  const uint8_t *bytes = flash + vector;
  return (uint16_t)(memcmp(bytes, reti, sizeof reti) == 0 ? bytes[2] << 8 | bytes[3] : 0);
}

void fx_vector_set(uint8_t *flash, fx_vector_t vector, uint16_t page) {
  memcpy(flash + vector, (uint8_t[]){reti[0], reti[1], (uint8_t)(page >> 8), (uint8_t)page}, 4);
}

static bool loads(const instruction_t *instruction, unsigned target, unsigned value) {
  return instruction->operation == OP_LDI && instruction->d == target && instruction->k == value;
}

/* Z is loaded with the vector's address, and an LPM soon follows. */
bool fx_vector_is_read(const uint8_t *flash, fx_vector_t vector) {
  enum { MOST_WORDS_TO_LPM = 6 };
  for (unsigned word = 0; word + MOST_WORDS_TO_LPM < FLASH_WORDS; word++) {
    instruction_t low = instruction_decode(flash, word);
    if (!loads(&low, REGISTER_Z, vector)) continue;
    instruction_t high = instruction_decode(flash, word + 1);
    for (unsigned later = 2; later <= MOST_WORDS_TO_LPM && loads(&high, REGISTER_Z + 1, 0); later++)
      if (instruction_decode(flash, word + later).operation == OP_LPM) return true;
  }
  return false;
}
