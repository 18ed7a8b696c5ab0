#include "program/values/derive.h"

#include <stdlib.h>
#include <string.h>

const type_t *type_array_of(arena_t *arena, const type_t *element, uint32_t count) {
  uint64_t size = (uint64_t)element->size * count;
  if (element->nesting >= TYPE_MOST_NESTING || size > TYPE_MOST_BYTES) return NULL;
  /* The new length goes before those of the element. */
  const char *inner =
      element->name + strcspn(element->name, element->kind == TYPE_ARRAY ? "[" : "");
  type_t array = {
      .kind = TYPE_ARRAY,
      .name = arena_printf(arena, "%.*s[%.0u]%s", (int)(inner - element->name), element->name,
                           count, inner),
      .size = (uint32_t)size,
      .is_const = element->is_const,
      .target = element,
      .count = count,
      .nesting = element->nesting + 1,
  };
  return arena_copy(arena, &array, sizeof array);
}

const type_t *type_pointer_to(arena_t *arena, const type_t *target) {
  type_t pointer = {.kind = TYPE_POINTER,
                    .name = arena_printf(arena, "%s *", target->name),
                    .size = 2,
                    .target = target};
  return arena_copy(arena, &pointer, sizeof pointer);
}

/* In the pattern, 'S' is S or U, '#' a number and '_' any run of spaces and u's. Returns the text
 * that follows, or NULL. */
static const char *match_format(const char *text, const char *pattern, fixed_format_t *format) {
  unsigned numbers[2] = {0}, count = 0;
  bool is_signed = false;
  for (; *pattern; pattern++) {
    if (*pattern == '_') {
      text += strspn(text, " u");
    } else if (*pattern == '#') {
      size_t digits = strspn(text, "0123456789");
      if (digits == 0 || digits > 2) return NULL;
      numbers[count++ % 2] = (unsigned)strtoul(text, NULL, 10);
      text += digits;
    } else if (*text == *pattern || (*pattern == 'S' && *text == 'U')) {
      is_signed |= *text++ == 'S';
    } else {
      return NULL;
    }
  }
  if (numbers[0] + numbers[1] + is_signed > 64) return NULL;
  *format = (fixed_format_t){is_signed, numbers[0], numbers[1]};
  return text;
}

bool fixed_parse_name(const char *name, fixed_format_t *format) {
  fixed_format_t found;
  const char *rest = match_format(name, "SQ#x#", &found);
  if (!rest) rest = match_format(name, "SFixed<_#_,_#_>", &found);
  if (!rest || *rest) return false;
  *format = found;
  return true;
}

bool fixed_parse_mangled(const char *mangled, fixed_format_t *format) {
  return match_format(mangled, "6SFixedILj#ELj#E", format) != NULL;
}

uint32_t fixed_size(fixed_format_t format) {
  uint32_t size = 1;
  while (8 * size < format.whole_bits + format.fraction_bits + format.is_signed) size *= 2;
  return size;
}

bool fixed_apply(type_t *type, fixed_format_t format) {
  if (type->size != fixed_size(format)) return false;
  type->kind = TYPE_FIXED;
  type->is_signed = format.is_signed;
  type->fraction_bits = (uint8_t)format.fraction_bits;
  type->lost_fraction = false;
  return true;
}
