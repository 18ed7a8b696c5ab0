#include "tests/support/random_program.h"

#include "base/arduboy.h"
#include "base/buffer.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"
#include "tests/support/support.h"

enum {
  HANDLER = VECTOR_COUNT * VECTOR_WORDS,
  ROUTINES = 4,
  BODY_WORDS = 700,
  RJMP = 0xC000,
  RCALL = 0xD000,
  PUSH = 0x920F,
  POP = 0x900F,
  RET = 0x9508,
  RETI = 0x9518,
  SEI = 0x9478,
};

typedef struct {
  random_t *random;
  uint8_t flash[FLASH_BYTES];
  unsigned words, routines[ROUTINES];
} writer_t;

static unsigned below(writer_t *writer, unsigned bound) {
  return random_below(writer->random, bound);
}

static void put(writer_t *writer, unsigned word) {
  writer->flash[2 * writer->words] = (uint8_t)word;
  writer->flash[2 * writer->words++ + 1] = (uint8_t)(word >> 8);
}

static void put_relative(writer_t *writer, unsigned opcode, unsigned target) {
  put(writer, opcode | ((target - writer->words - 1) & 0xFFF));
}

static void put_ldi(writer_t *writer, unsigned number, unsigned value) {
  put(writer, 0xE000 | (value & 0xF0) << 4 | (number - 16) << 4 | (value & 0x0F));
}

static void put_pair(writer_t *writer, unsigned low, unsigned value) {
  put_ldi(writer, low, value & 0xFF);
  put_ldi(writer, low + 1, value >> 8);
}

static void put_store(writer_t *writer, unsigned address, unsigned value) {
  put_ldi(writer, 16, value);
  put(writer, 0x9300);
  put(writer, address);
}

/* Picks an operation first, so that those with few encodings get their share. */
static void put_operation(writer_t *writer, operation_t first, operation_t last) {
  operation_t wanted = (operation_t)(first + below(writer, last - first + 1U));
  instruction_t instruction;
  do {
    put(writer, below(writer, 2) ? below(writer, 0x10000) : 0x9400 + below(writer, 0x200));
    instruction = instruction_decode(writer->flash, --writer->words);
  } while (instruction.operation != wanted);
  writer->words++;
  if (instruction.words == 2)
    put(writer, below(writer, 8) ? below(writer, RAM_END) : below(writer, 0x10000));
}

static void put_arithmetic(writer_t *writer) {
  for (unsigned count = 1 + below(writer, 5); count > 0; count--) {
    if (below(writer, 10))
      put_operation(writer, OP_ADD, OP_ROR);
    else
      put_operation(writer, OP_BSET, OP_BST);
  }
}

static void put_pointer_access(writer_t *writer) {
  /* Mostly RAM, and now and then at an edge of it or of the flash. */
  static const unsigned edges[] = {0, IO_START, RAM_START, RAM_END, FLASH_BYTES};
  unsigned address = RAM_START + below(writer, 0x800);
  if (below(writer, 3) == 0)
    address = (edges[below(writer, COUNT_OF(edges))] + 1 - below(writer, 3)) & 0xFFFF;
  for (unsigned low = REGISTER_X; low <= REGISTER_Z; low += 2) put_pair(writer, low, address);
  for (unsigned count = 1 + below(writer, 6); count > 0; count--) {
    put_operation(writer, OP_LOAD_INDIRECT, below(writer, 2) ? OP_STORE_INDIRECT : OP_ELPM);
    if (below(writer, 2)) put_operation(writer, OP_ADD, OP_ROR);
  }
}

static void put_pushes_and_pops(writer_t *writer) {
  unsigned count = 1 + below(writer, 4);
  for (unsigned i = 0; i < count; i++) put(writer, PUSH | below(writer, 32) << 4);
  put_arithmetic(writer);
  for (unsigned i = 0; i < count; i++) put(writer, POP | below(writer, 32) << 4);
}

static void put_call(writer_t *writer) {
  unsigned routine = writer->routines[below(writer, ROUTINES)];
  if (below(writer, 2)) {
    put_relative(writer, RCALL, routine);
  } else {
    put_pair(writer, REGISTER_Z, routine);
    put(writer, 0x9509);
  }
}

/* A wait that the next overflow of timer 0 ends, by its flag or by its handler's count. */
static void put_wait(writer_t *writer) {
  put(writer, 0x9100); /* lds r16 */
  put(writer, RAM_START);
  put(writer, 0x9110); /* lds r17 */
  put(writer, RAM_START);
  put(writer, 0x99A8); /* sbic TIFR0, TOV0 */
  put(writer, RJMP | 2);
  put(writer, 0x1701); /* cp r16, r17 */
  put(writer, 0xF3D1); /* breq to the second lds */
}

/* A wait for a flag that raises no interrupt, and so has no event to end it. */
static void put_flag_wait(writer_t *writer) {
  put(writer, 0x9AA9); /* sbi TIFR0, OCF0A */
  put(writer, 0x9BA9); /* sbis TIFR0, OCF0A */
  put_relative(writer, RJMP, writer->words - 1);
}

static void put_branch(writer_t *writer) {
  put(writer, 0xF000 | below(writer, 2) << 10 | below(writer, 3) << 3 | below(writer, 8));
}

/* Flags that pass along a chain with carry, through moves and stores, to a branch or two. */
static void put_comparison(writer_t *writer) {
  put_operation(writer, OP_ADD, OP_ROR);
  for (unsigned count = below(writer, 5); count > 0; count--) {
    static const operation_t operations[] = {OP_CPC, OP_SBC, OP_SBCI, OP_ADC,  OP_ROR,
                                             OP_LDI, OP_MOV, OP_MOVW, OP_STORE};
    operation_t operation = operations[below(writer, COUNT_OF(operations))];
    if (below(writer, 3) == 0) put(writer, 0x0400 | below(writer, 16) * 0x11); /* cpc with itself */
    put_operation(writer, operation, operation);
  }
  for (unsigned count = 1 + below(writer, 2); count > 0; count--) put_branch(writer);
}

static void put_counted_loop(writer_t *writer) {
  put_ldi(writer, 23, 1 + below(writer, 6));
  put(writer, 0x0C00 | below(writer, 2) << 12 | below(writer, 0x100)); /* add or adc, below r16 */
  put(writer, 0x957A);                                                 /* dec r23 */
  put(writer, 0xF7E9);                                                 /* brne to the add */
}

/* It polls with the same registers each time, and is no wait only because it counts in RAM. */
static void put_count_in_ram(writer_t *writer) {
  put_pair(writer, REGISTER_Z, RAM_START + 2);
  unsigned start = writer->words;
  put(writer, 0xB30E); /* in r16, GPIOR0 */
  put(writer, 0x8110); /* ld r17, Z */
  put(writer, 0x9513); /* inc r17 */
  if (below(writer, 2)) {
    put(writer, 0x8310); /* st Z, r17 */
  } else {
    put(writer, 0x9310); /* sts r17 */
    put(writer, RAM_START + 2);
  }
  put(writer, 0x701F); /* andi r17, 15 */
  put_ldi(writer, 17, 0);
  put(writer, 0xF401 | ((start - writer->words - 1) & 0x7F) << 3); /* brne */
}

static void put_spi_byte(writer_t *writer) {
  unsigned status = below(writer, 32) << 4;
  put_store(writer, SPCR, 0x50 | below(writer, 2));
  put(writer, 0xBC0E | below(writer, 32) << 4); /* out SPDR */
  for (unsigned count = below(writer, 4); count > 0; count--) put(writer, 0);
  put(writer, 0xB40D | status); /* in SPSR */
  put(writer, 0xFE07 | status); /* sbrs SPIF */
  put_relative(writer, RJMP, writer->words - 2);
}

static void put_phrase(writer_t *writer) {
  switch (below(writer, 24)) {
  case 0:
  case 1:
  case 2: put_pointer_access(writer); break;
  case 3: put_operation(writer, OP_LOAD, OP_STORE); break;
  case 4: put_operation(writer, OP_SBI, OP_CBI); break;
  case 5:
  case 6: put_operation(writer, OP_CPSE, OP_SBIS); break;
  case 7:
  case 8:
  case 9: put_branch(writer); break;
  case 10: put_pushes_and_pops(writer); break;
  case 11: put_call(writer); break;
  case 12: put(writer, 0xB60F | below(writer, 32) << 4); break; /* in from SREG */
  case 13: put(writer, 0xBE0F | below(writer, 32) << 4); break; /* out to SREG */
  case 14: put(writer, SEI); break;
  case 15:
    if (below(writer, 2) == 0) (below(writer, 2) ? put_wait : put_flag_wait)(writer);
    break;
  case 16:
  case 17:
  case 18: put_comparison(writer); break;
  case 19: put_counted_loop(writer); break;
  case 20: put_spi_byte(writer); break;
  case 21: put_count_in_ram(writer); break;
  default: break;
  }
  put_arithmetic(writer);
  put_arithmetic(writer);
}

static void put_setup(writer_t *writer) {
  put_store(writer, SPH, 0x0A);
  put_store(writer, SPL, 0xF0);
  put_store(writer, TCCR0B, 1);
  put_store(writer, OCR0A, below(writer, 256));
  put_store(writer, TIMSK0, 1);
  put_store(writer, OCR4C, 60 + below(writer, 190));
  put_store(writer, TCCR4B, 2);
  put_store(writer, TIMSK4, 4);
  put_store(writer, SPCR, 0x50);
  put(writer, SEI);
}

static const char *save_hex(const writer_t *writer) {
  buffer_t text = {0};
  for (unsigned at = 0; at < 2 * writer->words; at += 16) {
    unsigned sum = 16 + (at >> 8) + at;
    buffer_printf(&text, ":10%04X00", at);
    for (unsigned i = 0; i < 16; i++) {
      buffer_printf(&text, "%02X", writer->flash[at + i]);
      sum += writer->flash[at + i];
    }
    buffer_printf(&text, "%02X\n", -sum & 0xFF);
  }
  buffer_printf(&text, ":00000001FF\n");
  const char *path = scratch_text("random.hex", buffer_text(&text));
  buffer_free(&text);
  return path;
}

static void put_vectors(writer_t *writer, unsigned start) {
  unsigned end = writer->words;
  writer->words = 0;
  for (unsigned vector = 0; vector < VECTOR_COUNT; vector++) {
    put(writer, 0x940C);
    put(writer, vector == 0 ? start : HANDLER);
  }
  writer->words = end;
}

const char *random_program(random_t *random) {
  writer_t writer = {.random = random, .words = HANDLER};
  /* The handler adds SREG to a count in RAM, so a flag that is wrong at any boundary shows. */
  static const uint16_t handler[] = {PUSH,       PUSH | 0x10, 0xB60F, 0x9010,    RAM_START,
                                     0x1C10,     0x9413,      0x9210, RAM_START, 0xBE0F,
                                     POP | 0x10, POP,         RETI};
  for (size_t i = 0; i < COUNT_OF(handler); i++) put(&writer, handler[i]);
  for (int i = 0; i < ROUTINES; i++) {
    writer.routines[i] = writer.words;
    put_pushes_and_pops(&writer);
    put(&writer, RET);
  }

  unsigned start = writer.words;
  put_setup(&writer);
  while (writer.words < start + BODY_WORDS) put_phrase(&writer);
  for (int i = 0; i < 4; i++) put_relative(&writer, RJMP, start);
  put_vectors(&writer, start);
  return save_hex(&writer);
}

const char *random_bytes_program(random_t *random) {
  writer_t writer = {.random = random};
  while (writer.words < FLASH_WORDS) put(&writer, below(&writer, 0x10000));
  put_vectors(&writer, HANDLER);
  return save_hex(&writer);
}
