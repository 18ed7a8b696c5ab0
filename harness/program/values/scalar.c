/* The values of scalars, which the AVR stores with the lowest byte and bit first. */
#include <float.h>
#include <math.h>

#include "program/values/object.h"

static unsigned width(const object_t *scalar) {
  return scalar->bit_size ? scalar->bit_size : 8 * scalar->type->size;
}

static uint64_t mask(unsigned bits) { return bits < 64 ? ((uint64_t)1 << bits) - 1 : UINT64_MAX; }

int64_t object_get_integer(const object_t *scalar, const uint8_t *bytes) {
  uint64_t value = bytes[0] >> scalar->bit_offset;
  for (unsigned i = 1, size = object_size(scalar); i < size; i++)
    value |= (uint64_t)bytes[i] << (8 * i - scalar->bit_offset);
  uint64_t all = mask(width(scalar));
  bool is_negative = scalar->type->is_signed && (value & (all ^ all >> 1));
  return (int64_t)(is_negative ? value | ~all : value & all);
}

static void store_bits(const object_t *scalar, uint8_t *bytes, uint64_t value) {
  for (unsigned i = 0; i < width(scalar); i++) {
    unsigned bit = scalar->bit_offset + i;
    bytes[bit / 8] = (uint8_t)((bytes[bit / 8] & ~(1U << bit % 8)) | (value >> i & 1) << bit % 8);
  }
}

typedef union {
  uint32_t bits;
  float value;
} float_bits_t;

typedef union {
  uint64_t bits;
  double value;
} double_bits_t;

double object_get_number(const object_t *scalar, const uint8_t *bytes) {
  const type_t *type = scalar->type;
  int64_t stored = object_get_integer(scalar, bytes);
  if (type->kind == TYPE_FLOAT)
    return type->size == sizeof(float) ? (float_bits_t){(uint32_t)stored}.value
                                       : (double_bits_t){(uint64_t)stored}.value;
  return ldexp(type->is_signed ? (double)stored : (double)(uint64_t)stored, -type->fraction_bits);
}

typedef struct {
  int64_t least, most;
} integer_range_t;

/* Lua's integers are signed, so all of them stand for some uint64_t. */
static integer_range_t range_of(const object_t *scalar) {
  unsigned bits = width(scalar);
  if (scalar->type->kind == TYPE_BOOL) return (integer_range_t){0, 1};
  if (!scalar->type->is_signed && bits < 64) return (integer_range_t){0, (int64_t)mask(bits)};
  return (integer_range_t){-(int64_t)mask(bits - 1) - 1, (int64_t)mask(bits - 1)};
}

static bool refuse(const object_t *scalar, double value, problem_t *problem) {
  integer_range_t range = range_of(scalar);
  int scale = -scalar->type->fraction_bits;
  return problem_set(problem, "%.15g does not fit in %s%s%.0u, which holds %.15g to %.15g", value,
                     scalar->type->name, scalar->bit_size ? " : " : "", scalar->bit_size,
                     ldexp((double)range.least, scale), ldexp((double)range.most, scale));
}

static bool store_checked(const object_t *scalar, uint8_t *bytes, int64_t stored) {
  integer_range_t range = range_of(scalar);
  if (stored < range.least || stored > range.most) return false;
  store_bits(scalar, bytes, (uint64_t)stored);
  return true;
}

bool object_set_integer(const object_t *scalar, uint8_t *bytes, int64_t value, problem_t *problem) {
  if (scalar->type->kind == TYPE_FLOAT || scalar->type->kind == TYPE_FIXED)
    return object_set_number(scalar, bytes, (double)value, problem);
  return store_checked(scalar, bytes, value) || refuse(scalar, (double)value, problem);
}

static bool set_float(const object_t *scalar, uint8_t *bytes, double value, problem_t *problem) {
  bool is_single = scalar->type->size == sizeof(float);
  if (is_single && isfinite(value) && fabs(value) > FLT_MAX)
    return problem_set(problem, "%g does not fit in %s, which holds up to %g", value,
                       scalar->type->name, FLT_MAX);
  store_bits(scalar, bytes,
             is_single ? (float_bits_t){.value = (float)value}.bits
                       : (double_bits_t){.value = value}.bits);
  return true;
}

bool object_set_number(const object_t *scalar, uint8_t *bytes, double value, problem_t *problem) {
  const type_t *type = scalar->type;
  if (type->kind == TYPE_FLOAT) return set_float(scalar, bytes, value, problem);
  double stored = round(ldexp(value, type->fraction_bits));
  if (type->kind != TYPE_FIXED && stored != value)
    return problem_set(problem, "%.15g is not a whole number, as %s needs", value, type->name);
  bool is_convertible = fabs(stored) < 0x1p63 && (type->is_signed || stored >= 0);
  return (is_convertible && store_checked(scalar, bytes, (int64_t)stored)) ||
         refuse(scalar, value, problem);
}
