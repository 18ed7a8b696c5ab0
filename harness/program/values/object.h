/* A typed place in the game's memory: a variable or a part of one. The functions here work on a
 * copy of its bytes, and know nothing of the machine. */
#pragma once

#include "base/arduboy.h"
#include "program/values/type.h"

/* What to do when link-time optimisation has lost part of a type. */
#define TYPES_CURE                                                                                 \
  "compile with -ffat-lto-objects, which leaves the HEX the same, and name the object files or "   \
  "their folder in the scenario's 'types' option, or with --types"

typedef struct {
  space_t space;
  uint32_t address;
  const type_t *type;
  /* A bitfield starts at this bit, 0 to 7, of its first byte. `bit_size` is 0 for all else. */
  uint8_t bit_offset, bit_size;
} object_t;

enum { SCALAR_MOST_BYTES = 9 }; /* 64 bits that start inside a byte. */

/* The bytes that it touches. */
uint32_t object_size(const object_t *object);
static inline bool object_holds(const object_t *object, uint32_t address) {
  return address - object->address < object_size(object);
}
/* Fails unless all of them lie inside the object's space. */
bool object_check(const object_t *object, problem_t *problem);
uint32_t space_size(space_t space);
/* "RAM", "EEPROM" or "flash". */
const char *space_name(space_t space);

/* Its parts. An unknown member gets suggestions, and an index is checked against the length. */
bool object_member(const object_t *whole, const char *name, object_t *part, problem_t *problem);
bool object_element(const object_t *whole, int64_t index, object_t *part, problem_t *problem);
/* An element or a member, by an index below the type's count. */
object_t object_part_at(const object_t *whole, uint32_t index);

/* A scalar's value, from its object_size bytes. The first gives the stored bits as an integer; the
 * second gives what they mean, which differs for floats and fixed-point numbers. */
int64_t object_get_integer(const object_t *scalar, const uint8_t *bytes);
double object_get_number(const object_t *scalar, const uint8_t *bytes);

/* Change only the scalar's own bits, and refuse a value that it cannot hold. Floats and
 * fixed-point numbers take the nearest value, with either function. */
bool object_set_integer(const object_t *scalar, uint8_t *bytes, int64_t value, problem_t *problem);
bool object_set_number(const object_t *scalar, uint8_t *bytes, double value, problem_t *problem);

/* Appends the value as C would spell it, shortened if it is long: "{ x = 3, mode = PLAYING }". */
void object_format(const object_t *object, const uint8_t *bytes, buffer_t *text);
