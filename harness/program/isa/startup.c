#include "program/isa/startup.h"

#include "base/arduboy.h"
#include "program/isa/instruction.h"

/* The start-up code is a few dozen words, but a program may add its own to the .init sections. */
enum { MOST_INSTRUCTIONS = 256 };

/* Both loops run X up to their end with `cpi r26, lo8(end); cpc r27, rN; brne`, after an earlier
 * `ldi rN, hi8(end)`. */
uint16_t startup_static_end(const uint8_t *flash) {
  uint8_t loaded[REGISTER_COUNT] = {0};
  unsigned end = RAM_START, word = 0;

  for (int i = 0; i < MOST_INSTRUCTIONS; i++) {
    instruction_t now = instruction_decode(flash, word), next = instruction_decode(flash, word + 1);
    if (now.operation == OP_LDI) loaded[now.d] = (uint8_t)now.k;
    if (now.operation == OP_CPI && now.d == REGISTER_X && next.operation == OP_CPC &&
        next.d == REGISTER_X + 1) {
      unsigned loop_end = (unsigned)loaded[next.r] << 8 | now.k;
      if (loop_end > end && loop_end <= RAM_END) end = loop_end;
    }

    /* A call that is followed by a jump is the one to main, which exit follows. */
    bool calls_main = now.operation == OP_CALL &&
                      instruction_decode(flash, word + now.words).operation == OP_JUMP;
    if (now.operation == OP_JUMP)
      word = now.target;
    else if (instruction_falls_through(&now) && !calls_main)
      word += now.words;
    else
      break;
  }
  return (uint16_t)end;
}
