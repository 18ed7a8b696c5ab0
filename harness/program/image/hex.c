/* Intel HEX: lines of ":", then a count, an address, a type, data and a checksum, in hex. */
#include <ctype.h>

#include "formats/text.h"
#include "program/image/loaders.h"

enum { HEADER_BYTES = 4, MOST_RECORD_BYTES = HEADER_BYTES + 255 + 1, DOS_END_OF_FILE = 0x1A };

typedef enum {
  RECORD_DATA,
  RECORD_END,
  RECORD_SEGMENT,
  RECORD_START_SEGMENT,
  RECORD_UPPER_ADDRESS,
  RECORD_START_ADDRESS,
} record_type_t;

typedef struct {
  image_t *image;
  uint64_t base;
  bool started, ended;
} hex_parser_t;

static bool is_padding(char c) { return isspace((unsigned char)c) || c == DOS_END_OF_FILE || !c; }

/* Decodes what follows the colon. */
static bool decode_record(const char *at, const char *end, uint8_t *record, problem_t *problem) {
  size_t digits = 0;
  for (; at < end; at++) {
    if (is_padding(*at)) continue;
    int c = tolower((unsigned char)*at);
    if (!isxdigit(c))
      return isgraph(c) ? problem_set(problem, "'%c' is not a hex digit", *at)
                        : problem_set(problem, "byte 0x%02X is not a hex digit", (unsigned)c);
    if (digits == 2 * (size_t)MOST_RECORD_BYTES)
      return problem_set(problem, "the record is too long");
    record[digits / 2] = (uint8_t)(record[digits / 2] << 4 | (isdigit(c) ? c - '0' : c - 'a' + 10));
    digits++;
  }
  size_t size = HEADER_BYTES + (digits < 2 ? 0U : record[0]) + 1;
  if (digits != 2 * size)
    return problem_set(problem, "the record is %s: it has %zu hex digits and should have %zu",
                       digits < 2 * size ? "cut short" : "too long", digits, 2 * size);
  uint8_t checksum = 0;
  for (size_t i = 0; i + 1 < size; i++) checksum = (uint8_t)(checksum - record[i]);
  if (checksum == record[size - 1]) return true;
  return problem_set(problem, "bad checksum: the line says %02X, but its bytes give %02X",
                     record[size - 1], checksum);
}

static bool apply_record(hex_parser_t *parser, const uint8_t *record, problem_t *problem) {
  unsigned count = record[0], address = (unsigned)(record[1] << 8 | record[2]), type = record[3];
  const uint8_t *data = record + HEADER_BYTES;
  parser->ended = type == RECORD_END; /* A bootloader may be joined on after one. */
  switch (type) {
  case RECORD_DATA: return image_place(parser->image, parser->base + address, data, count, problem);
  case RECORD_END: parser->base = 0; return true;
  case RECORD_SEGMENT:
  case RECORD_UPPER_ADDRESS:
    parser->base = (uint64_t)(data[0] << 8 | data[1]) << (type == RECORD_SEGMENT ? 4 : 16);
    return count == 2 || problem_set(problem, "an address record needs 2 bytes, not %u", count);
  case RECORD_START_SEGMENT:
  case RECORD_START_ADDRESS: return true;
  default: return problem_set(problem, "unknown record type %02X", type);
  }
}

static bool read_lines(hex_parser_t *parser, const char *name, const buffer_t *text,
                       problem_t *problem) {
  size_t last_record = 0;
  for (text_line_t line = text_lines(text->data, text->size); text_next_line(&line);) {
    const char *at = line.start, *end = at + line.size;
    while (at < end && is_padding(*at)) at++;
    if (at == end) continue;
    if (*at != ':' && !parser->started)
      return problem_set(problem, "%s: is not a game: expected an ELF, HEX or .arduboy file", name);
    if (*at != ':')
      return problem_set(problem, "%s:%zu: a record starts with ':'", name, line.number);
    uint8_t record[MOST_RECORD_BYTES] = {0};
    if (!decode_record(at + 1, end, record, problem) || !apply_record(parser, record, problem))
      return problem_prefix(problem, "%s:%zu: ", name, line.number);
    parser->started = true;
    last_record = line.number;
  }
  if (!parser->started) return problem_set(problem, "%s: is empty", name);
  return parser->ended ||
         problem_set(problem, "%s:%zu: the file is cut short: no end record (:00000001FF) follows",
                     name, last_record);
}

bool hex_load(image_t *image, const char *name, const void *bytes, size_t size,
              problem_t *problem) {
  scoped_buffer_t text = {0};
  return text_decode(name, bytes, size, &text, problem) &&
         read_lines(&(hex_parser_t){.image = image}, name, &text, problem);
}
