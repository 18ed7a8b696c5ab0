/* Values as text. */
#include <ctype.h>

#include "program/values/object.h"

enum { MOST_TEXT_BYTES = 400 };

static void format_text(const uint8_t *bytes, uint32_t size, buffer_t *text, size_t limit) {
  buffer_printf(text, "\"");
  uint32_t i = 0;
  for (; i < size && bytes[i] && text->size < limit; i++) {
    if (bytes[i] == '"' || bytes[i] == '\\') buffer_printf(text, "\\");
    buffer_printf(text, bytes[i] < 0x80 && isprint(bytes[i]) ? "%c" : "\\x%02X", bytes[i]);
  }
  buffer_printf(text, i < size && bytes[i] ? "\"..." : "\"");
}

static void format_scalar(const object_t *object, const uint8_t *bytes, buffer_t *text) {
  const type_t *type = object->type;
  int64_t stored = object_get_integer(object, bytes);
  const char *name = type_enum_name(type, stored);
  if (type->kind == TYPE_BOOL) name = stored ? "true" : "false";
  if (name)
    buffer_printf(text, "%s", name);
  else if (type->kind == TYPE_FLOAT || type->kind == TYPE_FIXED)
    buffer_printf(text, "%.*g", type->kind == TYPE_FLOAT ? 7 : 12,
                  object_get_number(object, bytes));
  else if (type->target)
    buffer_printf(text, "0x%04X", (unsigned)stored);
  else
    buffer_printf(text, "%lld", (long long)stored);
}

static void format(const object_t *object, const uint8_t *bytes, buffer_t *text, size_t limit);

static void format_parts(const object_t *whole, const uint8_t *bytes, buffer_t *text,
                         size_t limit) {
  const type_t *type = whole->type;
  buffer_printf(text, "{");
  for (uint32_t i = 0; i < type->count && !text->failed; i++) {
    buffer_printf(text, i ? ", " : " ");
    if (text->size >= limit) {
      buffer_printf(text, "...");
      break;
    }
    object_t part = object_part_at(whole, i);
    if (type->kind == TYPE_STRUCT) buffer_printf(text, "%s = ", type->members[i].name);
    format(&part, bytes + (part.address - whole->address), text, limit);
  }
  buffer_printf(text, type->count ? " }" : "}");
}

static void format(const object_t *object, const uint8_t *bytes, buffer_t *text, size_t limit) {
  const type_t *type = object->type;
  if (type_is_scalar(type))
    format_scalar(object, bytes, text);
  else if (type_is_text(type))
    format_text(bytes, type->size, text, limit);
  else if (type_has_parts(type))
    format_parts(object, bytes, text, limit);
  else
    buffer_printf(text, "<%s>", type->name);
}

void object_format(const object_t *object, const uint8_t *bytes, buffer_t *text) {
  format(object, bytes, text, text->size + MOST_TEXT_BYTES);
}
