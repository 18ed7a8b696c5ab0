/* Writes past a block that came from an operator new like the Arduino core's. */
#include <stdlib.h>

#include "tests/program.h"

NOINLINE void *operator new[](size_t size) {
  void *volatile block = malloc(size); /* Keeps it from being a tail call. */
  return block;
}

void operator delete[](void *block) { free(block); }

volatile uint8_t *volatile cells;
volatile uint8_t count = 4;

static NOINLINE void make_cells() { cells = new uint8_t[count]; }

int main() {
  make_cells();
  cells[count] = 1;
}
