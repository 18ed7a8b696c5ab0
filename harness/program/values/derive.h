/* Makes array, pointer and fixed-point types. NULL means that a limit was passed. */
#pragma once

#include "base/arena.h"
#include "program/values/type.h"

const type_t *type_array_of(arena_t *arena, const type_t *element, uint32_t count);
const type_t *type_pointer_to(arena_t *arena, const type_t *target);

/* The FixedPoints library's SFixed<whole, fraction> and UFixed. The sign takes a bit of its own. */
typedef struct {
  bool is_signed;
  unsigned whole_bits, fraction_bits;
} fixed_format_t;

/* From "SQ7x8" or "SFixed<7u, 8u>"; and from the "6SFixedILj7ELj8E" that starts `mangled`. Both
 * leave the format alone if they fail. */
bool fixed_parse_name(const char *name, fixed_format_t *format);
bool fixed_parse_mangled(const char *mangled, fixed_format_t *format);
uint32_t fixed_size(fixed_format_t format);
/* Makes the type a number of that format, if the sizes agree. */
bool fixed_apply(type_t *type, fixed_format_t format);
