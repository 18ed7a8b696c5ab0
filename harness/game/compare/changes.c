#include "game/compare/changes.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "game/compare/values.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

enum { REACH = 3 /* Instructions of a run on each side of its middle. */, NEAR_BRANCHES = 4 };

/* A constant may be a number or an address that has moved, so each run is hashed both ways. */
enum { AS_NUMBER, AS_ADDRESS, READINGS };

typedef struct {
  jig_t *jig;
  bool has_names; /* Both builds have. */
  size_t count;
  struct listed {
    instruction_t instruction;
    uint16_t word;
    uint64_t hashes[READINGS];
  } items[FLASH_WORDS];
} listing_t;

/* The linker puts the tables of PROGMEM before the start-up code, and the first values of variables
 * after exit's endless loop. */
static void list_code(listing_t *listing) {
  const image_t *image = jig_image(listing->jig);
  instruction_t reset = instruction_decode(image->flash, 0);
  size_t to_exit = 0;
  for (unsigned word = reset.operation == OP_JUMP ? reset.target : 0;
       word < image->flash_used / 2;) {
    struct listed *item = &listing->items[listing->count++];
    *item = (struct listed){instruction_decode(image->flash, word), .word = (uint16_t)word};
    if (item->instruction.operation == OP_JUMP && item->instruction.target == word &&
        listing->count > 1 && item[-1].instruction.operation == OP_BCLR)
      to_exit = listing->count;
    word += item->instruction.words;
  }
  if (to_exit) listing->count = to_exit;
}

static uint64_t hash_place(const listing_t *listing, unsigned address) {
  const variable_t *variable = symbols_variable_at(jig_symbols(listing->jig), SPACE_DATA, address);
  if (!variable || !listing->has_names) return 0;
  return random_hash(address - variable->object.address, variable->name, strlen(variable->name));
}

static uint64_t hash_operation(const listing_t *listing, const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  uint64_t operand = instruction->k;
  if ((operation == OP_LOAD || operation == OP_STORE) && instruction->k >= RAM_START)
    operand = hash_place(listing, instruction->k);
  if (operation == OP_JUMP || operation == OP_CALL || instruction_is_branch(instruction))
    operand = 0;
  return random_mix(operand + 1) + (uint64_t)operation * 8 + instruction->bit;
}

/* The instruction that gives the high byte of this one's constant, or NULL. */
static struct listed *high_half_of(listing_t *listing, size_t index) {
  const instruction_t *low = &listing->items[index].instruction;
  if (low->operation != OP_LDI && low->operation != OP_SUBI && low->operation != OP_CPI)
    return NULL;
  for (size_t at = index + 1; at < listing->count && at <= index + 2; at++) {
    const instruction_t *high = &listing->items[at].instruction;
    bool is_next_register = low->d % 2 == 0 && high->d == low->d + 1;
    if (low->operation == OP_CPI
            ? high->operation == OP_LDI || high->operation == OP_SBCI
            : is_next_register && high->operation == (low->operation == OP_LDI ? OP_LDI : OP_SBCI))
      return &listing->items[at];
  }
  return NULL;
}

static void hash_code(listing_t *listing) {
  for (struct listed *item = listing->items; item < listing->items + listing->count; item++)
    item->hashes[AS_NUMBER] = item->hashes[AS_ADDRESS] =
        hash_operation(listing, &item->instruction);
  for (size_t i = 0; i < listing->count; i++) {
    struct listed *low = &listing->items[i], *high = high_half_of(listing, i);
    if (!high) continue;
    uint16_t value = (uint16_t)(high->instruction.k << 8 | low->instruction.k);
    if (low->instruction.operation == OP_SUBI) value = (uint16_t)-value;
    if (value < 2 * VECTOR_COUNT * VECTOR_WORDS || value > jig_image(listing->jig)->flash_used)
      continue;
    low->hashes[AS_ADDRESS] = low->instruction.operation;
    high->hashes[AS_ADDRESS] = high->instruction.operation;
  }
}

/* A run ends where the flow does, since what lies next to a function may change without it. */
static uint64_t hash_run(const listing_t *listing, size_t middle, int reading) {
  const struct listed *items = listing->items;
  size_t first = middle, last = middle;
  while (first > 0 && middle - first < REACH &&
         instruction_falls_through(&items[first - 1].instruction))
    first--;
  while (last + 1 < listing->count && last - middle < REACH &&
         instruction_falls_through(&items[last].instruction))
    last++;
  uint64_t hash = (middle - first) * READINGS + (uint64_t)reading;
  for (size_t at = first; at <= last; at++) hash = random_mix(hash + 1) ^ items[at].hashes[reading];
  return hash;
}

static int compare_hashes(const void *a, const void *b) {
  return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void mark_near(const listing_t *listing, changes_t *changes) {
  uint8_t left[FLASH_WORDS + 3] = {0}; /* Branches that may still lie before a word. */
  for (bool has_spread = true; has_spread;) {
    has_spread = false;
    for (const struct listed *item = listing->items + listing->count; item-- > listing->items;) {
      const instruction_t *instruction = &item->instruction;
      unsigned next = item->word + instruction->words, most = 0, target = instruction->target;
      if (instruction_falls_through(instruction)) most = left[next];
      if (instruction_is_skip(instruction) && item + 1 < listing->items + listing->count)
        target = next + item[1].instruction.words;
      if (target < FLASH_WORDS && left[target] > most) most = left[target];
      most -= most && instruction_is_conditional(instruction);
      if (changes->is_changed[item->word]) most = NEAR_BRANCHES + 1;
      has_spread |= most > left[item->word];
      left[item->word] = (uint8_t)most;
      changes->is_near[item->word] = most > 0;
    }
  }
}

bool changes_find(jig_t *jig, jig_t *other, changes_t *changes) {
  struct {
    listing_t own, other;
    uint64_t runs[READINGS * FLASH_WORDS];
  } *work = calloc(1, sizeof *work);
  if (!work) return false;
  work->own.jig = jig;
  work->other.jig = other;
  work->own.has_names = work->other.has_names =
      symbols_variable(jig_symbols(jig), 0) && symbols_variable(jig_symbols(other), 0);
  list_code(&work->own);
  list_code(&work->other);
  hash_code(&work->own);
  hash_code(&work->other);

  size_t run_count = READINGS * work->other.count;
  for (size_t i = 0; i < run_count; i++)
    work->runs[i] = hash_run(&work->other, i / READINGS, (int)(i % READINGS));
  qsort(work->runs, run_count, sizeof *work->runs, compare_hashes);
  memset(changes, 0, sizeof *changes);
  for (size_t i = 0; i < work->own.count; i++) {
    bool is_known = false;
    for (int reading = 0; reading < READINGS && !is_known; reading++)
      is_known = bsearch(&(uint64_t){hash_run(&work->own, i, reading)}, work->runs, run_count,
                         sizeof *work->runs, compare_hashes);
    changes->is_changed[work->own.items[i].word] = !is_known;
    changes->count += !is_known;
  }
  mark_near(&work->own, changes);
  free(work);
  return true;
}

static const char *file_of(const variable_t *variable) {
  return variable->declared.file ? variable->declared.file->name : "";
}

const variable_t *changes_find_namesake(const symbols_t *other, const variable_t *variable) {
  const variable_t *found = NULL, *next;
  for (size_t i = 0; (next = symbols_variable(other, i)); i++)
    if (next->object.space == variable->object.space && strcmp(next->name, variable->name) == 0 &&
        (!found || strcmp(file_of(next), file_of(variable)) == 0))
      found = next;
  return found;
}

void changes_describe_tables(jig_t *const jigs[SIDES], buffer_t *text) {
  const variable_t *new;
  for (size_t i = 0; (new = symbols_variable(jig_symbols(jigs[NEW]), i)); i++) {
    if (new->object.space != SPACE_FLASH || !new->has_type) continue;
    const variable_t *old = changes_find_namesake(jig_symbols(jigs[OLD]), new);
    if (old && values_differ(jigs, &(twin_variable_t){.objects = {old->object, new->object}}))
      buffer_printf(text, "%s%s", text->size ? ", " : "", new->name);
  }
}
