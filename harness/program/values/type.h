/* A game's C or C++ type, with typedefs and qualifiers resolved. A type can reach itself only
 * through a pointer or a reference, and its parts lie inside it. */
#pragma once

#include "base/buffer.h"

typedef enum {
  TYPE_OPAQUE, /* void, or a type that was only declared. */
  TYPE_FUNCTION,
  TYPE_INTEGER,
  TYPE_BOOL,
  TYPE_ENUM,
  TYPE_FLOAT,
  TYPE_FIXED, /* An integer that counts in steps of 2 to the power of -fraction_bits. */
  TYPE_POINTER,
  TYPE_REFERENCE,
  TYPE_ARRAY,
  TYPE_STRUCT, /* Classes and unions too. */
} type_kind_t;

enum { TYPE_MOST_NESTING = 64, TYPE_MOST_MEMBERS = 4096, TYPE_MOST_BYTES = 1 << 16 };

typedef struct type type_t;

typedef struct {
  const char *name;
  const type_t *type;
  uint32_t offset;
  uint8_t bit_offset, bit_size; /* As in object_t. */
} member_t;

typedef struct {
  const char *name;
  int64_t value;
} enumerator_t;

struct type {
  const char *name; /* As the source spells it: "uint8_t", "Hero[4]", "const char *". */
  type_kind_t kind;
  uint32_t size;
  const type_t *target; /* An array's element, or what is pointed or referred to. */
  /* In order of declaration, with those of base classes and unnamed unions in their place. */
  const member_t *members;
  const enumerator_t *enumerators;
  /* A struct's own name, whatever typedef led to it, and then those of its base classes. */
  const char *const *tags;
  uint32_t tag_count;
  uint32_t count;  /* Of elements, members or enumerators. */
  uint8_t nesting; /* Levels of arrays and structs, itself included. */
  bool is_signed, is_char, is_const;
  uint8_t fraction_bits;
  bool lost_fraction; /* A FixedPoints struct whose format is unknown, so not TYPE_FIXED. */
};

/* "u8", "i8", "u16", "i16", "u32", "i32", "f32" and so on; otherwise NULL, with the choices. */
const type_t *type_builtin(const char *name, problem_t *problem);

/* Whether a value of it is one number: everything from TYPE_INTEGER to TYPE_REFERENCE. */
static inline bool type_is_scalar(const type_t *type) {
  return type->kind >= TYPE_INTEGER && type->kind <= TYPE_REFERENCE;
}

static inline bool type_has_parts(const type_t *type) {
  return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

/* Whether it is an array of plain `char`. */
static inline bool type_is_text(const type_t *type) {
  return type->kind == TYPE_ARRAY && type->target->is_char;
}

/* Whether a pointer to `wanted` could point to a `found`: it is of that type or derives from it,
 * as far as names and sizes tell. */
bool type_is_like(const type_t *found, const type_t *wanted);

/* Bytes of a struct that no member covers. The AVR needs no padding, so they belong to members
 * that the debug information lost. */
uint32_t type_lost_bytes(const type_t *type);

/* NULL if the enum has no name for the value. */
const char *type_enum_name(const type_t *type, int64_t value);
bool type_enum_value(const type_t *type, const char *name, int64_t *value, problem_t *problem);
