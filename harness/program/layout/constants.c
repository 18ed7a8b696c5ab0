/* Finds the constants that may be addresses. Relocations say exactly which they are. Without them,
 * any that falls near data may be one, and the checker decides when it sees it used. */
#include <stdlib.h>
#include <string.h>

#include "program/isa/instruction.h"
#include "program/layout/internal.h"

enum { MOST_BIAS = 64 };

typedef struct {
  layout_t *layout;
  const uint8_t *flash;
  const relocation_t *relocations[FLASH_BYTES]; /* By place. */
} finder_t;

static bool is_near_data(const layout_t *layout, unsigned value) {
  for (space_t space = SPACE_DATA; space <= SPACE_FLASH; space += SPACE_FLASH - SPACE_DATA)
    if (layout_global_at(layout, space, value - 1) || layout_global_at(layout, space, value) ||
        layout_global_at(layout, space, value + MOST_BIAS))
      return true;
  return false;
}

static void add(finder_t *finder, unsigned place, uint16_t value, bool looks_like_address) {
  layout_t *layout = finder->layout;
  const relocation_t *relocation = finder->relocations[place];
  bool has_relocations = symbols_relocation(layout->symbols, 0);
  bool is_address = relocation && relocation->value == value;
  if (!(has_relocations ? is_address : looks_like_address)) return;
  if (layout->constant_count == LAYOUT_MOST_CONSTANTS) return;

  constant_t constant = {value, is_address, is_address ? relocation->space : SPACE_DATA, 0};
  if (is_address && relocation->variable)
    constant.global =
        (uint16_t)layout_global_at(layout, constant.space, relocation->variable->object.address);
  layout->constants[++layout->constant_count] = constant;
  layout->constant_at[place] = (uint16_t)layout->constant_count;
}

/* The value of a constant whose high byte is in this instruction. Registers below r16 take theirs
 * by way of another, a byte at a time. */
static bool value_ending_at(const uint8_t *flash, unsigned word, uint16_t *value) {
  instruction_t high = instruction_decode(flash, word), low = instruction_decode(flash, word - 1);
  bool is_pair = high.d % 2 == 1 && low.d == high.d - 1;
  if (low.operation == OP_MOV && low.r == high.d && low.d % 2 == 0) {
    instruction_t move = instruction_decode(flash, word + 1);
    is_pair = move.operation == OP_MOV && move.r == high.d && move.d == low.d + 1;
    low = instruction_decode(flash, word - 2);
    is_pair = is_pair && low.d == high.d;
  }
  *value = (uint16_t)(high.k << 8 | low.k);
  if (high.operation == OP_LDI) return is_pair && low.operation == OP_LDI;
  *value = (uint16_t) - *value;
  return is_pair && high.operation == OP_SBCI && low.operation == OP_SUBI;
}

/* The start-up code copies and clears all variables at once. */
static bool is_start_up(const symbols_t *symbols, unsigned pc) {
  const function_copy_t *copy = symbols_copy_at(symbols, pc);
  return !copy || strncmp(copy->function->name, "__do_", 5) == 0;
}

static void find_in_code(finder_t *finder, unsigned pc) {
  instruction_t instruction = instruction_decode(finder->flash, pc / 2);
  bool is_direct = instruction.operation == OP_LOAD || instruction.operation == OP_STORE;
  uint16_t value;
  if (is_direct && instruction.words == 2 && pc + 3 < FLASH_BYTES) {
    /* A direct access can be checked only against what a relocation says. */
    const relocation_t *relocation = finder->relocations[pc + 3];
    if (relocation && (relocation->variable || relocation->space == SPACE_FLASH))
      add(finder, pc + 3, instruction.k, false);
  } else if (value_ending_at(finder->flash, pc / 2, &value)) {
    add(finder, pc, value, is_near_data(finder->layout, value) && value != BOOT_KEY_ADDRESS);
  }
}

static void find_in_table(finder_t *finder, unsigned place) {
  uint16_t value = (uint16_t)(finder->flash[place] << 8 | finder->flash[place - 1]);
  add(finder, place, value,
      layout_starts_variable(finder->layout, SPACE_DATA, value) ||
          layout_starts_variable(finder->layout, SPACE_FLASH, value));
}

bool layout_find_constants(layout_t *layout, const image_t *image) {
  finder_t *finder = calloc(1, sizeof *finder);
  if (!finder) return false;
  finder->layout = layout;
  finder->flash = image->flash;
  const relocation_t *relocation;
  for (size_t i = 0; (relocation = symbols_relocation(layout->symbols, i)); i++)
    finder->relocations[relocation->place] = relocation;

  for (unsigned pc = 4; pc < image->flash_used; pc += 2)
    if (!is_start_up(layout->symbols, pc)) find_in_code(finder, pc);
  for (unsigned place = 1; place < image->flash_used; place++)
    if (layout->global_in_flash[place]) find_in_table(finder, place);
  free(finder);
  return true;
}
