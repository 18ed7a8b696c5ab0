/* An extent is a stretch of memory that a pointer into it must not leave: a variable, a heap block,
 * or an array inside either. The functions here find and name the parts of one. */
#pragma once

#include "program/values/object.h"

typedef enum __attribute__((packed)) {
  EXTENT_NONE,
  EXTENT_GLOBAL,
  EXTENT_LITERALS, /* What lies between variables, such as strings, and has no name. */
  EXTENT_LOCAL,
  EXTENT_HEAP,
} extent_kind_t;

typedef struct {
  extent_kind_t kind;
  space_t space;
  uint16_t start, size;
  const char *name;
  const type_t *type; /* NULL if it is not known. */
} extent_t;

static inline bool extent_holds(const extent_t *extent, unsigned address) {
  return address - extent->start < extent->size;
}

/* Whether the type is an array or has one inside; and whether it has one inside a struct. */
bool type_has_array(const type_t *type);
bool type_has_member_array(const type_t *type);

/* An array that is a member of a struct. */
typedef struct {
  const type_t *type;
  uint16_t start;
  bool is_first, is_last; /* In its struct. */
  /* Whether it was found by its first element, as `a[i].x` is without its index, and not as
   * `b[i - 1]` may be. */
  bool is_in_first_element;
} member_array_t;

/* Whether the two addresses are in different members of the extent, whatever the indexes of the
 * arrays around those. If so, `left` is the array that holds `from`, or has no type if none does.
 * In an array of structs it is the one nearest to `to`. */
bool extent_changes_member(const extent_t *extent, unsigned from, unsigned to,
                           member_array_t *left);

/* Appends the path to a byte, "enemies[2].path[3]", or only as far as a part of type `last`. */
void extent_format_path(const extent_t *extent, unsigned address, const type_t *last,
                        buffer_t *text);
