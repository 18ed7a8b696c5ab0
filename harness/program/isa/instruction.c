#include "program/isa/instruction.h"

#include "base/arduboy.h"
#include "base/array.h"
#include "program/isa/registers.h"

/* Where an opcode keeps its operands, in the manual's letters. */
typedef enum __attribute__((packed)) {
  NO_OPERANDS,
  D5,        /* .... ...d dddd .... */
  D5_R5,     /* .... ..rd dddd rrrr */
  D4_R4,     /* .... .... dddd rrrr, from r16 */
  D3_R3,     /* .... .... .ddd .rrr, from r16 */
  PAIRS,     /* .... .... dddd rrrr, doubled */
  D4_K8,     /* .... KKKK dddd KKKK, from r16 */
  PAIR_K6,   /* .... .... KKdd KKKK, pairs from r24 */
  D5_BIT,    /* .... ...d dddd .bbb */
  SREG_BIT,  /* .... .... .sss .... */
  D5_IO,     /* .... .AAd dddd AAAA */
  IO_BIT,    /* .... .... AAAA Abbb */
  D5_K16,    /* .... ...d dddd ...., then an address */
  DISPLACED, /* ..q. qq.d dddd yqqq */
  STEPPED,   /* .... ...d dddd ppss */
  Z_STEPPED, /* .... ...d dddd ...s */
  Z_TO_R0,
  OFFSET7,  /* .... ..kk kkkk ksss */
  OFFSET12, /* .... kkkk kkkk kkkk */
  ABSOLUTE, /* .... ...k kkkk ...k, then 16 more bits */
} layout_t;

typedef struct {
  uint16_t mask, match;
  operation_t operation;
  layout_t layout;
  uint8_t cycles;
} encoding_t;

/* The first match wins. The commonest come first, as a whole flash is decoded at once. */
static const encoding_t encodings[] = {
    {0xFFFF, 0xFFFF, OP_UNDEFINED, NO_OPERANDS, 1},
    {0xF000, 0xE000, OP_LDI, D4_K8, 1},
    {0xFF00, 0x0100, OP_MOVW, PAIRS, 1},
    {0xD200, 0x8000, OP_LOAD_INDIRECT, DISPLACED, 2},
    {0xD200, 0x8200, OP_STORE_INDIRECT, DISPLACED, 2},
    {0xFE0F, 0x9000, OP_LOAD, D5_K16, 2},
    {0xFE0F, 0x9200, OP_STORE, D5_K16, 2},
    {0xFC00, 0xF000, OP_BRBS, OFFSET7, 1},
    {0xFC00, 0xF400, OP_BRBC, OFFSET7, 1},
    {0xF000, 0xC000, OP_JUMP, OFFSET12, 2},
    {0xF000, 0xD000, OP_CALL, OFFSET12, 3},
    {0xFE0E, 0x940C, OP_JUMP, ABSOLUTE, 3},
    {0xFE0E, 0x940E, OP_CALL, ABSOLUTE, 4},
    {0xFFFF, 0x0000, OP_NOP, NO_OPERANDS, 1},
    {0xFC00, 0x2C00, OP_MOV, D5_R5, 1},
    {0xFC00, 0x0C00, OP_ADD, D5_R5, 1},
    {0xFC00, 0x1C00, OP_ADC, D5_R5, 1},
    {0xFC00, 0x1800, OP_SUB, D5_R5, 1},
    {0xFC00, 0x0800, OP_SBC, D5_R5, 1},
    {0xFC00, 0x1400, OP_CP, D5_R5, 1},
    {0xFC00, 0x0400, OP_CPC, D5_R5, 1},
    {0xFC00, 0x1000, OP_CPSE, D5_R5, 1},
    {0xFC00, 0x2000, OP_AND, D5_R5, 1},
    {0xFC00, 0x2400, OP_EOR, D5_R5, 1},
    {0xFC00, 0x2800, OP_OR, D5_R5, 1},
    {0xF000, 0x3000, OP_CPI, D4_K8, 1},
    {0xF000, 0x4000, OP_SBCI, D4_K8, 1},
    {0xF000, 0x5000, OP_SUBI, D4_K8, 1},
    {0xF000, 0x6000, OP_ORI, D4_K8, 1},
    {0xF000, 0x7000, OP_ANDI, D4_K8, 1},
    {0xFE0F, 0x900F, OP_POP, D5, 2},
    {0xFE0F, 0x920F, OP_PUSH, D5, 2},
    {0xFE0E, 0x9004, OP_LPM, Z_STEPPED, 3},
    {0xFE0E, 0x9006, OP_ELPM, Z_STEPPED, 3},
    {0xFC03, 0x9003, OP_UNDEFINED, NO_OPERANDS, 1},
    {0xFE0C, 0x9204, OP_UNDEFINED, NO_OPERANDS, 1},
    {0xFC0F, 0x9008, OP_UNDEFINED, NO_OPERANDS, 1},
    {0xFE00, 0x9000, OP_LOAD_INDIRECT, STEPPED, 2},
    {0xFE00, 0x9200, OP_STORE_INDIRECT, STEPPED, 2},
    {0xFF00, 0x9600, OP_ADIW, PAIR_K6, 2},
    {0xFF00, 0x9700, OP_SBIW, PAIR_K6, 2},
    {0xFC00, 0x9C00, OP_MUL, D5_R5, 2},
    {0xFF00, 0x0200, OP_MULS, D4_R4, 2},
    {0xFF88, 0x0300, OP_MULSU, D3_R3, 2},
    {0xFF88, 0x0308, OP_FMUL, D3_R3, 2},
    {0xFF88, 0x0380, OP_FMULS, D3_R3, 2},
    {0xFF88, 0x0388, OP_FMULSU, D3_R3, 2},
    {0xFE0F, 0x9400, OP_COM, D5, 1},
    {0xFE0F, 0x9401, OP_NEG, D5, 1},
    {0xFE0F, 0x9402, OP_SWAP, D5, 1},
    {0xFE0F, 0x9403, OP_INC, D5, 1},
    {0xFE0F, 0x9405, OP_ASR, D5, 1},
    {0xFE0F, 0x9406, OP_LSR, D5, 1},
    {0xFE0F, 0x9407, OP_ROR, D5, 1},
    {0xFE0F, 0x940A, OP_DEC, D5, 1},
    {0xF800, 0xB000, OP_LOAD, D5_IO, 1},
    {0xF800, 0xB800, OP_STORE, D5_IO, 1},
    {0xFF00, 0x9800, OP_CBI, IO_BIT, 2},
    {0xFF00, 0x9900, OP_SBIC, IO_BIT, 1},
    {0xFF00, 0x9A00, OP_SBI, IO_BIT, 2},
    {0xFF00, 0x9B00, OP_SBIS, IO_BIT, 1},
    {0xFE08, 0xF800, OP_BLD, D5_BIT, 1},
    {0xFE08, 0xFA00, OP_BST, D5_BIT, 1},
    {0xFE08, 0xFC00, OP_SBRC, D5_BIT, 1},
    {0xFE08, 0xFE00, OP_SBRS, D5_BIT, 1},
    {0xFF8F, 0x9408, OP_BSET, SREG_BIT, 1},
    {0xFF8F, 0x9488, OP_BCLR, SREG_BIT, 1},
    {0xFFFF, 0x9409, OP_IJMP, NO_OPERANDS, 2},
    {0xFFFF, 0x9509, OP_ICALL, NO_OPERANDS, 3},
    {0xFFFF, 0x9508, OP_RET, NO_OPERANDS, 4},
    {0xFFFF, 0x9518, OP_RETI, NO_OPERANDS, 4},
    {0xFFFF, 0x9588, OP_SLEEP, NO_OPERANDS, 1},
    {0xFFFF, 0x9598, OP_NOP, NO_OPERANDS, 1},
    {0xFFFF, 0x95A8, OP_WDR, NO_OPERANDS, 1},
    {0xFFFF, 0x95C8, OP_LPM, Z_TO_R0, 3},
    {0xFFFF, 0x95D8, OP_ELPM, Z_TO_R0, 3},
    {0xFFFF, 0x95E8, OP_SPM, NO_OPERANDS, 1},
    {0x0000, 0x0000, OP_UNDEFINED, NO_OPERANDS, 1},
};

static unsigned read_word(const uint8_t *flash, unsigned word) {
  const uint8_t *bytes = &flash[word % FLASH_WORDS * 2];
  return bytes[0] | (unsigned)bytes[1] << 8;
}

static uint8_t field(unsigned opcode, unsigned lowest, unsigned width) {
  return (uint8_t)(opcode >> lowest & ((1U << width) - 1));
}

static uint32_t relative(unsigned word, unsigned offset, unsigned width) {
  unsigned sign = 1U << (width - 1);
  return (word + 1 + (offset ^ sign) - sign) % FLASH_WORDS;
}

static instruction_t operands(layout_t layout, unsigned opcode, unsigned second, unsigned word) {
  static const uint8_t pointers[] = {REGISTER_Z, 0, REGISTER_Y, REGISTER_X};
  static const int8_t steps[] = {0, 1, -1, 0};
  uint8_t d5 = field(opcode, 4, 5), d4 = field(opcode, 4, 4), low4 = field(opcode, 0, 4);
  uint8_t low3 = field(opcode, 0, 3);

  switch (layout) {
  case NO_OPERANDS: break;
  case D5: return (instruction_t){.d = d5};
  case D5_R5: return (instruction_t){.d = d5, .r = (uint8_t)(field(opcode, 9, 1) << 4 | low4)};
  case D4_R4: return (instruction_t){.d = 16 + d4, .r = 16 + low4};
  case D3_R3: return (instruction_t){.d = 16 + field(opcode, 4, 3), .r = 16 + low3};
  case PAIRS: return (instruction_t){.d = 2 * d4, .r = 2 * low4};
  case D4_K8:
    return (instruction_t){.d = 16 + d4, .k = (uint16_t)(field(opcode, 8, 4) << 4 | low4)};
  case PAIR_K6:
    return (instruction_t){.d = (uint8_t)(24 + 2 * field(opcode, 4, 2)),
                           .k = (uint16_t)(field(opcode, 6, 2) << 4 | low4)};
  case D5_BIT: return (instruction_t){.d = d5, .bit = low3};
  case SREG_BIT: return (instruction_t){.bit = field(opcode, 4, 3)};
  case D5_IO:
    return (instruction_t){.d = d5, .k = (uint16_t)(IO_START + (field(opcode, 9, 2) << 4 | low4))};
  case IO_BIT: return (instruction_t){.k = IO_START + field(opcode, 3, 5), .bit = low3};
  case D5_K16: return (instruction_t){.d = d5, .k = (uint16_t)second};
  case DISPLACED:
    return (instruction_t){
        .d = d5,
        .r = field(opcode, 3, 1) ? REGISTER_Y : REGISTER_Z,
        .k = (uint16_t)(field(opcode, 13, 1) << 5 | field(opcode, 10, 2) << 3 | low3)};
  case STEPPED: return (instruction_t){.d = d5, .r = pointers[low4 / 4], .step = steps[low4 % 4]};
  case Z_STEPPED: return (instruction_t){.d = d5, .r = REGISTER_Z, .step = steps[low4 % 2]};
  case Z_TO_R0: return (instruction_t){.r = REGISTER_Z};
  case OFFSET7:
    return (instruction_t){.bit = low3, .target = relative(word, field(opcode, 3, 7), 7)};
  case OFFSET12: return (instruction_t){.target = relative(word, opcode & 0xFFF, 12)};
  case ABSOLUTE: return (instruction_t){.target = (uint32_t)d5 << 17 | (opcode & 1) << 16 | second};
  }
  return (instruction_t){0};
}

instruction_t instruction_decode(const uint8_t *flash, unsigned word) {
  unsigned opcode = read_word(flash, word);
  const encoding_t *encoding = encodings;
  while ((opcode & encoding->mask) != encoding->match) encoding++;

  instruction_t instruction = operands(encoding->layout, opcode, read_word(flash, word + 1), word);
  instruction.operation = encoding->operation;
  instruction.cycles = encoding->cycles;
  instruction.words = encoding->layout == D5_K16 || encoding->layout == ABSOLUTE ? 2 : 1;
  return instruction;
}
